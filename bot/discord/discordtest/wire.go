package discordtest

import (
	"encoding/json"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// The types here follow Discord's documentation and owe nothing to discordgo or
// the adapter, so that a mistake there is not repeated here.

// An object is JSON on its way to the bot.
type object = map[string]any

const flagEphemeral = 1 << 6

// Component types.
const (
	typeRow        = 1
	typeButton     = 2
	typeMenu       = 3
	typeTextInput  = 4
	typeLabel      = 18
	typeRadio      = 21
	typeCheckboxes = 22
)

// A messageBody creates or edits a message. Nil stands for both absent and null.
type messageBody struct {
	Content         *string
	Embeds          []embed
	Components      []component
	Attachments     []attachment
	Flags           int
	Nonce           string
	EnforceNonce    bool `json:"enforce_nonce"`
	AllowedMentions *struct {
		Parse []string
		Users []ident.User
	} `json:"allowed_mentions"`
}

type embed struct {
	Title, Description string
	Color              int
	Image              struct{ URL string }
	Footer             struct{ Text string }
	Author             struct{ Name string }
	Fields             []embedField
}

type embedField struct {
	Name, Value string
	Inline      bool
}

type attachment struct {
	ID          json.Number
	Description string
}

// An upload is a file from a multipart body.
type upload struct {
	chat.File
	index string
}

type component struct {
	Type, Style                    int
	CustomID                       string `json:"custom_id"`
	Label, URL, Placeholder, Value string
	Description                    string
	Emoji                          *struct{ Name string }
	Disabled                       bool
	Required                       *bool
	MinValues                      *int `json:"min_values"`
	MaxValues                      *int `json:"max_values"`
	Options                        []menuOption
	Components                     []component
	Component                      *component // of a label
}

type menuOption struct {
	Label, Value, Description string
	Default                   bool
}

// callbackData is a message, a form or a list of choices.
type callbackData struct {
	messageBody
	CustomID string `json:"custom_id"`
	Title    string
	Choices  []choice
}

type choice struct {
	Name  string
	Names map[string]string `json:"name_localizations"`
	Value json.RawMessage
}

func (c choice) text() string {
	var text string
	if json.Unmarshal(c.Value, &text) != nil {
		return string(c.Value)
	}
	return text
}

func (e embed) shown() chat.Embed {
	return chat.Embed{
		Title: e.Title, Description: e.Description, Color: e.Color, Footer: e.Footer.Text,
		Image: strings.TrimPrefix(e.Image.URL, "attachment://"),
	}
}

func (c component) shownAsRow() chat.Row {
	if first := c.Components[0]; first.Type == typeMenu {
		return chat.Row{Menu: first.shownAsMenu()}
	}
	return chat.Row{Buttons: convert(c.Components, func(b component) chat.Button {
		style := [...]chat.Style{1: chat.Primary, 4: chat.Danger, 5: chat.Secondary}[b.Style]
		button := chat.Button{ID: chat.ControlID(b.CustomID), Label: b.Label, Style: style, Disabled: b.Disabled}
		return button
	})}
}

func (c component) shownAsMenu() *chat.Menu {
	return &chat.Menu{
		ID: chat.ControlID(c.CustomID), Placeholder: c.Placeholder,
		Min: valueOr(c.MinValues, 1), Max: c.most(),
		Choices: convert(c.Options, func(o menuOption) chat.Choice {
			return chat.Choice{Label: o.Label, Value: o.Value, Selected: o.Default, Description: o.Description}
		}),
	}
}

func valueOr[T any](p *T, absent T) T {
	if p == nil {
		return absent
	}
	return *p
}

// most returns how many choices may be picked.
func (c component) most() int {
	if c.Type == typeCheckboxes {
		return valueOr(c.MaxValues, len(c.Options))
	}
	return valueOr(c.MaxValues, 1)
}
