package slips

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// A version is one thing that the log may have been meant to say. Some deal fits it.
type version struct {
	view   clue.View
	table  *solver.Table
	weight float64
	// doubted is the entry that it changes, or 0 unless there is just one.
	doubted clue.EntryID
}

// A Weighing is the versions of a log, with weights that add up to 1. It is too large to keep.
type Weighing struct {
	Report
	view     clue.View
	versions []version
	// distinct has one version for all those with the same table, heaviest first.
	distinct []version
	// isPartial is true if some slips have no version, not even a rough one.
	isPartial bool
}

// Weigh works out the versions of a log, and caches nothing.
func Weigh(ctx context.Context, chances *odds.Service, v clue.View) (*Weighing, error) {
	w := &Weighing{view: v}
	err := chances.Exactly(ctx, func(exact odds.Exact) error {
		return newSearch(w, chances, exact).run(ctx)
	})
	if err != nil {
		return nil, err
	}
	w.merge()
	w.Table = w.blend()
	return w, nil
}

func heaviestFirst(a, b version) int { return cmp.Compare(b.weight, a.weight) }

func (w *Weighing) merge() {
	total := 0.0
	for _, version := range w.versions {
		total += version.weight
	}
	slices.SortStableFunc(w.versions, heaviestFirst)
	places := map[*solver.Table]int{}
	for i := range w.versions {
		version := &w.versions[i]
		version.weight /= total
		if place, known := places[version.table]; known {
			w.distinct[place].weight += version.weight
		} else {
			places[version.table] = len(w.distinct)
			w.distinct = append(w.distinct, *version)
		}
	}
	slices.SortStableFunc(w.distinct, heaviestFirst)
}

// Logs returns the versions that differ in the deals that fit them, likeliest first.
func (w *Weighing) Logs() []odds.Log {
	logs := make([]odds.Log, len(w.distinct))
	for i, version := range w.distinct {
		logs[i] = odds.Log{View: version.view, Chance: version.weight}
	}
	return logs
}

// Chance is that of the envelope holding these cards. It is never 1, since there may be more slips than were weighed.
func (w *Weighing) Chance(ctx context.Context, chances *odds.Service, cards clue.CardSet) (float64, error) {
	shares, err := w.shares(ctx, chances, cards)
	return w.chanceBy(shares), err
}

func (w *Weighing) chanceBy(shares map[*solver.Table]float64) (chance float64) {
	for _, version := range w.distinct {
		chance += version.weight * shares[version.table]
	}
	return min(chance*w.weighedShare(), almostOne)
}

// shares gives, for each version's table, the share of its deals that have these cards in the envelope.
func (w *Weighing) shares(
	ctx context.Context, chances *odds.Service, cards clue.CardSet,
) (map[*solver.Table]float64, error) {
	shares := map[*solver.Table]float64{}
	return shares, chances.Exactly(ctx, func(exact odds.Exact) (err error) {
		for _, version := range w.distinct {
			shares[version.table], err = version.share(exact, cards)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// share takes the cards to lie independently where the deals cannot be counted. That is exact if only one is in doubt.
func (v version) share(exact odds.Exact, cards clue.CardSet) (float64, error) {
	product := 1.0
	for card := range cards.All() {
		product *= v.table.Odds[card][clue.Envelope]
	}
	if product == 0 || v.table.Sampled || (cards&^v.table.Held(clue.Envelope)).Len() <= 1 {
		return product, nil
	}
	holds := clue.Entry{Event: clue.Event{Kind: clue.Has, Holder: clue.Envelope, Cards: cards}}
	deals, err := exact.Count(v.view.With(append(slices.Clip(v.view.Entries), holds)))
	if errors.Is(err, solver.ErrTooLarge) {
		return product, nil
	}
	return deals / v.table.Deals, err
}
