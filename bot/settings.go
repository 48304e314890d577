package bot

import (
	"slices"
	"strconv"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// A setting is what one menu of the settings panel changes.
type setting string

const (
	settingLevel setting = "level"
	settingRule  setting = "rule"
	settingBox   setting = "box"
	settingExtra setting = "extra"
)

var (
	levelChoices = []chat.Choice{
		{Label: "The channel sees the log only", Value: string(showLog)},
		{Label: "The channel sees deductions", Value: string(showDeductions)},
		{Label: "The channel sees deductions and odds", Value: string(showOdds)},
	}
	assistanceChoices = []chat.Choice{
		{Label: "Everyone gets a plain sheet", Value: string(showLog)},
		{Label: "Everyone gets deductions", Value: string(showDeductions)},
		{Label: "Everyone gets odds and hints", Value: string(showOdds)},
	}
	ruleChoices = []chat.Choice{
		{Label: "Answers stop at the first card shown", Value: string(clue.FirstAnswers)},
		{Label: "Everyone answers", Value: string(clue.AllAnswer)},
	}
)

func selecting(choices []chat.Choice, value string) []chat.Choice {
	choices = slices.Clone(choices)
	for i := range choices {
		choices[i].Selected = choices[i].Value == value
	}
	return choices
}

// chosen returns the one value picked in a menu, if it was among these.
func (c *call) chosen(choices []chat.Choice) (string, error) {
	if len(c.Values) != 1 || !slices.ContainsFunc(choices, func(choice chat.Choice) bool { return choice.Value == c.Values[0] }) {
		return "", errStale
	}
	return c.Values[0], nil
}

// settled is the setup in play, or the one that the lobby would start with.
func (g *game) settled() (clue.Setup, error) {
	if g.Lobby != nil {
		return g.Lobby.settled()
	}
	return g.Clue.Setup, g.Clue.Check()
}

func (g *game) setupSection() render.Section {
	setup, err := g.settled()
	if err != nil {
		return render.Say(render.Box(g.setup()), render.Escape(err.Error()))
	}
	section := render.Setup(&setup)
	for _, choice := range assistanceChoices {
		if g.Dealt != nil && level(choice.Value) == g.Level {
			section.Lines = append(section.Lines, choice.Label+".")
		}
	}
	return section
}

func (c *call) settings() (chat.Reply, error) {
	g := c.game
	menu := func(which setting) chat.ControlID { return g.seatedControl(doSet, "which", string(which)) }
	assistance := pickOne(menu(settingLevel), "Assistance", selecting(assistanceChoices, string(g.Level)))
	if g.isDealt() {
		return reply(g.doc("Settings", g.setupSection()), assistance), nil
	}
	var rows []chat.Row
	if g.Lobby != nil {
		rows = append(rows, pickOne(menu(settingBox), "Edition", selecting(c.boxChoices(), g.Lobby.Edition)))
	}
	if setup, err := g.settled(); err == nil && setup.InHands()%len(setup.Players) != 0 && g.Dealt == nil {
		extra := setup.InHands() % len(setup.Players)
		rows = append(rows, pickSome(menu(settingExtra), "Who holds the extra cards?", extraChoices(&setup), extra, extra))
	}
	rows = append(rows, pickOne(menu(settingRule), "Who answers", selecting(ruleChoices, string(g.setup().Rule))))
	if g.Dealt != nil {
		rows = append(rows, assistance)
	} else if !g.isSolo() {
		rows = append(rows, pickOne(menu(settingLevel), "How much is shown", selecting(levelChoices, string(g.Level))))
	}
	buttons := []chat.Button{button("Seat order", g.seatedControl(doSeating)), button("Hand sizes", g.seatedControl(doSizes))}
	if g.Lobby != nil {
		buttons = append(buttons, styled(chat.Primary, button("Start", g.control(doStart))))
	}
	return reply(g.doc("Settings", g.setupSection()), append(rows, buttonRows(buttons...)...)...), nil
}

func extraChoices(s *clue.Setup) []chat.Choice {
	even := s.InHands() / len(s.Players)
	var holders clue.HolderSet
	for seat := range s.Seats().All() {
		if s.Players[seat].HandSize == even+1 {
			holders |= seat.Set()
		}
	}
	if holders.Len() != s.InHands()%len(s.Players) {
		holders = 0
	}
	return seatChoices(s, s.Seats(), holders)
}

// reconfigure commits a change of settings, tells the table of it, and shows the panel again.
func (c *call) reconfigure(apply func(*game) error) (chat.Reply, error) {
	changed := false
	err := c.change(func(g *game) error {
		before := g.publicStamp()
		if err := apply(g); err != nil || g.Lobby != nil {
			return err
		}
		changed = g.publicStamp() != before
		return g.Clue.Check()
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if changed {
		lines := append([]string{render.Escape(c.callerName(c.game)) + " changed the settings."}, c.game.setupSection().Lines...)
		c.announce(c.game, strings.Join(lines, "\n"))
	}
	return c.settings()
}

func (c *call) set() (chat.Reply, error) {
	which := setting(c.Options["which"])
	if which != settingLevel {
		c.running.needs |= needsTable
	}
	switch which {
	case settingLevel:
		return c.reconfigure(func(g *game) error {
			value, err := c.chosen(levelChoices)
			g.Level = level(value)
			return err
		})
	case settingRule:
		return c.reconfigure(func(g *game) error {
			value, err := c.chosen(ruleChoices)
			g.setup().Rule = clue.Rule(value)
			return err
		})
	case settingBox:
		return c.setBox()
	case settingExtra:
		return c.reconfigure(c.setExtraCards)
	}
	return chat.Reply{}, errStale
}

func (c *call) setBox() (chat.Reply, error) {
	box, err := c.readBox(strings.Join(c.Values, ""))
	if err != nil {
		return chat.Reply{}, err
	}
	return c.reconfigure(func(g *game) error {
		if err := c.allowed(g, needsLobby); err != nil {
			return err
		}
		box.Players = g.Lobby.Players
		forgetSizes(&box)
		g.Lobby.Setup, g.Lobby.Hands, g.Lobby.StatedLeftovers = box, "", false
		return nil
	})
}

func (c *call) setExtraCards(g *game) error {
	setup, err := g.settled()
	if err != nil {
		return err
	}
	holders, seats := picked(c.Values, setup.Seats()), len(setup.Players)
	if holders.Len() != setup.InHands()%seats || g.Dealt != nil {
		return errStale
	}
	for seat := range setup.Seats().All() {
		g.setup().Players[seat].HandSize = setup.InHands()/seats + (holders & seat.Set()).Len()
	}
	if g.Lobby != nil {
		g.Lobby.Hands = ""
	}
	return nil
}

// sizes opens the form for hand sizes and leftovers, and reads it.
func (c *call) sizes() (chat.Reply, error) {
	if c.given("hands") {
		return c.setSizes()
	}
	setup, _ := c.game.settled()
	hands := make([]string, len(setup.Players))
	for seat, player := range setup.Players {
		if hands[seat] = "?"; player.HandSize != clue.UnknownSize {
			hands[seat] = strconv.Itoa(player.HandSize)
		}
	}
	if c.Kind == chat.Submit {
		return chat.Reply{}, refuse("Give a hand size for each seat, like 5,5,4,4, with ? for one you do not know.")
	}
	return chat.Reply{Form: &chat.Form{ID: c.game.seatedControl(doSizes), Title: "Hand sizes and leftovers", Fields: []chat.Field{
		{Name: "hands", Label: "Hand sizes in seat order (? if unknown)", Value: strings.Join(hands, ", "), Required: true},
		{Name: "face_down", Label: "How many cards lie face down", Value: strconv.Itoa(setup.FaceDown)},
		{Name: "face_up", Label: "The cards that lie face up", Value: strings.Join(setup.Deck.Names(setup.FaceUp), ", "), Multiline: true},
	}}}, nil
}

func (c *call) setSizes() (chat.Reply, error) {
	faceDown, err := c.integer("face_down", 0)
	if err != nil {
		return chat.Reply{}, err
	}
	faceUp, err := c.anyCards("face_up", c.game.setup().Deck)
	if err != nil {
		return chat.Reply{}, err
	}
	return c.reconfigure(func(g *game) error {
		s := g.setup()
		s.FaceUp, s.FaceDown = faceUp, faceDown
		if g.Lobby != nil {
			g.Lobby.Hands, g.Lobby.StatedLeftovers = "", true
		}
		if g.Dealt != nil { // the computers have no seats yet
			g.Lobby.Hands = c.Options["hands"]
			_, err := g.settled()
			return err
		}
		if err := handSizes(c.Options["hands"], s.Players); err != nil {
			return err
		}
		return s.Check()
	})
}
