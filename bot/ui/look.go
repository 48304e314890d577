package ui

import (
	"strings"

	"cluebot/bot/chat"
)

// A Look tells one kind of message from another by a colour and an emoji. The words say it too.
type Look uint8

// The looks.
const (
	Plain Look = iota
	Board
	Notebook
	Odds
	Advice
	Trouble
	Ending
)

var looks = [...]struct {
	emoji string
	color int
}{
	Plain:    {"", 0x80848e},
	Board:    {"🎲", 0x2e8b57},
	Notebook: {"📓", 0x3473b8},
	Odds:     {"📊", 0xf2b632},
	Advice:   {"💡", 0x8a5cd0},
	Trouble:  {"⚠️", 0xd83c3e},
	Ending:   {"🏆", 0xc9a45c},
}

func (l Look) color() int { return looks[l].color }

func (l Look) mark(heading string) string { return strings.TrimSpace(looks[l].emoji + " " + heading) }

// IsOn reports whether a message has the look.
func (l Look) IsOn(m chat.Message) bool { return len(m.Embeds) > 0 && m.Embeds[0].Color == l.color() }
