package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"cluebot/bot/cluegame/dealer"
	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
)

type selfplayCommand struct {
	Players  []int         `default:"4" placeholder:"N" help:"Seats at the table. Several sizes, like 3,4,6, play a tournament each."`
	Games    int           `default:"400" help:"Games in each tournament."`
	Strategy dealer.Player `default:"advisor" enum:"${players}" help:"The strategy under test, which takes each seat in turn: ${enum}."`
	Against  dealer.Player `default:"logician" enum:"${players}" help:"The strategy in every other seat."`
	Edition  string        `default:"classic" help:"The box, with its answering rule."`
	Mansion  bool          `help:"Play on the board, with dice, doors and summonses."`
	Tells    bool          `help:"Also score the odds that read the rivals against the plain ones."`
	Slips    int           `placeholder:"N" help:"Plant N slips in each game, in the log that the strategy under test reads."`
	Seed     int64         `default:"1" help:"The same seed gives the same games."`
}

// Validate is called by the parser.
func (s *selfplayCommand) Validate() error {
	for _, n := range s.Players {
		if n < clue.MinSeats || n > clue.MaxSeats {
			return fmt.Errorf("--players takes %d to %d", clue.MinSeats, clue.MaxSeats)
		}
	}
	if s.Slips < 0 || s.Slips > dealer.MostSlips {
		return fmt.Errorf("--slips takes 0 to %d", dealer.MostSlips)
	}
	if s.Games < 1 {
		return errors.New("--games must be at least 1")
	}
	return nil
}

func (s *selfplayCommand) Run(ctx context.Context, env Env) error {
	edition, err := clue.FindEdition(s.Edition)
	if err != nil {
		return err
	}
	for _, n := range s.Players {
		players := make([]clue.Player, n)
		for seat := range players {
			players[seat] = clue.Player{Name: fmt.Sprint("Seat ", seat+1), HandSize: clue.UnknownSize}
		}
		standings, err := dealer.Tournament{
			Setup: edition.Setup(players), Strategy: s.Strategy, Against: s.Against,
			Games: s.Games, Mansion: s.Mansion, Tells: s.Tells, Slips: s.Slips,
			Seed: seeded.Seed(s.Seed), Progress: progressBar(env.Err),
		}.Run(ctx, odds.NewService(0))
		if err != nil {
			return err
		}
		s.print(env.Out, n, standings)
	}
	return nil
}

func (s *selfplayCommand) print(out io.Writer, seats int, st dealer.Standings) {
	heading := "%s against %s: %d seats, %d games, seed %d\n"
	if s.Mansion {
		heading = "%s against %s in the mansion: %d seats, %d games, seed %d\n"
	}
	fmt.Fprintf(out, heading, s.Strategy, s.Against, seats, st.Games, s.Seed)
	line := func(what string, count int) {
		low, high := st.Interval(count)
		fmt.Fprintf(out, "  %-16s %5.1f%%  (95%% interval %.1f to %.1f)\n",
			what, 100*float64(count)/float64(st.Games), 100*low, 100*high)
	}
	line("won", st.Wins)
	line("opponents won", st.Games-st.Wins-st.Unsolved)
	line("accused wrongly", st.WrongAccusations)
	if s.Slips > 0 {
		line("log conflicted", st.Derailed)
	}
	fmt.Fprintf(out, "  an equal share is %.1f%%; %.1f suggestions a game\n",
		100/float64(seats), float64(st.Suggestions)/float64(st.Games))
	for _, g := range st.Gambles {
		if n := float64(g.Made); n > 0 {
			fmt.Fprintf(out, "  %d gambles stated at %.1f%% on average: %.1f%% were right\n",
				g.Made, 100*g.Stated/n, 100*float64(g.Right)/n)
		}
	}
	if plain, likely := st.Surprise.Plain, st.Surprise.Likely; plain > 0 {
		fmt.Fprintf(out, "  surprise at the envelope in %d views: %.2f bits plain, %+.1f%% with tells\n",
			st.Views, plain/float64(st.Views), 100*(likely/plain-1))
	}
}

func playerNames() string {
	var names []string
	for _, p := range dealer.Players() {
		names = append(names, string(p))
	}
	return strings.Join(names, ",")
}

// progressBar draws on a terminal, and keeps out of logs and pipes.
func progressBar(out io.Writer) func(done, total int) {
	if file, ok := out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	const width = 30
	return func(done, total int) {
		if done == total {
			fmt.Fprint(out, "\r\x1b[K")
		} else if 100*done/total != 100*(done-1)/total {
			fmt.Fprintf(out, "\r[%-*s] %d/%d", width, strings.Repeat("#", width*done/total), done, total)
		}
	}
}
