// Package seeded splits one seed into independent random sources, so that
// work can be shared among any number of cores and still give one result.
// The sources are for simulation: they are not fit to keep a secret.
package seeded

import (
	"math/bits"
	"math/rand/v2"
)

// A Seed names a stream of random numbers, and a tree of further seeds.
type Seed uint64

// golden is the step of the SplitMix64 generator: 2⁶⁴ over the golden ratio.
const golden = 0x9e3779b97f4a7c15

// mix is the SplitMix64 finaliser, a bijection in which every bit affects every other.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Split returns the child with this label. Different labels give different children.
func (s Seed) Split(label uint64) Seed {
	return Seed(mix(mix(uint64(s)+golden) + label*golden))
}

// Rand returns a new source at the start of the seed's stream.
func (s Seed) Rand() *rand.Rand {
	return rand.New(rand.NewPCG(mix(uint64(s)), mix(^uint64(s))))
}

// Fast returns a generator for a hot loop. Its numbers are unrelated to those of [Seed.Rand].
func (s Seed) Fast() Fast { return Fast{mix(uint64(s) - golden)} }

// Fast is a SplitMix64 generator: one word, with no allocation and no indirect
// call. A pointer to it is a [rand.Source].
type Fast struct{ state uint64 }

// Uint64 returns 64 random bits.
func (f *Fast) Uint64() uint64 {
	f.state += golden
	return mix(f.state)
}

// Bit returns one of the bits of a set that is not empty, at random.
func Bit[Set ~uint64](f *Fast, set Set) Set {
	skip, _ := bits.Mul64(f.Uint64(), uint64(bits.OnesCount64(uint64(set))))
	for range skip {
		set &= set - 1
	}
	return set & -set
}

// Unit returns a number between 0 and 1, at least 2⁻⁴⁹ away from either.
func (f *Fast) Unit() float64 {
	return float64(int64(f.Uint64()>>15|1)) * 0x1p-49
}
