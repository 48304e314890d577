// Package lobby starts and closes games of Clue, and changes their seats and settings.
package lobby

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/decks"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/clue/typed"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/dealer"
)

// Handlers are those that offer saved decks.
type Handlers struct{ Shelves decks.Shelves }

// The values of the option mode.
const (
	TrackedMode = scene.TrackedMode
	DealtMode   = scene.DealtMode
	MansionMode = scene.MansionMode
)

// New starts a game if its players are named, and opens a lobby if not.
func (h Handlers) New(c *state.Call, a action.NewArgs) (chat.Reply, error) {
	g, err := h.read(c, a)
	if err == nil && g.Plan().Misfit() != nil {
		err = offerQuickGame(c, a, g.Plan().Misfit())
	}
	if err == nil && a.Players != "" {
		err = begin(g)
	}
	if err == nil {
		err = c.Start(g)
	}
	switch {
	case err != nil:
		return chat.Reply{}, err
	case g.Lobby != nil:
		return panel(c, c.Say("The lobby is open. Press Start once everyone is seated.")), nil
	}
	reply, err := state.Welcome(c, "New game")
	if invitation := c.Invitation(); invitation != "" && !g.IsDealt() {
		reply.Messages[0].Content += "\n" + invitation
	}
	return reply, err
}

