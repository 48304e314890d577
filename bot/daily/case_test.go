package daily

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/internal/longrun"
	"cluebot/reasoning/explain"
	"cluebot/solver"
)

// first is a Monday.
var first = DateOf(time.Date(2026, time.December, 28, 0, 0, 0, 0, time.UTC))

func TestDateOf(t *testing.T) {
	for at, want := range map[string]Date{
		"1970-01-01T00:00:00Z":      0,
		"1969-12-31T23:59:59Z":      -1,
		"2027-01-01T23:59:59Z":      20819,
		"2027-01-02T00:30:00+01:00": 20819,
		"2027-01-01T19:00:00-05:00": 20820,
	} {
		moment, err := time.Parse(time.RFC3339, at)
		if err != nil {
			t.Fatal(err)
		}
		got := DateOf(moment)
		if since := moment.Sub(got.Start()); got != want || since < 0 || since >= 24*time.Hour {
			t.Errorf("%s is in date %d from %v, want %d", at, got, got.Start(), want)
		}
	}
}

// envelopes counts deals, where the generator searches for one.
func envelopes(t *testing.T, v clue.View) []solver.Solution {
	t.Helper()
	solutions, err := solver.Solutions(t.Context(), v, 2)
	if err != nil {
		t.Fatal(err)
	}
	return solutions
}

func TestEveryCase(t *testing.T) {
	dates := Date(longrun.Count(140, 1000))
	if testing.Short() {
		dates = 28
	}
	grades := []Grade{beginner, easy, easy, medium, tricky, hard, fiendish}
	for n := range dates {
		t.Run((first + n).Start().Format(time.DateOnly), func(t *testing.T) {
			c := On(first + n)
			if c.Date != first+n || c.Grade != grades[n%7] {
				t.Errorf("got date %d and grade %d", c.Date, c.Grade)
			}
			checkLog(t, c)
			checkProof(t, c)
		})
	}
}

func checkLog(t *testing.T, c Case) {
	if got := envelopes(t, c.View); len(got) != 1 || got[0].Cards != c.Envelope {
		t.Fatalf("the solutions are %v, want only %v", got, c.Envelope)
	}
	turns := 0
	for _, e := range c.View.Entries {
		if e.Kind == clue.Suggestion {
			turns++
		}
		if e.Cards == c.Envelope {
			t.Errorf("entry %v names the envelope", e.ID)
		}
		if e.Kind != clue.Hand && len(envelopes(t, c.View.Without(e.ID))) < 2 {
			t.Errorf("entry %v can be dropped", e.ID)
		}
	}
	if turns < 4 || turns > 12 {
		t.Errorf("%d turns", turns)
	}
}

// checkProof has the solver confirm each step from its own entries and premises alone.
func checkProof(t *testing.T, c Case) {
	var proved clue.CardSet
	hardest := beginner
	for i, step := range c.Proof {
		hardest = max(hardest, ruleGrades[step.Rule])
		if step.Fact.Holder == clue.Envelope && step.Fact.Has && !step.Supposed {
			proved |= step.Fact.Card.Set()
		}
		if step.Rule == explain.Search {
			t.Errorf("step %d is a search", i)
		}
		if step.Rule == explain.Suppose || step.Rule == explain.Refuted && len(step.Premises) == 1 {
			continue
		}
		entries := slices.DeleteFunc(slices.Clone(c.View.Entries), func(e clue.Entry) bool {
			return !slices.Contains(step.Entries, e.ID)
		})
		for _, premise := range step.Premises {
			fact := c.Proof[:i][premise].Fact
			entries = append(entries, stating(fact, fact.Has))
		}
		if step.Rule != explain.Shortage && step.Rule != explain.Refuted {
			entries = append(entries, stating(step.Fact, !step.Fact.Has))
		}
		if _, found, err := solver.Witness(t.Context(), c.View.With(entries)); found || err != nil {
			t.Errorf("step %d does not follow (%v): %+v", i, err, step)
		}
	}
	if proved != c.Envelope || hardest != c.Grade {
		t.Errorf("proved %v at grade %d, want %v at %d", proved, hardest, c.Envelope, c.Grade)
	}
	if easier, _ := explain.Envelope(c.View, explain.Level(c.Grade)-1); easier != nil {
		t.Error("easier rules prove it")
	}
}

var ruleGrades = map[explain.Rule]Grade{
	explain.LastOfClause: easy,
	explain.HandFull:     medium,
	explain.HandNeeds:    medium,
	explain.SharedCards:  tricky,
	explain.ClausesFill:  hard,
	explain.Counting:     hard,
	explain.Suppose:      fiendish,
}

func stating(f explain.Fact, has bool) clue.Entry {
	kind := clue.Lacks
	if has {
		kind = clue.Has
	}
	return clue.Entry{Event: clue.Event{Kind: kind, Holder: f.Holder, Cards: f.Card.Set()}}
}

// digest covers all that a player is told of some cases.
func digest(from, days Date) string {
	sum := sha256.New()
	for n := range days {
		v := On(from + n).View
		for _, p := range v.Players {
			fmt.Fprintln(sum, p.Name, p.HandSize)
		}
		for _, e := range v.Entries {
			fmt.Fprintf(sum, "%d %d %q %d %d\n", e.ID, e.Holder, v.Deck.Names(e.Cards), e.Passes, e.Shows)
		}
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}

// A failure here means that an upgrade would change the case under those who are playing it.
func TestPinnedDates(t *testing.T) {
	for n, want := range []string{
		"Mr. Green, Knife, Hall dab2009f1b0b",
		"Mrs. White, Wrench, Conservatory 82e0a1ca313c",
		"Mrs. White, Wrench, Billiard Room e3327ccefb9c",
		"Professor Plum, Lead Pipe, Library 0e2b01405d11",
		"Miss Scarlet, Candlestick, Conservatory fc4a8e75a215",
		"Colonel Mustard, Candlestick, Ballroom ec73f8364655",
		"Colonel Mustard, Wrench, Library b383fdb826f3",
	} {
		c := On(first + Date(n))
		if got := strings.Join(c.View.Deck.Names(c.Envelope), ", ") + " " + digest(c.Date, 1); got != want {
			t.Errorf("%s: got %q, want %q", c.Date.Start().Format(time.DateOnly), got, want)
		}
	}
	// A small change to the prover moves only a few cases.
	if got, want := digest(first, 140), "2a03011ed00d"; got != want {
		t.Errorf("twenty weeks: got %q, want %q", got, want)
	}
}

func TestCasesAreMadeSideBySide(t *testing.T) {
	var wg sync.WaitGroup
	// Dates before 1970 are negative.
	for d := Date(-3); d < 4; d++ {
		want := On(d)
		for range 2 {
			wg.Go(func() {
				if !reflect.DeepEqual(On(d), want) {
					t.Errorf("date %d gave two cases", d)
				}
			})
		}
	}
	wg.Wait()
}

// BenchmarkOn makes the cases of consecutive dates: use -benchtime 1000x.
func BenchmarkOn(b *testing.B) {
	var times []time.Duration
	for d := first; b.Loop(); d++ {
		start := time.Now()
		On(d)
		times = append(times, time.Since(start))
	}
	worst := slices.Index(times, slices.Max(times))
	b.Log("the worst date is", (first + Date(worst)).Start().Format(time.DateOnly))
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}
