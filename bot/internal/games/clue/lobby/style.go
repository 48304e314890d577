package lobby

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/route"
	"cluebot/bot/internal/screen"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/rules/dealer"
)

// Style takes the choice of how the table plays, or of how much help it gets. Without one, it shows the menus.
func (h Handlers) Style(c *state.Call, a action.StyleArgs) (chat.Reply, error) {
	switch {
	case a.Which == action.ModeSetting:
		return switchMode(c, a)
	case a.Which == action.HelpSetting:
		return h.chooseHelp(c)
	case c.Game.Lobby != nil:
		return panel(c, c.Say("Choose how the table plays, and how much help it gets.")), nil
	}
	return c.Notice(c.Say("How much should the bot work out for each player?"), c.Game.Plan().HelpMenu(c.Screen)), nil
}

// panel puts the lobby's controls under a few lines.
func panel(c *state.Call, lines ...string) chat.Reply {
	if c.Game.Muted { // the reply is all the lobby that there is
		m := c.Game.Plan().Draw(c.Screen)
		m.Content = cmp.Or(strings.TrimSpace(strings.Join(append(lines, c.Invitation()), "\n")), m.Content)
		return screen.Just(m)
	}
	return c.Notice(strings.Join(lines, "\n"), c.Game.Plan().Controls(c.Screen)...)
}

func (h Handlers) chooseHelp(c *state.Call) (chat.Reply, error) {
	help, err := screen.Chosen[scene.Level](c.Picked, scene.LevelChoices(c.Screen, scene.Assistance, ""))
	if err != nil {
		return chat.Reply{}, err
	}
	apply := func(g *state.Game) error {
		// The channel follows, unless the host has chosen to show it less.
		if g.Dealt != nil || !isLess(g.Level, g.Plan().Help()) || isLess(help, g.Level) {
			g.Level = help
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
	return panel(c, c.Say(scene.Assistance[help])+"."), nil
}

func isLess(a, b scene.Level) bool {
	return slices.Index(scene.Levels, a) < slices.Index(scene.Levels, b)
}

func setAssistance(g *state.Game, help scene.Level) {
	if g.Assistance = help; help == scene.Odds {
		g.Assistance = ""
	}
}

// switchMode asks before guests lose their seats, and tells of whatever else does not carry over.
func switchMode(c *state.Call, a action.StyleArgs) (chat.Reply, error) {
	mode, err := screen.Chosen[string]([]string{a.Mode + strings.Join(c.Picked, "")}, scene.ModeChoices(c.Screen))
	if err != nil {
		return chat.Reply{}, err
	}
	if err := state.InLobby(c.Caller, c.Game); err != nil {
		return chat.Reply{}, err
	}
	guests := scene.Unclaimed(c.Game.Setup())
	if mode != scene.TrackedMode && guests != 0 && !a.Sure {
		question := c.Say("A dealt game has no guests. Replace {guests} with {n|a computer|computers}?", c.Holders(c.Game.Setup(), guests), guests.Len())
		return c.Notice(question, screen.Rows(
			screen.Danger(c.Button(action.Style.WithSeats(c, action.StyleArgs{Which: action.ModeSetting, Mode: mode, Confirmed: route.Agreed}), "Replace them")),
			c.Button(action.Style.On(c), "Keep the guests"))...), nil
	}
	var lines []string
	err = c.Change(func(g *state.Game) error {
		if g.Lobby == nil || scene.Unclaimed(g.Setup()) != guests {
			return route.ErrStale
		}
		if mode == scene.TrackedMode {
			lines = toTracked(c.Screen, g)
			return nil
		}
		lines = toDealt(c.Screen, g)
		if g.Dealt.Mansion = mode == scene.MansionMode; !g.Dealt.Mansion {
			g.Dealt.Parts = nil
		}
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return panel(c, lines...), nil
}

func toDealt(s screen.Screen, g *state.Game) []string {
	lines := []string{s.Say("The bot will deal and referee.")}
	if g.Dealt != nil {
		return lines
	}
	help, guests := g.Plan().Help(), scene.Unclaimed(g.Setup())
	if g.Level != help {
		lines = append(lines, s.Say("A dealt game has no separate setting for what the channel sees."))
	}
	lines = append(lines, forgetHands(s, g)...)
	if guests != 0 {
		lines = append(lines, s.Say("{guests} {n|has|have} left the table.", s.Holders(g.Setup(), guests), guests.Len()))
	}
	for _, seat := range slices.Backward(slices.Collect(guests.All())) {
		g.Vacate(seat)
	}
	g.Dealt, g.Level, g.Assistance = &state.Dealt{Dealing: scene.Dealing{Strategy: dealer.Logician}}, help, ""
	if g.Lobby.Computers = guests.Len(); g.IsSolo() {
		g.Lobby.Computers = cmp.Or(g.Lobby.Computers, 2) // nobody else can join
	}
	if n := g.Lobby.Computers; n > 0 {
		lines = append(lines, s.Say("{n} {n|computer joins|computers join}.", n))
	}
	return lines
}

func toTracked(s screen.Screen, g *state.Game) []string {
	lines := []string{s.Say("You will play at a board, and record each turn here.")}
	if g.Dealt == nil {
		return lines
	}
	if n := g.Lobby.Computers; n > 0 {
		lines = append(lines, s.Say("Computers cannot play at a board, so {n} {n|has|have} left.", n))
		lines = append(lines, forgetHands(s, g)...)
	}
	g.Dealt, g.Lobby.Computers = nil, 0
	setAssistance(g, g.Level)
	return lines
}

// forgetHands drops hand sizes that were given for other seats, and says so.
func forgetHands(s screen.Screen, g *state.Game) []string {
	counted := func(p clue.Player) bool { return p.HandSize != clue.UnknownSize }
	if g.Lobby.Hands == "" && !slices.ContainsFunc(g.Lobby.Players, counted) {
		return nil
	}
	g.Lobby.Hands = ""
	state.ForgetSizes(g.Setup())
	return []string{s.Say("The hand sizes that you gave are cleared.")}
}
