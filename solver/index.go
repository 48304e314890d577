package solver

import (
	"math/bits"
	"slices"
)

// An index numbers distinct keys in order of arrival. It is a flat hash map
// that is emptied in constant time.
type index struct {
	keys []uint64
	// A slot holds base plus a key's number. Anything lower is left from before.
	slots  []uint32
	base   uint32
	factor uint64
	shift  uint8
}

// goldenRatio is the usual multiplier for spreading keys over the slots.
const goldenRatio = 0x9E3779B97F4A7C15

// reset empties the index. If the low keyBits bits tell the keys apart and are
// few, they serve as the slot, and keys never collide.
func (x *index) reset(expected, keyBits int) {
	size := bits.Len(uint(3*expected + 64))
	x.factor = goldenRatio
	if keyBits <= max(size, 16) {
		size = keyBits
		x.factor = 1 << (64 - keyBits)
	}
	x.resize(size)
	x.keys = x.keys[:0]
}

// resize vacates every slot, and leaves 1<<size of them.
func (x *index) resize(size int) {
	x.base += uint32(len(x.keys)) + 1
	if x.base > 1<<31 {
		x.slots, x.base = nil, 1
	}
	if cap(x.slots) < 1<<size {
		x.slots = make([]uint32, 1<<size)
	}
	x.slots, x.shift = x.slots[:1<<size], uint8(64-size)
}

// reserve makes room for n more keys.
func (x *index) reserve(n int) {
	if 2*(len(x.keys)+n) > len(x.slots) || len(x.keys)+n > cap(x.keys) {
		x.grow(n)
	}
}

func (x *index) grow(n int) {
	if len(x.keys)+n > cap(x.keys) {
		x.keys = slices.Grow(x.keys, len(x.keys)+n)
	}
	if x.factor != goldenRatio || 2*(len(x.keys)+n) <= len(x.slots) {
		return
	}
	keys := x.keys
	x.resize(bits.Len(uint(2 * (len(keys) + n))))
	x.keys = keys[:0]
	for _, key := range keys {
		x.number(key)
	}
}

// number returns a key's number, giving it the next one if it is new. The caller
// has reserved room.
func (x *index) number(key uint64) uint32 {
	for i := int(key * x.factor >> (x.shift & 63)); ; i = (i + 1) & (len(x.slots) - 1) {
		if x.slots[i] < x.base {
			x.slots[i] = x.base + uint32(len(x.keys))
			x.keys = append(x.keys, key)
		}
		if n := x.slots[i] - x.base; x.keys[n] == key {
			return n
		}
	}
}

// sized returns a slice of length n with any contents, reusing s if it can.
func sized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/8)
	}
	return s[:n]
}

// zeroed is sized with the contents cleared.
func zeroed[T any](s []T, n int) []T {
	s = sized(s, n)
	clear(s)
	return s
}
