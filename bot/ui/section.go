package ui

import (
	"math"
	"strings"

	"cluebot/bot/chat"
)

// A Section is a run of lines that a page break avoids.
type Section struct {
	Heading string
	Lines   []string
	// Code sets the lines in a fixed-width block. They must hold no backticks.
	Code bool
	// Key explains the lines, and stays on their page.
	Key string
}

// Say makes a section of plain lines.
func Say(lines ...string) Section { return Section{Lines: lines} }

// Within drops the last lines until the rest take no more than so many on a phone. The first always stays.
func (s Section) Within(height int) Section {
	for len(s.Lines) > 1 && phoneLines(strings.Join(s.Lines, "\n")) > height {
		s.Lines = s.Lines[:len(s.Lines)-1]
	}
	return s
}

func (s Section) whole() []string { return s.blocks(math.MaxInt, math.MaxInt) }

// blocks cuts a section between lines, and closes any code fence at each cut. Prose that is
// taller than half a page is also cut to fill what is left of this one, and then whole pages.
func (s Section) blocks(left, page int) []string {
	const worthStarting = 5
	height := page
	if left >= worthStarting && phoneLines(strings.Join(s.Lines, "\n")) > page/2 {
		height = left
	}
	var blocks, lines []string
	size, tall := 0, 0
	flush := func() {
		block := strings.Join(lines, "\n")
		if s.Code {
			block = "```\n" + block + "\n```"
		}
		if s.Heading != "" && len(blocks) == 0 {
			block = "**" + s.Heading + "**\n" + block
		}
		blocks, lines = append(blocks, block), nil
		size, tall, height = 0, 0, page
	}
	room := blockLimit - chat.Length(s.Heading) - len("****\n```\n\n```")
	for _, whole := range s.Lines {
		for _, line := range wrap(whole, room) {
			tooTall := !s.Code && tall+phoneLines(line) >= height
			if size > 0 && (tooTall || size+chat.Length(line) > room) {
				flush()
			}
			tall += phoneLines(line)
			lines, size = append(lines, line), size+chat.Length(line)+1
		}
	}
	if len(lines) > 0 {
		flush()
	}
	switch last := len(blocks) - 1; {
	case s.Key == "":
	case chat.Length(blocks[last]+s.Key) < blockLimit:
		blocks[last] += "\n" + s.Key
	default:
		blocks = append(blocks, Say(s.Key).whole()...)
	}
	return blocks
}

// wrap breaks an overlong line at a space, which is never inside an escape.
func wrap(line string, limit int) []string {
	var parts []string
	for chat.Length(line) > limit {
		cut := chat.Fitting(line, limit)
		if space := strings.LastIndexByte(line[:cut], ' '); space > 0 {
			cut = space
		}
		parts, line = append(parts, line[:cut]), line[cut:]
	}
	return append(parts, line)
}
