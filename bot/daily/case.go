package daily

import (
	"context"
	"slices"

	"cluebot/clue"
	"cluebot/internal/seeded"
	"cluebot/reasoning/explain"
	"cluebot/solver"
)

// A Case is the puzzle of one date.
type Case struct {
	Date  Date
	Grade Grade
	// View is the player's, from the first seat. Its public entries are the turns, numbered from 1.
	View     clue.View
	Envelope clue.CardSet
	Proof    []explain.Step
}

const (
	mostTurns = 11
	// mostDeductions keeps a proof short enough to share a message with its case.
	mostDeductions = 15
	// A table is played in rounds of turns, and given up if it is slow to tell.
	turnsPerRound, mostRounds = 8, 6
)

// On returns the case of a date. It is safe for concurrent use.
func On(d Date) Case {
	r := week[d.Start().Weekday()]
	var t table
	for try := uint64(0); ; try++ {
		t.redeal(seeded.Seed(d).Split(try), r.seats)
		if c, ok := t.attempt(r); ok {
			c.Date = d
			return c
		}
	}
}

func (t *table) attempt(r recipe) (Case, bool) {
	turns := t.prune(t.playOut(r))
	if len(turns) < r.fewestTurns {
		return Case{}, false
	}
	v := t.view(turns)
	proof, level := explain.Envelope(v, explain.Level(r.grade))
	ok := proof != nil && Grade(level) == r.grade && deductions(proof) <= mostDeductions
	return Case{Grade: r.grade, View: v, Envelope: t.deal[clue.Envelope], Proof: proof}, ok
}

// playOut returns turns that prove the envelope, or nil.
func (t *table) playOut(r recipe) []turn {
	turns := make([]turn, 0, turnsPerRound*mostRounds)
	for range mostRounds {
		for range turnsPerRound {
			turns = append(turns, t.play(r, turns))
		}
		if t.proves(turns) {
			return turns
		}
	}
	return nil
}

// prune drops every turn that the proof can spare. One pass is enough, since what a
// log needs is also needed by any part of it. The result is nil if it is too long, or
// if a card that you saw can be spared, as your turn cannot be told without it.
func (t *table) prune(turns []turn) []turn {
	for i := len(turns) - 1; i >= 0; i-- {
		dropped := turns[i]
		turns = slices.Delete(turns, i, i+1)
		if t.proves(turns) {
			continue
		}
		turns = slices.Insert(turns, i, dropped)
		if len(turns)-i > mostTurns {
			return nil
		}
	}
	for i, played := range turns {
		if played.seen == 0 {
			continue
		}
		blind := slices.Clone(turns)
		blind[i].seen = 0
		if t.proves(blind) {
			return nil
		}
	}
	return turns
}

// proves reports whether no deal fits the turns but has another envelope.
func (t *table) proves(turns []turn) bool {
	wrong := clue.Entry{Event: clue.Event{Kind: clue.Accusation, Cards: t.deal[clue.Envelope]}}
	t.scratch = t.appendEntries(t.scratch[:0], turns)
	t.scratch = append(t.scratch, wrong)
	// A deck this small is counted if the search gives up, so no error is expected.
	_, found, err := solver.Witness(context.Background(), clue.View{Setup: t.setup, Viewer: you, Entries: t.scratch})
	return err == nil && !found
}

// deductions counts the arguments of a proof that are not read straight from the log.
// One may settle several cards, but not across the ends of a supposition. Those that
// list whole hands take twice the words, and count twice.
func deductions(proof []explain.Step) int {
	type argument struct {
		part   int
		rule   explain.Rule
		holder clue.Holder
		cards  clue.CardSet
		// cited has a bit for each turn.
		cited uint
	}
	seen, part, n := map[argument]bool{}, 0, 0
	for _, step := range proof {
		if step.Rule <= explain.HeldElsewhere {
			continue
		}
		a := argument{part: part, rule: step.Rule, holder: step.Fact.Holder, cards: step.Cards}
		for _, id := range step.Entries {
			a.cited |= 1 << id
		}
		switch step.Rule {
		case explain.Suppose, explain.Refuted:
			part++
		case explain.OnlyPlace:
			a.cards = step.Fact.Card.Set()
		case explain.SharedCards:
			a.holder = clue.Nobody
		}
		if seen[a] {
			continue
		}
		seen[a] = true
		n++
		if step.Rule == explain.ClausesFill || step.Rule == explain.Counting {
			n++
		}
	}
	return n
}
