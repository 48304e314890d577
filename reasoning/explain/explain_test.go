package explain

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

var uncached = odds.NewService(0)

var positionCount = flag.Int("positions", 40, "how many seeded positions to explain")

// seeded returns a classic view: 3 to 6 players, 4 to 36 turns, half of them a spectator's.
func seeded(seed int) clue.View {
	rng := rand.New(rand.NewPCG(uint64(seed), 4))
	players := 3 + seed%4
	setup := solvertest.Setup(solvertest.Deck(6, 6, 9), players, clue.FirstAnswers)
	switch rng.IntN(6) {
	case 0:
		setup.FaceDown = 1 + rng.IntN(3)
	case 1:
		setup.FaceUp = solvertest.Pick(rng, setup.Deck.Cards()).Set()
	}
	if rng.IntN(3) > 0 {
		setup = solvertest.Counted(setup)
	}
	p := solvertest.Play(rng, setup, 4+rng.IntN(33))
	if rng.IntN(3) == 0 {
		// A near miss, as real wrong accusations are.
		group := setup.Deck.Groups()[rng.IntN(3)]
		cards := p.Deal[clue.Envelope]&^group | solvertest.Pick(rng, group&^p.Deal[clue.Envelope]).Set()
		if _, err := p.Game.Record(clue.Event{Kind: clue.Accusation, Cards: cards}); err != nil {
			panic(err)
		}
	}
	if seed/4%2 == 0 {
		return p.View(clue.Nobody)
	}
	return p.View(clue.Holder(rng.IntN(players)))
}

func solve(t *testing.T, v clue.View) *solver.Table {
	t.Helper()
	table, err := solver.Solve(t.Context(), v)
	if err != nil || !table.Consistent {
		t.Fatalf("no table: %v", err)
	}
	return table
}

func stating(f Fact) clue.Entry {
	kind := clue.Lacks
	if f.Has {
		kind = clue.Has
	}
	return clue.Entry{Event: clue.Event{Kind: kind, Holder: f.Holder, Cards: f.Card.Set()}}
}

// fits reports whether a deal fits just these entries and facts.
func fits(t *testing.T, v clue.View, ids []clue.EntryID, facts ...Fact) bool {
	t.Helper()
	entries := keep(v, func(id clue.EntryID) bool { return slices.Contains(ids, id) })
	for _, f := range facts {
		entries = append(entries, stating(f))
	}
	_, found, err := solver.Witness(t.Context(), v.With(entries))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// checkSteps has the solver confirm each step from its own entries and premises alone.
func checkSteps(t *testing.T, v clue.View, steps []Step) {
	t.Helper()
	used, supposing := map[int]bool{len(steps) - 1: true}, false
	for i, step := range steps {
		var facts []Fact
		for _, premise := range step.Premises {
			used[premise], facts = true, append(facts, steps[:i][premise].Fact)
		}
		supposing = step.Rule == Suppose || supposing && step.Rule != Refuted
		if step.Supposed != supposing {
			t.Fatalf("step %d breaks a supposition: %+v", i, steps)
		}
		if step.Rule == Suppose || step.Rule == Refuted && len(facts) == 1 {
			continue
		}
		if step.Rule != Shortage && step.Rule != Refuted {
			facts = append(facts, step.Fact.opposite())
		}
		if fits(t, v, step.Entries, facts...) {
			t.Fatalf("step %d does not follow: %+v", i, steps)
		}
	}
	if len(used) != len(steps) {
		t.Fatalf("a step is not needed: %+v", steps)
	}
}

func checkCertain(t *testing.T, v clue.View, table *solver.Table, goal Fact) Explanation {
	t.Helper()
	e, err := Cell(t.Context(), uncached, v, table, goal.Card, goal.Holder)
	if err != nil || !e.Certain() || e.Steps[len(e.Steps)-1].Fact != goal {
		t.Fatalf("%+v: got %+v, %v", goal, e, err)
	}
	ids := e.Entries()
	if fits(t, v, ids, goal.opposite()) {
		t.Fatalf("%v do not force %+v", ids, goal)
	}
	checkSteps(t, v, e.Steps)
	for i := range ids {
		if e.Searched() && !fits(t, v, slices.Concat(ids[:i], ids[i+1:]), goal.opposite()) {
			t.Fatalf("%v of %v is not needed for %+v", ids[i], ids, goal)
		}
	}
	return e
}

func certainCells(v clue.View, table *solver.Table) []Fact {
	var cells []Fact
	for h := range (v.Holders() &^ clue.FaceUp.Set()).All() {
		for card := range v.Deck.Cards().All() {
			if f := (Fact{h, card, table.Possible[card].Has(h)}); certain(table, f) {
				cells = append(cells, f)
			}
		}
	}
	return cells
}

// outright reports whether an entry or the setup gives the cell, or puts its card elsewhere.
func outright(v clue.View, f Fact) bool {
	var k solver.Knowledge
	k.Learn(v)
	if !f.Has {
		return !k.May[f.Holder].Has(f.Card)
	}
	return slices.ContainsFunc(v.Entries, func(e clue.Entry) bool {
		return (e.Kind == clue.Hand || e.Kind == clue.Has || e.Kind == clue.Shown) && e.Cards.Has(f.Card)
	})
}

func TestCitedEntriesForceEveryCertainCell(t *testing.T) {
	var cells, deduced, searched, supposed int
	for seed := range *positionCount {
		v := seeded(seed)
		table := solve(t, v)
		for _, goal := range certainCells(v, table) {
			e := checkCertain(t, v, table, goal)
			cells++
			if !outright(v, goal) {
				deduced++
			}
			if e.Searched() {
				searched++
			}
			if slices.ContainsFunc(e.Steps, func(s Step) bool { return s.Supposed }) {
				supposed++
			}
		}
	}
	share := func(n int) float64 { return 100 * float64(n-searched) / float64(n) }
	t.Logf("without search: %.2f%% of %d cells, %.2f%% of %d not stated outright; %d searched, %d with a supposition",
		share(cells), cells, share(deduced), deduced, searched, supposed)
	if share(deduced) < 95 {
		t.Error("too many cells need search")
	}
}

func TestOtherDecks(t *testing.T) {
	for seed, sizes := range [][]int{{10, 8, 12}, {4, 4, 4, 3, 3}, {5, 7}, {3, 3, 4}} {
		setup := solvertest.Setup(solvertest.Deck(sizes...), 2+seed*2, clue.AllAnswer)
		setup.FaceDown = 2
		v := solvertest.Play(rand.New(rand.NewPCG(uint64(seed), 1)), setup, 12).View(0)
		table := solve(t, v)
		for _, goal := range certainCells(v, table) {
			checkCertain(t, v, table, goal)
		}
	}
}

func TestSearchIsMinimal(t *testing.T) {
	v := seeded(5)
	for _, goal := range certainCells(v, solve(t, v)) {
		var e Explanation
		if err := uncached.Exactly(t.Context(),
			func(exact odds.Exact) error { return e.search(exact, v, goal) }); err != nil {
			t.Fatal(err)
		}
		ids := e.Entries()
		if fits(t, v, ids, goal.opposite()) {
			t.Fatalf("%v do not force %+v", ids, goal)
		}
		for i := range ids {
			if !fits(t, v, slices.Concat(ids[:i], ids[i+1:]), goal.opposite()) {
				t.Fatalf("%v of %v is not needed for %+v", ids[i], ids, goal)
			}
		}
	}
}
