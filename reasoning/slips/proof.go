package slips

import (
	"cmp"
	"context"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
)

// A Proof says how far a proved envelope can be trusted.
type Proof struct {
	// Cards are the envelope. The whole Proof is zero unless the log fits, and proves it.
	Cards clue.CardSet
	// Holds is true if the envelope is the same whichever one entry is wrong. A hand counts as wrong by one card.
	Holds bool
	// Check is the entries in which one slip could change the envelope, the likeliest to have done so first.
	// If the work ran out it may miss some, or have too many.
	Check []clue.EntryID
	// Chance is that of the envelope, allowing for slips. It is less than 1.
	Chance float64
}

// CheckProof says what the proof of a view's envelope rests on.
func CheckProof(ctx context.Context, chances *odds.Service, v clue.View) (Proof, error) {
	return odds.Remember(ctx, chances, v, func() (Proof, error) {
		report, err := chances.Odds(ctx, odds.Query{View: v})
		if err != nil || report.Held(clue.Envelope).Len() < len(v.Deck.Groups()) {
			return Proof{}, err
		}
		w, err := Weigh(ctx, chances, v)
		if err != nil {
			return Proof{}, err
		}
		return w.proof(ctx, chances, report.Held(clue.Envelope))
	})
}

func (w *Weighing) proof(ctx context.Context, chances *odds.Service, cards clue.CardSet) (Proof, error) {
	shares, err := w.shares(ctx, chances, cards)
	if err != nil {
		return Proof{}, err
	}
	p, risks := Proof{Cards: cards, Chance: w.chanceBy(shares)}, map[clue.EntryID]float64{}
	for _, version := range w.versions {
		if version.table.Held(clue.Envelope) != cards {
			p.doubt(version.doubted)
			risks[version.doubted] += version.weight * (1 - shares[version.table])
		}
	}
	slices.SortStableFunc(p.Check, func(a, b clue.EntryID) int { return cmp.Compare(risks[b], risks[a]) })
	if !w.isPartial {
		p.Holds = len(p.Check) == 0
		return p, nil
	}
	// The entries that conflict with any other envelope are a proof of this one.
	another := clue.Entry{Event: clue.Event{Kind: clue.Accusation, Cards: cards}}
	grounds, err := conflict.Find(ctx, chances, w.view.With(append(slices.Clip(w.view.Entries), another)))
	for _, id := range grounds.Entries {
		p.doubt(id)
	}
	return p, err
}

func (p *Proof) doubt(id clue.EntryID) {
	if id != 0 && !slices.Contains(p.Check, id) {
		p.Check = append(p.Check, id)
	}
}
