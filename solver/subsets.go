package solver

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"cluebot/clue"
)

// maxSubsetCards is the most open cards that can be counted hand by hand.
const maxSubsetCards = 21

// A subset has a bit for each open card, with no gaps between them.
type subset uint32

func (s subset) size() int { return bits.OnesCount32(uint32(s)) }

// A stage is one holder's turn to take a whole hand from the cards that are left.
type stage struct {
	holder       clue.Holder
	may          subset
	fewest, most int
	// allowed has a bit for each hand that meets the clauses.
	allowed []uint64
	// ways counts the deals of each set of cards to this holder and the later ones,
	// and is negative until somebody asks. It covers the places from offset on.
	ways   []float64
	offset uint32
	hands  []subset
}

// subsets counts deals hand by hand. Its cost depends on the cards, not the clauses.
type subsets struct {
	open clue.CardSet
	all  subset
	// place numbers the subsets by size, so that each stage stores only those it can meet.
	place []uint32
	// stages starts with the envelope.
	stages []stage
	deals  float64
}

func countSubsets(ctx context.Context, r *rules, p *position) (*subsets, error) {
	s := &subsets{open: p.open, all: 1<<p.open.Len() - 1}
	s.addStage(r, p, clue.Envelope)
	for h := range (r.holders &^ clue.Envelope.Set()).All() {
		s.addStage(r, p, h)
	}
	s.allocate()
	s.deals = s.ways(ctx, 0, s.all)
	return s, ctx.Err()
}

func (s *subsets) addStage(r *rules, p *position, h clue.Holder) {
	st := stage{holder: h, may: s.pack(p.may[h]), allowed: slices.Repeat([]uint64{1<<64 - 1}, int(s.all/64+1))}
	st.fewest, st.most = r.room(p, h)
	for _, hand := range st.handsFrom(s.all) {
		if !r.meets(h, s.unpack(hand)) {
			st.allowed[hand/64] &^= 1 << (hand % 64)
		}
	}
	s.stages = append(s.stages, st)
}

// allocate numbers the subsets, and gives each stage room for the sizes it can be left.
func (s *subsets) allocate() {
	n := s.all.size()
	start := make([]uint32, n+2)
	for size, choose := 0, 1; size <= n; size++ {
		start[size+1] = start[size] + uint32(choose)
		choose = choose * (n - size) / (size + 1)
	}
	next := slices.Clone(start)
	s.place = make([]uint32, s.all+1)
	for set := range s.all + 1 {
		s.place[set] = next[set.size()]
		next[set.size()]++
	}
	for i := range s.stages {
		fewestBefore, mostBefore := sizes(s.stages[:i])
		fewestAfter, mostAfter := sizes(s.stages[i:])
		if low, high := max(fewestAfter, n-mostBefore), min(mostAfter, n-fewestBefore); low <= high {
			s.stages[i].offset, s.stages[i].ways = start[low], slices.Repeat([]float64{-1}, int(start[high+1]-start[low]))
		}
	}
}

func sizes(stages []stage) (fewest, most int) {
	for _, st := range stages {
		fewest, most = fewest+st.fewest, most+st.most
	}
	return fewest, most
}

func (s *subsets) pack(cards clue.CardSet) (set subset) {
	for c := range cards.All() {
		set |= 1 << (s.open & (c.Set() - 1)).Len()
	}
	return set
}

func (s *subsets) unpack(set subset) (cards clue.CardSet) {
	for rest := s.open; set != 0; rest, set = rest&(rest-1), set>>1 {
		cards |= rest & -rest * clue.CardSet(set&1)
	}
	return cards
}

// handsFrom lists the hands that the holder could take. The next call overwrites the list.
func (st *stage) handsFrom(left subset) []subset {
	st.hands = st.hands[:0]
	for size := st.fewest; size <= st.most; size++ {
		st.choose(0, left&st.may, size)
	}
	return st.hands
}

func (st *stage) choose(hand, from subset, more int) {
	if more == 0 {
		st.offer(hand)
		return
	}
	for ; from.size() >= more; from &= from - 1 {
		if larger := hand | from&-from; more == 1 {
			st.offer(larger)
		} else {
			st.choose(larger, from&(from-1), more-1)
		}
	}
}

func (st *stage) offer(hand subset) {
	if st.allowed[hand/64]>>(hand%64)&1 != 0 {
		st.hands = append(st.hands, hand)
	}
}

// ways counts the deals of the cards that are left to stage i and the later ones.
// Its answers mean nothing once ctx is done.
func (s *subsets) ways(ctx context.Context, i int, left subset) float64 {
	if i == len(s.stages) {
		if left == 0 {
			return 1
		}
		return 0
	}
	st := &s.stages[i]
	at := s.place[left] - st.offset
	if at >= uint32(len(st.ways)) {
		return 0
	}
	if st.ways[at] < 0 && ctx.Err() == nil {
		sum := 0.0
		for _, hand := range st.handsFrom(left) {
			sum += s.ways(ctx, i+1, left&^hand)
		}
		st.ways[at] = sum
	}
	return st.ways[at]
}

func (s *subsets) total() float64 { return s.deals }

// tally goes forward through the stages, counting the ways to be left each set.
func (s *subsets) tally(ctx context.Context, counts *cellCounts) error {
	into, next := make([]float64, s.all+1), make([]float64, s.all+1)
	into[s.all] = 1
	byHand := make([]float64, s.all+1)
	for i := range s.stages {
		st := &s.stages[i]
		for left, paths := range into {
			if paths == 0 {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, hand := range st.handsFrom(subset(left)) {
				rest := subset(left) &^ hand
				if ways := s.ways(ctx, i+1, rest); ways > 0 {
					next[rest] += paths
					byHand[hand] += float64(paths * ways)
				}
			}
		}
		for _, hand := range st.handsFrom(s.all) {
			for c := range s.unpack(hand).All() {
				counts[c][st.holder] += byHand[hand]
			}
			byHand[hand] = 0
		}
		clear(into)
		into, next = next, into
	}
	return nil
}

func (s *subsets) envelopes(ctx context.Context, _ int, best *podium) error {
	for _, hand := range s.stages[0].handsFrom(s.all) {
		if deals := s.ways(ctx, 1, s.all&^hand); deals > 0 {
			best.enter(s.unpack(hand), deals)
		}
	}
	return nil
}

func (s *subsets) prepare(context.Context) error { return nil }

func (s *subsets) draw(rng *rand.Rand, deal *clue.Deal) {
	counted, left := context.Background(), s.all // Nothing is left to count, or to cancel.
	for i := range s.stages {
		lot, sum := rng.Float64()*s.ways(counted, i, left), 0.0
		for _, hand := range s.stages[i].handsFrom(left) {
			if sum += s.ways(counted, i+1, left&^hand); sum > lot {
				deal[s.stages[i].holder] |= s.unpack(hand)
				left &^= hand
				break
			}
		}
	}
}
