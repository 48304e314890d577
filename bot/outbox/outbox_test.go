package outbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cluebot/bot/chat"
)

// A rig notes when each attempt starts. An attempt takes a second.
type rig struct {
	*Queue
	t     *testing.T
	start time.Time
	mu    sync.Mutex
	runs  []string
}

func withRig(t *testing.T, opts Options, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) { test(&rig{Queue: New(opts), t: t, start: time.Now()}) })
}

// add queues a job that fails with each of errs in turn, and lets it start if it can.
func (r *rig) add(lane, key, name string, errs ...error) {
	r.Add(Job{lane, key, func(context.Context) (err error) {
		r.mu.Lock()
		r.runs = append(r.runs, fmt.Sprintf("%s@%g", name, time.Since(r.start).Seconds()))
		r.mu.Unlock()
		time.Sleep(time.Second)
		if len(errs) > 0 {
			err, errs = fmt.Errorf("sending: %w", errs[0]), errs[1:]
		}
		return err
	}})
	synctest.Wait()
}

func (r *rig) want(runs string, stats Stats) {
	r.t.Helper()
	if err := r.Flush(r.t.Context()); err != nil {
		r.t.Fatal(err)
	}
	if got := strings.Join(r.runs, " "); got != runs || r.Stats() != stats {
		r.t.Errorf("got  %s %+v\nwant %s %+v", got, r.Stats(), runs, stats)
	}
}

func TestLanesTakeTurns(t *testing.T) {
	withRig(t, Options{Workers: 1}, func(r *rig) {
		for _, name := range []string{"a1", "a2", "a3", "b1", "b2", "c1"} {
			r.add(name[:1], "", name)
		}
		r.want("a1@0 b1@1 c1@2 a2@3 b2@4 a3@5", Stats{Done: 6})
	})
}

func TestOnlyWaitingJobsMerge(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "board", "running")
		r.add("a", "board", "old")
		r.add("a", "", "post")
		r.add("a", "board", "new")
		r.add("b", "board", "elsewhere")
		r.want("running@0 elsewhere@0 new@1 post@2", Stats{Done: 4})
	})
}

func TestRateLimitPausesOnlyItsLane(t *testing.T) {
	withRig(t, Options{Workers: 1}, func(r *rig) {
		r.add("a", "", "limited", chat.RateLimitError{Wait: 10 * time.Second})
		r.add("a", "", "next")
		r.add("b", "", "other")
		r.want("limited@0 other@1 limited@11 next@12", Stats{Done: 3})
	})
}

func TestRetryYieldsToNewerJob(t *testing.T) {
	for _, after := range []time.Duration{0, 3 * time.Second} { // while it runs, and while it is paused
		withRig(t, Options{}, func(r *rig) {
			r.add("a", "board", "old", chat.RateLimitError{Wait: 5 * time.Second})
			time.Sleep(after)
			r.add("a", "board", "new")
			r.want("old@0 new@6", Stats{Done: 1})
		})
	}
}

func TestOutagesBackOff(t *testing.T) {
	outage := slices.Repeat([]error{chat.ErrUnavailable}, 99)
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "", "p", outage...)
		r.add("a", "", "next")
		r.want("p@0 p@2 p@5 p@10 next@11", Stats{Done: 1, Failed: 1})
	})
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "board", "k", outage...)
		r.want("k@0 k@2 k@5 k@10 k@19 k@36 k@69 k@130 k@191 k@252 k@313", Stats{Failed: 1})
	})
}

func TestFailuresCostOneJob(t *testing.T) {
	var log bytes.Buffer
	withRig(t, Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}, func(r *rig) {
		r.Add(Job{Lane: "a", Run: func(context.Context) error { panic("Ann holds the Rope") }})
		r.Add(Job{Lane: "a"})
		r.add("a", "", "refused", chat.ErrForbidden)
		r.add("a", "", "fine")
		r.want("refused@0 fine@1", Stats{Done: 1, Failed: 3})
	})
	if got := log.String(); strings.Count(got, "not delivered") != 3 || strings.Contains(got, "Rope") {
		t.Errorf("want three failures and no card in:\n%s", got)
	}
}

