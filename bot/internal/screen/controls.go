package screen

import (
	"slices"

	"cluebot/bot/internal/route"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// Button has a sentence for its label.
func (s Screen) Button(id chat.ControlID, label text.Sentence, args ...any) chat.Button {
	return Named(id, s.Say(label, args...))
}

// Named is a button whose label is a name, or is printed already.
func Named(id chat.ControlID, label string) chat.Button {
	return chat.Button{ID: id, Label: render.Clip(label, chat.MaxButtonLabel)}
}

// Primary marks the button that is likeliest to be wanted.
func Primary(b chat.Button) chat.Button {
	b.Style = chat.Primary
	return b
}

// Danger marks a button that destroys something.
func Danger(b chat.Button) chat.Button {
	b.Style = chat.Danger
	return b
}

// Rows fills as many rows as the buttons take.
func Rows(buttons ...chat.Button) []chat.Row {
	var rows []chat.Row
	for row := range slices.Chunk(buttons, chat.MaxRowButtons) {
		rows = append(rows, chat.Row{Buttons: row})
	}
	return rows
}

// PickOne is a menu from which exactly one choice is taken.
func PickOne(id chat.ControlID, placeholder string, choices []chat.Choice) chat.Row {
	return PickSome(id, placeholder, choices, 1, 1)
}

// PickSome is a menu from which several are taken.
func PickSome(id chat.ControlID, placeholder string, choices []chat.Choice, least, most int) chat.Row {
	return chat.Row{Menu: &chat.Menu{ID: id, Placeholder: placeholder, Choices: choices, Min: least, Max: min(most, len(choices))}}
}

// Selecting marks the choice that has a value.
func Selecting[V ~string](choices []chat.Choice, value V) []chat.Choice {
	for i := range choices {
		choices[i].Selected = choices[i].Value == string(value)
	}
	return choices
}

// Chosen returns the one value picked in a menu, if it was among its choices.
func Chosen[V ~string](values []string, choices []chat.Choice) (V, error) {
	if len(values) != 1 || !slices.ContainsFunc(choices, func(choice chat.Choice) bool { return choice.Value == values[0] }) {
		return "", route.ErrStale
	}
	return V(values[0]), nil
}
