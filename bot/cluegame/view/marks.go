package view

import (
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

const rubOut = "erase"

func signChoices(s ui.Screen) []chat.Choice {
	return []chat.Choice{
		ui.Choice(s.Label("Does not have"), stored.Cross).SelectedIf(true),
		ui.Choice(s.Label("Has"), stored.Tick),
		ui.Choice(s.Label("Perhaps has"), stored.Hunch),
		ui.Choice(s.Label("Rub out"), rubOut),
	}
}

func columns(s *clue.Setup) clue.HolderSet { return s.Holders() &^ clue.FaceUp.Set() }

// HolderChoices offers seats and piles by their numbers.
func HolderChoices(p *i18n.Printer, s *clue.Setup, holders, selected clue.HolderSet) (choices []chat.Choice) {
	for h := range holders.All() {
		label := LabelOf(p, func(w render.Words) string { return w.Subject(s, h) })
		choices = append(choices, ui.Choice(label, strconv.Itoa(int(h))).SelectedIf(selected.Has(h)))
	}
	return choices
}

// MarkForm opens ready to cross cards off in the envelope's column, which is the usual mark.
func MarkForm(s ui.Screen, id chat.ControlID, setup *clue.Setup) chat.Reply {
	who := ChoiceField("holders", s.Label("Whose column"),
		HolderChoices(s.Printer, setup, columns(setup), clue.Envelope.Set()))
	who.Max = len(who.Choices)
	sign := ChoiceField("sign", s.Label("Your mark"), signChoices(s))
	fields := append([]chat.Field{who, sign}, AnyCardFields(s, setup.Deck, chat.MaxFields-2)...)
	return Form(id, s.Say("Mark your sheet"), s.Label("Mark them"), fields...)
}

// AnyCardFields take any cards of a deck: by category, or in runs where there is no room for that.
func AnyCardFields(s ui.Screen, deck *clue.Deck, room int) (fields []chat.Field) {
	if len(deck.Groups()) <= room {
		return CardFields(s, deck, 0, true)
	}
	for part := range slices.Chunk(CardChoices(deck, deck.Cards(), 0), chat.MaxChoices) {
		label := chat.Clip(part[0].Label+" … "+part[len(part)-1].Label, chat.MaxFormLabel)
		fields = append(fields,
			chat.Field{Name: "c" + strconv.Itoa(len(fields)), Label: label, Choices: part, Max: len(part)})
	}
	return fields
}

// ReadMarks reads that form.
func ReadMarks(s ui.Screen, setup *clue.Setup, a action.MarkArgs) (marks []stored.Pencilled, err error) {
	sign, err := ui.Chosen[stored.Sign]([]string{a.Sign}, signChoices(s))
	if sign == rubOut {
		sign = ""
	}
	holders, cards := Picked(strings.Split(a.Holders, ","), columns(setup)), Picked(a.Values(), setup.Deck.Cards())
	if holders == 0 || cards == 0 {
		return nil, i18n.Refuse("Pick at least one column and one card to mark.")
	}
	for h := range holders.All() {
		marks = append(marks, stored.Pencilled{Holder: h, Sign: sign, Cards: cards})
	}
	return marks, err
}
