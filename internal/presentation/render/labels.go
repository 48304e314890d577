package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"cluebot/clue"
	"cluebot/internal/presentation/text"
)

// columns measures text in a fixed-width font, whatever the machine's locale.
var columns = runewidth.Condition{StrictEmojiNeutral: true}

// fixedWidth keeps the characters that hold their columns in a code block.
// Emoji do not, backticks end the block, and right-to-left scripts turn a row round.
func fixedWidth(name string) string {
	kept := strings.Map(func(r rune) rune {
		steady := unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
		if steady || r == 'ー' || r >= ' ' && r <= '~' && r != '`' {
			return r
		}
		return -1
	}, name)
	return strings.Join(strings.Fields(kept), " ")
}

var pileHeads = map[clue.Holder]text.Sentence{clue.Envelope: "En", clue.FaceUp: "Up", clue.FaceDown: "Dn"}

// columnHeads gives every holder two columns' worth of name, or every seat its
// number if that would not tell them all apart.
func (w Words) columnHeads(s *clue.Setup) (heads [clue.MaxHolders]string) {
	for h, head := range pileHeads {
		heads[h] = columns.Truncate(w.Say(head), 2, "")
	}
	for seat, player := range s.Players {
		head := strings.TrimSpace(columns.Truncate(fixedWidth(player.Name), 2, ""))
		if slices.ContainsFunc(heads[:], func(other string) bool { return strings.EqualFold(other, head) }) {
			for seat := range s.Players {
				heads[seat] = strconv.Itoa(seat + 1)
			}
			break
		}
		heads[seat] = head
	}
	return heads
}

// rowLabels fits each card's name in a width. A name that no longer tells its
// card apart is numbered, and the key says what the number stands for.
func rowLabels(deck *clue.Deck, width int) (labels, key []string) {
	uses := map[string]int{"": 1}
	for c := range deck.Cards().All() {
		label := columns.Truncate(fixedWidth(deck.Short(c)), width, ".")
		labels = append(labels, label)
		uses[label]++
	}
	for c, label := range labels {
		if uses[label] > 1 {
			number := fmt.Sprintf("#%d", c+1)
			labels[c] = columns.Truncate(number+" "+label, width, ".")
			key = append(key, Escape(number+" "+deck.Name(clue.Card(c))))
		}
	}
	return labels, key
}
