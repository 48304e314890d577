package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/montecarlo"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/rivals"
	"cluebot/reasoning/slips"
	"cluebot/solver"
)

type solveCommand struct {
	JSON      bool     `name:"json" help:"Print one line of JSON for each file."`
	Simulate  *int     `placeholder:"N" help:"Estimate the odds from N random deals."`
	Seed      int64    `placeholder:"N" default:"1" help:"The seed of the simulation."`
	Solutions int      `placeholder:"N" help:"List the N likeliest envelopes."`
	Hint      bool     `help:"Say what the viewer should suggest, and whether to accuse."`
	Tells     bool     `help:"Add the odds weighted by how each rival seems to play."`
	Slips     bool     `help:"Add the odds that allow for a wrong entry, and have the hint allow for one."`
	Files     []string `arg:"" name:"file" help:"Game files, or - for standard input."`
}

// Validate is called by the parser.
func (s *solveCommand) Validate() error {
	if s.Simulate != nil && (*s.Simulate < 1 || *s.Simulate > montecarlo.MaxDeals) {
		return fmt.Errorf("--simulate takes 1 to %s deals", i18n.InEnglish.Number(montecarlo.MaxDeals))
	}
	if s.Solutions < 0 {
		return errors.New("--solutions cannot be negative")
	}
	return nil
}

// An answer is all that solve says of one file.
type answer struct {
	view clue.View
	odds.Report
	conflict conflict.Conflict
	// These are nil unless they were asked for. Tells need a deal that fits, and so does advice without slips.
	tolerant *slips.Report
	advice   *advisor.Advice
	tells    *rivals.Report
}

