package clue

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// ParseDeck reads pasted lists of cards. A category is a line like "Suspects:
// a, b, c", a heading with its cards below it, or a block between blank lines.
func ParseDeck(text string) (*Deck, error) {
	data, err := decodeText([]byte(text))
	if err != nil {
		return nil, err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "：", ":").Replace(string(data))
	var lines []deckLine
	for line := range strings.Lines(text) {
		lines = append(lines, newDeckLine(line))
	}
	categories := gatherCategories(lines)
	if len(categories) < MinCategories {
		return nil, refuse("A deck needs at least {min} categories, and this text has {n}. Give each a line like “Suspects: Plum, Green, White”.",
			MinCategories, len(categories))
	}
	for i, category := range categories {
		categories[i].Name = categoryName(category.Name, i)
	}
	return NewDeck(categories)
}

// A deckLine is blank, a heading, some cards, or a heading with cards.
type deckLine struct {
	heading, cards string
	bulleted       bool
}

func newDeckLine(line string) deckLine {
	line = TidyName(line)
	if strings.Trim(line, "-=_*`") == "" {
		return deckLine{}
	}
	if marker, rest, ok := strings.Cut(line, " "); ok && isBullet(marker) {
		if heading, cards, _ := strings.Cut(rest, ":"); len(splitCards(cards)) > 1 || usualCategory(strings.Trim(heading, "*")) != "" && heading != rest {
			return newDeckLine(rest)
		}
		return deckLine{cards: rest, bulleted: true}
	}
	if rest, ok := strings.CutPrefix(line, "•"); ok {
		return deckLine{cards: rest, bulleted: true}
	}
	heading, cards, hasColon := strings.Cut(line, ":")
	isMarkdown := strings.HasPrefix(strings.TrimLeft(line, "#"), " ") || strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**")
	if hasColon || isMarkdown || usualCategory(line) != "" && strings.HasSuffix(strings.ToLower(line), "s") {
		return deckLine{heading: strings.Trim(heading, "#*_ "), cards: strings.TrimSpace(strings.TrimPrefix(cards, "**"))}
	}
	return deckLine{cards: line}
}

func isBullet(marker string) bool {
	number := strings.TrimLeftFunc(marker, unicode.IsDigit)
	return slices.Contains([]string{"-", "*", "+", "•", "·", "–", "—"}, marker) || number != marker && (number == "." || number == ")")
}

// gatherCategories takes a bulleted line as one card, commas and all.
func gatherCategories(lines []deckLine) []Category {
	var categories []Category
	lines = withBareHeadings(lines)
	// Without headings, a blank line or a new list is all that can start a category.
	headed := slices.ContainsFunc(lines, func(l deckLine) bool { return l.heading != "" })
	open, blank := false, false
	for _, line := range lines {
		if line.heading == "" && line.cards == "" {
			blank = true
			continue
		}
		isList := !line.bulleted && len(splitCards(line.cards)) > 1
		filled := open && len(categories[len(categories)-1].Cards) > 0
		if line.heading != "" || !open || !headed && (blank || isList) || blank && filled && isList {
			categories = append(categories, Category{Name: line.heading})
		}
		last := &categories[len(categories)-1]
		if line.bulleted {
			last.Cards = append(last.Cards, line.cards)
		} else {
			last.Cards = append(last.Cards, splitCards(line.cards)...)
		}
		open, blank = true, false
	}
	return categories
}

// withBareHeadings takes a plain line for a heading when bullets follow it, or
// when it opens a block and is a usual name for a category.
func withBareHeadings(lines []deckLine) []deckLine {
	for i, line := range lines {
		if line.heading != "" || line.cards == "" || line.bulleted || i+1 == len(lines) {
			continue
		}
		opensBlock := i == 0 || lines[i-1] == deckLine{}
		if lines[i+1].bulleted || opensBlock && usualCategory(line.cards) != "" {
			lines[i] = deckLine{heading: line.cards}
		}
	}
	return lines
}

func splitCards(list string) []string {
	var cards []string
	for card := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",;，、", r) }) {
		if card = strings.TrimSpace(card); card != "" {
			cards = append(cards, card)
		}
	}
	return cards
}

// usualCategory returns the singular of a common heading, so that messages can say "No Room is named".
func usualCategory(heading string) string {
	for _, usual := range []string{"Suspect", "Weapon", "Room", "Character", "Location", "Place", "Item", "Motive"} {
		if strings.EqualFold(heading, usual) || strings.EqualFold(heading, usual+"s") {
			return usual
		}
	}
	return ""
}

func categoryName(heading string, position int) string {
	if usual := usualCategory(heading); usual != "" {
		return usual
	}
	if heading != "" {
		return heading
	}
	if usual := []string{"Suspect", "Weapon", "Room"}; position < len(usual) {
		return usual[position]
	}
	return fmt.Sprintf("Category %d", position+1)
}
