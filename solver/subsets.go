package solver

import (
	"context"
	"math/rand/v2"
	"slices"

	"cluebot/clue"
)

// maxSubsetCards is the most open cards that can be counted hand by hand.
const maxSubsetCards = 21

// subsets counts deals hand by hand. Its cost depends on the cards, not the clauses.
type subsets struct {
	open clue.CardSet
	all  subset
	numbering
	// stages starts with the envelope, and ends with one for having no cards left.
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
	s.stages = append(s.stages, stage{ways: []float64{1}})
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
	n, start := s.all.size(), &s.start
	s.number(n)
	for i := range s.stages {
		fewestBefore, mostBefore := sizes(s.stages[:i])
		fewestAfter, mostAfter := sizes(s.stages[i:])
		if low, high := max(fewestAfter, n-mostBefore), min(mostAfter, n-fewestBefore); low <= high {
			s.stages[i].offset, s.stages[i].ways = start[low], slices.Repeat([]float64{-1},
				int(start[high+1]-start[low]))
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

// ways counts the deals of the cards that are left to stage i and the later ones.
// Its answers mean nothing once ctx is done.
func (s *subsets) ways(ctx context.Context, i int, left subset) float64 {
	st := &s.stages[i]
	place := s.place(left)
	if st.known(place) < 0 && ctx.Err() == nil {
		next, sum := &s.stages[i+1], 0.0
		for _, hand := range st.handsFrom(left) {
			ways := next.known(s.place(left &^ hand))
			if ways < 0 {
				ways = s.ways(ctx, i+1, left&^hand)
			}
			sum += ways
		}
		st.ways[place-st.offset] = sum
	}
	return st.known(place)
}

func (s *subsets) total() float64 { return s.deals }

// tally goes forward through the stages, counting the ways to be left each set.
func (s *subsets) tally(ctx context.Context, counts *cellCounts) error {
	into, next := make([]float64, s.all+1), make([]float64, s.all+1)
	into[s.place(s.all)] = 1
	byHand := make([]float64, s.all+1)
	for i := range len(s.stages) - 1 {
		st, after := &s.stages[i], &s.stages[i+1]
		for left := range s.all + 1 {
			paths := into[s.place(left)]
			if paths == 0 {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, hand := range st.handsFrom(left) {
				rest := s.place(left &^ hand)
				if ways := after.known(rest); ways > 0 {
					next[rest] += paths
					byHand[s.place(hand)] += float64(paths * ways)
				}
			}
		}
		for _, hand := range st.handsFrom(s.all) {
			for c := range s.unpack(hand).All() {
				counts[c][st.holder] += byHand[s.place(hand)]
			}
			byHand[s.place(hand)] = 0
		}
		clear(into)
		into, next = next, into
	}
	return nil
}

func (s *subsets) envelopes(ctx context.Context, _ int, best *ranking) error {
	for _, hand := range s.stages[0].handsFrom(s.all) {
		if deals := s.ways(ctx, 1, s.all&^hand); deals > 0 && s.unpack(hand)&^best.leaders == 0 {
			best.enter(s.unpack(hand), deals)
		}
	}
	return nil
}

func (s *subsets) prepare(context.Context) error { return nil }

func (s *subsets) draw(rng *rand.Rand, deal *clue.Deal) {
	counted, left := context.Background(), s.all // Nothing is left to count, or to cancel.
	for i := range len(s.stages) - 1 {
		lot, sum := rng.Float64()*s.ways(counted, i, left), 0.0
		for _, hand := range s.stages[i].handsFrom(left) {
			sum += s.ways(counted, i+1, left&^hand)
			if sum > lot {
				deal[s.stages[i].holder] |= s.unpack(hand)
				left &^= hand
				break
			}
		}
	}
}
