// Package render puts views and their analyses into words and tables. It is
// handed views and never games, so it cannot show what its reader may not see.
package render

import (
	"math"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// Words says everything in this package that needs a language.
type Words struct{ *i18n.Printer }

// Points writes a margin in percentage points, rounded up.
func (w Words) Points(margin float64) string {
	return w.Say("±{n} points", w.Decimal(math.Ceil(1000*margin)/10, 1))
}

// sentences puts whole sentences side by side, and skips the empty ones.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

func (w Words) labelled(label, value string) string { return w.Say("{label}: {value}", label, value) }

// Holder names a holder in the middle of a sentence.
func (w Words) Holder(s *clue.Setup, h clue.Holder) string {
	switch h {
	case clue.Envelope:
		return w.Say("the envelope")
	case clue.FaceUp:
		return w.Say("the face-up pile")
	case clue.FaceDown:
		return w.Say("the face-down pile")
	}
	return chat.Escape(s.HolderName(h))
}

// Subject names a holder at the start of a sentence.
func (w Words) Subject(s *clue.Setup, h clue.Holder) string {
	switch h {
	case clue.Envelope:
		return w.Say("The envelope")
	case clue.FaceUp:
		return w.Say("The face-up pile")
	case clue.FaceDown:
		return w.Say("The face-down pile")
	}
	return w.Holder(s, h)
}

// has is a clause about a holder, named as who. Some languages have another verb for the envelope.
func (w Words) has(who string, h clue.Holder, cards i18n.Nouns) string {
	if h == clue.Envelope {
		return w.Say("{envelope} has {cards}", who, cards)
	}
	return w.Say("{who} has {cards}", who, cards)
}

// lacks is the denial of [Words.has].
func (w Words) lacks(who string, h clue.Holder, cards i18n.Nouns) string {
	cards.Join = (*i18n.Printer).Nor
	if h == clue.Envelope {
		return w.Say("{envelope} does not have {cards}", who, cards)
	}
	return w.Say("{who} does not have {cards}", who, cards)
}

// Holders names several holders.
func (w Words) Holders(s *clue.Setup, holders clue.HolderSet) string {
	var names []string
	for h := range holders.All() {
		names = append(names, w.Holder(s, h))
	}
	return w.And(names)
}

// Cards names cards in full, for markdown.
func Cards(s *clue.Setup, cards clue.CardSet) i18n.Nouns { return escaped(s.Deck.Nouns(cards)) }

func escaped(nouns i18n.Nouns) i18n.Nouns {
	for i, noun := range nouns.List {
		nouns.List[i].Name, nouns.List[i].English = chat.Escape(noun.Name), chat.Escape(noun.English)
	}
	return nouns
}

// List is [Cards] outside a sentence.
func (w Words) List(s *clue.Setup, cards clue.CardSet) string { return w.Names(Cards(s, cards)) }

// ByRole names the cards of a suggestion or an accusation: who, with what and where.
func (w Words) ByRole(s *clue.Setup, cards clue.CardSet) string {
	who, what, where := cards&s.Deck.Suspects(), cards&s.Deck.Weapons(), cards&s.Deck.Rooms()
	if who == 0 || what == 0 || where == 0 || who|what|where != cards {
		return w.Say("{combination}", Cards(s, cards))
	}
	return w.Say("{suspect}, {weapon}, {room}", Cards(s, who), Cards(s, what), Cards(s, where))
}

func allCards(s *clue.Setup, cards clue.CardSet) i18n.Nouns {
	return i18n.Nouns{List: Cards(s, cards).List, Join: (*i18n.Printer).And}
}

func anyCard(s *clue.Setup, cards clue.CardSet) i18n.Nouns {
	return i18n.Nouns{List: Cards(s, cards).List, Join: (*i18n.Printer).Or}
}

func noCard(s *clue.Setup, cards clue.CardSet) i18n.Nouns {
	return i18n.Nouns{List: Cards(s, cards).List, Join: (*i18n.Printer).Nor}
}

// Entries cites entries by number.
func (w Words) Entries(ids []clue.EntryID) string {
	return w.Say("{n|entry|entries} {numbers}", len(ids), w.entryNumbers(ids))
}

func (w Words) entryNumbers(ids []clue.EntryID) string {
	numbers := make([]string, len(ids))
	for i, id := range ids {
		numbers[i] = id.String()
	}
	return w.And(numbers)
}

// editionNames are those with a word to translate. The others are titles.
var editionNames = []i18n.Sentence{
	"Classic Clue", "UK Cluedo", "German Cluedo", "Spanish Cluedo", "French Cluedo", "Clue 2012 (with the Garage)",
}

// EditionName names a box.
func (w Words) EditionName(e clue.Edition) string {
	for _, name := range editionNames {
		if string(name) == e.Name {
			return w.Say(name)
		}
	}
	return e.Name
}

// shortCards names cards as briefly as tells them apart.
func (w Words) shortCards(s *clue.Setup, cards clue.CardSet) string {
	return w.Names(escaped(s.Deck.ShortNouns(cards)))
}

// unbroken keeps words on one line.
func unbroken(words string) string { return strings.ReplaceAll(words, " ", "\u00a0") }

// categoryHead names a category, after an emoji for its kind of card.
func (w Words) categoryHead(deck *clue.Deck, category, room int) string {
	emoji := "🃏"
	switch group := deck.Groups()[category]; group {
	case deck.Suspects():
		emoji = "👤"
	case deck.Weapons():
		emoji = "🔪"
	case deck.Rooms():
		emoji = "🚪"
	}
	return emoji + " " + chat.Escape(chat.Clip(w.Category(deck.Categories()[category].Name), room))
}
