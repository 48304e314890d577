package clue

import (
	"regexp"
	"slices"
	"strings"

	"cluebot/internal/i18n"
)

var (
	conjunction = regexp.MustCompile(`(?:^|\s)(?:and|AND|or|und|oder|sowie|et|ou|y|e|o)\s`)
	ampersand   = regexp.MustCompile(`(?:^|\s)&\s`)
	// remark is talk, where a card's name should be.
	remark = regexp.MustCompile(
		`(?i)^(thanks|thank you|have fun|enjoy|good luck|cheers|danke|viel spaß|merci|gracias)\b|\b(we|i) (have|use|play|got|also)\b|\(\d+ (total|cards|in all)\)`)
	// weakSeparator parts the cards of a category that has nothing else between them.
	weakSeparator = regexp.MustCompile(`\s*/\s*|\s[-–—+]\s|\s{2,}|\s(?:\d{1,2}[.)]|\[[ xX]?\]|[☐☑□])\s*`)
)

// A listStyle is how a text ends its lists. It tells "Brick and Spade" from "Bow and Arrow".
type listStyle struct{ lists, withWord, withAmpersand int }

func styleOf(blocks []deckBlock) (style listStyle) {
	for _, block := range blocks {
		if items := block.items(); block.isProse() && len(items) > 0 {
			style.lists++
			if last := items[len(items)-1]; conjunction.MatchString(last) {
				style.withWord++
			} else if ampersand.MatchString(last) {
				style.withAmpersand++
			}
		}
	}
	return style
}

// isProse is false where each card has a line to itself.
func (b deckBlock) isProse() bool {
	return len(b.lines) > 0 && !b.lines[len(b.lines)-1].bulleted &&
		(len(b.lines) == 1 || slices.ContainsFunc(b.lines, deckLine.isList))
}

// items takes a bulleted line as one card, commas and all.
func (b deckBlock) items() (items []string) {
	for _, line := range b.lines {
		if line.bulleted {
			items = append(items, line.cards)
		} else {
			items = append(items, splitList(line.cards)...)
		}
	}
	return items
}

func (b deckBlock) cards(style listStyle) (cards []string, err error) {
	items := b.items()
	if b.isProse() && len(items) > 0 {
		last := len(items) - 1
		var end []string
		end, err = style.cutLast(items[last], last == 0)
		if err != nil {
			return nil, err
		}
		items = append(items[:last], end...)
		if len(items) == 1 {
			items = weakSeparator.Split(b.lines[0].cards, -1)
		}
		if len(items) == 1 && b.heading != "" && len(strings.Fields(items[0])) > 2 {
			return nil, i18n.Refuse("“{typed}” would be the only card of its category. Put commas between the cards.",
				i18n.Typed(items[0]))
		}
	}
	for _, item := range items {
		if remark.MatchString(item) && !b.lines[len(b.lines)-1].bulleted {
			return nil, refuseStray(item)
		}
		if card := bareCard(item); card != "" {
			cards = append(cards, card)
		}
	}
	return cards, nil
}

func refuseStray(words string) error {
	return i18n.Refuse(
		"It is not clear where “{typed}” belongs. Put it with the cards of its category, or take it out.",
		i18n.Typed(words))
}

// cutLast parts the last item of a list at its "and".
func (s listStyle) cutLast(item string, alone bool) ([]string, error) {
	joiner := conjunction
	if s.lists > 1 && s.withAmpersand == s.lists {
		joiner = ampersand
	}
	found := joiner.FindAllStringIndex(item, -1)
	if found == nil || unwrap(cutFullStop(item)) != cutFullStop(item) {
		return []string{item}, nil
	}
	if found[0][0] == 0 {
		return []string{item[found[0][1]:]}, nil
	}
	parts := joiner.Split(item, -1)
	areKnown := !slices.ContainsFunc(parts, func(part string) bool { return kindOfCard(part) == "" })
	isHabit := s.withWord > 1 || joiner == ampersand || strings.HasSuffix(item, ".")
	if alone || areKnown || len(parts) == 2 && isHabit {
		return parts, nil
	}
	return nil, i18n.Refuse("“{typed}” could be one card or more. Put a comma between two cards, or quotes around one.",
		i18n.Typed(item))
}
