package advisor

import (
	"os"
	"strconv"
)

func knob(n string, d float64) float64 {
	if f, err := strconv.ParseFloat(os.Getenv("K_"+n), 64); err == nil {
		return f
	}
	return d
}

var (
	unusual          = knob("U", 0.15)
	leakWeight       = knob("L", 0.5)
	settleWeight     = knob("S", 0.5)
	hintDeals        = int(knob("N", 800))
	dealsPerEnvelope = int(knob("P", 10))
	patience         = knob("G", 0.85)
	leastGamble      = knob("M", 0.3)
	shuffles         = int(knob("W", 30))
)
