package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// A textPayload changes a message's text and nothing else.
type textPayload struct {
	Content         string          `json:"content"`
	AllowedMentions allowedMentions `json:"allowed_mentions"`
}

// A messagePayload is a whole message. Its lists are never null or absent,
// because an edit clears only what it sends as an empty list.
type messagePayload struct {
	textPayload
	Embeds      []discordgo.MessageEmbed `json:"embeds"`
	Components  []discordgo.ActionsRow   `json:"components"`
	Attachments []attachmentPayload      `json:"attachments"`
	Flags       discordgo.MessageFlags   `json:"flags,omitempty"`
}

type postPayload struct {
	messagePayload
	Nonce        string `json:"nonce"`
	EnforceNonce bool   `json:"enforce_nonce"`
}

type allowedMentions struct {
	Parse [0]string    `json:"parse"`
	Users []ident.User `json:"users,omitempty"`
}

type attachmentPayload struct {
	ID          int    `json:"id,string"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type choicesPayload struct {
	Choices []discordgo.ApplicationCommandOptionChoice `json:"choices"`
}

// each maps a slice to one that is never nil.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func encodeMessage(m chat.Message) messagePayload {
	p := messagePayload{
		textPayload: textPayload{Content: m.Content},
		Embeds:      each(m.Embeds, encodeEmbed),
		Components:  each(m.Rows, encodeRow),
		Attachments: make([]attachmentPayload, len(m.Files)),
	}
	for i, f := range m.Files {
		p.Attachments[i] = attachmentPayload{ID: i, Filename: f.Name, Description: f.Alt}
	}
	return p
}

func encodeEphemeral(m chat.Message) messagePayload {
	p := encodeMessage(m)
	p.Flags = discordgo.MessageFlagsEphemeral
	return p
}

func encodeEmbed(e chat.Embed) discordgo.MessageEmbed {
	embed := discordgo.MessageEmbed{Title: e.Title, Description: e.Description, Color: e.Color}
	if e.Footer != "" {
		embed.Footer = &discordgo.MessageEmbedFooter{Text: e.Footer}
	}
	if e.Image != "" {
		embed.Image = &discordgo.MessageEmbedImage{URL: "attachment://" + e.Image}
	}
	return embed
}

func encodeRow(r chat.Row) discordgo.ActionsRow {
	row := discordgo.ActionsRow{Components: each(r.Buttons, encodeButton)}
	if r.Menu != nil {
		row.Components = append(row.Components, encodeMenu(*r.Menu))
	}
	return row
}

func encodeButton(b chat.Button) discordgo.MessageComponent {
	style := discordgo.SecondaryButton
	switch b.Style {
	case chat.Primary:
		style = discordgo.PrimaryButton
	case chat.Danger:
		style = discordgo.DangerButton
	}
	return discordgo.Button{CustomID: string(b.ID), Label: b.Label, Style: style, Disabled: b.Disabled}
}

func encodeMenu(m chat.Menu) discordgo.MessageComponent {
	return discordgo.SelectMenu{
		MenuType:    discordgo.StringSelectMenu,
		CustomID:    string(m.ID),
		Placeholder: m.Placeholder,
		MinValues:   &m.Min,
		MaxValues:   min(m.Max, len(m.Choices)),
		Options:     each(m.Choices, encodeMenuChoice),
	}
}

func encodeMenuChoice(c chat.Choice) discordgo.SelectMenuOption {
	return discordgo.SelectMenuOption{
		Label: clip(c.Label, chat.MaxChoiceText), Description: clip(c.Description, chat.MaxChoiceText),
		Value: c.Value, Default: c.Selected,
	}
}

func encodeChoices(choices []chat.Choice) choicesPayload {
	choices = choices[:min(len(choices), chat.MaxChoices)]
	return choicesPayload{each(choices, func(c chat.Choice) discordgo.ApplicationCommandOptionChoice {
		return discordgo.ApplicationCommandOptionChoice{Name: c.Label, Value: c.Value}
	})}
}

// Body is the JSON in which a form, or a reply's first message, goes to Discord.
func Body(r chat.Reply, private bool) ([]byte, error) {
	switch {
	case r.Form != nil:
		return json.Marshal(struct {
			Type discordgo.InteractionResponseType `json:"type"`
			Data formPayload                       `json:"data"`
		}{discordgo.InteractionResponseModal, encodeForm(*r.Form)})
	case private:
		return json.Marshal(encodeEphemeral(r.Messages[0]))
	}
	return json.Marshal(encodeMessage(r.Messages[0]))
}
