package bot

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/storage"
)

func (c *call) newGame() (chat.Reply, error) {
	g, err := c.readGame()
	if err == nil && c.given("players") {
		err = c.begin(g)
	}
	if err == nil {
		err = c.install(g)
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if g.Lobby != nil {
		return c.say("The lobby is open. Press Start once everyone is seated.", g.lobbyButtons()...), nil
	}
	return c.welcome("New game"), nil
}

func (c *call) blankGame(kind storage.Kind) *game {
	g := &game{storage.Game{Kind: kind, Channel: c.Channel, Guild: c.Guild, Stage: storage.Live, Since: c.options.Now()}, blankState()}
	g.Host, g.Level = c.User.ID, showOdds
	return g
}

// welcome shows a game that has just begun, and the caller's next step.
func (c *call) welcome(title string) chat.Reply {
	g := c.game
	doc := g.doc(title, render.Setup(g.setup()))
	if g.isDealt() {
		v := g.Clue.View(c.User.ID)
		doc.Add(g.dealtLead(v)...)
		doc.Add(g.dealtFooter()...)
		doc.Add(render.Say("Only you see replies like this one, unless you are sharing your screen."))
		return reply(doc, append(g.ownPanel(v), g.notebookButtons(c.User.ID)...)...)
	}
	if c.seat(g) != clue.Nobody {
		doc.Add(render.Say("Next, press My hand. Then press Record turn after each turn, or use /clue hand and /clue suggest."))
		return reply(doc, append(g.notebookButtons(c.User.ID), g.panel()...)...)
	}
	doc.Add(render.Say("You have no seat yet. If you are playing, press Take a seat."))
	return reply(doc, append(buttonRows(button("Take a seat", g.control(doJoin))), g.panel()...)...)
}

// install makes g the channel's game. It asks before it ends a live one.
func (c *call) install(g *game) error {
	var replaced *game
	var before stamps
	err := c.store.Update(func(tx *storage.Tx) error {
		old, err := decode(tx.Current(g.Channel, g.Kind))
		switch {
		case errors.Is(err, storage.ErrNotFound), errors.Is(err, storage.ErrUnreadable):
		case err != nil:
			return err
		case !old.isOver():
			if err := c.mayReplace(old); err != nil {
				return err
			}
			replaced, before = old, old.stamps()
			old.finish(endedByHand, g.Since)
			if err := old.save(tx); err != nil {
				return err
			}
		}
		if err := g.save(tx); err != nil {
			return err
		}
		return tx.Visit(c.User.ID, g.ID)
	})
	if err != nil {
		return err
	}
	if replaced != nil {
		c.refresh(replaced, before)
	}
	c.game = g
	c.refresh(g, nil)
	return nil
}

func (c *call) mayReplace(old *game) error {
	agreed := c.isTrue("sure") && c.game != nil && c.game.ID == old.ID
	c.game = old
	switch {
	case old.challengeLapsed(c.options.Now()):
	case !c.manages(old):
		return refuse("A game is going on here. Only its host, or someone with Manage Channels, may replace it. A thread can hold another.")
	case !agreed:
		return c.confirm("This game is still going. End it, and start the new one in its place?", "End it and start anew")
	}
	return nil
}

// readGame reads the options of /clue new into a game that has yet to begin.
func (c *call) readGame() (g *game, err error) {
	g = c.blankGame(clueKind)
	if g.Dealt, err = c.readMode(); err != nil {
		return nil, err
	}
	if g.Lobby, err = c.readLobby(g.Dealt != nil); err != nil || g.Dealt == nil {
		return g, err
	}
	return g, c.readDealt(g)
}

func (c *call) readLobby(dealt bool) (*lobby, error) {
	l := &lobby{Hands: c.Options["hands"]}
	var err error
	if l.Setup, err = c.readBox(c.Options["edition"]); err != nil {
		return nil, err
	}
	if l.Players, err = c.readPlayers(dealt); err != nil {
		return nil, err
	}
	if c.given("rule") {
		l.Rule = clue.Rule(strings.ToLower(c.Options["rule"]))
	}
	if c.given("face_up") {
		if l.FaceUp, err = c.anyCards("face_up", l.Deck); err != nil {
			return nil, err
		}
	}
	l.StatedLeftovers = c.given("face_up") || c.given("face_down")
	l.FaceDown, err = c.integer("face_down", 0)
	return l, err
}

func (c *call) readPlayers(dealt bool) ([]clue.Player, error) {
	if !c.given("players") {
		return seated(nil, c.User), nil
	}
	names := splitNames(c.Options["players"])
	if len(names) == 1 && !mention.MatchString(names[0]) && !strings.EqualFold(names[0], c.User.Name) {
		names = strings.Fields(names[0]) // one player is no game, so the spaces must be the commas
	}
	if len(names) == 1 && c.Guild == "" && !dealt {
		names = append([]string{"me"}, names...)
	}
	callerNamed := slices.ContainsFunc(names, func(name string) bool {
		id, _ := mentioned(name)
		return id == c.User.ID || strings.EqualFold(name, "me")
	})
	var players []clue.Player
	for _, name := range names {
		id, isMention := mentioned(name)
		user := c.Mentioned[id]
		switch {
		case id == c.User.ID, strings.EqualFold(name, "me"), !callerNamed && strings.EqualFold(name, c.User.Name):
			players = seated(players, c.User)
		case user.Bot:
			return nil, refuse("%s is a bot, and cannot take a seat. Name people, or guests by plain names.", user.Name)
		case isMention:
			players = seated(players, chat.User{ID: id, Name: user.Name})
		default:
			players = append(players, clue.Player{Name: name, HandSize: clue.UnknownSize})
		}
		last := players[len(players)-1]
		if first := slices.IndexFunc(players, func(p clue.Player) bool { return p.User == last.User }); last.User != "" && first < len(players)-1 {
			return nil, refuse("%s is named twice. Give each player one seat.", players[first].Name)
		}
	}
	return players, nil
}

// seated adds a user under a name that is theirs alone, since users do not choose their names for us.
func seated(players []clue.Player, user chat.User) []clue.Player {
	const roomForNumber = 4
	name := render.Clip(clue.TidyName(user.Name), clue.MaxNameLength-roomForNumber)
	if name == "" {
		name = fmt.Sprintf("Player %d", len(players)+1)
	}
	player := clue.Player{Name: name, HandSize: clue.UnknownSize}
	for n := 2; n <= clue.MaxSeats+1; n++ {
		if trial := (clue.Setup{Players: append(slices.Clip(players), player)}); trial.CheckNames() == nil {
			break
		}
		player.Name = fmt.Sprintf("%s %d", name, n)
	}
	player.User = user.ID
	return append(players, player)
}
