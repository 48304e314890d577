package bot

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/pentago"
	"cluebot/storage"
)

const pentagoKind storage.Kind = "pentago"

// A pentagoGame is stored as its moves, and the board is replayed from them.
type pentagoGame struct {
	// Sides has White first. The bot plays one that has no user.
	Sides [2]contender   `json:"sides"`
	Level pentago.Level  `json:"level"`
	Seed  streams.Seed   `json:"seed"`
	Moves []pentago.Move `json:"moves,omitempty"`
	// Challenge is set until Black accepts.
	Challenge bool `json:"challenge,omitempty"`
	// Quitter resigned, or called the challenge off.
	Quitter *pentago.Side `json:"quitter,omitempty"`
}

type contender struct {
	Name string      `json:"name"`
	User chat.UserID `json:"user,omitempty"`
}

const (
	botName = "Cluebot"

	errNoPentago    clue.InputError = "There is no Pentago game here. Start one with /pentago play."
	errPentagoOver  clue.InputError = "That game has ended. Start another with /pentago play."
	errNotContender clue.InputError = "You are not playing in this game. Start your own in another channel or a thread, with /pentago play."
)

func (p *pentagoGame) mover() pentago.Side { return pentago.Side(len(p.Moves) % 2) }

// positionAfter replays some of the moves, each of which was legal when it was stored.
func (p *pentagoGame) positionAfter(moves int) (position pentago.Position) {
	for _, m := range p.Moves[:moves] {
		position, _, _ = position.Play(m)
	}
	return position
}

func (p *pentagoGame) position() pentago.Position { return p.positionAfter(len(p.Moves)) }

func (c *call) playPentago() (chat.Reply, error) {
	p := &pentagoGame{Level: cmp.Or(pentago.Level(strings.ToLower(c.Options["level"])), pentago.Medium)}
	if _, known := p.Level.Limits(); !known {
		return chat.Reply{}, refuse("“%.40s” is not a level. Choose easy, medium or hard.", p.Level)
	}
	opponent, err := c.opponent()
	if err != nil {
		return chat.Reply{}, err
	}
	for side, player := range seated(seated(nil, c.User), opponent) {
		p.Sides[side] = contender{player.Name, player.User}
	}
	p.Challenge = opponent.ID != ""
	if p.Seed, err = c.randomSeed(); err != nil {
		return chat.Reply{}, err
	}
	g := c.blankGame(pentagoKind)
	g.Pentago, g.Level = p, ""
	if err := c.install(g); err != nil {
		return chat.Reply{}, err
	}
	return c.pentagoReply()
}

func (c *call) opponent() (chat.User, error) {
	id, isMention := mentioned(c.Options["opponent"])
	switch {
	case !c.given("opponent"), c.Mentioned[id].Bot:
		return chat.User{Name: botName}, nil
	case !isMention, id == c.User.ID:
		return chat.User{}, refuse("Name another person as the opponent, or leave it out to play the bot.")
	case c.Guild == "":
		return chat.User{}, refuse("Nobody else can see this conversation. Leave out opponent to play the bot, or make the challenge in a channel.")
	}
	return chat.User{ID: id, Name: c.Mentioned[id].Name}, nil
}

// challengeLapsed lets anyone have the channel once a challenge has gone unanswered for a while.
func (g *game) challengeLapsed(now time.Time) bool {
	const patience = 10 * time.Minute
	return g.Pentago != nil && g.Pentago.Challenge && now.Sub(g.Since) > patience
}

// side is the caller's, in a game that has not ended.
func (c *call) side(g *game) (pentago.Side, error) {
	if g.isOver() {
		return 0, errPentagoOver
	}
	if seat := c.seat(g); seat != clue.Nobody {
		return pentago.Side(seat), nil
	}
	return 0, errNotContender
}

