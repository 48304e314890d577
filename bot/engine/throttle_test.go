package engine

import (
	"testing"
	"time"

	"cluebot/bot/live"
)

func TestFullAllowancesAreNotKept(t *testing.T) {
	var th throttle
	now := time.Now()
	th.charge("Ann", Allowance, now)
	th.open(1, now)
	th.charge("Bo", 1, now.Add(time.Hour))
	if len(th.fullAt) != 1 || len(th.unsigned) != 0 {
		t.Errorf("%d allowances and %d bills are kept, want only the allowance in use",
			len(th.fullAt), len(th.unsigned))
	}
}

func TestABoardIsChargedToItsMoverAndANotebookToItsReader(t *testing.T) {
	now := time.Now()
	h := &Engine{options: Options{Env: Env{Now: func() time.Time { return now }}}}
	first := h.meter(1)
	first(live.Board, 10*time.Second) // before the request ends
	h.throttle.sign(1, "Ann", now)
	second := h.meter(1)
	h.throttle.sign(1, "Bo", now)
	first(live.Prompt, 10*time.Second)
	first("Cy", time.Hour)
	second(live.Board, time.Second)
	if wait := h.throttle.pay("Ann", 1, now); wait != 20*pointsPerSecond+1-Allowance {
		t.Errorf("Ann must wait %d s", wait)
	}
	if used := h.throttle.used("Bo", now); used != pointsPerSecond {
		t.Errorf("Bo was charged %v points", used)
	}
	if wait := h.throttle.pay("Cy", 1, now); wait != deepestDebt+1 {
		t.Errorf("Cy must wait %d s", wait)
	}
}
