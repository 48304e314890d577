package discordtest

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// A Message is a message as it stood at one moment; its controls can be used
// later, as from a screen that is out of date. Ping lists whom it notified.
type Message struct {
	chat.Message
	ID        chat.MessageID
	Ephemeral bool
	Pinned    bool
	Edits     int
	// MenuStuck is set from a pick in a menu until the next edit, while the picker's client keeps showing it.
	MenuStuck bool

	stored *stored
}

// A stored message is the one that edits change. They replace its slices and never write into them.
type stored struct {
	Message
	channel *Channel
	viewer  *User // of an ephemeral message
	fileIDs []string
	nonce   string
}

func (s *Server) newMessage(in *Channel, onlyFor *User) *stored {
	m := &stored{channel: in, viewer: onlyFor}
	m.ID, m.Ephemeral, m.stored = chat.MessageID(s.newID()), onlyFor != nil, m
	return m
}

func snapshots(messages []*stored) []Message {
	copies := make([]Message, len(messages))
	for i, m := range messages {
		copies[i] = m.Message
	}
	return copies
}

// Current returns the message as it stands now.
func (m Message) Current() Message {
	return read(m.stored.channel.server, func() Message { return m.stored.Message })
}

// WaitForEdit returns the message once its String holds a piece.
func (m Message) WaitForEdit(piece string) Message {
	s := m.stored.channel.server
	s.t.Helper()
	if !s.until(context.Background(), func() bool { return strings.Contains(m.Current().String(), piece) }) {
		s.t.Fatalf("discordtest: %q never came to:\n%s", piece, m.Current())
	}
	return m.Current()
}

// Text returns the content, each embed's text and each picture's description, line by line.
func (m Message) Text() string {
	lines := []string{m.Content}
	for _, e := range m.Embeds {
		lines = append(lines, e.Title, e.Description, e.Footer)
	}
	for _, f := range m.Files {
		lines = append(lines, f.Alt)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Has reports whether Text holds all of some pieces.
func (m Message) Has(pieces ...string) bool {
	text := m.Text()
	return !slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(text, piece) })
}

// String returns the text and then the controls.
func (m Message) String() string {
	lines := []string{m.Text()}
	for _, row := range m.Rows {
		var controls []string
		for _, b := range row.Buttons {
			controls = append(controls, "["+b.Label+"]")
		}
		if row.Menu != nil {
			controls = append(controls, fmt.Sprintf("<%s: %v>", row.Menu.Placeholder, row.Menu.Choices))
		}
		lines = append(lines, strings.Join(controls, " "))
	}
	return strings.Join(lines, "\n") + "\n"
}

// apply changes what a body sets and keeps the rest, or refuses and changes nothing.
func (m *stored) apply(b *messageBody, uploads []upload) *refusal {
	if r := b.check(uploads); r != nil {
		return r
	}
	next := *m
	if b.Content != nil {
		next.Content = *b.Content
	}
	if b.Embeds != nil {
		next.Embeds = convert(b.Embeds, embed.shown)
	}
	if b.Components != nil {
		next.Rows = convert(b.Components, component.shownAsRow)
	}
	if r := next.attach(b.Attachments, uploads); r != nil {
		return r
	}
	if strings.TrimSpace(next.Content) == "" && len(next.Embeds)+len(next.Rows)+len(next.Files) == 0 {
		return mistake(http.StatusBadRequest, 50006, "Cannot send an empty message")
	}
	// Only what differs is written: a snapshot reads the rest without the lock.
	m.Message.Message, m.fileIDs = next.Message.Message, next.fileIDs
	return nil
}

// attach adds the uploads, and keeps the earlier files that a list names or all if there is no list.
func (m *stored) attach(listed []attachment, uploads []upload) *refusal {
	var files []chat.File
	var ids []string
	for i, id := range m.fileIDs {
		if listed == nil || slices.ContainsFunc(listed, func(a attachment) bool { return string(a.ID) == id }) {
			files, ids = append(files, m.Files[i]), append(ids, id)
		}
	}
	alts := map[string]string{}
	for _, a := range listed {
		id := string(a.ID)
		if !slices.Contains(ids, id) && !slices.ContainsFunc(uploads, func(u upload) bool { return u.index == id }) {
			return invalid("attachment %s is neither uploaded nor on the message", id)
		}
		alts[id] = a.Description
	}
	for _, u := range uploads {
		u.Alt = alts[u.index]
		files, ids = append(files, u.File), append(ids, m.channel.server.newID())
	}
	if len(files) > maxFiles {
		return invalid("the message has %d files", len(files))
	}
	m.Files, m.fileIDs = files, ids
	return nil
}

// create fills a new message and, unless it is ephemeral, shows it in its channel.
func (m *stored) create(b *messageBody, uploads []upload) *refusal {
	if r := m.apply(b, uploads); r != nil {
		return r
	}
	for _, id := range mentionsIn(m.Content) {
		allowed := b.AllowedMentions
		if allowed == nil || slices.Contains(allowed.Parse, "users") || slices.Contains(allowed.Users, id) {
			m.Ping = append(m.Ping, id)
		}
	}
	m.publish()
	return nil
}

func (m *stored) publish() {
	if !m.Ephemeral {
		m.channel.messages = append(m.channel.messages, m)
	}
}

func (m *stored) edit(b *messageBody, uploads []upload) *refusal {
	r := m.apply(b, uploads)
	if r == nil {
		m.Edits++
		m.MenuStuck = false
	}
	return r
}

func (m *stored) wire() object {
	flags := 0
	if m.Ephemeral {
		flags = flagEphemeral
	}
	author := object{"id": AppID, "username": "cluebot", "bot": true}
	embeds := convert(m.Embeds, func(e chat.Embed) object { return object{"title": e.Title} })
	return object{
		"embeds": embeds, "id": m.ID, "channel_id": m.channel.ID,
		"content": m.Content, "flags": flags, "author": author,
	}
}

var mentionPattern = regexp.MustCompile(`<@!?(\d+)>`)

func mentionsIn(text string) []ident.User {
	return convert(mentionPattern.FindAllStringSubmatch(text, -1), func(match []string) ident.User {
		return ident.User(match[1])
	})
}

// convert maps a slice, and gives nil for an empty one.
func convert[From, To any](items []From, f func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, f(item))
	}
	return converted
}
