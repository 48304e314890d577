package cluegame

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
)

// Style takes the choice of how the table plays, or of how much help it gets. Without one, it shows the menus.
func (h lobbies) Style(c *Call, a action.StyleArgs) (chat.Reply, error) {
	switch {
	case a.Which == action.ModeSetting:
		return switchMode(c, a)
	case a.Which == action.HelpSetting:
		return h.chooseHelp(c)
	case c.Game.Lobby != nil:
		return c.Notice(c.Say("Choose how the table plays, and how much help it gets."),
			c.Game.Plan().Controls(c.Screen)...), nil
	}
	return c.Notice(c.Say("How much should the bot work out for each player?"), c.Game.Plan().HelpMenu(c.Screen)), nil
}

// panel answers a change to the lobby briefly. The lobby itself is in the channel, unless the reply is all there is.
func panel(c *Call, lines ...string) chat.Reply {
	if !c.Game.Muted {
		return c.Notice(strings.Join(lines, "\n"))
	}
	m := c.Game.Plan().Draw(c.Screen)
	m.Content = cmp.Or(strings.TrimSpace(strings.Join(append(lines, c.Invitation()), "\n")), m.Content)
	return ui.Just(m)
}

func (h lobbies) chooseHelp(c *Call) (chat.Reply, error) {
	help, err := ui.Chosen[stored.Assistance](c.Picked, view.AssistanceChoices(c.Screen, view.AssistanceLabels, ""))
	if err != nil {
		return chat.Reply{}, err
	}
	apply := func(g *Game) error {
		g.noteHelpChosen()
		// The channel follows, unless the host has chosen to show it less.
		if g.Dealt != nil || !isLess(g.ChannelSees, g.Plan().Help()) || isLess(help, g.ChannelSees) {
			g.ChannelSees = help
		}
		if g.Dealt == nil {
			setAssistance(g, help)
		}
		return nil
	}
	if c.Game.Lobby == nil {
		return h.reconfigure(c, apply)
	}
	if err := c.Change(apply); err != nil {
		return chat.Reply{}, err
	}
	return panel(c, c.Say(view.AssistanceLabels[help])+"."), nil
}

// noteHelpChosen ends the default, which follows the number of people.
func (g *Game) noteHelpChosen() {
	if g.Lobby != nil {
		g.Lobby.UsualHelp = false
	}
}

func isLess(a, b stored.Assistance) bool {
	return slices.Index(stored.Assistances, a) < slices.Index(stored.Assistances, b)
}

func setAssistance(g *Game, help stored.Assistance) {
	g.PlayersSee = help
	if help == stored.Odds {
		g.PlayersSee = ""
	}
}

// switchMode asks before guests lose their seats, and tells of whatever else does not carry over.
func switchMode(c *Call, a action.StyleArgs) (chat.Reply, error) {
	mode, err := ui.Chosen[stored.Mode](
		[]string{string(a.Mode) + strings.Join(c.Picked, "")},
		view.ModeChoices(c.Screen),
	)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := needLobby(c.Caller, c.Game); err != nil {
		return chat.Reply{}, err
	}
	guests := view.Unclaimed(c.Game.Setup())
	if mode != stored.TableMode && guests != 0 && !a.Sure {
		question := c.Say("A dealt game has no guests. Replace {guests} with {n|a computer|computers}?",
			wordsFor(c).Holders(c.Game.Setup(), guests), guests.Len())
		return c.Notice(question, ui.Rows(
			ui.Danger(c.Button(action.Style.WithSeats(c,
				action.StyleArgs{Which: action.ModeSetting, Mode: mode, Confirmed: ui.Agreed}), "Replace them")),
			c.Button(action.Style.On(c), "Keep the guests"))...), nil
	}
	var lines []string
	err = c.Change(func(g *Game) error {
		if g.Lobby == nil || view.Unclaimed(g.Setup()) != guests {
			return ui.ErrStale
		}
		if mode == stored.TableMode {
			lines = toTable(c.Screen, g)
			return nil
		}
		lines = toDealt(c.Screen, g)
		g.Dealt.Mansion = mode == stored.MansionMode
		if !g.Dealt.Mansion {
			g.Dealt.Parts = nil
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return panel(c, lines...), nil
}

func toDealt(s ui.Screen, g *Game) []string {
	lines := []string{s.Say("The bot will deal and referee.")}
	if g.Dealt != nil {
		return lines
	}
	help, guests := g.Plan().Help(), view.Unclaimed(g.Setup())
	if g.ChannelSees != help {
		lines = append(lines, s.Say("A dealt game has no separate setting for what the channel sees."))
	}
	lines = append(lines, forgetHands(s, g)...)
	if guests != 0 {
		lines = append(lines, s.Say("{guests} {n|has|have} left the table.",
			render.Words{Printer: s.Printer}.Holders(g.Setup(), guests), guests.Len()))
	}
	for _, seat := range slices.Backward(slices.Collect(guests.All())) {
		g.Vacate(seat)
	}
	g.Dealt, g.ChannelSees, g.PlayersSee = &Dealt{Dealing: stored.Dealing{Strategy: dealer.Logician}}, help, ""
	g.Lobby.Computers = guests.Len()
	if g.IsSolo() {
		g.Lobby.Computers = cmp.Or(g.Lobby.Computers, 2) // nobody else can join
	}
	if n := g.Lobby.Computers; n > 0 {
		lines = append(lines, s.Say("{n} {n|computer joins|computers join}.", n))
	}
	return lines
}

func toTable(s ui.Screen, g *Game) []string {
	lines := []string{s.Say("You will play at a board, and record each turn here.")}
	if g.Dealt == nil {
		return lines
	}
	if n := g.Lobby.Computers; n > 0 {
		lines = append(lines, s.Say("Computers cannot play at a board, so {n} {n|has|have} left.", n))
		lines = append(lines, forgetHands(s, g)...)
	}
	g.Dealt, g.Lobby.Computers = nil, 0
	setAssistance(g, g.ChannelSees)
	return lines
}

// forgetHands drops hand sizes that were given for other seats, and says so.
func forgetHands(s ui.Screen, g *Game) []string {
	counted := func(p clue.Player) bool { return p.HandSize != clue.UnknownSize }
	if g.Lobby.Hands == "" && !slices.ContainsFunc(g.Lobby.Players, counted) {
		return nil
	}
	g.Lobby.Hands = ""
	forgetSizes(g.Setup())
	return []string{s.Say("The hand sizes that you gave are cleared.")}
}
