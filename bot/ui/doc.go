package ui

import (
	"cmp"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// A Section is a run of lines that a page break avoids.
type Section struct {
	Heading string
	Lines   []string
	// Code sets the lines in a fixed-width block. They must hold no backticks.
	Code bool
}

// Say makes a section of plain lines.
func Say(lines ...string) Section { return Section{Lines: lines} }

// A Doc is text of any length, to be cut into messages that Discord accepts.
type Doc struct {
	Title string
	// Game says which game this is about, at the top of every page.
	Game     string
	Sections []Section
	// Pictures go on the first page.
	Pictures []chat.File
	// Rows are controls that the text refers to. They go under every page.
	Rows []chat.Row
}

// Add appends sections. Those without lines are not shown.
func (d *Doc) Add(sections ...Section) { d.Sections = append(d.Sections, sections...) }

const (
	embedColor = 0x2a7f9e
	// blockLimit lets any block follow the game's name in one embed.
	blockLimit = 2900
	// noticeLimit leaves room for warnings above it.
	noticeLimit = chat.MaxContent / 2
)

// Pages cuts the document into at least one message, and drops nothing. Each
// has content, which is all that some readers see: its title, or the whole of a short notice.
func (d *Doc) Pages(p *i18n.Printer) []chat.Message {
	if notice, short := d.notice(); short {
		return []chat.Message{{Content: notice, Rows: slices.Clip(d.Rows)}}
	}
	pages := [][]string{{d.Game}}
	used := chat.Length(d.Game)
	for _, section := range d.Sections {
		for _, block := range section.blocks() {
			size := chat.Length(block) + len("\n\n")
			if used+size > chat.MaxEmbedTotal {
				pages, used = append(pages, []string{d.Game}), chat.Length(d.Game)
			}
			pages[len(pages)-1] = appendBlock(pages[len(pages)-1], block)
			used += size
		}
	}
	messages := make([]chat.Message, len(pages))
	for i, descriptions := range pages {
		m := &messages[i]
		for _, description := range descriptions {
			if description != "" {
				m.Embeds = append(m.Embeds, chat.Embed{Description: description, Color: embedColor})
			}
		}
		m.Content, m.Rows = cmp.Or(d.Title, p.Say("The answer is below.")), slices.Clip(d.Rows)
		if len(pages) > 1 {
			m.Content = p.Say("{title} (page {page} of {pages})", m.Content, i+1, len(pages))
		}
	}
	attach(&messages[0], d.Pictures)
	return messages
}

// notice is the text of a document that needs no embed.
func (d *Doc) notice() (content string, short bool) {
	var lines []string
	for _, section := range d.Sections {
		lines = append(lines, section.blocks()...)
	}
	if d.Game != "" {
		lines = append(lines, "-# "+d.Game)
	}
	content = strings.Join(lines, "\n")
	return content, d.Title == "" && len(d.Pictures) == 0 && chat.Length(content) <= noticeLimit
}

func appendBlock(descriptions []string, block string) []string {
	last := &descriptions[len(descriptions)-1]
	joined := strings.TrimPrefix(*last+"\n\n"+block, "\n\n")
	if chat.Length(joined) > chat.MaxDescription {
		return append(descriptions, block)
	}
	*last = joined
	return descriptions
}

func attach(m *chat.Message, pictures []chat.File) {
	for i, picture := range pictures {
		if i > 0 || len(m.Embeds) == 0 {
			m.Embeds = append(m.Embeds, chat.Embed{Color: embedColor})
		}
		m.Embeds[len(m.Embeds)-1].Image = picture.Name
	}
	m.Files = pictures
}

// blocks cuts a section between lines, and closes any code fence at each cut.
func (s Section) blocks() []string {
	var blocks, lines []string
	size := 0
	flush := func() {
		block := strings.Join(lines, "\n")
		if s.Code {
			block = "```\n" + block + "\n```"
		}
		if s.Heading != "" && len(blocks) == 0 {
			block = "**" + s.Heading + "**\n" + block
		}
		blocks, lines, size = append(blocks, block), nil, 0
	}
	room := blockLimit - chat.Length(s.Heading) - len("****\n```\n\n```")
	for _, whole := range s.Lines {
		for _, line := range wrap(whole, room) {
			if size > 0 && size+chat.Length(line) > room {
				flush()
			}
			lines, size = append(lines, line), size+chat.Length(line)+1
		}
	}
	if len(lines) > 0 {
		flush()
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

// Plain writes the document for a terminal, without markdown or pictures.
func (d *Doc) Plain() string {
	var b strings.Builder
	b.WriteString(d.Title + "\n")
	for _, section := range d.Sections {
		if len(section.Lines) == 0 {
			continue
		}
		lines := strings.Join(section.Lines, "\n")
		if section.Heading != "" {
			lines = section.Heading + ":\n" + lines
		}
		if !section.Code {
			lines = chat.Plain(lines)
		}
		b.WriteString("\n" + lines + "\n")
	}
	return b.String()
}
