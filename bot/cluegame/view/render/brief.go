package render

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/solver"
)

// Lengths are as shown, without markdown. A phone shows about 33 characters of prose to a line.
const (
	newsLength     = 95
	envelopeLength = 62
	envelopeLines  = 3
	// wholeName clips no name, even one made of characters that count double.
	wholeName = 2 * clue.MaxNameLength
)

func shownLength(markdown string) int { return chat.Length(chat.Plain(markdown)) }

// A finding is one sentence of news, which states one fact for each of its cards.
type finding struct {
	kind   clue.Kind // Has, Lacks, or Hand for a hand that is now known whole
	holder clue.Holder
	cards  []i18n.Noun
}

func (f finding) facts() int { return max(1, len(f.cards)) }

// NewsLine tells on one line what a table proves that an earlier one did not, the most important
// first, or is "" if nothing is new. It leaves out where the known cards lie, and what passed itself says is lacked.
func (w Words) NewsLine(v clue.View, before, after *solver.Table, known clue.CardSet, passed clue.Event) string {
	if !after.Consistent {
		return ""
	}
	all, untold := findings(v, before, after, known, passed), 0
	for _, f := range all {
		untold += f.facts()
	}
	var told, line string
	for _, f := range all {
		var sentence string
		for n := 1; n <= f.facts(); n++ {
			sentence = w.finding(&v.Setup, f, n)
			longer := sentences(told, sentence)
			untold--
			if untold > 0 {
				longer = sentences(longer, w.Say("And {n} more {n|fact|facts}.", untold))
			}
			if line == "" || shownLength(longer) <= newsLength {
				line = longer
			}
		}
		told = sentences(told, sentence)
		if shownLength(told) > newsLength {
			break
		}
	}
	return line
}

func findings(v clue.View, before, after *solver.Table, known clue.CardSet, passed clue.Event) []finding {
	var has, lacks []finding
	for _, h := range envelopeFirst(withCards(v)) {
		if cards := after.Held(h) &^ before.Held(h) &^ known; cards != 0 {
			has = append(has, finding{clue.Has, h, escaped(v.Deck.ShortNouns(cards)).List})
		}
		// That the others lack a placed card goes without saying.
		ruledOut := before.May(h) &^ after.May(h) &^ placed(v, after)
		if passed.Passes.Has(h) || passed.Kind == clue.Lacks && passed.Subjects().Has(h) {
			ruledOut &^= passed.Cards
		}
		for _, group := range v.Deck.Groups() {
			if h == clue.Envelope && after.Held(h)&group != 0 {
				ruledOut &^= group
			}
		}
		switch whole := h.IsSeat() && after.Held(h) != 0 && after.May(h) == after.Held(h); {
		case ruledOut == 0 || whole && after.Held(h) == known:
		case whole:
			lacks = append(lacks, finding{kind: clue.Hand, holder: h})
		default:
			lacks = append(lacks, finding{clue.Lacks, h, escaped(v.Deck.ShortNouns(ruledOut)).List})
		}
	}
	return append(has, lacks...)
}

// finding tells the first n facts of a finding.
func (w Words) finding(s *clue.Setup, f finding, n int) string {
	who := w.Subject(s, f.holder)
	cards := i18n.Nouns{List: f.cards[:min(n, len(f.cards))], Join: (*i18n.Printer).And}
	switch {
	case f.kind == clue.Hand:
		return w.Say("{who}'s whole hand is known.", who)
	case f.kind == clue.Lacks:
		return w.lacks(who, f.holder, cards) + "."
	case f.holder == clue.Envelope:
		return w.Say("The envelope holds **{cards}**.", cards)
	}
	return w.has(who, f.holder, cards) + "."
}

// ShortNames returns some cards' short names, unescaped.
func ShortNames(deck *clue.Deck, cards clue.CardSet) (names []string) {
	for c := range cards.All() {
		names = append(names, deck.Short(c))
	}
	return names
}

// EnvelopeLines tells what the envelope may hold in a heading and at most three short lines,
// or in one once the case is solved.
// The likeliest cards come first if withOdds is set. Otherwise the deck's order gives no odds away.
func (w Words) EnvelopeLines(v clue.View, t *solver.Table, withOdds bool) []string {
	groups, certain := v.Deck.Groups(), t.Held(clue.Envelope)
	if !slices.ContainsFunc(groups, func(group clue.CardSet) bool { return (certain & group).Len() != 1 }) {
		return []string{w.Say("The envelope holds **{cards}**.", Cards(&v.Setup, certain))}
	}
	lines := make([]string, min(envelopeLines, len(groups)))
	for i := range lines {
		from, to := i*len(groups)/len(lines), (i+1)*len(groups)/len(lines)
		var parts []string
		for category := from; category < to; category++ {
			parts = append(parts, w.shortlist(v, t, category, withOdds, envelopeLength/(to-from)))
		}
		lines[i] = strings.Join(parts, " · ")
	}
	return append([]string{"**" + w.Say("In the envelope:") + "**"}, lines...)
}

func equallyLikely(t *solver.Table, cards clue.CardSet) bool {
	for c := range cards.All() {
		if Cell(t.Odds[c][clue.Envelope]) != Cell(t.Odds[cards.First()][clue.Envelope]) {
			return false
		}
	}
	return true
}

// shortlist names as many of a category's candidates as fit, and at least one.
func (w Words) shortlist(v clue.View, t *solver.Table, category int, withOdds bool, room int) string {
	label, group := w.categoryHead(v.Deck, category, room/4), v.Deck.Groups()[category]
	if certain := t.Held(clue.Envelope) & group; certain != 0 {
		return w.labelled(label, "**"+chat.Escape(chat.Clip(strings.Join(v.Deck.Names(certain), ", "), room*2/3))+"**")
	}
	may := t.May(clue.Envelope) & group
	withOdds = withOdds && !equallyLikely(t, may)
	switch {
	case may == 0:
		return w.labelled(label, w.Say("all crossed off"))
	case may == group && !withOdds && group.Len() > 3: // a shorter list is as quick to read
		return w.labelled(label, w.Say("any of the {n}", group.Len()))
	}
	names := w.candidates(v, t, group, withOdds, room/2)
	line := w.labelled(label, strings.Join(names, ", "))
	for n := len(names) - 1; n > 0 && shownLength(line) > room; n-- {
		line = w.labelled(label, strings.Join(names[:n], ", ")+" "+unbroken(w.Say("+{n} more", len(names)-n)))
	}
	return line
}

// RoomsInDoubt lists those that the envelope may hold.
func (w Words) RoomsInDoubt(v clue.View, t *solver.Table) string {
	return w.Say("Rooms in doubt: {rooms}", w.shortCards(&v.Setup, t.May(clue.Envelope)&v.Deck.Rooms()))
}
