package cluegame

import (
	"cmp"
	"context"
	"errors"
	"time"

	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/seeded"
)

const (
	// batchTime is how long computers move before what they did is stored.
	batchTime = 500 * time.Millisecond
	// playoutTime is how long they think, in all, once no person is left in play. After it they play as paper does.
	playoutTime = 3 * time.Second
	// missesEach is how many timeouts in a row, for each person, pause a game.
	missesEach = 2
)

// Play makes moves in a dealt game, and sets its timer for whoever is next.
func (g *Game) Play(moves ...dealer.Move) error {
	step := g.Progress().Step
	for _, m := range moves {
		before := g.Progress()
		if err := g.Dealt.Dealer.Play(g.Clue, m); err != nil {
			return err
		}
		g.noteWait(before.Phase)
		g.noteTurnEnd(before)
	}
	// When several owe a card, one answer buys the others no time.
	if g.Progress().Step != step || g.Dealt.Paused {
		g.SetTimer()
	}
	return nil
}

// SetTimer gives whoever is awaited in a dealt game their whole time.
func (g *Game) SetTimer() {
	g.Wake, g.Dealt.Paused = time.Time{}, false
	switch people := g.PeopleSeated().Len(); {
	case g.computersAwaited() != 0:
		g.Wake = g.Now()
	case people == 1: // nobody is kept waiting
	case g.Dealt.Missed >= missesEach*people:
		g.Dealt.Paused = true
	default:
		g.Wake = g.Now().Add(g.MoveTime())
	}
}

// MoveTime is how long a person has for each move of a dealt game.
func (g *Game) MoveTime() time.Duration { return cmp.Or(g.Dealt.Timer(), g.TurnTimeout) }

// Due is what [Game.SetTimer] set.
func (g *Game) Due() time.Time { return g.Wake }

func (g *Game) hasPeopleInPlay() bool { return g.PeopleSeated()&^g.Progress().Out != 0 }

// computersAwaited returns the awaited seats that the bot plays. With no person left in play, that is all of them.
func (g *Game) computersAwaited() clue.HolderSet {
	if !g.hasPeopleInPlay() {
		return g.Progress().Awaited()
	}
	return g.Progress().Awaited() &^ g.PeopleSeated()
}

// seatView is all that a computer sees.
func (g *Game) seatView(seat clue.Holder) clue.View { return g.Progress().Mark(g.Clue.SeatView(seat)) }

// Think moves the computers, or those whose time has run out.
func (g *Game) Think(ctx context.Context) (engine.Commit, error) {
	from, think := g.Progress(), g.timeOut
	if g.computersAwaited() != 0 {
		think = g.moveComputers
	}
	apply, err := think(ctx)
	return engine.Apply(func(g *Game) error {
		if g.Progress() != from {
			return engine.ErrOvertaken
		}
		return apply(g)
	}), err
}

func (g *Game) moveComputers(ctx context.Context) (func(*Game) error, error) {
	seed, err := g.Seed()
	if err != nil {
		return nil, err
	}
	began, thinking, playout := g.Now(), ctx, !g.hasPeopleInPlay()
	if playout {
		var cancel context.CancelFunc
		thinking, cancel = context.WithTimeout(ctx, playoutTime)
		defer cancel()
	}
	var moves []dealer.Move
	for seats := g.computersAwaited(); seats != 0; seats = g.computersAwaited() {
		m := g.computerMove(thinking, g.seatView(seats.First()), seed.Split(uint64(len(moves))))
		if err := errors.Join(ctx.Err(), g.Dealt.Dealer.Play(g.Clue, m)); err != nil {
			return nil, err
		}
		moves = append(moves, m)
		if !playout && g.Now().Sub(began) > batchTime {
			break
		}
	}
	return func(g *Game) error {
		g.MarkActive()
		defer g.SetTimer() // those who still owe a card get their whole time
		return g.Play(moves...)
	}, nil
}

// computerMove falls back on paper, which needs no counting, when that is too slow.
func (g *Game) computerMove(ctx context.Context, v clue.View, seed seeded.Seed) dealer.Move {
	if ctx.Err() == nil {
		if m, err := g.Dealt.Strategy.Choose(ctx, g.Studio.Odds, v, g.Progress(), seed); err == nil {
			return m
		}
	}
	return dealer.PaperMove(v, g.Progress(), seed)
}

// timeOut answers or ends the turn for whoever is awaited.
func (g *Game) timeOut(ctx context.Context) (_ func(*Game) error, err error) {
	from, deadline := g.Progress(), g.Wake
	var moves []dealer.Move
	for seat := range from.Awaited().All() {
		m := dealer.Move{Act: dealer.Forfeit, Seat: seat}
		if from.Phase == dealer.Answering {
			m, err = dealer.Advisor.Choose(ctx, g.Studio.Odds, g.seatView(seat), from, 0)
			if err != nil {
				return nil, err
			}
		}
		moves = append(moves, m)
	}
	return func(g *Game) error {
		if !g.Wake.Equal(deadline) {
			return engine.ErrOvertaken
		}
		g.Dealt.Mover, g.Dealt.Late = "", from.Awaited()
		g.Dealt.Missed++
		return g.Play(moves...)
	}, nil
}
