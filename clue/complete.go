package clue

import (
	"slices"
	"strings"
	"unicode/utf16"

	"cluebot/internal/match"
)

// What a chat client's list of completions holds.
const (
	maxCompletions      = 25
	maxCompletionLength = 100
)

// Complete returns up to 25 ways to go on with a phrase, each the whole phrase
// in at most 100 characters. [Deck.Read] reads each as the cards it lists. With
// oneOfEach, none has two cards of a category, and those that still lack a
// category are there to be typed on from.
func (d *Deck) Complete(phrase string, oneOfEach bool) []string {
	// An unknown word leaves its slot empty, but the last one may be the start of a name.
	r, err := d.scan(phrase)
	if err != nil && r.spans == nil {
		return nil
	}
	if oneOfEach {
		r = r.byCategory()
	}
	c := completer{deck: d, oneOfEach: oneOfEach, tries: 40 * maxCompletions}
	slots := slotsOf(r.spans)
	typing := strings.TrimRight(phrase, " ,") == phrase
	if n := len(r.spans); typing && (n == 0 || r.spans[n-1].End < len(r.phrase)) {
		// The last word was skipped as filler, but "w" may become Wrench.
		if n > 0 {
			c.finish(slotsOf(r.spans[:n-1]), r.phrase[r.spans[n-1].Start:])
		}
		c.finish(slots, r.phrase[strings.LastIndexAny(r.phrase, " ,")+1:])
		if len(c.found) > 0 {
			return c.found
		}
	}
	if len(slots) > 0 {
		c.fill(nil, slots)
	}
	// The last name may be half typed even if it has a meaning: "dining ro".
	for i := max(len(r.spans)-2, 0); typing && i < len(r.spans); i++ {
		c.finish(slotsOf(r.spans[:i]), r.phrase[r.spans[i].Start:])
	}
	if len(c.found) <= 1 {
		c.fill(nil, append(slots, d.Cards()))
	}
	return c.found
}

// slotsOf lists the candidates for each card of a phrase. A card named twice counts once.
func slotsOf(spans []match.Span) (slots []CardSet) {
	for _, span := range spans {
		if cards := CardSet(span.Things); !isClear(span) || !slices.Contains(slots, cards) {
			slots = append(slots, cards)
		}
	}
	return slots
}

type completer struct {
	deck      *Deck
	oneOfEach bool
	// tries bounds the search, since a phrase of single letters has very many readings.
	tries int
	found []string
}

// finish offers the slots followed by each card whose name starts as typed.
func (c *completer) finish(slots []CardSet, typed string) {
	typed = match.Fold(typed)
	var begun CardSet
	for card := range c.deck.Cards().All() {
		for _, name := range []string{c.deck.Name(card), c.deck.Short(card)} {
			if typed != "" && strings.HasPrefix(match.Fold(name), typed) {
				begun |= card.Set()
			}
		}
	}
	if begun != 0 {
		c.fill(nil, append(slots, begun))
	}
}

// fill offers every way to take one card from each slot.
func (c *completer) fill(chosen []Card, slots []CardSet) {
	if len(slots) == 0 {
		c.offer(chosen)
		return
	}
	open := slots[0]
	for _, card := range chosen {
		open &^= card.Set()
		if c.oneOfEach {
			open &^= c.deck.groups[c.deck.CategoryOf(card)]
		}
	}
	for card := range open.All() {
		c.tries--
		if c.tries < 0 || len(c.found) == maxCompletions {
			return
		}
		c.fill(append(chosen, card), slots[1:])
	}
}

// offer adds the fullest wording of some cards that fits and reads back.
func (c *completer) offer(chosen []Card) {
	for _, name := range []func(Card) string{c.deck.Name, c.deck.Short, c.deck.briefest} {
		var cards CardSet
		names := make([]string, len(chosen))
		for i, card := range chosen {
			cards, names[i] = cards|card.Set(), name(card)
		}
		phrase := strings.Join(names, ", ")
		if len(utf16.Encode([]rune(phrase))) > maxCompletionLength {
			continue
		}
		if read, err := c.deck.Read(phrase); err == nil && read == cards {
			if !slices.Contains(c.found, phrase) {
				c.found = append(c.found, phrase)
			}
			return
		}
	}
}

// briefest returns the shortest word or leading words of a card's name that mean it alone.
func (d *Deck) briefest(c Card) string {
	best := d.Short(c)
	words := strings.Fields(best)
	for i, word := range words {
		for _, part := range []string{word, strings.Join(words[:i+1], " ")} {
			if len(part) >= len(best) {
				continue
			}
			if spans := d.reader().Scan(part); len(spans) == 1 &&
				spans[0].Meaning == (match.Meaning{Things: uint64(c.Set())}) {
				best = part
			}
		}
	}
	return best
}
