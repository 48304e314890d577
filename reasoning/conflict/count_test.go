package conflict

import (
	"testing"

	"cluebot/clue"
	"cluebot/reasoning/odds"
)

func TestSharedCountsEqualCountingEachCorrection(t *testing.T) {
	var views []clue.View
	for seed := range uint64(60) {
		views = append(views, muddled(t, seed).View("Ann"))
		if s, ok := noticed(t, seed); ok {
			views = append(views, s.view, s.view.With(publicEntries(s.view)))
		}
	}
	shared := 0
	for n, v := range views {
		c := must(Find(t.Context(), uncached, v))
		err := uncached.Exactly(t.Context(), func(exact odds.Exact) error {
			list := must(fitting(exact, v, c))
			for i, got := range must(countAll(exact, v, list)) {
				if want := must(exact.Count(list[i].Apply(v))); got != want {
					t.Errorf("view %d, %+v: %v deals, want %v", n, list[i], got, want)
				}
				if swaps, _ := leadingSwaps(list[i:]); len(swaps) >= fewestSwaps {
					shared++
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if shared < 100 {
		t.Errorf("only %d counts were shared", shared)
	}
}

func publicEntries(v clue.View) (entries []clue.Entry) {
	for _, e := range v.Entries {
		if !e.ID.IsPrivate() {
			entries = append(entries, e)
		}
	}
	return entries
}
