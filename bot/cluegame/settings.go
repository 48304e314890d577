package cluegame

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/bot/live"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

var channelSees = map[stored.Assistance]i18n.Sentence{
	stored.PlainSheet: "The channel sees the log only",
	stored.Deductions: "The channel sees deductions",
	stored.Odds:       "The channel sees deductions and odds",
}

func levelChoices(c *Call, labels map[stored.Assistance]i18n.Sentence) []chat.Choice {
	if c.Game.Dealt != nil {
		return view.AssistanceChoices(c.Screen, labels, c.Game.Plan().Help())
	}
	return view.AssistanceChoices(c.Screen, labels, c.Game.ChannelSees)
}

func ruleChoices(c *Call) []chat.Choice {
	return ui.Selecting([]chat.Choice{
		ui.Choice(c.Label("Answers stop at the first card shown"), clue.FirstAnswers),
		ui.Choice(c.Label("Everyone answers"), clue.AllAnswer),
	}, c.Game.Setup().Rule)
}

// settled is the setup in play, or the one that the lobby would start with.
func settled(g *Game) (clue.Setup, error) { return new(g.Plan()).Settled(g.Printer()) }

// Settings shows the panel.
func (h lobbies) Settings(c *Call, _ ui.None) (chat.Reply, error) {
	g := c.Game
	id := func(which action.Setting) chat.ControlID {
		return action.Set.WithSeats(c, action.SetArgs{Which: which})
	}
	doc := c.Doc(c.Say("Settings"), g.Plan().Section(c.Screen))
	assistance := ui.PickOne(id(action.LevelSetting), c.Label("Assistance"), levelChoices(c, view.AssistanceLabels))
	var languageButton []chat.Button
	if !g.IsSolo() {
		languageButton = append(languageButton, c.Button(engine.LanguageAction.On(c), "Language"))
	}
	var timer []chat.Row
	if g.Dealt != nil && !g.IsSolo() {
		timer = append(timer, ui.PickOne(id(action.TimerSetting), c.Label("Timer"), timerChoices(c)))
	}
	if g.IsDealt() {
		return c.Reply(doc, slices.Concat([]chat.Row{assistance}, timer, ui.Rows(languageButton...))...), nil
	}
	var rows []chat.Row
	buttons := []chat.Button{
		c.Button(action.Seating.WithSeats(c, action.SeatingArgs{}), "Seat order"),
		c.Button(action.Sizes.WithSeats(c, action.SizeArgs{}), "Hand sizes"),
	}
	if g.Lobby != nil {
		rows = append(rows, ui.PickOne(id(action.BoxSetting), c.Label("Edition"), h.boxPages(c)[0]))
		buttons = append(buttons, ui.Primary(c.Button(action.Start.On(c), "Start")))
	}
	if setup, err := settled(g); err == nil && setup.InHands()%len(setup.Players) != 0 && g.Dealt == nil {
		extra := setup.InHands() % len(setup.Players)
		rows = append(rows, ui.PickSome(id(action.ExtraSetting),
			c.Label("Who holds the extra cards?"), extraChoices(&setup), extra, extra))
	}
	rows = append(rows, ui.PickOne(id(action.RuleSetting), c.Label("Who answers"), ruleChoices(c)))
	if g.Dealt != nil {
		rows = append(append(rows, assistance), timer...)
	} else if !g.IsSolo() {
		rows = append(rows,
			ui.PickOne(id(action.LevelSetting), c.Label("How much is shown"), levelChoices(c, channelSees)))
	}
	if g.Dealt == nil {
		buttons = append(buttons, c.Button(action.Style.On(c), "How much help"))
	}
	return c.Reply(doc, append(rows, ui.Rows(append(buttons, languageButton...)...)...)...), nil
}

// moreBoxes is no deck's name, since those are tidied.
const moreBoxes = "more  boxes"

// boxPages moves the newest editions behind a last choice, where full shelves of decks leave no room for them.
func (h lobbies) boxPages(c *Call) [2][]chat.Choice {
	all := ui.Selecting(h.Shelves.Boxes(c), c.Game.Setup().Edition)
	if len(all) <= chat.MaxChoices {
		return [2][]chat.Choice{all}
	}
	end := len(clue.Editions())
	from := end - (len(all) - chat.MaxChoices + 1)
	return [2][]chat.Choice{
		slices.Concat(all[:from], all[end:],
			[]chat.Choice{ui.Choice(c.Label("More editions"), moreBoxes)}), all[from:end],
	}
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
	return view.SeatChoices(s, s.Seats(), holders)
}

