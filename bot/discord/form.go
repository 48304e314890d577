package discord

import (
	"cmp"
	"crypto/rand"
	"strings"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
)

// Discord's limits on a form, in characters.
const (
	maxFieldDescription = 100
	maxBoxPlaceholder   = 100
	maxMenuPlaceholder  = 150
)

// These components are newer than discordgo.
const (
	labelComponent      discordgo.ComponentType = 18
	radioComponent      discordgo.ComponentType = 21
	checkboxesComponent discordgo.ComponentType = 22
)

type formPayload struct {
	CustomID   chat.ControlID `json:"custom_id"`
	Title      string         `json:"title"`
	Components []labelPayload `json:"components"`
}

type labelPayload struct {
	Type        discordgo.ComponentType `json:"type"`
	Label       string                  `json:"label"`
	Description string                  `json:"description,omitempty"`
	Input       inputPayload            `json:"component"`
}

// An inputPayload is a text box or a list of choices. discordgo's text box always
// has a label of its own, and its menu cannot be optional.
type inputPayload struct {
	Type        discordgo.ComponentType `json:"type"`
	CustomID    string                  `json:"custom_id"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Required    bool                    `json:"required"`

	Style discordgo.TextInputStyle `json:"style,omitempty"`
	Value string                   `json:"value,omitempty"`

	Options   []optionPayload `json:"options,omitempty"`
	MinValues *int            `json:"min_values,omitempty"`
	MaxValues int             `json:"max_values,omitempty"`
}

type optionPayload struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default"`
}

// encodeForm shortens captions that are too long, and never what a user would submit.
func encodeForm(f chat.Form) formPayload {
	return formPayload{
		CustomID: withOpening(f.ID), Title: clip(f.Title, chat.MaxFormLabel), Components: each(f.Fields, encodeField),
	}
}

// openingMark never occurs in a control's own id, whose arguments are URL-encoded.
const openingMark = "#"

// withOpening adds a random suffix to a form's id. Phones remember a form by its
// id, and would show what it held when it was first opened.
func withOpening(id chat.ControlID) chat.ControlID {
	room := min(chat.MaxControlID-len(id), chat.MaxControlID-chat.MaxFormID)
	suffix := openingMark + rand.Text()
	return id + chat.ControlID(suffix[:max(room, 0)])
}

func withoutOpening(id string) chat.ControlID {
	id, _, _ = strings.Cut(id, openingMark)
	return chat.ControlID(id)
}

func encodeField(f chat.Field) labelPayload {
	label := labelPayload{Type: labelComponent, Label: clip(f.Label, chat.MaxFormLabel)}
	description := f.Description
	switch n := len(f.Choices); {
	case n == 0:
		label.Input = encodeTextBox(f)
	case n > chat.MaxShownChoices:
		label.Input = encodeList(f, discordgo.SelectMenuComponent)
		label.Input.Placeholder = clip(f.Placeholder, maxMenuPlaceholder)
	default:
		label.Input = encodeGroup(f)
		description = cmp.Or(description, f.Placeholder) // a group has no placeholder
	}
	label.Description = clip(description, maxFieldDescription)
	return label
}

func encodeTextBox(f chat.Field) inputPayload {
	style := discordgo.TextInputShort
	if f.Multiline {
		style = discordgo.TextInputParagraph
	}
	return inputPayload{
		Type: discordgo.TextInputComponent, CustomID: f.Name, Placeholder: clip(f.Placeholder, maxBoxPlaceholder),
		Required: f.Required, Style: style, Value: f.Value,
	}
}

// encodeGroup makes a checkbox of a lone choice, since a radio group needs two.
func encodeGroup(f chat.Field) inputPayload {
	if f.Max > 1 || len(f.Choices) == 1 {
		return encodeList(f, checkboxesComponent)
	}
	radio := encodeList(f, radioComponent)
	radio.MinValues, radio.MaxValues = nil, 0
	return radio
}

func encodeList(f chat.Field, kind discordgo.ComponentType) inputPayload {
	return inputPayload{
		Type: kind, CustomID: f.Name, Required: f.Min > 0, Options: each(f.Choices, encodeFormChoice),
		MinValues: &f.Min, MaxValues: min(f.Max, len(f.Choices)),
	}
}

func encodeFormChoice(c chat.Choice) optionPayload {
	option := encodeMenuChoice(c)
	return optionPayload{option.Label, option.Value, option.Description, option.Default}
}

func clip(caption string, most int) string {
	if runes := []rune(caption); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return caption
}

// readFields takes the input out of each label.
func readFields(into chat.Options, parts []component) {
	for _, part := range parts {
		if part.Labelled != nil {
			part = *part.Labelled
		}
		switch {
		case len(part.Values) > 0:
			into[part.CustomID] = strings.Join(part.Values, ",")
		case part.CustomID != "":
			into[part.CustomID] = part.Value
		}
	}
}
