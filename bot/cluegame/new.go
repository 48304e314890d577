package cluegame

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// lobbies are those that offer saved decks.
type lobbies struct{ Shelves Shelves }

// New starts a game if its players are named, and opens a lobby if not.
func (h lobbies) New(c *Call, a action.NewArgs) (chat.Reply, error) {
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
	reply, err := welcome(c, "New game")
	if invitation := c.Invitation(); invitation != "" && !g.IsDealt() {
		reply.Messages[0].Content += "\n" + invitation
	}
	return reply, err
}

// start turns the lobby into a game.
func start(c *Call, _ ui.None) (chat.Reply, error) {
	err := c.Change(begin)
	if err != nil && c.Game.Plan().Misfit() != nil {
		quick := action.Style.WithSeats(c, action.StyleArgs{Which: action.ModeSetting, Mode: stored.DealtMode})
		err = engine.Leading(err, c.Button(quick, "Play the quick game"),
			c.Button(action.Settings.On(c), "Edition and hands"))
	} else if i18n.IsRefusal(err) && c.Game.Lobby != nil {
		err = engine.Leading(err, c.Game.Plan().FillSeats(c.Screen),
			c.Button(action.Settings.On(c), "Edition and hands"))
	}
	if err != nil {
		return chat.Reply{}, err
	}
	reply, err := welcome(c, "The game has started")
	if !c.Game.IsDealt() && len(c.Game.Clue.Players) > clue.MinSeats {
		askAboutOrder(c, &reply.Messages[0])
	}
	return reply, err
}

// askAboutOrder holds nothing up, since passes are worked out again whenever the order is put right.
func askAboutOrder(c *Call, m *chat.Message) {
	order := chat.Escape(strings.Join(holderNames(c.Printer, c.Game.Setup(), c.Game.Setup().Seats()), " → "))
	m.Content = c.Say("**Do you sit in this order?** {order}", order) + "\n" + m.Content
	m.Rows = append(
		m.Rows,
		ui.Rows(c.Button(action.Seating.WithSeats(c, action.SeatingArgs{}), "No, change the order"))...)
}

func begin(g *Game) error {
	if people := len(g.Lobby.Players); g.Dealt != nil && (people == 0 || people+g.Lobby.Computers < clue.MinSeats) {
		return i18n.Refuse("A dealt game needs a person, and {n} seats in all. Add players, or computers.",
			clue.MinSeats)
	}
	setup, err := g.Lobby.Settled(g.Printer())
	if err := cmp.Or(g.Plan().Misfit(), err); err != nil {
		return err
	}
	if g.Dealt != nil {
		g.ChannelSees = g.Plan().Help()
	}
	g.Lobby, g.Unaided = nil, g.givesNoHelp()
	if g.Dealt != nil {
		return g.Deal(setup, false)
	}
	g.Clue, err = clue.NewGame(setup)
	return err
}

// end closes the game, and asks first if that opens the envelope.
func end(c *Call, a ui.Confirmed) (chat.Reply, error) {
	if !c.Game.CanReopen() && !a.Sure {
		return chat.Reply{}, engine.Confirm(c.Say("End the game? Every hand and the envelope will be shown, "+
			"so it cannot be reopened."), c.Label("End the game"))
	}
	return c.Close()
}

func (h lobbies) read(c *Call, a action.NewArgs) (g *Game, err error) {
	g = c.NewGame()
	l := &stored.Lobby{Hands: a.Hands, StatedLeftovers: a.FaceUp.Text != "" || a.FaceDown != nil}
	l.UsualHelp = a.Assistance == ""
	g.Lobby, g.ChannelSees = l, stored.Odds
	g.Dealt, err = readMode(a)
	if err != nil {
		return nil, err
	}
	l.Setup, err = h.Shelves.Box(c, a.Edition)
	if err != nil {
		return nil, err
	}
	l.Players, err = readPlayers(c.Caller, g, a.Players)
	if err != nil {
		return nil, err
	}
	l.Rule, l.FaceDown = cmp.Or(clue.Rule(strings.ToLower(a.Rule)), l.Rule), *cmp.Or(a.FaceDown, new(0))
	l.FaceUp, err = readCards(c, l.Deck, a.FaceUp)
	if err != nil || g.Dealt == nil {
		return g, err
	}
	return g, cmp.Or(readDealt(c.Caller, g, a), readCharacter(c, g, a.Character))
}