// Run goes on past a file that cannot be read, and fails at the end.
func (s *solveCommand) Run(ctx context.Context, env Env) error {
	out := bufio.NewWriterSize(env.Out, 64<<10)
	var failed error
	for _, path := range s.Files {
		a, err := s.solve(ctx, path, env.In)
		switch {
		case ctx.Err() != nil:
			return errors.Join(ctx.Err(), out.Flush())
		case err != nil:
			var unopened *fs.PathError
			if errors.As(err, &unopened) {
				err = unopened.Err
			}
			fmt.Fprintf(env.Err, "cluebot: %s: %v\n", path, err)
			failed = errReported
		case s.JSON:
			_, _ = out.Write(s.appendJSON(out.AvailableBuffer(), a)) // Flush reports a failure
		default:
			fmt.Fprintln(out, a.doc(path).Plain())
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return failed
}

func (s *solveCommand) solve(ctx context.Context, path string, stdin io.Reader) (a answer, err error) {
	file, err := readGameFile(path, stdin)
	if err != nil {
		return a, err
	}
	a.view = file.View()
	if s.Hint && a.view.Viewer == clue.Nobody {
		return a, errors.New(`a hint is for a player. Name one as the file's "viewer"`)
	}
	odds, q := odds.NewService(0), odds.Query{View: a.view, Solutions: s.Solutions}
	if s.Simulate != nil {
		q.Sample = &montecarlo.Options{Deals: *s.Simulate, Seed: uint64(s.Seed)}
	}
	a.Report, err = odds.Odds(ctx, q)
	if err != nil {
		return a, err
	}
	if !a.Consistent {
		a.conflict, err = conflict.Find(ctx, odds, a.view)
	} else if s.Tells {
		a.tells = new(rivals.Report)
		*a.tells, err = rivals.Tells(ctx, odds, a.view, a.Table, false)
	}
	if s.Slips && err == nil {
		a.tolerant = new(slips.Report)
		*a.tolerant, err = slips.Odds(ctx, odds, a.view)
	}
	if s.Hint && (a.Consistent || s.Slips) && err == nil {
		a.advice = new(advisor.Advice)
		*a.advice, err = advisor.Advise(ctx, odds, a.view, advisor.Options{Slips: s.Slips})
	}
	return a, err
}

func readGameFile(path string, in io.Reader) (*clue.File, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, clue.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	return clue.ReadFile(data)
}

func (a answer) doc(path string) *ui.Doc {
	doc, w := &ui.Doc{Title: path}, render.Words{Printer: i18n.InEnglish}
	if a.Consistent {
		doc.Add(w.Envelope(a.view, a.Table, true))
		doc.Add(w.Probabilities(a.view, a.Report)...)
		doc.Add(w.Clauses(a.view, a.Table))
	} else {
		doc.Add(w.Conflict(a.view, a.conflict))
	}
	if a.tolerant != nil {
		envelope, grid := w.Envelope(a.view, a.tolerant.Table, true), w.Odds(a.view, a.tolerant.Table)
		envelope.Heading, grid[0].Heading = "The envelope, allowing for slips", "Every card, allowing for slips"
		doc.Add(envelope)
		doc.Add(grid...)
	}
	if a.tells != nil {
		doc.Add(w.Habits(a.view, *a.tells))
		doc.Add(w.Weighted(a.view, *a.tells)...)
	}
	if a.advice != nil {
		doc.Add(w.Hint(a.view, *a.advice)...)
	}
	return doc
}

// appendJSON writes one line. The odds are written by hand to keep them in
// deck and seat order, and because maps would cost more than the solving.
func (s *solveCommand) appendJSON(b []byte, a answer) []byte {
	method := "exact"
	if a.Sampled || s.Simulate != nil {
		method = "sampled"
	}
	b = strconv.AppendBool(append(b, `{"consistent":`...), a.Consistent)
	b = appendValue(append(b, `,"method":`...), method)
	b = appendValue(append(b, `,"deals":`...), a.Deals)
	if method == "sampled" {
		b = appendValue(append(b, `,"margin":`...), a.Margin)
	}
	b = a.appendOdds(append(b, `,"odds":`...), a.Table)
	if a.tells != nil {
		b = a.appendOdds(append(b, `,"likely":`...), a.tells.Likely)
	} else if s.Tells {
		b = append(b, `,"likely":{}`...)
	}
	if a.tolerant != nil {
		b = a.appendOdds(append(b, `,"tolerant":`...), a.tolerant.Table)
	}
	if !a.Consistent {
		b = appendValue(append(b, `,"conflict":`...), a.conflict.Entries)
	}
	if s.Solutions > 0 {
		b = appendValue(append(b, `,"solutions":`...), a.solutions())
	}
	if a.advice != nil {
		b = appendValue(append(b, `,"hint":`...), a.view.Deck.Names(a.advice.Suggestions[0].Cards))
		if verdict := a.advice.Accusation; verdict.Accuse {
			b = appendValue(append(b, `,"accuse":`...), a.view.Deck.Names(verdict.Cards))
			b = appendValue(append(b, `,"chance":`...), cmp.Or(verdict.Hunch, verdict.Tolerant, verdict.Chance))
		}
	}
	return append(b, "}\n"...)
}

func (a answer) appendOdds(b []byte, t *solver.Table) []byte {
	if !t.Consistent {
		return append(b, "{}"...)
	}
	var holders [clue.MaxHolders][]byte
	for h := range a.view.Holders().All() {
		holders[h] = append(appendValue(nil, a.view.HolderName(h)), ':')
	}
	b = append(b, '{')
	for c := range a.view.Deck.Cards().All() {
		b = append(appendValue(b, a.view.Deck.Name(c)), ":{"...)
		for h := range t.Possible[c].All() {
			b = append(strconv.AppendFloat(append(b, holders[h]...), t.Odds[c][h], 'g', -1, 64), ',')
		}
		b = append(b[:len(b)-1], "},"...)
	}
	return append(b[:len(b)-1], '}')
}

type jsonSolution struct {
	Cards       []string `json:"cards"`
	Probability float64  `json:"probability"`
}

func (a answer) solutions() []jsonSolution {
	list := make([]jsonSolution, len(a.Solutions))
	for i, s := range a.Solutions {
		list[i] = jsonSolution{a.view.Deck.Names(s.Cards), s.Probability}
	}
	return list
}

func appendValue[T any](b []byte, value T) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // only names and finite numbers come here
	}
	return append(b, encoded...)
}
