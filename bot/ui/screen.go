// Package ui lays out replies and messages about any game: documents,
// pages, buttons and menus.
package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/internal/pool"
)

// A Head says which game a message is about. The zero Head is for none.
type Head struct {
	Target
	// Channel is empty for a solo game.
	Channel ident.Channel
	Players []string
	// Obvious is set where the game need not be named.
	Obvious bool
	// Muted is set where replies are all that the player gets.
	Muted bool
}

// SeenIn is the head for a message in a channel. In the game's own, nobody needs telling which game it is.
func (h Head) SeenIn(channel ident.Channel) Head {
	h.Obvious = h.Channel == channel
	return h
}

// IsSolo reports whether the game is played in its host's direct messages.
func (h Head) IsSolo() bool { return h.Channel == "" }

// A Screen makes messages about one game, in its reader's language.
type Screen struct {
	*i18n.Printer
	Head
}

// NewScreen makes a screen.
func NewScreen(p *i18n.Printer, h Head) Screen { return Screen{p, h} }

// Doc starts a document.
func (s Screen) Doc(title string, sections ...Section) *Doc {
	doc := &Doc{Title: title, Sections: sections}
	if s.Target == NoGame || s.Obvious {
		return doc
	}
	doc.Game = s.Say("Solo game")
	if !s.IsSolo() {
		doc.Channel = Channel(s.Channel)
		doc.Game = doc.Channel
	}
	names := make([]string, len(s.Players))
	for i, name := range s.Players {
		names[i] = chat.Escape(name)
	}
	if len(names) > 0 {
		doc.Game += " · " + strings.Join(names, ", ")
	}
	return doc
}

// Line is a section of one sentence.
func (s Screen) Line(sentence i18n.Sentence, args ...any) Section {
	return Say(s.Say(sentence, args...))
}

// Reply sends all of a document, with the controls under its last page.
func (s Screen) Reply(doc *Doc, rows ...chat.Row) chat.Reply {
	pages := doc.Pages(s.Printer)
	pages[len(pages)-1].Rows = slices.Concat(doc.Rows, rows)
	return chat.Reply{Messages: pages}
}

// Notice is a reply of a few lines of markdown.
func (s Screen) Notice(lines string, rows ...chat.Row) chat.Reply {
	return s.Reply(s.Doc("", Say(lines)), rows...)
}

// Just is a reply of one message.
func Just(m chat.Message) chat.Reply { return chat.Reply{Messages: []chat.Message{m}} }

// Page cuts a document to fit a phone, and picks one page, with buttons that turn to the others.
func (s Screen) Page(doc *Doc, number int, turnTo func(page int) chat.ControlID, rows ...chat.Row) chat.Message {
	pages := doc.pages(s.Printer, linesLeft(slices.Concat(doc.Rows, rows))-phoneLines(doc.Footer))
	number = min(max(number, 1), len(pages))
	var turns []chat.Button
	for _, to := range []int{number - 1, number + 1} {
		if to >= 1 && to <= len(pages) {
			turns = append(turns, s.Button(turnTo(to), "Page {n}", to))
		}
	}
	m := pages[number-1]
	m.Rows = slices.Concat(doc.Rows, Rows(turns...), rows)
	return m
}

// PageOfText is [Screen.Page], but leaves whole a document with a picture, which was written to fit.
func (s Screen) PageOfText(doc *Doc, number int, turnTo func(page int) chat.ControlID, rows ...chat.Row) chat.Message {
	if doc.Picture.Name != "" {
		return s.Reply(doc, rows...).Messages[0]
	}
	return s.Page(doc, number, turnTo, rows...)
}

// Timestamp is shown by Discord in each reader's own time zone.
func Timestamp(t time.Time) string { return fmt.Sprintf("<t:%d:f>", t.Unix()) }

// Countdown is shown by Discord as the time that is left.
func Countdown(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// Mention names a user. It notifies them only if the message's Ping lists them.
func Mention(user ident.User) string { return "<@" + string(user) + ">" }

// Channel names a channel, as a link.
func Channel(id ident.Channel) string { return "<#" + string(id) + ">" }

// AddPicture draws a document's picture in the pool. The sections stand in where it cannot be shown.
func AddPicture(ctx context.Context, doc *Doc, draw func() (chat.File, error), standIn ...Section) error {
	return pool.Do(ctx, func() (err error) {
		doc.Picture, err = draw()
		doc.Picture.Text = Markdown(standIn...)
		return err
	})
}

// Button has a sentence for its label.
func (s Screen) Button(id chat.ControlID, label i18n.Sentence, args ...any) chat.Button {
	return Labelled(id, s.Label(label, args...))
}

// Named is a button whose label is a name.
func Named(id chat.ControlID, name string) chat.Button { return Labelled(id, i18n.Name(name)) }

// Labelled is a button whose label is printed already.
func Labelled(id chat.ControlID, label i18n.Label) chat.Button {
	return chat.Button{ID: id, Label: chat.Clip(label.Text, chat.MaxButtonLabel), English: label.English}
}

// Choice is an item of a menu.
func Choice[V ~string](label i18n.Label, value V) chat.Choice {
	return chat.Choice{Label: chat.Clip(label.Text, chat.MaxChoiceText), English: label.English, Value: string(value)}
}

// Primary marks the button that is likeliest to be wanted.
func Primary(b chat.Button) chat.Button {
	b.Style = chat.Primary
	return b
}

// Leading makes the first of some buttons the only primary one.
func Leading(buttons ...chat.Button) []chat.Button {
	for i := range buttons {
		if i == 0 {
			buttons[i].Style = chat.Primary
		} else if buttons[i].Style == chat.Primary {
			buttons[i].Style = chat.Secondary
		}
	}
	return buttons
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

// OneRow keeps the first buttons that fit a row.
func OneRow(buttons ...chat.Button) []chat.Row {
	return Rows(buttons[:min(len(buttons), chat.MaxRowButtons)]...)
}

// PickOne is a menu from which exactly one choice is taken.
func PickOne(id chat.ControlID, placeholder i18n.Label, choices []chat.Choice) chat.Row {
	return PickSome(id, placeholder, choices, 1, 1)
}

// PickSome is a menu from which several are taken.
func PickSome(id chat.ControlID, placeholder i18n.Label, choices []chat.Choice, least, most int) chat.Row {
	return chat.Row{Menu: &chat.Menu{
		ID: id, Placeholder: chat.Clip(placeholder.Text, chat.MaxChoiceText), English: placeholder.English,
		Choices: choices, Min: least, Max: min(most, len(choices)),
	}}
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
	if len(values) != 1 ||
		!slices.ContainsFunc(choices, func(choice chat.Choice) bool { return choice.Value == values[0] }) {
		return "", ErrStale
	}
	return V(values[0]), nil
}