func TestHungJobTimesOut(t *testing.T) {
	withRig(t, Options{Timeout: time.Second}, func(r *rig) {
		r.Add(Job{Lane: "a", Run: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }})
		r.add("a", "", "next")
		r.want("next@11", Stats{Done: 1, Failed: 1})
	})
}

func TestFullQueueDropsButStillMerges(t *testing.T) {
	withRig(t, Options{Workers: 1, Capacity: 3, LaneCapacity: 2}, func(r *rig) {
		r.add("a", "", "running")
		r.add("a", "board", "old")
		r.add("a", "", "post")
		r.add("a", "", "lane full")
		r.add("b", "", "other")
		r.add("c", "", "queue full")
		r.add("a", "board", "new")
		if got := r.Stats(); got != (Stats{Waiting: 3, Dropped: 2}) {
			r.t.Errorf("got %+v", got)
		}
		r.want("running@0 other@1 new@2 post@3", Stats{Done: 4, Dropped: 2})
	})
}

func TestCloseDrains(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "", "first")
		r.Add(Job{Lane: "a", Run: func(context.Context) error {
			r.Add(Job{Lane: "b", Run: func(context.Context) error { return nil }})
			return nil
		}})
		if err := r.Close(r.t.Context()); err != nil {
			r.t.Error(err)
		}
		r.add("a", "", "too late")
		r.want("first@0", Stats{Done: 3, Dropped: 1})
	})
}

func TestCloseGivesUp(t *testing.T) {
	withRig(t, Options{}, func(r *rig) {
		r.add("a", "", "limited", chat.RateLimitError{Wait: time.Hour})
		r.Add(Job{Lane: "b", Run: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }})
		r.add("b", "", "behind")
		ctx, cancel := context.WithTimeout(r.t.Context(), 5*time.Second)
		defer cancel()
		if err := r.Close(ctx); !errors.Is(err, context.DeadlineExceeded) || time.Since(r.start) != 5*time.Second {
			r.t.Errorf("got %v after %v", err, time.Since(r.start))
		}
		time.Sleep(2 * time.Hour)
		r.want("limited@0", Stats{Failed: 1, Dropped: 2})
	})
}

// Under random faults, every post arrives once and in order, and the board ends current.
func TestRandomTraffic(t *testing.T) {
	const lanes, turns = 12, 60
	withRig(t, Options{Workers: 3}, func(r *rig) {
		var (
			posts  [lanes][]int // unguarded: the race detector sees overlap within a lane
			boards [lanes]int
			wg     sync.WaitGroup
		)
		for lane := range lanes {
			pace, faults := rand.New(rand.NewPCG(1, uint64(lane))), rand.New(rand.NewPCG(2, uint64(lane)))
			flaky := func(deliver func()) func(context.Context) error {
				return func(context.Context) error {
					time.Sleep(time.Duration(faults.IntN(300)) * time.Millisecond)
					if faults.IntN(4) == 0 {
						return chat.RateLimitError{Wait: time.Duration(faults.IntN(3)) * time.Second}
					}
					deliver()
					return nil
				}
			}
			wg.Go(func() {
				for turn := range turns {
					time.Sleep(time.Duration(pace.IntN(3000)) * time.Millisecond)
					r.Add(Job{fmt.Sprint(lane), "", flaky(func() { posts[lane] = append(posts[lane], turn) })})
					r.Add(Job{fmt.Sprint(lane), "board", flaky(func() { boards[lane] = turn })})
				}
			})
		}
		wg.Wait()
		if err := r.Flush(r.t.Context()); err != nil || len(r.lanes) != 0 {
			r.t.Fatalf("error %v, with %d lanes left", err, len(r.lanes))
		}
		for lane := range lanes {
			if len(posts[lane]) != turns || !slices.IsSorted(posts[lane]) || boards[lane] != turns-1 {
				r.t.Errorf("lane %d: board %d, posts %v", lane, boards[lane], posts[lane])
			}
		}
	})
}
