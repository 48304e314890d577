package bot

import (
	"context"
	"regexp"
	"strings"
	"unicode/utf8"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/ident"
	"cluebot/solver"
)

// entitlement checks that the dealer has told a seat only what the rules allow, and all of it true.
func (e *evening) entitlement(g *game, seat clue.Holder) clue.View {
	v := g.Clue.SeatView(seat)
	for _, entry := range v.Entries {
		turn, _ := v.Entry(entry.After)
		allowed := !entry.ID.IsPrivate()
		switch {
		case entry.Kind == clue.Hand:
			allowed = entry.Holder == seat
		case entry.Kind == clue.Shown:
			allowed = turn.Shows.Has(entry.Holder) && (seat == turn.Holder || seat == entry.Holder)
		case entry.Holder == clue.Envelope:
			allowed = v.Eliminated().Has(seat)
		case entry.Holder == clue.FaceDown:
			e.note("peek")
			allowed = turn.Holder == seat && turn.Shows == 0
		}
		if !allowed || !entry.Fits(&e.deal) {
			e.t.Fatalf("seat %d was told %+v", seat, entry)
		}
	}
	return v
}

// cardNames runs to the end of a sentence.
const cardNames = `(?:Mrs?\. |Dr\. |Rev\. |[A-Z])(?:Mr\. |Mrs\. |Dr\. |Rev\. |[^.])*`

// claimPatterns find the sentences that place cards, in lines that hold a word.
// Each captures a holder, who is the reader if absent, and the cards.
var claimPatterns = map[string]*regexp.Regexp{
	" in turn":     regexp.MustCompile(`· ([\w -]+) showed (.*) in turn`),
	" showed you ": regexp.MustCompile(`^([\w. -]+) showed you \*\*(.*)\*\*\.`),
	" has ":        regexp.MustCompile(`(?:^|· |\* |\. )([\w -]+) has (` + cardNames + `)\.`),
	" holds ":      regexp.MustCompile(`(?:^|· |\* |\. )([\w -]+) holds (?:exactly )?(\**` + cardNames + `)\.`),
	": **":         regexp.MustCompile(`^\S+ (Suspect|Weapon|Room): \*\*(.*)\*\*$`),
	"Your hand:":   regexp.MustCompile(`()Your hand: (.*)\.$`),
	"[Show ":       regexp.MustCompile(`\[()Show ([A-Z][^\]]*)\]`),
}

// checkMessage fails if a message places a card wrongly, or where its reader could not have worked out.
// Cards placed by a mark in the table count too.
func (e *evening) checkMessage(g *game, reader ident.User, m chat.Message) {
	seat := g.Clue.SeatOf(reader)
	v, text := e.entitlement(g, seat), screen{e.t, chat.Reply{Messages: []chat.Message{m}}}.String()
	var proved *solver.Table
	claim := func(holder clue.Holder, cards clue.CardSet) {
		if e.deal[holder]&cards != cards {
			e.t.Fatalf("%s is wrongly told that %s has %s:\n%s", reader, v.HolderName(holder), g.names(cards), text)
		}
		for _, entry := range v.Entries {
			if entry.ID.IsPrivate() && entry.Holder == holder {
				cards &^= entry.Cards
			}
		}
		if cards == 0 || g.IsOver() {
			return
		}
		if proved == nil {
			var err error
			proved, err = solver.Solve(context.Background(), v)
			if err != nil {
				e.t.Fatal(err)
			}
		}
		if cards&^proved.Held(holder) != 0 {
			e.t.Fatalf("%s may not know that %s has %s:\n%s", reader, v.HolderName(holder), g.names(cards), text)
		}
	}
	for line := range strings.SplitSeq(text, "\n") {
		for word, pattern := range claimPatterns {
			if !strings.Contains(line, word) {
				continue
			}
			for _, found := range pattern.FindAllStringSubmatch(line, -1) {
				e.note(word)
				claim(e.holderNamed(v, found[1]), e.cardsNamed(v, found[2]))
			}
		}
	}
	e.checkMarks(v, text, claim)
	if !g.IsOver() && strings.Contains(text, "salt") {
		e.t.Fatalf("the salt is out:\n%s", text)
	}
}

func (e *evening) holderNamed(v clue.View, name string) clue.Holder {
	switch {
	case name == "":
		return v.Viewer
	case strings.Contains(name, "envelope"), name == "Suspect", name == "Weapon", name == "Room":
		return clue.Envelope
	case strings.Contains(name, "down"):
		return clue.FaceDown
	}
	holder, err := v.FindHolder(name)
	if err != nil {
		e.t.Fatal(err)
	}
	return holder
}

// cardsNamed reads full or short names, and fails on any other word.
func (e *evening) cardsNamed(v clue.View, list string) (cards clue.CardSet) {
	for name := range strings.SplitSeq(strings.ReplaceAll(strings.Trim(list, "*"), " and ", ", "), ", ") {
		card, found := cardLabelled(v.Deck, name)
		if !found {
			e.t.Fatalf("%q in %q names no card", name, list)
		}
		cards |= card.Set()
	}
	return cards
}

// cardLabelled finds the one card that has a name, whole or cut to fit a table.
func cardLabelled(deck *clue.Deck, label string) (clue.Card, bool) {
	var cut clue.CardSet
	for card := range deck.Cards().All() {
		if label == deck.Name(card) || label == deck.Short(card) {
			return card, true
		}
		isTooLong := len(deck.Short(card)) > utf8.RuneCountInString(label)
		if isTooLong && strings.HasPrefix(deck.Short(card), strings.TrimRight(label, ".…")) {
			cut |= card.Set()
		}
	}
	return cut.First(), cut.Len() == 1
}

// checkMarks reads a table of cards, in as many parts as the holders need.
func (e *evening) checkMarks(v clue.View, text string, claim func(clue.Holder, clue.CardSet)) {
	var left [clue.MaxCards]clue.HolderSet
	for card := range left {
		left[card] = v.Holders() &^ clue.FaceUp.Set()
	}
	for line := range strings.SplitSeq(text, "\n") {
		label := strings.TrimRight(line, " Y·?")
		marks := line[len(label):]
		if !strings.Contains(marks, "  ") {
			continue
		}
		card := e.cardsNamed(v, label).First()
		for mark := range strings.FieldsSeq(marks) {
			holder := left[card].First()
			left[card] &^= holder.Set()
			if mark == "Y" {
				e.note("mark")
				claim(holder, card.Set())
			} else if mark == "·" && e.deal[holder].Has(card) {
				e.t.Fatalf("the table says that %s lacks %s:\n%s", v.HolderName(holder), v.Deck.Name(card), text)
			}
		}
	}
}
