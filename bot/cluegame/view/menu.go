package view

import (
	"strconv"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// CardChoices offers cards by their numbers.
func CardChoices(deck *clue.Deck, cards, selected clue.CardSet) (choices []chat.Choice) {
	for card := range cards.All() {
		choices = append(choices,
			ui.Choice(deck.Label(card), strconv.Itoa(int(card))).SelectedIf(selected.Has(card)))
	}
	return choices
}

// SeatChoices offers seats by their numbers.
func SeatChoices(s *clue.Setup, seats, selected clue.HolderSet) (choices []chat.Choice) {
	for seat := range seats.All() {
		choices = append(choices,
			chat.Choice{Label: s.HolderName(seat), Value: strconv.Itoa(int(seat)), Selected: selected.Has(seat)})
	}
	return choices
}

// Picked returns the numbers chosen in a menu, as the bits of a set within limit.
func Picked[Set clue.CardSet | clue.HolderSet](values []string, limit Set) (set Set) {
	for _, value := range values {
		if n, err := strconv.ParseUint(value, 10, 8); err == nil {
			set |= 1 << n
		}
	}
	return set & limit
}

// WithPicked puts the card chosen in a menu in the place of any other of its category.
func WithPicked(deck *clue.Deck, cards clue.CardSet, values []string) clue.CardSet {
	for card := range Picked(values, deck.Cards()).All() {
		cards = cards&^deck.Groups()[deck.CategoryOf(card)] | card.Set()
	}
	return cards
}

// CategoryMenus has a menu for each category.
// Where they outnumber the rows left for them, those already filled in make way.
func CategoryMenus(
	s ui.Screen, deck *clue.Deck, cards clue.CardSet, rows int, id func(category int) chat.ControlID,
) (menus []chat.Row) {
	surplus := len(deck.Groups()) - rows
	for i, group := range deck.Groups() {
		if surplus > 0 && cards&group != 0 {
			surplus--
			continue
		}
		menus = append(menus,
			ui.PickOne(id(i), s.CategoryLabel(deck.Categories()[i].Name), CardChoices(deck, group, cards)))
	}
	return menus
}

// LabelOf labels a control with text that is put together from several sentences.
func LabelOf(p *i18n.Printer, say func(render.Words) string) i18n.Label {
	return i18n.Label{
		Text:    chat.Plain(say(render.Words{Printer: p})),
		English: chat.Plain(say(render.Words{Printer: i18n.InEnglish})),
	}
}