// Start turns the lobby into a game.
func Start(c *state.Call, _ route.None) (chat.Reply, error) {
	err := c.Change(begin)
	if err != nil && c.Game.Plan().Misfit() != nil {
		quick := action.Style.WithSeats(c, action.StyleArgs{Which: action.ModeSetting, Mode: DealtMode})
		err = host.Leading(err, c.Button(quick, "Play the quick game"), c.Button(action.Settings.On(c), "Edition and hands"))
	} else if text.IsRefusal(err) && c.Game.Lobby != nil {
		err = host.Leading(err, c.Game.Plan().FillSeats(c.Screen), c.Button(action.Settings.On(c), "Edition and hands"))
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return state.Welcome(c, "The game has started")
}

func begin(g *state.Game) error {
	if people := len(g.Lobby.Players); g.Dealt != nil && (people == 0 || people+g.Lobby.Computers < clue.MinSeats) {
		return text.Refuse("A dealt game needs a person, and {n} seats in all. Add players, or computers.", clue.MinSeats)
	}
	setup, err := g.Lobby.Settled(g.Printer())
	if err := cmp.Or(g.Plan().Misfit(), err); err != nil {
		return err
	}
	if g.Lobby = nil; g.Dealt != nil {
		return g.Deal(setup)
	}
	g.Clue, err = clue.NewGame(setup)
	return err
}

// End closes the game, and asks first if that opens the envelope.
func End(c *state.Call, a route.Confirmed) (chat.Reply, error) {
	if !c.Game.CanReopen() && !a.Sure {
		return chat.Reply{}, host.Confirm(c.Say("End the game? Every hand and the envelope will be shown, so it cannot be reopened."), c.Say("End the game"))
	}
	return c.Close()
}

func (h Handlers) read(c *state.Call, a action.NewArgs) (g *state.Game, err error) {
	g = c.NewGame()
	l := &scene.Lobby{Hands: a.Hands, StatedLeftovers: a.FaceUp.Text != "" || a.FaceDown != nil}
	g.Lobby, g.Level = l, scene.Odds
	if g.Dealt, err = readMode(a); err != nil {
		return nil, err
	}
	if l.Setup, err = h.Shelves.Box(c, a.Edition); err != nil {
		return nil, err
	}
	if l.Players, err = readPlayers(c.Caller, g, a.Players); err != nil {
		return nil, err
	}
	l.Rule, l.FaceDown = cmp.Or(clue.Rule(strings.ToLower(a.Rule)), l.Rule), *cmp.Or(a.FaceDown, new(0))
	if l.FaceUp, err = typed.Cards(c, l.Deck, a.FaceUp); err != nil || g.Dealt == nil {
		return g, err
	}
	return g, cmp.Or(readDealt(c.Caller, g, a), readCharacter(c, g, a.Character))
}

// readMode gives nil for a game at a real board.
func readMode(a action.NewArgs) (*state.Dealt, error) {
	mode := strings.ToLower(a.Mode)
	if mode == "" && a.Character != "" {
		mode = MansionMode
	}
	implied := a.Computers != nil || a.Level != "" || a.Assistance != ""
	switch {
	case mode != "" && mode != TrackedMode && mode != DealtMode && mode != MansionMode:
		return nil, text.Refuse("“{typed}” is not a mode. Choose table, dealt or mansion.", text.Typed(mode))
	case mode != MansionMode && a.Character != "":
		return nil, text.Refuse("Only the mansion has characters. Leave character out, or choose mode mansion.")
	case mode == TrackedMode && implied:
		return nil, text.Refuse("computers, level and assistance are for a game that the bot deals. Leave them out, or choose mode dealt.")
	case cmp.Or(mode, TrackedMode) == TrackedMode && !implied:
		return nil, nil
	}
	strategy := cmp.Or(dealer.Strategy(strings.ToLower(a.Level)), dealer.Logician)
	if !slices.Contains(dealer.Strategies(), strategy) {
		return nil, text.Refuse("“{typed}” is not a level. Choose paper, logician or advisor.", text.Typed(strategy))
	}
	return &state.Dealt{Dealing: scene.Dealing{Strategy: strategy, Mansion: mode == MansionMode}}, nil
}

var assistanceLevels = map[string]scene.Level{"sheet": scene.Log, "deductions": scene.Deductions, "odds": scene.Odds, "": scene.Odds}

// readDealt reads the computers and the assistance, and checks who is seated.
func readDealt(c host.Caller, g *state.Game, a action.NewArgs) error {
	for _, player := range g.Lobby.Players {
		switch {
		case g.IsSolo() && player.User != g.Host:
			return cmp.Or(c.NeedsBoard(), text.Refuse("Nobody else can see this conversation. Play against computers here, or start the game in a channel."))
		case player.User == "":
			return text.Refuse("A dealt game has no guests. Write @{name} to mention a person, or fill seats with the option computers.", player.Name)
		}
	}
	g.Lobby.Computers = *cmp.Or(a.Computers, new(0))
	if room := max(0, clue.MaxSeats-len(g.Lobby.Players)); g.Lobby.Computers < 0 || g.Lobby.Computers > room {
		return text.Refuse("A table has at most {seats} seats, so computers takes 0 to {n} here.", clue.MaxSeats, room)
	}
	if g.Level = assistanceLevels[strings.ToLower(a.Assistance)]; g.Level == "" {
		return text.Refuse("“{typed}” is no kind of assistance. Choose sheet, deductions or odds.", text.Typed(a.Assistance))
	}
	return nil
}

func readPlayers(c host.Caller, g *state.Game, list string) (players []clue.Player, _ error) {
	names := roster.Split(cmp.Or(list, typed.Me))
	if len(names) == 1 && !strings.HasPrefix(names[0], "<@") && !strings.EqualFold(names[0], c.User.Name) {
		names = strings.Fields(names[0]) // one player is no game, so the spaces must be the commas
	}
	if len(names) == 1 && list != "" && g.IsSolo() && g.Dealt == nil {
		names = append([]string{typed.Me}, names...)
	}
	if err := roster.CheckPeople(list); err != nil {
		return nil, err
	}
	if len(names) > clue.MaxSeats {
		return nil, (&clue.Setup{Players: make([]clue.Player, len(names))}).Check() // before each is given a name of their own
	}
	isCaller := func(name string) bool {
		id, _ := roster.Mentioned(name)
		return id == c.User.ID || strings.EqualFold(name, typed.Me)
	}
	// Beside the caller, Yo and Mich are names.
	if !slices.ContainsFunc(names, func(name string) bool { return isCaller(name) || strings.EqualFold(name, c.User.Name) }) {
		if i := slices.IndexFunc(names, typed.IsMe); i >= 0 {
			names[i] = typed.Me
		}
	}
	callerNamed := slices.ContainsFunc(names, isCaller)
	for _, name := range names {
		id, isMention := roster.Mentioned(name)
		switch user := c.Mentioned[id]; {
		case isCaller(name), !callerNamed && strings.EqualFold(name, c.User.Name):
			players = roster.Seat(g.Printer(), players, c.User)
		case user.Bot:
			return nil, text.Refuse("{name} is a bot, and cannot take a seat. Name people, or guests by plain names.", user.Name)
		case isMention && g.Muted: // they will never see this game, so it keeps nothing that is theirs
			players = roster.Seat(g.Printer(), players, chat.User{Name: user.Name})
		case isMention:
			players = roster.Seat(g.Printer(), players, chat.User{ID: id, Name: user.Name})
		default:
			players = append(players, clue.Player{Name: name, HandSize: clue.UnknownSize})
		}
		last := players[len(players)-1]
		if first := slices.IndexFunc(players, func(p clue.Player) bool { return p.User == last.User }); last.User != "" && first < len(players)-1 {
			return nil, text.Refuse("{name} is named twice. Give each player one seat.", players[first].Name)
		}
	}
	return players, nil
}
