package host

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"cluebot/internal/plumbing/panics"
	"cluebot/storage"
)

// advance does what has come due in a game from some time on, and returns the game after it.
func (h *Host) advance(ctx context.Context, id storage.GameID, from time.Time) (State, error) {
	for {
		g, err := h.Load(id)
		if err != nil || g.game().Wake.IsZero() || g.game().Wake.After(h.options.Now()) || g.game().Wake.Before(from) {
			return g, err
		}
		_, err, _ = h.thinking.Do(strconv.FormatUint(uint64(id), 10), func() (any, error) {
			commit, err := g.Think(ctx)
			if err != nil {
				return nil, err
			}
			return h.Update(id, func(g State) error {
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
func (h *Host) RunTimers(ctx context.Context) {
	const tick = 250 * time.Millisecond
	var running sync.WaitGroup
	defer running.Wait()
	var busy sync.Map
	for ; ctx.Err() == nil; pause(ctx, tick) {
		for _, id := range h.DueTimers(ctx) {
			if _, taken := busy.LoadOrStore(id, true); !taken {
				running.Go(func() {
					defer busy.Delete(id)
					if !h.Wake(ctx, id) {
						pause(ctx, time.Minute) // or it would be tried at every tick
					}
				})
			}
		}
	}
	if !h.holdsTimers() {
		h.noteHearing(h.options.Now())
	}
}

// Wake acts on a game's timer, and reports whether it could.
func (h *Host) Wake(ctx context.Context, id storage.GameID) (done bool) {
	defer func() {
		if cause := recover(); cause != nil {
			h.options.Log.Error("a timer failed", "game", id, "error", panics.Error(cause))
		}
	}()
	g, err := h.Load(id)
	if err == nil {
		if !h.serves(g.game()) || !h.departure(g.game().Guild).IsZero() {
			return false
		}
		working, cancel := h.working(ctx, g.game().Channel)
		defer cancel()
		_, err = h.advance(working, id, time.Time{})
	}
	if err != nil && ctx.Err() == nil {
		h.options.Log.Error("a timer failed", "game", id, "error", err)
	}
	return err == nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
