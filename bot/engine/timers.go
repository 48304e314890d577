package engine

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"cluebot/internal/pool"
	"cluebot/storage"
)

// advance does what has come due in a game from some time on, and returns the game after it.
func (e *Engine) advance(ctx context.Context, id storage.GameID, from time.Time) (State, error) {
	for {
		g, err := e.Load(id)
		if err != nil || !g.game().isDue() || g.game().Wake.Before(from) {
			return g, err
		}
		_, err, _ = e.thinking.Do(strconv.FormatUint(uint64(id), 10), func() (any, error) {
			commit, err := g.Think(ctx)
			if err != nil {
				return nil, err
			}
			return e.Update(id, func(g State) error {
				if g.game().IsOver() {
					return ErrOvertaken
				}
				return commit(g)
			})
		})
		if err != nil && !errors.Is(err, ErrOvertaken) {
			return nil, err
		}
	}
}

// RunTimers looks for timers that have run out, until ctx ends. They are stored
// with their games, so a restart loses neither a timeout nor the bot's move.
func (e *Engine) RunTimers(ctx context.Context) {
	const tick = 250 * time.Millisecond
	var running sync.WaitGroup
	defer running.Wait()
	var busy sync.Map
	for ; ctx.Err() == nil; pause(ctx, tick) {
		for _, id := range e.DueTimers(ctx) {
			if _, taken := busy.LoadOrStore(id, true); !taken {
				running.Go(func() {
					defer busy.Delete(id)
					if !e.Wake(ctx, id) {
						pause(ctx, time.Minute) // or it would be tried at every tick
					}
				})
			}
		}
	}
	if !e.holdsTimers() {
		e.noteHearing(e.options.Now())
	}
}

// Wake acts on a game's timer, and reports whether it could.
func (e *Engine) Wake(ctx context.Context, id storage.GameID) (done bool) {
	defer func() {
		if cause := recover(); cause != nil {
			e.options.Log.Error("a timer failed", "game", id, "error", pool.PanicError(cause))
		}
	}()
	g, err := e.Load(id)
	if err == nil {
		if !e.serves(g.game()) || !e.departure(g.game().Guild).IsZero() {
			return false
		}
		working, cancel := e.working(ctx, g.game().Channel)
		defer cancel()
		_, err = e.advance(working, id, time.Time{})
	}
	if err != nil && ctx.Err() == nil {
		e.options.Log.Error("a timer failed", "game", id, "error", err)
	}
	return err == nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func (g *Game) isDue() bool { return !g.Wake.IsZero() && !g.Wake.After(g.Now()) }
