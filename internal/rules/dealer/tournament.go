package dealer

import (
	"context"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"cluebot/clue"
	"cluebot/internal/plumbing/pool"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/reasoning/analysis"
)

// A Tournament plays one strategy against another in every other seat. It takes each in turn.
type Tournament struct {
	Setup             clue.Setup
	Strategy, Against Strategy
	Games             int
	Seed              streams.Seed
	// Progress, if set, is told of each finished game, one call at a time.
	Progress func(done, total int)
}

// Standings are what a tournament came to.
type Standings struct {
	Games, Wins, Unsolved int
	// WrongAccusations counts the games that the strategy lost by its own gamble.
	WrongAccusations int
	Suggestions      int
}

// Run plays the games. A seed gives the same standings on any number of cores.
func (t Tournament) Run(ctx context.Context, odds *analysis.Service) (Standings, error) {
	var mu sync.Mutex
	var total Standings
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for number := 0; number < t.Games && ctx.Err() == nil; number++ {
		group.Go(func() error {
			seat := clue.Holder(number % len(t.Setup.Players))
			// The games fill the cores, so each works on one.
			end, err := t.play(pool.New(1).Context(ctx, ""), odds, seat, t.Seed.Split(uint64(number)))
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			total.add(end, seat)
			if t.Progress != nil {
				t.Progress(total.Games, t.Games)
			}
			return nil
		})
	}
	stopped := context.Cause(ctx)
	if err := group.Wait(); err != nil {
		return total, err
	}
	return total, stopped
}

// play returns the public view of a finished game.
func (t Tournament) play(ctx context.Context, odds *analysis.Service, tested clue.Holder, seed streams.Seed) (clue.View, error) {
	game, d, err := Deal(t.Setup, seed.Rand())
	for move := uint64(0); err == nil && d.Phase != Over; move++ {
		seat, strategy := d.Awaited().First(), t.Against
		if seat == tested {
			strategy = t.Strategy
		}
		var m Move
		if m, err = strategy.Choose(ctx, odds, game.SeatView(seat), d.Progress, seed.Split(move)); err == nil {
			err = d.Play(game, m)
		}
	}
	if err != nil {
		return clue.View{}, err
	}
	return game.PublicView(), nil
}

func (s *Standings) add(end clue.View, tested clue.Holder) {
	s.Games++
	switch end.Winner() {
	case tested:
		s.Wins++
	case clue.Nobody:
		s.Unsolved++
	}
	if end.Eliminated().Has(tested) {
		s.WrongAccusations++
	}
	for _, e := range end.Entries {
		if e.Kind == clue.Suggestion {
			s.Suggestions++
		}
	}
}

// Interval returns Wilson's 95% interval for a rate of so many games.
func (s Standings) Interval(count int) (low, high float64) {
	const z = 1.959964
	n := float64(s.Games)
	p := float64(count) / n
	centre, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-half)/(1+z*z/n)), min(1, (centre+half)/(1+z*z/n))
}
