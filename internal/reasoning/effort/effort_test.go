package effort

import "testing"

func TestACapOnlyLowersABudget(t *testing.T) {
	capped := Capped(t.Context(), 100)
	got := [3]int{Budget(t.Context(), 500), Budget(capped, 500), Budget(capped, 20)}
	if want := [3]int{500, 100, 20}; got != want {
		t.Errorf("budgets %v, want %v", got, want)
	}
}
