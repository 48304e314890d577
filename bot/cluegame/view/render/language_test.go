package render

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n/i18ntest"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/explain"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/race"
	"cluebot/reasoning/review"
	"cluebot/reasoning/rivals"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

// A proofreader fails on any English among a game's names.
type proofreader struct {
	*testing.T
	names []string
}

func newProofreader(t *testing.T, v clue.View) proofreader {
	names := append(v.Deck.Names(v.Deck.Cards()), "tl", "tr", "bl", "br", "cw", "ccw") // moves are typed so
	// A narrow grid cuts names.
	for width := minNameWidth; width <= maxNameWidth; width++ {
		labels, _ := rowLabels(v.Deck, v.Deck.Cards(), width)
		names = append(names, labels...)
	}
	for _, player := range v.Players {
		names = append(names, player.Name, player.Name[:2])
	}
	for _, category := range v.Deck.Categories() {
		names = append(names, category.Name, strings.ToLower(category.Name))
	}
	return proofreader{t, names}
}

func (p proofreader) line(line string) {
	p.Helper()
	if leaks := i18ntest.Leaks(line, p.names...); len(leaks) > 0 {
		p.Fatalf("%q went round the printer in %q", leaks, line)
	}
}

func (p proofreader) sections(sections ...ui.Section) {
	p.Helper()
	for _, section := range sections {
		p.line(section.Heading + "\n" + strings.Join(section.Lines, "\n") + "\n" + section.Key)
	}
}

func TestFindingsGoThroughThePrinter(t *testing.T) {
	w := Words{i18ntest.Printer(t)}
	for seed := range 12 {
		setup := solvertest.Setup(solvertest.Deck(3, 4, 5), 3+seed%3,
			[]clue.Rule{clue.FirstAnswers, clue.AllAnswer}[seed/2%2])
		setup.FaceDown = seed % 2
		v := solvertest.Play(rand.New(rand.NewPCG(uint64(seed), 2)), setup, 4+seed).
			View([]clue.Holder{0, clue.Nobody}[seed/4%2])
		s, read := &v.Setup, newProofreader(t, v)
		before, err := solver.Solve(t.Context(), v.With(nil))
		if err != nil {
			t.Fatal(err)
		}
		report, err := odds.NewService(0).Odds(t.Context(), odds.Query{View: v, Solutions: 3})
		if err != nil {
			t.Fatal(err)
		}
		read.sections(w.Setup(s))
		read.sections(w.news(v, "", before, report.Table))
		read.sections(w.Envelope(v, report.Table, true))
		read.sections(w.Clauses(v, report.Table))
		read.sections(w.Seen(v))
		read.sections(w.Marks(v, SheetTable(v))...)
		read.sections(w.Known(v, report.Table)...)
		read.line(w.NewsLine(v, before, report.Table, 0, clue.Event{}))
		unsettled := *report.Table
		unsettled.Unsettled = unsettled.Possible
		for _, withOdds := range []bool{false, true} {
			read.sections(w.Lists(v, report.Table, withOdds)...)
			read.sections(w.Lists(v, &unsettled, withOdds)...)
			read.sections(ui.Say(w.EnvelopeLines(v, report.Table, withOdds)...))
		}
		read.sections(w.Probabilities(v, report)...)
		for card := range v.Deck.Cards().All() {
			for h := range v.Holders().All() {
				e, err := explain.Cell(t.Context(), odds.NewService(0), v, report.Table, card, h)
				if err != nil {
					t.Fatal(err)
				}
				read.sections(w.Why(v, e)...)
			}
		}
	}
}

