package bot

import (
	"context"
	"errors"
	"strconv"
	"time"

	"cluebot/clue"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/rules/dealer"
	"cluebot/storage"
)

const (
	// batchTime is how long computers move before the table is shown what they did.
	batchTime = 500 * time.Millisecond
	// playoutTime is how long they think, in all, once no person is left in play. After it they play as paper does.
	playoutTime = 3 * time.Second
)

// play makes moves, and sets the game's timer for whoever is next.
func (b *Bot) play(g *game, moves ...dealer.Move) error {
	step := g.progress().Step
	for _, m := range moves {
		if err := g.Dealt.Dealer.Play(g.Clue, m); err != nil {
			return err
		}
	}
	// When several owe a card, one answer buys the others no time.
	if g.progress().Step != step || g.Dealt.Paused {
		b.setTimer(g)
	}
	return nil
}

func (g *game) hasPeopleInPlay() bool { return g.people()&^g.progress().Out != 0 }

// computerAwaited returns the awaited seats that the bot plays. With no person left in play, that is all of them.
func (g *game) computerAwaited() clue.HolderSet {
	p := g.progress()
	if !g.hasPeopleInPlay() {
		return p.Awaited()
	}
	return p.Awaited() &^ g.people()
}

// advance makes the moves that are the bot's to make, and returns the game after them.
func (b *Bot) advance(ctx context.Context, id storage.GameID) (*game, error) {
	for {
		g, err := b.load(id)
		if err != nil || g.Wake.IsZero() || g.Wake.After(b.options.Now()) {
			return g, err
		}
		_, err, _ = b.moving.Do(strconv.FormatUint(uint64(id), 10), func() (any, error) {
			switch {
			case g.Pentago != nil:
				return nil, b.moveEngine(ctx, g)
			case g.computerAwaited() != 0:
				return nil, b.moveComputers(ctx, g)
			}
			return nil, b.timeOut(ctx, g)
		})
		if err != nil && !errors.Is(err, errNotDue) {
			return nil, err
		}
	}
}

// moveComputers thinks on a copy of the game, outside any transaction, and then commits the moves.
func (b *Bot) moveComputers(ctx context.Context, scratch *game) error {
	seed, err := b.randomSeed()
	if err != nil {
		return err
	}
	from, began, thinking := scratch.progress(), b.options.Now(), ctx
	playout := !scratch.hasPeopleInPlay()
	if playout {
		var cancel context.CancelFunc
		thinking, cancel = context.WithTimeout(ctx, playoutTime)
		defer cancel()
	}
	var moves []dealer.Move
	for seats := scratch.computerAwaited(); seats != 0; seats = scratch.computerAwaited() {
		m := scratch.computerMove(thinking, seats.First(), seed.Split(uint64(len(moves))))
		if err := errors.Join(ctx.Err(), scratch.Dealt.Dealer.Play(scratch.Clue, m)); err != nil {
			return err
		}
		if moves = append(moves, m); !playout && b.options.Now().Sub(began) > batchTime {
			break
		}
	}
	return b.commitMoves(scratch.ID, from, func(g *game) error {
		g.markActive(b.options.Now())
		if err := b.play(g, moves...); err != nil {
			return err
		}
		if !g.isOver() {
			b.setTimer(g) // those who still owe a card get their whole time
		}
		return nil
	})
}

// commitMoves applies a change unless a person has moved since it was worked out.
func (b *Bot) commitMoves(id storage.GameID, from dealer.Progress, apply func(*game) error) error {
	_, err := b.update(id, func(_ *storage.Tx, g *game) error {
		if g.progress() != from {
			return errNotDue
		}
		return apply(g)
	})
	return err
}

// computerMove sees the seat's view and no more. Paper needs no counting, so it stands in when that is too slow.
func (g *game) computerMove(ctx context.Context, seat clue.Holder, seed streams.Seed) dealer.Move {
	v := g.Clue.SeatView(seat)
	if ctx.Err() == nil {
		if m, err := g.Dealt.Strategy.Choose(ctx, v, g.progress(), seed); err == nil {
			return m
		}
	}
	return dealer.PaperMove(v, g.progress(), seed)
}
