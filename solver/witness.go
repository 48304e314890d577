package solver

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"cluebot/clue"
)

// ErrUndecided means that a search used up its budget with no answer either way.
// Whether it is returned depends on the view alone, and a deck of 21 cards never
// causes it.
var ErrUndecided = errors.New("solver: the search ran out of steps")

// The budgets of a search, in the units of rules.effort.
const (
	firstTry      = 10_000
	witnessBudget = 60_000_000
)

// Witness finds one deal that fits, without counting them. It may return [ErrUndecided].
func Witness(ctx context.Context, v clue.View) (deal clue.Deal, found bool, err error) {
	w := borrow()
	defer w.release()
	return w.witness(ctx, v)
}

func (w *workspace) witness(ctx context.Context, v clue.View) (clue.Deal, bool, error) {
	if err := ctx.Err(); err != nil || !w.load(v) {
		return clue.Deal{}, false, err
	}
	s := search{rules: &w.rules}
	// Starting again lets the search begin with the holders that proved hardest.
	found, err := false, ErrUndecided
	budget := Budget(ctx, allowed(ctx, witnessBudget))
	for try := firstTry; errors.Is(err, ErrUndecided) && w.rules.effort < budget; try *= 2 {
		found, err = s.run(ctx, w.root, min(try, budget-w.rules.effort))
	}
	if errors.Is(err, ErrUndecided) && budget == witnessBudget && w.root.open.Len() <= maxSubsetCards {
		return witnessByCounting(ctx, v)
	}
	if !found {
		return clue.Deal{}, false, err
	}
	return s.deal, true, nil
}

func witnessByCounting(ctx context.Context, v clue.View) (clue.Deal, bool, error) {
	var deals [1]clue.Deal
	err := Draw(ctx, v, rand.New(rand.NewPCG(0, 0)), deals[:])
	if errors.Is(err, ErrContradiction) {
		return clue.Deal{}, false, nil
	}
	return deals[0], err == nil, err
}

// A search repairs a deal until it obeys the rules.
type search struct {
	rules *rules
	deal  clue.Deal
	limit int
	// failures counts the dead ends met while working on each holder.
	failures [clue.MaxHolders]int
}

// run reports whether some deal extends a position, and leaves it in s.deal.
func (s *search) run(ctx context.Context, p position, effort int) (bool, error) {
	s.limit = s.rules.effort + effort
	return s.descend(ctx, &p)
}

func (s *search) descend(ctx context.Context, p *position) (bool, error) {
	for s.rules.propagate(p) && s.rules.rematch(p, &s.deal) {
		h, cards := s.tightestBroken(p)
		if cards == 0 {
			return true, nil
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if s.rules.effort > s.limit {
			return false, ErrUndecided
		}
		card, before := s.mostUseful(p, h, cards).Set(), *p
		p.give(h, card)
		if found, err := s.descend(ctx, p); found || err != nil {
			return found, err
		}
		s.failures[h]++
		*p = before
		p.deny(h, card)
	}
	return false, nil
}

// tightestBroken picks a clause that the deal breaks, favouring few choices and
// holders that are short of room or have failed often. It returns no cards if all hold.
func (s *search) tightestBroken(p *position) (holder clue.Holder, cards clue.CardSet) {
	best := math.Inf(1)
	for h := range s.rules.holders.All() {
		s.rules.effort += 4 + len(s.rules.clauses[h])
		var shortest clue.CardSet
		unmet := 0
		for _, clause := range s.rules.clauses[h] {
			if clause&p.held[h] != 0 {
				continue
			}
			unmet++
			clause &= p.may[h]
			if clause&s.deal[h] == 0 && (shortest == 0 || clause.Len() < shortest.Len()) {
				shortest = clause
			}
		}
		if shortest == 0 {
			continue
		}
		_, room := s.rules.room(p, h)
		if ease := float64(shortest.Len()*room*room) / float64(unmet*(8+s.failures[h])); ease < best {
			best, holder, cards = ease, h, shortest
		}
	}
	return holder, cards
}

// mostUseful picks the card that meets most of a holder's unmet clauses.
func (s *search) mostUseful(p *position, h clue.Holder, cards clue.CardSet) clue.Card {
	s.rules.effort += 16 + len(s.rules.clauses[h])
	var appeal appeals
	for _, clause := range s.rules.clauses[h] {
		if clause&p.held[h] == 0 {
			appeal.add(clause&cards, 1)
		}
	}
	return appeal.best(cards)
}
