package lobby

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/menu"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/live"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

var channelSees = map[scene.Level]text.Sentence{
	scene.Log:        "The channel sees the log only",
	scene.Deductions: "The channel sees deductions",
	scene.Odds:       "The channel sees deductions and odds",
}

func levelChoices(c *state.Call, labels map[scene.Level]text.Sentence) []chat.Choice {
	return scene.LevelChoices(c.Screen, labels, c.Game.Level)
}

func ruleChoices(c *state.Call) []chat.Choice {
	return screen.Selecting([]chat.Choice{
		{Label: c.Say("Answers stop at the first card shown"), Value: string(clue.FirstAnswers)},
		{Label: c.Say("Everyone answers"), Value: string(clue.AllAnswer)},
	}, c.Game.Setup().Rule)
}

// settled is the setup in play, or the one that the lobby would start with.
func settled(g *state.Game) (clue.Setup, error) { return new(g.Plan()).Settled(g.Printer()) }

// Settings shows the panel.
func (h Handlers) Settings(c *state.Call, _ route.None) (chat.Reply, error) {
	g := c.Game
	id := func(which action.Setting) chat.ControlID {
		return action.Set.WithSeats(c, action.SetArgs{Which: which})
	}
	doc := c.Doc(c.Say("Settings"), g.Plan().Section(c.Screen))
	assistance := screen.PickOne(id(action.LevelSetting), c.Say("Assistance"), levelChoices(c, scene.Assistance))
	var languageButton []chat.Button
	if !g.IsSolo() {
		languageButton = append(languageButton, c.Button(host.LanguageAction.On(c), "Language"))
	}
	var timer []chat.Row
	if g.Dealt != nil && !g.IsSolo() {
		timer = append(timer, screen.PickOne(id(action.TimerSetting), c.Say("Timer"), timerChoices(c)))
	}
	if g.IsDealt() {
		return c.Reply(doc, slices.Concat([]chat.Row{assistance}, timer, screen.Rows(languageButton...))...), nil
	}
	var rows []chat.Row
	buttons := []chat.Button{
		c.Button(action.Seating.WithSeats(c, action.SeatingArgs{}), "Seat order"),
		c.Button(action.Sizes.WithSeats(c, action.SizeArgs{}), "Hand sizes"),
	}
	if g.Lobby != nil {
		rows = append(rows, screen.PickOne(id(action.BoxSetting), c.Say("Edition"), h.boxPages(c)[0]))
		buttons = append(buttons, screen.Primary(c.Button(action.Start.On(c), "Start")))
	}
	if setup, err := settled(g); err == nil && setup.InHands()%len(setup.Players) != 0 && g.Dealt == nil {
		extra := setup.InHands() % len(setup.Players)
		rows = append(rows, screen.PickSome(id(action.ExtraSetting), c.Say("Who holds the extra cards?"), extraChoices(&setup), extra, extra))
	}
	rows = append(rows, screen.PickOne(id(action.RuleSetting), c.Say("Who answers"), ruleChoices(c)))
	if g.Dealt != nil {
		rows = append(append(rows, assistance), timer...)
	} else if !g.IsSolo() {
		rows = append(rows, screen.PickOne(id(action.LevelSetting), c.Say("How much is shown"), levelChoices(c, channelSees)))
	}
	if g.Dealt == nil {
		buttons = append(buttons, c.Button(action.Style.On(c), "How much help"))
	}
	return c.Reply(doc, append(rows, screen.Rows(append(buttons, languageButton...)...)...)...), nil
}

// moreBoxes is no deck's name, since those are tidied.
const moreBoxes = "more  boxes"

// boxPages moves the newest editions behind a last choice, where full shelves of decks leave no room for them.
func (h Handlers) boxPages(c *state.Call) [2][]chat.Choice {
	all := screen.Selecting(h.Shelves.Boxes(c), c.Game.Setup().Edition)
	if len(all) <= chat.MaxChoices {
		return [2][]chat.Choice{all}
	}
	end := len(clue.Editions())
	from := end - (len(all) - chat.MaxChoices + 1)
	return [2][]chat.Choice{slices.Concat(all[:from], all[end:], []chat.Choice{{Label: c.Say("More editions"), Value: moreBoxes}}), all[from:end]}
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
	return menu.Seats(s, s.Seats(), holders)
}

