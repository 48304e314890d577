package view

import (
	"strconv"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// CardFields has a form's menu for each category, from which one card is taken, or any number for a hand.
func CardFields(s ui.Screen, deck *clue.Deck, selected clue.CardSet, hand bool) (fields []chat.Field) {
	for i, group := range deck.Groups() {
		field := ChoiceField("c"+strconv.Itoa(i),
			s.CategoryLabel(deck.Categories()[i].Name), CardChoices(deck, group, selected))
		if hand {
			field.Required, field.Min, field.Max = false, 0, group.Len()
		}
		fields = append(fields, field)
	}
	return fields
}

// ChoiceField is a form's menu from which one choice is taken.
func ChoiceField(name string, label i18n.Label, choices []chat.Choice) chat.Field {
	return chat.Field{
		Name: name, Label: chat.Clip(label.Text, chat.MaxFormLabel), English: label.English,
		Choices: choices, Required: true, Min: 1, Max: 1,
	}
}

// Form is a reply that opens a form.
func Form(id chat.ControlID, title string, submit i18n.Label, fields ...chat.Field) chat.Reply {
	return chat.Reply{
		Form: &chat.Form{ID: id, Title: chat.Clip(title, chat.MaxFormLabel), Fields: fields, Submit: submit},
	}
}
