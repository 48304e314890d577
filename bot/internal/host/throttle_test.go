package host

import (
	"testing"
	"time"
)

func TestFullAllowancesAreNotKept(t *testing.T) {
	var th throttle
	now := time.Now()
	th.allowance("Ann", now).ReserveN(now, Allowance)
	th.allowance("Bo", now.Add(time.Hour))
	if n := len(th.allowances); n != 1 {
		t.Errorf("%d allowances are kept, want only the one in use", n)
	}
}