// reconfigure commits a change of settings, tells the channel of it, and shows the panel again.
func (h Handlers) reconfigure(c *state.Call, apply func(*state.Game) error) (chat.Reply, error) {
	changed := false
	err := c.Change(func(g *state.Game) error {
		before := live.StampOf(g.Plan())
		if err := apply(g); err != nil || g.Lobby != nil {
			return err
		}
		changed = live.StampOf(g.Plan()) != before
		return g.Clue.Check()
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if changed {
		c.Announce(func(s screen.Screen) chat.Reply {
			lead := s.Say("{who} changed the settings.", c.Signature(c.Game))
			return s.Notice(strings.Join(append([]string{lead}, c.Game.Plan().Section(s).Lines...), "\n"))
		})
	}
	return h.Settings(c, route.None{})
}

// Set takes the choice in one menu of the panel.
func (h Handlers) Set(c *state.Call, a action.SetArgs) (_ chat.Reply, err error) {
	var box clue.Setup
	if a.Which == action.BoxSetting {
		if slices.Equal(c.Picked, []string{moreBoxes}) {
			if rest := h.boxPages(c)[1]; len(rest) > 0 {
				return c.Notice(c.Say("More editions"), screen.PickOne(action.Set.WithSeats(c, a), c.Say("Edition"), rest)), nil
			}
		}
		if box, err = h.Shelves.Box(c, strings.Join(c.Picked, "")); err != nil {
			return chat.Reply{}, err
		}
	}
	return h.reconfigure(c, func(g *state.Game) error {
		switch err := state.Tracked(c.Caller, g); {
		case a.Which == action.LevelSetting:
			g.Level, err = screen.Chosen[scene.Level](c.Picked, levelChoices(c, channelSees))
			return err
		case a.Which == action.TimerSetting:
			return setTimer(g, c.Picked)
		case err != nil:
			return err
		case a.Which == action.RuleSetting:
			g.Setup().Rule, err = screen.Chosen[clue.Rule](c.Picked, ruleChoices(c))
			return err
		case a.Which == action.BoxSetting:
			return setBox(c.Caller, g, box)
		case a.Which == action.ExtraSetting:
			return setExtraCards(g, c.Picked)
		}
		return route.ErrStale
	})
}

func setBox(c host.Caller, g *state.Game, box clue.Setup) error {
	if err := state.InLobby(c, g); err != nil {
		return err
	}
	if box.Players = g.Lobby.Players; g.Dealt != nil {
		g.Dealt.Parts = nil // the cards are other ones
	}
	state.ForgetSizes(&box)
	g.Lobby.Setup, g.Lobby.Hands, g.Lobby.StatedLeftovers = box, "", false
	return nil
}

func setExtraCards(g *state.Game, picked []string) error {
	setup, err := settled(g)
	if err != nil {
		return err
	}
	holders, seats := menu.Picked(picked, setup.Seats()), len(setup.Players)
	if holders.Len() != setup.InHands()%seats || g.Dealt != nil {
		return route.ErrStale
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
func (h Handlers) Sizes(c *state.Call, a action.SizeArgs) (chat.Reply, error) {
	if a.Hands != "" {
		reply, err := h.setSizes(c, a)
		return reply, retypeSizes(c, err)
	}
	if c.How == chat.Submit {
		return chat.Reply{}, retypeSizes(c, text.Refuse("Give a hand size for each seat, like 5,5,4,4, with ? for one you do not know."))
	}
	setup, _ := settled(c.Game) // the form is how a bad one is put right
	hands := make([]string, len(setup.Players))
	for seat, player := range setup.Players {
		if hands[seat] = "?"; player.HandSize != clue.UnknownSize {
			hands[seat] = strconv.Itoa(player.HandSize)
		}
	}
	return chat.Reply{Form: &chat.Form{ID: action.Sizes.WithSeats(c, action.SizeArgs{}), Title: c.Say("Hand sizes and leftovers"), Fields: []chat.Field{
		{Name: "hands", Label: c.Say("Hand sizes in seat order (? if unknown)"), Value: strings.Join(hands, ", "), Required: true},
		{Name: "face_down", Label: c.Say("How many cards lie face down"), Value: strconv.Itoa(setup.FaceDown)},
		{Name: "face_up", Label: c.Say("The cards that lie face up"), Value: strings.Join(setup.Deck.Names(setup.FaceUp), ", "), Multiline: true},
	}}}, nil
}

// retypeSizes leads from a refusal back to the form.
func retypeSizes(c *state.Call, err error) error {
	if !text.IsRefusal(err) {
		return err
	}
	return host.Leading(err, c.Button(action.Sizes.WithSeats(c, action.SizeArgs{}), "Hand sizes"))
}

func (h Handlers) setSizes(c *state.Call, a action.SizeArgs) (chat.Reply, error) {
	faceUp, err := typed.Cards(c, c.Game.Setup().Deck, a.FaceUp)
	if err != nil {
		return chat.Reply{}, err
	}
	return h.reconfigure(c, func(g *state.Game) error {
		s := g.Setup()
		s.FaceUp, s.FaceDown = faceUp, *cmp.Or(a.FaceDown, new(0))
		if g.Lobby != nil {
			g.Lobby.Hands, g.Lobby.StatedLeftovers = "", true
		}
		if g.Dealt != nil { // the computers have no seats yet
			g.Lobby.Hands = a.Hands
		} else if err := scene.ReadHandSizes(a.Hands, s.Players); err != nil {
			return err
		}
		_, err := settled(g)
		return err
	})
}
