package engine

import (
	"testing"
	"time"
)

func TestFullAllowancesAreNotKept(t *testing.T) {
	var th throttle
	now := time.Now()
	th.pay("Ann", Allowance, now)
	th.pay("Bo", 1, now.Add(time.Hour))
	if len(th.fullAt) != 1 {
		t.Errorf("%d allowances are kept, want only the one in use", len(th.fullAt))
	}
}
