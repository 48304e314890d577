package seeded

import (
	"math"
	"testing"
)

func TestFastIsSplitMix64(t *testing.T) {
	var f Fast
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := f.Uint64(); got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}

func TestNeighbouringStreamsShareNothing(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range Seed(40) {
		for label := range uint64(40) {
			child := seed.Split(label)
			fast, rng := child.Fast(), child.Rand()
			for range 20 {
				seen[fast.Uint64()], seen[rng.Uint64()] = true, true
			}
		}
	}
	if want := 40 * 40 * 20 * 2; len(seen) != want {
		t.Errorf("%d different numbers among %d", len(seen), want)
	}
}

func TestASeedRepeats(t *testing.T) {
	a, b := Seed(7).Split(3), Seed(7).Split(3)
	if a.Fast() != b.Fast() || a.Rand().Uint64() != b.Rand().Uint64() {
		t.Error("one seed gave two streams")
	}
}

func TestUnitIsEven(t *testing.T) {
	const bins, each = 16, 10_000
	var counts [bins]float64
	f := Seed(0).Fast()
	for range bins * each {
		counts[int(f.Unit()*bins)]++
	}
	for bin, count := range counts {
		if math.Abs(count-each) > 4*math.Sqrt(each) {
			t.Errorf("bin %d has %v, want about %d", bin, count, each)
		}
	}
}
