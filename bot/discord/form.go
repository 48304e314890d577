package discord

import (
	"crypto/rand"
	"strings"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
)

// Discord's limits on a form, in characters.
const (
	maxBoxPlaceholder  = 100
	maxMenuPlaceholder = 150
)

// labelComponent is newer than discordgo.
const labelComponent discordgo.ComponentType = 18

type formPayload struct {
	CustomID   chat.ControlID `json:"custom_id"`
	Title      string         `json:"title"`
	Components []labelPayload `json:"components"`
}

type labelPayload struct {
	Type  discordgo.ComponentType `json:"type"`
	Label string                  `json:"label"`
	Input inputPayload            `json:"component"`
}

// An inputPayload is a text box or a menu. discordgo's text box always has a
// label of its own, and its menu cannot be optional.
type inputPayload struct {
	Type        discordgo.ComponentType `json:"type"`
	CustomID    string                  `json:"custom_id"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Required    bool                    `json:"required"`

	Style discordgo.TextInputStyle `json:"style,omitempty"`
	Value string                   `json:"value,omitempty"`

	Options   []discordgo.SelectMenuOption `json:"options,omitempty"`
	MinValues *int                         `json:"min_values,omitempty"`
	MaxValues int                          `json:"max_values,omitempty"`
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
	encode := encodeTextBox
	if len(f.Choices) > 0 {
		encode = encodeFormMenu
	}
	return labelPayload{Type: labelComponent, Label: clip(f.Label, chat.MaxFormLabel), Input: encode(f)}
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

func encodeFormMenu(f chat.Field) inputPayload {
	return inputPayload{
		Type: discordgo.SelectMenuComponent, CustomID: f.Name, Placeholder: clip(f.Placeholder, maxMenuPlaceholder),
		Required: f.Min > 0, Options: each(f.Choices, encodeMenuChoice),
		MinValues: &f.Min, MaxValues: min(f.Max, len(f.Choices)),
	}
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
