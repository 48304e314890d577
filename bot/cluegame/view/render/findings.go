package render

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/odds"
	"cluebot/solver"
)

// news tells what a table proves that an earlier one did not.
func (w Words) news(v clue.View, heading string, before, after *solver.Table) ui.Section {
	news := ui.Section{Heading: heading}
	tell := func(kind clue.Kind, h clue.Holder, cards clue.CardSet) {
		if cards != 0 {
			news.Lines = append(news.Lines, w.Event(&v.Setup, clue.Event{Kind: kind, Holder: h, Cards: cards}))
		}
	}
	order := envelopeFirst(v.Holders())
	for _, h := range order {
		tell(clue.Has, h, after.Held(h)&^before.Held(h))
	}
	for _, h := range order {
		// That the others lack a placed card goes without saying.
		ruledOut := before.May(h) &^ after.May(h) &^ placed(v, after)
		if h.IsSeat() && ruledOut != 0 && after.May(h) == after.Held(h) {
			news.Lines = append(news.Lines, w.Say("{who} has no other cards.", w.Subject(&v.Setup, h)))
		} else {
			tell(clue.Lacks, h, ruledOut)
		}
	}
	if len(news.Lines) == 0 {
		news.Lines = []string{w.Say("Nothing new is certain.")}
	}
	return news
}

// A Clause says that a holder has at least one of some cards.
type Clause struct {
	solver.Clause
	From clue.EntryID
}

// OpenClauses lists those that no placed card meets yet, cut down to the cards that are still possible.
func OpenClauses(v clue.View, t *solver.Table) (open []Clause) {
	var all []Clause
	for _, e := range v.Entries {
		holders := e.Shows
		if e.Kind == clue.OneOf {
			holders = e.Subjects()
		}
		for h := range holders.All() {
			if t.Held(h)&e.Cards == 0 && t.May(h)&e.Cards != 0 {
				all = append(all, Clause{solver.Clause{Holder: h, Cards: e.Cards & t.May(h)}, e.ID})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Clause) int {
		return cmp.Or(cmp.Compare(a.Holder, b.Holder), a.Cards.Len()-b.Cards.Len())
	})
	for _, c := range all {
		implies := func(d Clause) bool { return d.Holder == c.Holder && d.Cards&^c.Cards == 0 }
		if !slices.ContainsFunc(open, implies) {
			open = append(open, c)
		}
	}
	return open
}

// Clauses tells the open ones.
func (w Words) Clauses(v clue.View, t *solver.Table) ui.Section {
	section := ui.Section{Heading: w.Say("At least one of")}
	for _, c := range OpenClauses(v, t) {
		cards := chat.Escape(w.Or(ShortNames(v.Deck, c.Cards)))
		section.Lines = append(section.Lines,
			w.Say("{who}: {cards} (entry {entry})", w.Subject(&v.Setup, c.Holder), cards, c.From))
	}
	return section
}

// Envelope tells what the envelope may hold, likeliest first when withOdds is set.
func (w Words) Envelope(v clue.View, t *solver.Table, withOdds bool) ui.Section {
	certain := t.Held(clue.Envelope)
	if certain.Len() == len(v.Deck.Groups()) {
		section := ui.Section{
			Heading: w.Say("Case solved"),
			Lines:   []string{w.Say("The envelope holds **{cards}**.", Cards(&v.Setup, certain))},
		}
		if v.Viewer.IsSeat() && v.Eliminated().Has(v.Viewer) {
			section.Heading = w.Say("The envelope")
		}
		return section
	}
	section := ui.Section{Heading: w.Say("The envelope")}
	for i, group := range v.Deck.Groups() {
		cards := w.Say("**{card}**, for certain", Cards(&v.Setup, certain&group))
		if certain&group == 0 {
			cards = strings.Join(w.candidates(v, t, group, withOdds, wholeName), ", ")
		}
		section.Lines = append(section.Lines, w.labelled(w.categoryHead(v.Deck, i, wholeName), cards))
	}
	return section
}

func (w Words) candidates(v clue.View, t *solver.Table, group clue.CardSet, withOdds bool, nameLimit int) []string {
	cards := slices.Collect((t.May(clue.Envelope) & group).All())
	if withOdds {
		// Rounding keeps equal odds in deck order despite their last bits.
		slices.SortStableFunc(cards, func(a, b clue.Card) int {
			return cmp.Compare(float32(t.Odds[b][clue.Envelope]), float32(t.Odds[a][clue.Envelope]))
		})
	}
	names := make([]string, len(cards))
	for i, c := range cards {
		names[i] = chat.Escape(chat.Clip(v.Deck.Short(c), nameLimit))
		if withOdds {
			names[i] = unbroken(names[i] + " " + w.Percent(t.Odds[c][clue.Envelope]))
		}
	}
	return names
}

// Solutions lists the likeliest envelopes.
func (w Words) Solutions(v clue.View, r odds.Report) ui.Section {
	section := ui.Section{Heading: w.Say("Likeliest {n|solution|solutions}", len(r.Solutions))}
	if r.SolutionsSampled && !r.Sampled {
		section.Heading = w.Say("Likeliest {n|solution|solutions}, estimated", len(r.Solutions))
	}
	for _, s := range r.Solutions {
		section.Lines = append(
			section.Lines,
			"**"+unbroken(w.Percent(s.Probability))+"** · "+w.shortCards(&v.Setup, s.Cards),
		)
	}
	return section
}

// Method says where the odds come from.
func (w Words) Method(t *solver.Table) string {
	switch {
	case t.Sampled:
		return w.Say("Estimated from {deals} sampled deals, to {margin} (95%).", w.Number(t.Deals), w.Points(t.Margin))
	case t.Deals == 1:
		return w.Say("Exact: only one deal fits.")
	}
	return w.Say("Exact, over the {deals} deals that fit.", w.Number(t.Deals))
}

// Probabilities is the whole answer about odds for a consistent view.
func (w Words) Probabilities(v clue.View, r odds.Report) []ui.Section {
	sections := append([]ui.Section{w.Solutions(v, r)}, w.Odds(v, r.Table)...)
	return append(sections, ui.Say(w.Method(r.Table)))
}

// Seen lists the viewer's cards that each opponent has been shown.
func (w Words) Seen(v clue.View) ui.Section {
	section := ui.Section{Heading: w.Say("Your cards that they have seen")}
	if v.Viewer == clue.Nobody {
		return section
	}
	for seat := range v.After(v.Viewer) {
		if seen := v.SeenBy(seat); seen != 0 {
			section.Lines = append(section.Lines, w.labelled(w.Holder(&v.Setup, seat), w.List(&v.Setup, seen)))
		}
	}
	return section
}