// readMode gives nil for a game at a real board.
func readMode(a action.NewArgs) (*Dealt, error) {
	mode := stored.Mode(strings.ToLower(string(a.Mode)))
	if mode == "" && a.Character != "" {
		mode = stored.MansionMode
	}
	implied := a.Computers != nil || a.Level != "" || a.Assistance != ""
	switch {
	case mode != "" && mode != stored.TableMode && mode != stored.DealtMode && mode != stored.MansionMode:
		return nil, i18n.Refuse("“{typed}” is not a mode. Choose table, dealt or mansion.", i18n.Typed(mode))
	case mode != stored.MansionMode && a.Character != "":
		return nil, i18n.Refuse("Only the mansion has characters. Leave character out, or choose mode mansion.")
	case mode == stored.TableMode && implied:
		return nil, i18n.Refuse(
			"computers, level and assistance are for a game that the bot deals. Leave them out, or choose mode dealt.")
	case cmp.Or(mode, stored.TableMode) == stored.TableMode && !implied:
		return nil, nil
	}
	strategy := cmp.Or(dealer.Strategy(strings.ToLower(a.Level)), dealer.Logician)
	if !slices.Contains(dealer.Strategies(), strategy) {
		return nil, i18n.Refuse("“{typed}” is not a level. Choose paper, logician or advisor.", i18n.Typed(strategy))
	}
	return &Dealt{Dealing: stored.Dealing{Strategy: strategy, Mansion: mode == stored.MansionMode}}, nil
}

var assistanceLevels = map[string]stored.Assistance{
	"sheet": stored.PlainSheet, "deductions": stored.Deductions, "odds": stored.Odds, "": stored.Odds,
}

// readDealt reads the computers and the assistance, and checks who is seated.
func readDealt(c engine.Caller, g *Game, a action.NewArgs) error {
	for _, player := range g.Lobby.Players {
		switch {
		case g.IsSolo() && player.User != g.Host:
			return cmp.Or(c.NeedsBoard(), i18n.Refuse("Nobody else can see this conversation. "+
				"Play against computers here, or start the game in a channel."))
		case player.User == "":
			return i18n.Refuse("A dealt game has no guests. "+
				"Write @{name} to mention a person, or fill seats with the option computers.", player.Name)
		}
	}
	g.Lobby.Computers = *cmp.Or(a.Computers, new(0))
	if room := max(0, clue.MaxSeats-len(g.Lobby.Players)); g.Lobby.Computers < 0 || g.Lobby.Computers > room {
		return i18n.Refuse("A table has at most {seats} seats, so computers takes 0 to {n} here.", clue.MaxSeats, room)
	}
	g.ChannelSees = assistanceLevels[strings.ToLower(a.Assistance)]
	if g.ChannelSees == "" {
		return i18n.Refuse("“{typed}” is no kind of assistance. Choose sheet, deductions or odds.",
			i18n.Typed(a.Assistance))
	}
	return nil
}

func readPlayers(c engine.Caller, g *Game, list string) (players []clue.Player, _ error) {
	names := engine.SplitNames(cmp.Or(list, turnline.Me))
	if len(names) == 1 && !strings.HasPrefix(names[0], "<@") && !strings.EqualFold(names[0], c.User.Name) {
		names = strings.Fields(names[0]) // one player is no game, so the spaces must be the commas
	}
	if len(names) == 1 && list != "" && g.IsSolo() && g.Dealt == nil {
		names = append([]string{turnline.Me}, names...)
	}
	if err := cmp.Or(engine.CheckPeople(list), engine.CheckTeams(c, list)); err != nil {
		return nil, err
	}
	if len(names) > clue.MaxSeats {
		// before each is given a name of their own
		return nil, (&clue.Setup{Players: make([]clue.Player, len(names))}).Check()
	}
	isCaller := func(name string) bool {
		id, _ := engine.Mentioned(name)
		return id == c.User.ID || strings.EqualFold(name, turnline.Me)
	}
	// Beside the caller, Yo and Mich are names.
	if !slices.ContainsFunc(names,
		func(name string) bool { return isCaller(name) || strings.EqualFold(name, c.User.Name) }) {
		if i := slices.IndexFunc(names, turnline.IsMe); i >= 0 {
			names[i] = turnline.Me
		}
	}
	callerNamed := slices.ContainsFunc(names, isCaller)
	for _, name := range names {
		id, isMention := engine.Mentioned(name)
		switch user := c.Mentioned[id]; {
		case isCaller(name), !callerNamed && strings.EqualFold(name, c.User.Name):
			players = engine.SeatUser(g.Printer(), players, c.User)
		case user.Bot:
			return nil, i18n.Refuse("{name} is a bot, and cannot take a seat. Name people, or guests by plain names.",
				user.Name)
		case isMention && g.Muted: // they will never see this game, so it keeps nothing that is theirs
			players = engine.SeatUser(g.Printer(), players, chat.User{Name: user.Name})
		case isMention:
			players = engine.SeatUser(g.Printer(), players, chat.User{ID: id, Name: user.Name})
		default:
			players = append(players, clue.Player{Name: name, HandSize: clue.UnknownSize})
		}
		last := players[len(players)-1]
		if first := slices.IndexFunc(players,
			func(p clue.Player) bool { return p.User == last.User }); last.User != "" && first < len(players)-1 {
			return nil, i18n.Refuse("{name} is named twice. Give each player one seat.", players[first].Name)
		}
	}
	return players, nil
}
