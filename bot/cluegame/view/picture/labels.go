package picture

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cluebot/bot/canvas"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A label is a name as it is drawn.
type label struct {
	text string
	// number is set where a number or other mark stands in for the name.
	number string
}

// drawable drops the emoji and symbols that the font lacks. It returns nothing
// if a letter is lacking, since the rest would spell some other name.
func drawable(name string) string {
	var kept strings.Builder
	for _, r := range norm.NFC.String(name) {
		switch {
		case body.Has(r):
			kept.WriteRune(r)
		case unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r):
			return ""
		}
	}
	return strings.Join(strings.Fields(kept.String()), " ")
}

// distinct replaces the labels that are empty or alike by their fallbacks, which all differ.
func distinct(labels []label, fallback func(i int) label, reserved ...string) []label {
	for {
		uses := map[string]int{"": 1}
		for _, text := range reserved {
			uses[strings.ToLower(text)]++
		}
		for _, l := range labels {
			uses[strings.ToLower(l.text)]++
		}
		changed := false
		for i, l := range labels {
			if l.number == "" && uses[strings.ToLower(l.text)] > 1 {
				labels[i], changed = fallback(i), true
			}
		}
		if !changed {
			return labels
		}
	}
}

// seatLabels fits the players' names above their columns. Those that would look alike
// are headed as in a grid, and by their stand-ins where that cannot be drawn.
func seatLabels(p *i18n.Printer, players []clue.Player, room int, reserved ...string) []label {
	labels := make([]label, len(players))
	for seat, player := range players {
		labels[seat].text = shortened(drawable(player.Name), room)
	}
	heads, standIns := render.Words{Printer: p}.ColumnHeads(players), render.StandIns(players)
	return distinct(labels, func(seat int) label {
		head := heads[seat]
		if head != standIns[seat] && drawable(players[seat].Name) != "" && drawable(head) == head {
			return label{head, head}
		}
		if standIns[seat] != strconv.Itoa(seat+1) {
			return label{standIns[seat], standIns[seat]}
		}
		long := p.Say("Seat {n}", standIns[seat])
		if smallBold.Width(long) > room {
			return label{standIns[seat], long}
		}
		return label{long, long}
	}, reserved...)
}

// shortened cuts a player's name to fit, but never the number that it ends in.
func shortened(name string, room int) string {
	number := render.EndingNumber(name)
	if smallBold.Width(name) <= room {
		return name
	}
	start := smallBold.Prefix(strings.TrimSuffix(name, number), room-smallBold.Width(number))
	if !strings.ContainsFunc(start, unicode.IsLetter) {
		return "" // a number alone would pass for a seat's
	}
	return strings.TrimSpace(start) + number
}

// cardLabels fits the cards' names in a width.
func cardLabels(deck *clue.Deck, font *canvas.Font, room int) []label {
	labels := make([]label, deck.Len())
	names := make([]string, deck.Len())
	for c := range deck.Cards().All() {
		names[c] = drawable(deck.Short(c))
		labels[c].text = font.Fit(names[c], room)
	}
	return distinct(labels, func(c int) label {
		number := fmt.Sprintf("#%d", c+1)
		rest := ending(font, names[c], room-font.Width(number+" "))
		return label{strings.TrimSpace(number + " " + rest), number}
	})
}

// ending keeps the end of a name, which is where names that start alike differ.
func ending(font *canvas.Font, name string, room int) string {
	backwards := func(text string) string {
		runes := []rune(text)
		slices.Reverse(runes)
		return string(runes)
	}
	return backwards(font.Fit(backwards(name), room))
}

// categoryLabel fits a category's name as a heading.
func categoryLabel(p *i18n.Printer, deck *clue.Deck, i, room int) string {
	if name := drawable(p.Category(deck.Categories()[i].Name)); name != "" {
		return smallBold.Fit(name, room)
	}
	return p.Say("Category {n}", i+1)
}