// reconfigure commits a change of settings, tells the channel of it, and shows the panel again.
func (h lobbies) reconfigure(c *Call, apply func(*Game) error) (chat.Reply, error) {
	changed, reworked := false, 0
	err := c.Change(func(g *Game) (err error) {
		if g.Lobby != nil {
			return apply(g)
		}
		before, inferred := live.StampOf(g.Plan()), g.inferredTurns()
		if err := apply(g); err != nil {
			return err
		}
		changed = live.StampOf(g.Plan()) != before
		g.Unaided = g.givesNoHelp() && (g.Unaided || !hasBegun(g))
		reworked, err = g.reworkPasses(inferred)
		return cmp.Or(g.Clue.Check(), err)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if changed {
		c.Announce(func(s ui.Screen) chat.Reply {
			lines := append(
				[]string{s.Say("{who} changed the settings.", c.Signature(c.Game))},
				c.Game.Plan().Section(s).Lines...)
			if reworked > 0 {
				lines = append(lines, s.Say("The passes in {n} {n|turn|turns} were worked out again.", reworked))
			}
			return s.Notice(strings.Join(lines, "\n"))
		})
	}
	return h.Settings(c, ui.None{})
}

// Set takes the choice in one menu of the panel.
func (h lobbies) Set(c *Call, a action.SetArgs) (_ chat.Reply, err error) {
	var box clue.Setup
	if a.Which == action.BoxSetting {
		if slices.Equal(c.Picked, []string{moreBoxes}) {
			if rest := h.boxPages(c)[1]; len(rest) > 0 {
				return c.Notice(c.Say("More editions"),
					ui.PickOne(action.Set.WithSeats(c, a), c.Label("Edition"), rest)), nil
			}
		}
		box, err = h.Shelves.Box(c, strings.Join(c.Picked, ""))
		if err != nil {
			return chat.Reply{}, err
		}
	}
	return h.reconfigure(c, func(g *Game) error {
		switch err := atTable(c.Caller, g); {
		case a.Which == action.LevelSetting:
			g.noteHelpChosen()
			g.ChannelSees, err = ui.Chosen[stored.Assistance](c.Picked, levelChoices(c, channelSees))
			return err
		case a.Which == action.TimerSetting:
			return setTimer(g, c.Picked)
		case err != nil:
			return err
		case a.Which == action.RuleSetting:
			g.Setup().Rule, err = ui.Chosen[clue.Rule](c.Picked, ruleChoices(c))
			return err
		case a.Which == action.BoxSetting:
			return setBox(c.Caller, g, box)
		case a.Which == action.ExtraSetting:
			return setExtraCards(g, c.Picked)
		}
		return ui.ErrStale
	})
}

func setBox(c engine.Caller, g *Game, box clue.Setup) error {
	if err := needLobby(c, g); err != nil {
		return err
	}
	box.Players = g.Lobby.Players
	if g.Dealt != nil {
		g.Dealt.Parts = nil // the cards are other ones
	}
	forgetSizes(&box)
	g.Lobby.Setup, g.Lobby.Hands, g.Lobby.StatedLeftovers = box, "", false
	return nil
}

func setExtraCards(g *Game, picked []string) error {
	setup, err := settled(g)
	if err != nil {
		return err
	}
	holders, seats := view.Picked(picked, setup.Seats()), len(setup.Players)
	if holders.Len() != setup.InHands()%seats || g.Dealt != nil {
		return ui.ErrStale
	}
	for seat := range setup.Seats().All() {
		g.Setup().Players[seat].HandSize = setup.InHands()/seats + (holders & seat.Set()).Len()
	}
	if g.Lobby != nil {
		g.Lobby.Hands = ""
	}
	return nil
}

// Sizes opens the form for hand sizes and leftovers, and reads it.
func (h lobbies) Sizes(c *Call, a action.SizeArgs) (chat.Reply, error) {
	if a.Hands != "" {
		reply, err := h.setSizes(c, a)
		return reply, retypeSizes(c, err)
	}
	if c.How == chat.Submit {
		return chat.Reply{}, retypeSizes(c,
			i18n.Refuse("Give a hand size for each seat, like 5,5,4,4, with ? for one you do not know."))
	}
	setup, _ := settled(c.Game) // the form is how a bad one is put right
	hands := make([]string, len(setup.Players))
	for seat, player := range setup.Players {
		hands[seat] = "?"
		if player.HandSize != clue.UnknownSize {
			hands[seat] = strconv.Itoa(player.HandSize)
		}
	}
	return chat.Reply{Form: &chat.Form{ID: action.Sizes.WithSeats(c,
		action.SizeArgs{}), Title: c.Say("Hand sizes and leftovers"), Fields: []chat.Field{
		{
			Name: "hands", Label: c.Say("Hand sizes in seat order (? if unknown)"),
			Value: strings.Join(hands, ", "), Required: true,
		},
		{Name: "face_down", Label: c.Say("How many cards lie face down"), Value: strconv.Itoa(setup.FaceDown)},
		{
			Name: "face_up", Label: c.Say("The cards that lie face up"),
			Value: strings.Join(setup.Deck.Names(setup.FaceUp), ", "), Multiline: true,
		},
	}}}, nil
}

// retypeSizes leads from a refusal back to the form.
func retypeSizes(c *Call, err error) error {
	if !i18n.IsRefusal(err) {
		return err
	}
	return engine.Leading(err, c.Button(action.Sizes.WithSeats(c, action.SizeArgs{}), "Hand sizes"))
}

func (h lobbies) setSizes(c *Call, a action.SizeArgs) (chat.Reply, error) {
	faceUp, err := readCards(c, c.Game.Setup().Deck, a.FaceUp)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.reconfigure(c, func(g *Game) error {
		s := g.Setup()
		s.FaceUp, s.FaceDown = faceUp, *cmp.Or(a.FaceDown, new(0))
		if g.Lobby != nil {
			g.Lobby.Hands, g.Lobby.StatedLeftovers = "", true
		}
		if g.Dealt != nil { // the computers have no seats yet
			g.Lobby.Hands = a.Hands
		} else if err := stored.ReadHandSizes(a.Hands, s.Players); err != nil {
			return err
		}
		_, err := settled(g)
		return err
	})
}
