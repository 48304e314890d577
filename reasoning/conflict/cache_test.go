package conflict

import (
	"reflect"
	"testing"

	"cluebot/reasoning/odds"
)

func TestADiagnosisIsSearchedForOnceAndOnlyForItsView(t *testing.T) {
	odds, shared := odds.NewService(512), 0
	for seed := range uint64(40) {
		s, ok := noticed(t, seed)
		if !ok {
			continue
		}
		first, again := must(Diagnose(t.Context(), odds, s.view)), must(Diagnose(t.Context(), odds, s.view))
		if !reflect.DeepEqual(first, must(Diagnose(t.Context(), uncached, s.view))) {
			t.Errorf("seed %d: the cache changed a diagnosis", seed)
		}
		if &first.Entries[0] == &again.Entries[0] {
			shared++
		} else {
			t.Errorf("seed %d: searched twice", seed)
		}
	}
	if shared < 5 {
		t.Errorf("only %d were shared", shared)
	}
}
