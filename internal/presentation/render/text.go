// Package render puts views and their analyses into words and tables. It is
// handed views and never games, so it cannot show what its reader may not see.
package render

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"cluebot/clue"
)

// Escape makes a user's text show as typed: no markdown, mention, link or emoji code.
func Escape(text string) string {
	var b strings.Builder
	for i, r := range text {
		startsLink := r == ':' && i+1 < len(text) && text[i+1] != ' '
		inWord := r == '-' && i > 0 && text[i-1] != ' ' && text[i-1] != '\n'
		if startsLink || !inWord && strings.ContainsRune("\\*_~`|>#-[]<@", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Length counts text the way that Discord's limits do at their strictest, in UTF-16 units.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip shortens a label to a limit, and shows that it did.
func Clip(text string, limit int) string {
	if Length(text) <= limit {
		return text
	}
	return text[:fitting(text, limit-1)] + "…"
}

// fitting returns how many bytes of text fit in a limit.
func fitting(text string, limit int) int {
	for i, r := range text {
		if limit -= utf16.RuneLen(r); limit < 0 {
			return i
		}
	}
	return len(text)
}

// List joins words as in "a, b and c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Plural counts things whose plural ends in s.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(float64(n)) + " " + noun + "s"
}

// Number writes a count with thousands marks, or as a power of ten once floats lose its digits.
func Number(n float64) string {
	if n >= 1e15 {
		exponent := math.Floor(math.Log10(n))
		return fmt.Sprintf("about %.1f × 10^%.0f", n/math.Pow(10, exponent), exponent)
	}
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Percent writes a probability, and keeps 0% and 100% for what is certain.
func Percent(p float64) string {
	switch {
	case p > 0 && p < 0.01:
		return "under 1%"
	case p > 0.99 && p < 1:
		return "over 99%"
	}
	return fmt.Sprintf("%.0f%%", 100*p)
}

// Points writes a margin in percentage points, rounded up.
func Points(margin float64) string { return fmt.Sprintf("±%.1f points", math.Ceil(1000*margin)/10) }

// Holder names a holder in the middle of a sentence.
func Holder(s *clue.Setup, h clue.Holder) string {
	switch h {
	case clue.Envelope:
		return "the envelope"
	case clue.FaceUp:
		return "the face-up pile"
	case clue.FaceDown:
		return "the face-down pile"
	}
	return Escape(s.HolderName(h))
}

// subject names a holder at the start of a sentence.
func subject(s *clue.Setup, h clue.Holder) string {
	if h.IsSeat() {
		return Holder(s, h)
	}
	return "T" + Holder(s, h)[1:]
}

// Holders names several holders.
func Holders(s *clue.Setup, holders clue.HolderSet) string {
	var names []string
	for h := range holders.All() {
		names = append(names, Holder(s, h))
	}
	return List(names, "and")
}

// Cards names cards in full.
func Cards(s *clue.Setup, cards clue.CardSet) string {
	return Escape(strings.Join(s.Deck.Names(cards), ", "))
}

// Players lists the players in seat order.
func Players(s *clue.Setup) string {
	names := make([]string, len(s.Players))
	for seat, player := range s.Players {
		names[seat] = Escape(player.Name)
	}
	return strings.Join(names, ", ")
}

// Entries cites entries by number.
func Entries(ids []clue.EntryID) string {
	numbers := make([]string, len(ids))
	for i, id := range ids {
		numbers[i] = id.String()
	}
	if len(ids) == 1 {
		return "entry " + numbers[0]
	}
	return "entries " + List(numbers, "and")
}