func (c *call) accept() (chat.Reply, error) {
	err := c.change(func(g *game) error {
		switch side, err := c.side(g); {
		case err != nil:
			return err
		case !g.Pentago.Challenge:
			return refuse("The challenge has already been accepted.")
		case side != pentago.Black:
			return refuse("That is for %s to answer. /pentago resign calls your challenge off.", g.Pentago.Sides[pentago.Black].Name)
		}
		g.Pentago.Challenge = false
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return c.pentagoReply()
}

func (c *call) resign() (chat.Reply, error) {
	err := c.change(func(g *game) error {
		side, err := c.side(g)
		if err != nil {
			return err
		}
		if c.Kind == chat.Press && !g.Pentago.Challenge {
			return refuse("The challenge has already been accepted. To give up, use /pentago resign.")
		}
		g.Pentago.Quitter = &side
		g.finish(endedByPlay, c.options.Now())
		return nil
	})
	return c.say(c.game.pentagoStatus()), err
}

// mayPlace says why the caller cannot move now.
func (c *call) mayPlace(g *game) error {
	p := g.Pentago
	switch side, err := c.side(g); {
	case err != nil:
		return err
	case p.Challenge:
		return refuse("%s has yet to press Accept.", p.Sides[pentago.Black].Name)
	case side != p.mover():
		return refuse("It is %s's move. Wait for yours.", p.Sides[p.mover()].Name)
	case c.given(stepOption) && c.index(stepOption) != len(p.Moves):
		return errMomentPassed
	}
	return nil
}

// movePentago takes a typed move, a cell from a menu, or the button that turns a quadrant.
func (c *call) movePentago() (chat.Reply, error) {
	if err := c.mayPlace(c.game); err != nil {
		return chat.Reply{}, err
	}
	m, whole, err := pentago.ParseMove(c.Options["move"] + strings.Join(c.Values, ""))
	if err != nil {
		return chat.Reply{}, clue.InputError(err.Error())
	}
	placed, err := c.game.Pentago.position().Place(m.Cell)
	if err != nil {
		return chat.Reply{}, clue.InputError(err.Error())
	}
	if !whole && placed.Fives() == 0 {
		return c.askForTwist(placed, m.Cell)
	}
	// The cell was checked against this position and no later one.
	c.Options[stepOption] = strconv.Itoa(len(c.game.Pentago.Moves))
	err = c.change(func(g *game) error {
		if err := c.mayPlace(g); err != nil {
			return err
		}
		c.addPentagoMove(g, m)
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.letComputersMove()
	return c.pentagoReply()
}

func (b *Bot) addPentagoMove(g *game, m pentago.Move) {
	g.Pentago.Moves = append(g.Pentago.Moves, m)
	b.followPentago(g)
}

// followPentago ends a game that is decided, or sets the timer if the move is the bot's.
func (b *Bot) followPentago(g *game) {
	p := g.Pentago
	g.Wake = time.Time{}
	if p.position().Outcome() != pentago.Undecided {
		g.finish(endedByPlay, b.options.Now())
	} else if p.Sides[p.mover()].User == "" {
		g.Wake = b.options.Now()
	}
}

// moveEngine searches outside any transaction, and then commits the move.
func (b *Bot) moveEngine(ctx context.Context, read *game) error {
	p := read.Pentago
	limits, _ := p.Level.Limits()
	found, err := pentago.Search(ctx, p.position(), limits, p.Seed.Split(uint64(len(p.Moves))))
	if err != nil {
		return err
	}
	_, err = b.update(read.ID, func(_ *storage.Tx, g *game) error {
		if g.isOver() || len(g.Pentago.Moves) != len(p.Moves) {
			return errNotDue
		}
		b.addPentagoMove(g, found.Move)
		return nil
	})
	return err
}

func (c *call) hintPentago() (chat.Reply, error) {
	g := c.game
	if err := c.mayPlace(g); err != nil {
		return chat.Reply{}, err
	}
	position := g.Pentago.position()
	limits, _ := pentago.Hard.Limits()
	found, err := pentago.Search(c.ctx, position, limits, 0)
	if err != nil {
		return chat.Reply{}, err
	}
	doc := g.doc("Hint", render.Say("Play "+render.PentagoMove(found.Move, turns(position, found.Move))+". "+render.Prospects(found)))
	return reply(doc, buttonRows(styled(chat.Primary, button("Play it", g.pentagoControl("move", found.Move.String()))))...), nil
}

// turns is false for a move whose placement wins.
func turns(before pentago.Position, m pentago.Move) bool {
	placed, _ := before.Place(m.Cell)
	return placed.Fives() == 0
}

// leavePentago hands a forgotten user's side to the bot, or ends a game that cannot go on without them.
func (b *Bot) leavePentago(g *game, user chat.UserID) {
	p := g.Pentago
	for side := range p.Sides {
		if p.Sides[side].User != user {
			continue
		}
		p.Sides[side] = contender{Name: formerName}
		switch {
		case g.isOver():
		case p.Challenge, p.Sides[1-side].User == "":
			g.finish(endedByHand, b.options.Now())
		default:
			b.followPentago(g)
		}
	}
}
