package dealer

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"cluebot/clue"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/rivals"
	"cluebot/solver"
)

// A Tournament plays one player against another in every other seat. It takes each seat in turn.
type Tournament struct {
	Setup             clue.Setup
	Strategy, Against Player
	Games             int
	Seed              seeded.Seed
	// Mansion plays on the board.
	Mansion bool
	// Tells also scores the odds that read the rivals, on the tested player's views.
	Tells bool
	// Slips is how many are planted in the log that the tested player reads, in each game's first two rounds.
	Slips int
	// Progress, if set, is told of each finished game, one call at a time.
	Progress func(done, total int)
}

// Standings are what a tournament came to.
type Standings struct {
	Games, Wins, Unsolved int
	// WrongAccusations counts the games that the strategy lost by its own gamble.
	WrongAccusations int
	// Derailed counts those in which its log came to conflict.
	Derailed    int
	Suggestions int
	// Gambles are by their stated chance: 40 to 60%, 60 to 80%, and more.
	Gambles [3]Gambles
	// Surprise is the bits by which the true envelope surprised the plain odds and the likely
	// ones, summed over its categories and over Views, which are two to five rounds in.
	Surprise struct{ Plain, Likely float64 }
	Views    int
}

// Gambles adds up some, with their stated chances.
type Gambles struct {
	Made, Right int
	Stated      float64
}

// Run plays the games. A seed gives the same standings on any number of cores.
func (t Tournament) Run(ctx context.Context, odds *odds.Service) (total Standings, _ error) {
	var mu sync.Mutex
	games, done := make([]Standings, t.Games), 0
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for number := 0; number < t.Games && running.Err() == nil; number++ {
		group.Go(func() error {
			// The games fill the cores, so each works on one.
			err := t.play(pool.New(1).Context(running, ""), odds, number, &games[number])
			mu.Lock()
			defer mu.Unlock()
			done++
			if t.Progress != nil {
				t.Progress(done, t.Games)
			}
			return err
		})
	}
	err := cmp.Or(group.Wait(), ctx.Err())
	for _, game := range games {
		total.add(game)
	}
	return total, err
}

func (s *Standings) add(o Standings) {
	s.Games, s.Wins, s.Unsolved = s.Games+o.Games, s.Wins+o.Wins, s.Unsolved+o.Unsolved
	s.WrongAccusations, s.Derailed = s.WrongAccusations+o.WrongAccusations, s.Derailed+o.Derailed
	s.Suggestions, s.Views = s.Suggestions+o.Suggestions, s.Views+o.Views
	s.Surprise.Plain, s.Surprise.Likely = s.Surprise.Plain+o.Surprise.Plain, s.Surprise.Likely+o.Surprise.Likely
	for i, g := range o.Gambles {
		s.Gambles[i] = Gambles{s.Gambles[i].Made + g.Made, s.Gambles[i].Right + g.Right, s.Gambles[i].Stated + g.Stated}
	}
}

func (t Tournament) deal(seed seeded.Seed) (*clue.Game, *Dealer, error) {
	if t.Mansion {
		return DealMansion(t.Setup, make([]clue.CardSet, len(t.Setup.Players)), seed.Rand())
	}
	return Deal(t.Setup, seed.Rand())
}

func (t Tournament) play(ctx context.Context, odds *odds.Service, number int, result *Standings) error {
	seed, tested := t.Seed.Split(uint64(number)), clue.Holder(number%len(t.Setup.Players))
	game, d, err := t.deal(seed)
	if err != nil {
		return err
	}
	var watched []clue.View
	for d.Phase != Over {
		at, player := d.Awaited().First(), t.Against
		if at == tested {
			player = t.Strategy
		}
		s, v, before := player.sit(odds, seed.Split(uint64(at))), game.SeatView(at), d.Progress
		choose := s.choose
		// Whoever answers looks at their cards, and not at the log.
		if at == tested && t.Slips > 0 && before.Phase != Answering {
			v = misrecorded(v, t.Slips, seed)
			if odds.Contradicts(ctx, v) {
				result.Derailed, choose = 1, s.chooseInConflict
			}
		}
		m, err := choose(ctx, v, before)
		if err == nil {
			err = d.Play(game, m)
		}
		if err == nil && at == tested && m.Act == Accuse && (before.Phase == Closing || before.Phase == Moving) {
			err = result.noteGamble(ctx, s, before.Mark(v), before, d.Phase == Over && !d.Out.Has(at))
		}
		if err != nil {
			return err
		}
		if m.Act == Suggest {
			result.Suggestions++
		}
		if rounds := result.Suggestions / len(v.Players); t.Tells && m.Act == EndTurn &&
			result.Suggestions%len(v.Players) == 0 && rounds >= 2 && rounds <= 5 {
			watched = append(watched, game.SeatView(tested))
		}
	}
	result.Games = 1
	switch game.PublicView().Winner() {
	case tested:
		result.Wins = 1
	case clue.Nobody:
		result.Unsolved = 1
	}
	result.WrongAccusations = (d.Out & tested.Set()).Len()
	reveal, _ := d.Reveal(&game.Setup)
	return result.noteSurprise(ctx, odds, watched, reveal.Deal[clue.Envelope], t.Mansion)
}

func (s *Standings) noteGamble(ctx context.Context, by seat, v clue.View, p Progress, right bool) error {
	if !by.isAdvised() {
		return nil
	}
	verdict, err := advisor.Judge(ctx, by.odds, v, by.options(p), true)
	if errors.Is(err, solver.ErrContradiction) {
		return nil // It was no hint that said so.
	}
	if verdict.Hunch >= 0.4 {
		g := &s.Gambles[int((verdict.Hunch-0.4)/0.2)]
		g.Made, g.Stated = g.Made+1, g.Stated+verdict.Hunch
		if right {
			g.Right++
		}
	}
	return err
}

func (s *Standings) noteSurprise(
	ctx context.Context, chances *odds.Service, views []clue.View, envelope clue.CardSet, walking bool,
) error {
	for _, v := range views {
		plain, err := chances.Odds(ctx, odds.Query{View: v, Transient: true})
		if err != nil {
			return err
		}
		tells, err := rivals.Tells(ctx, chances, v, plain.Table, walking)
		if err != nil {
			return err
		}
		s.Views++
		for card := range envelope.All() {
			s.Surprise.Plain -= math.Log2(plain.Odds[card][clue.Envelope])
			s.Surprise.Likely -= math.Log2(tells.Likely.Odds[card][clue.Envelope])
		}
	}
	return nil
}

// Interval returns Wilson's 95% interval for a rate of so many games.
func (s Standings) Interval(count int) (low, high float64) {
	const z = 1.959964
	n := float64(s.Games)
	p := float64(count) / n
	centre, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-half)/(1+z*z/n)), min(1, (centre+half)/(1+z*z/n))
}
