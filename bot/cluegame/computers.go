package cluegame

import (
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
)

// Play makes moves in a dealt game, and sets its timer for whoever is next.
func (g *Game) Play(moves ...dealer.Move) error {
	step := g.Progress().Step
	for _, m := range moves {
		before := g.Progress()
		if err := g.Dealt.Dealer.Play(g.Clue, m); err != nil {
			return err
		}
		g.noteWait(before)
		g.noteTurnEnd(before)
	}
	// When several owe a card, one answer buys the others no time.
	if g.Progress().Step != step || g.Dealt.Paused {
		g.SetTimer()
	}
	return nil
}

func (g *Game) hasPeopleInPlay() bool { return g.PeopleSeated()&^g.Progress().Out != 0 }

// computersAwaited returns the awaited seats that the bot moves for. With no person left in play, that is all of them.
func (g *Game) computersAwaited() clue.HolderSet {
	p, people := g.Progress(), g.PeopleSeated()
	switch {
	case !g.hasPeopleInPlay():
		people = 0
	case p.Phase == dealer.Answering:
		people &^= g.Dealt.Delegated.Shows | p.Out
	case p.Phase == dealer.Closing:
		people &^= g.Dealt.Delegated.Ends
	}
	return p.Awaited() &^ people
}

// isWatched reports whether people follow the computers' turns in a channel.
func (g *Game) isWatched() bool { return g.ComputerPace > 0 && !g.IsSolo() && g.hasPeopleInPlay() }

// pause is how long the bot waits before its next move: long enough to read the last, if that was a step of a turn.
func (g *Game) pause() time.Duration {
	if !g.isWatched() || g.Progress().Phase == dealer.Answering {
		return 0
	}
	return g.ComputerPace
}

// seatView is all that a computer sees.
func (g *Game) seatView(seat clue.Holder) clue.View { return g.Progress().Mark(g.Clue.SeatView(seat)) }

// Think moves the computers, reminds whoever is awaited, or moves for those whose time has run out.
func (g *Game) Think(ctx context.Context) (engine.Commit, error) {
	from, due, think := g.Progress(), g.Wake, g.timeOut
	if g.computersAwaited() != 0 {
		think = g.moveComputers
	} else if g.Dealt.WillRemind {
		think = g.remind
	}
	apply, err := think(ctx)
	return engine.Apply(func(g *Game) error {
		if g.Progress() != from || !g.Wake.Equal(due) {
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
		if g.pause() > 0 && isWorthSeeing(m) || !playout && g.Now().Sub(began) > batchTime {
			break
		}
	}
	return func(g *Game) error {
		g.MarkActive()
		if g.pause() > 0 {
			g.Dealt.Mover = "" // they may have looked away by now
		}
		defer g.SetTimer() // those who still owe a card get their whole time
		return g.Play(moves...)
	}, nil
}

// isWorthSeeing is false of a move that the next one tells as well: a roll, or the end of a turn.
func isWorthSeeing(m dealer.Move) bool { return m.Act != dealer.Roll && m.Act != dealer.EndTurn }

// computerMove falls back on paper, which needs no counting, when that is too slow.
func (g *Game) computerMove(ctx context.Context, v clue.View, seed seeded.Seed) dealer.Move {
	p, strategy := g.Progress(), g.Dealt.Strategy
	if g.PeopleSeated().Has(v.Viewer) {
		if p.Phase == dealer.Closing {
			return dealer.Move{Act: dealer.EndTurn, Seat: v.Viewer}
		}
		strategy = dealer.Advisor // a person's card is the one that gives least away
	}
	if ctx.Err() == nil {
		m, err := strategy.Choose(ctx, g.Studio.Odds, v, p, seed)
		if err == nil {
			return m
		}
	}
	return dealer.PaperMove(v, p, seed)
}
