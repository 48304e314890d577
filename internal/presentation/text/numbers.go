package text

import (
	"math"
	"strconv"
)

// A Count is an argument that is printed with thousands marks.
type Count int

// Number writes a count with thousands marks, or as a power of ten once floats lose its digits.
func (p *Printer) Number(n float64) string {
	if n >= 1e15 {
		exponent := math.Floor(math.Log10(n))
		return p.Say("about {mantissa} × 10^{exponent}", p.Decimal(n/math.Pow(10, exponent), 1), int(exponent))
	}
	digits := p.Decimal(n, 0)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Decimal writes a number to so many places.
func (p *Printer) Decimal(n float64, places int) string {
	return strconv.FormatFloat(n, 'f', places, 64)
}

// Percent writes a probability, and keeps 0% and 100% for what is certain.
func (p *Printer) Percent(chance float64) string {
	switch {
	case chance > 0 && chance < 0.01:
		return p.Say("under 1%")
	case chance > 0.99 && chance < 1:
		return p.Say("over 99%")
	}
	return p.Say("{n}%", p.Decimal(100*chance, 0))
}
