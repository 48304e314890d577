package render

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// columns measures text in a fixed-width font, whatever the machine's locale.
var columns = runewidth.Condition{StrictEmojiNeutral: true}

// fixedWidth keeps the characters that hold their columns in a code block.
// Emoji do not, backticks end the block, and right-to-left scripts turn a row round.
func fixedWidth(name string) string {
	kept := strings.Map(func(r rune) rune {
		steady := unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic,
			unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
		if steady || r == 'ー' || r >= ' ' && r <= '~' && r != '`' {
			return r
		}
		return -1
	}, name)
	return strings.Join(strings.Fields(kept), " ")
}

var pileHeads = map[clue.Holder]i18n.Sentence{clue.Envelope: "En", clue.FaceUp: "Up", clue.FaceDown: "Dn"}

// ColumnHeads gives every holder a head of its own, at most two columns wide:
// some of its name where that tells it from the others, or else its stand-in.
func (w Words) ColumnHeads(players []clue.Player) (heads [clue.MaxHolders]string) {
	for h, head := range pileHeads {
		heads[h] = columns.Truncate(w.Say(head), 2, "")
	}
	for seat, standIn := range StandIns(players) {
		others := slices.Delete(slices.Clone(players), seat, seat+1)
		taken := func(head string) bool {
			return slices.ContainsFunc(heads[:], func(other string) bool { return strings.EqualFold(other, head) }) ||
				slices.ContainsFunc(others, func(p clue.Player) bool {
					return strings.EqualFold(plainHead(p.Name), head)
				})
		}
		choices := append([]string{plainHead(players[seat].Name)}, tellingHeads(players[seat].Name, others)...)
		heads[seat] = cmp.Or(append(slices.DeleteFunc(choices, taken), standIn)...)
	}
	return heads
}

var digits = regexp.MustCompile(`[0-9]+`)

// EndingNumber returns the number that a name such as "Computer 2" ends in, if any.
func EndingNumber(name string) string { return name[len(strings.TrimRight(name, "0123456789")):] }

// plainHead is the head that needs no key: Ma for Max, and C2 for Computer 2.
func plainHead(name string) string {
	name = fixedWidth(name)
	head := strings.TrimSpace(columns.Truncate(name, 2, ""))
	if initial, n := columns.Truncate(name, 1, ""), EndingNumber(name); len(n) == 1 &&
		strings.ContainsFunc(initial, unicode.IsLetter) {
		return initial + n
	}
	if head == EndingNumber(head) && head != digits.FindString(name) {
		return "" // part of a longer number would pass for a seat's
	}
	return head
}

// tellingHeads pairs a name's initial with each later letter that the others of
// that initial lack, the initials of its later words first: Mx for Max beside Mary.
func tellingHeads(name string, others []clue.Player) (heads []string) {
	name = fixedWidth(name)
	initial := columns.Truncate(name, 1, "")
	if !strings.ContainsFunc(initial, unicode.IsLetter) {
		return nil
	}
	var letters []rune
	for _, word := range strings.Fields(name)[1:] {
		letters = append(letters, []rune(word)[0])
	}
	for _, letter := range append(letters, []rune(name[len(initial):])...) {
		shared := slices.ContainsFunc(others, func(p clue.Player) bool {
			rest, alike := strings.CutPrefix(strings.ToLower(fixedWidth(p.Name)), strings.ToLower(initial))
			return alike && strings.ContainsRune(rest, unicode.ToLower(letter))
		})
		if !shared && unicode.IsLetter(letter) && columns.RuneWidth(letter) == 1 {
			heads = append(heads, initial+string(letter))
		}
	}
	return heads
}

// StandIns gives each seat a mark for where its name will not do. That is its number,
// unless a number in someone's name would make it mislead; then it is a letter that begins no name.
func StandIns(players []clue.Player) []string {
	letters := slices.DeleteFunc(strings.Split("ABCDFGHJKLMNPQRSTUVW", ""), func(letter string) bool {
		return slices.ContainsFunc(players, func(p clue.Player) bool {
			return strings.HasPrefix(strings.ToUpper(fixedWidth(p.Name)), letter)
		})
	})
	marks := make([]string, len(players))
	for seat := range players {
		marks[seat] = strconv.Itoa(seat + 1)
		for other, p := range players {
			numbers := digits.FindAllString(p.Name+" "+fixedWidth(p.Name), -1)
			if named := slices.Contains(numbers, marks[seat]); other != seat && named ||
				other == seat && len(numbers) > 0 && !named {
				marks[seat], letters = letters[0], letters[1:]
				break
			}
		}
	}
	return marks
}

// rowLabels fits each card's name in a width. A name that no longer tells its
// card apart is numbered, and the key says what the number stands for.
func rowLabels(deck *clue.Deck, rows clue.CardSet, width int) (labels, key []string) {
	uses := map[string]int{"": 1}
	for c := range deck.Cards().All() {
		label := columns.Truncate(fixedWidth(deck.Short(c)), width, ".")
		labels = append(labels, label)
		uses[label]++
	}
	for c, label := range labels {
		if uses[label] > 1 && rows.Has(clue.Card(c)) {
			number := fmt.Sprintf("#%d", c+1)
			labels[c] = columns.Truncate(number+" "+label, width, ".")
			key = append(key, chat.Escape(number+" "+deck.Name(clue.Card(c))))
		}
	}
	return labels, key
}