// The inputs here are noise, which reaches the rare sentences that real games seldom do.
func TestRareSentencesGoThroughThePrinter(t *testing.T) {
	w, rng := Words{i18ntest.Printer(t)}, rand.New(rand.NewPCG(1, 2))
	setup := solvertest.Setup(solvertest.Deck(3, 4, 5), 4, clue.FirstAnswers)
	setup.FaceDown = 1
	v := solvertest.Play(rng, setup, 6).View(0)
	s, read := &v.Setup, newProofreader(t, v)
	kinds := []clue.Kind{
		clue.Suggestion, clue.Accusation, clue.Hand, clue.Has, clue.Lacks, clue.OneOf, clue.Published, clue.Shown,
	}
	coin := func() bool { return rng.IntN(2) == 0 }
	chance := func() float64 { return []float64{0, 0.001, 0.1, 0.5, 0.999}[rng.IntN(5)] }
	seats := func() clue.HolderSet { return clue.HolderSet(rng.IntN(16)) }
	cards := func() clue.CardSet { return clue.CardSet(rng.IntN(1<<12)&rng.IntN(1<<12)) | 1<<rng.IntN(12) }
	holder := func() clue.Holder { return []clue.Holder{0, 1, clue.Envelope, clue.FaceUp, clue.FaceDown}[rng.IntN(5)] }
	table, err := solver.Solve(t.Context(), v)
	if err != nil {
		t.Fatal(err)
	}
	for range 400 {
		turn := v.Entries[rng.IntN(len(v.Entries))]
		ids := []clue.EntryID{turn.ID, 9}[:1+rng.IntN(2)]
		event := clue.Event{
			Kind: kinds[rng.IntN(len(kinds))], Holder: 1, Cards: cards(),
			Passes: seats(), Shows: seats(), Correct: coin(),
		}
		read.line(w.Entry(s, clue.Entry{ID: 3, Event: event, Void: coin(), SetAside: coin()}))
		read.line(w.Unanswered(s, clue.Entry{
			ID: 3, Event: clue.Event{Kind: clue.Suggestion, Cards: cards(), Passes: seats(), Shows: seats() | 2},
		}))
		read.sections(w.Hands(s, clue.Deal{cards()}))
		read.sections(w.Conflict(v, conflict.Conflict{Entries: ids, Minimal: coin()}))
		event.Cards = []clue.CardSet{turn.Cards, cards()}[rng.IntN(2)]
		event.Shows = []clue.HolderSet{turn.Shows, seats()}[rng.IntN(2)]
		read.line(w.Correction(v, conflict.Correction{Entry: turn.ID, Event: event, Void: rng.IntN(9) == 0}))

		suggestion := advisor.Suggestion{Cards: cards(), Narrows: chance(), Settles: chance(), Leak: chance(), Bits: 1}
		verdict := advisor.Verdict{
			Cards: cards(), Certain: rng.IntN(4) == 0, Accuse: rng.IntN(4) == 0,
			Chance: chance(), Hunch: chance(), Danger: chance(), Threat: holder(),
		}
		tells := rivals.Report{Likely: table, DiceRooms: seats()}
		tells.Habits[1] = slices.Sorted(maps.Keys(habits))[rng.IntN(len(habits))]
		read.sections(append(w.Weighted(v, tells), w.Habits(v, tells))...)
		weighed := []odds.Weighed{
			{}, {
				Supposition: odds.Supposition{Holder: holder(), Card: 5},
				Standing:    odds.Standing(rng.IntN(int(odds.Excluded) + 1)),
			},
		}
		table.Sampled = coin()
		read.sections(w.WhatIf(v,
			odds.WhatIf{Weighed: weighed, Before: table, After: table, Chance: chance(), Estimated: coin()}, true)...)
		read.sections(w.Hint(v,
			advisor.Advice{Suggestions: []advisor.Suggestion{suggestion, suggestion}, Accusation: verdict})...)
		read.line(w.ShowAdvice(v, turn, advisor.Choice{Reason: advisor.Reason(rng.IntN(5))}))
		result := race.Result{Playouts: 1 + 999*rng.IntN(3), Wins: make([]race.Estimate, 4), Unfinished: chance()}
		read.sections(w.RaceChances(v, result), w.RaceTurns(result))
		read.line(w.RaceMethod(result))
		knowing := review.Knowing{Contradicted: coin(), Solved: coin(), After: clue.EntryID(rng.IntN(2))}
		looked := review.Review{Knew: map[clue.Holder]review.Knowing{1: knowing}, Best: []review.Lesson{{Turn: turn}}}
		read.sections(w.WhoKnew(v, looked), w.Lessons(v, looked))

		steps := make([]explain.Step, 6)
		for i := range steps {
			steps[i] = explain.Step{
				Rule:  explain.Rule(rng.IntN(int(explain.Refuted) + 1)),
				Fact:  explain.Fact{Holder: holder(), Card: cards().First(), Has: coin()},
				Cards: cards(), Holders: seats(), Count: rng.IntN(3),
				Entries: ids, Premises: []int{0, 1}[:1+rng.IntN(2)],
				Clauses: []explain.Clause{{Holder: holder(), Cards: cards(), Entry: clue.EntryID(rng.IntN(2))}},
			}
			if steps[i].Rule == explain.WrongAccusation {
				steps[i].Entries = ids[:1]
			}
		}
		read.sections(w.Why(v, explain.Explanation{Steps: steps})...)
	}
}
