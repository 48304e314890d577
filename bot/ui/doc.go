package ui

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// A Doc is text of any length, to be cut into messages that Discord accepts.
type Doc struct {
	// Title is the first line, which says what to do or know. Some readers see nothing else.
	Title string
	Look  Look
	// Name says what kind of message this is, where the title does not.
	Name string
	// Game says which game this is about, on every page. Beside a picture, which names the players, Channel is enough.
	Game, Channel string
	// Picture leads the first page, if it has a name.
	Picture  chat.File
	Sections []Section
	// Footer is small plain text under the last page.
	Footer string
	// Rows are controls that the text refers to. They go under every page.
	Rows []chat.Row
}

// Add appends sections. Those without lines are not shown.
func (d *Doc) Add(sections ...Section) { d.Sections = append(d.Sections, sections...) }

// Aside adds lines of markdown to the small print.
func (d *Doc) Aside(lines ...string) {
	d.Footer = chat.Clip(strings.TrimSpace(d.Footer+"\n"+chat.Plain(strings.Join(lines, "\n"))), footerLimit)
}

// Lead makes the first line of some sections the title, and adds the rest.
func (d *Doc) Lead(sections ...Section) {
	d.Title, sections[0].Lines = sections[0].Lines[0], sections[0].Lines[1:]
	d.Add(sections...)
}

// As gives the document a look, and perhaps a name.
func (d *Doc) As(look Look, name string) *Doc {
	d.Look, d.Name = look, name
	return d
}

const (
	// blockLimit lets any block follow the game's name in one embed.
	blockLimit  = 2900
	footerLimit = 1000
	// shortLead is too few lines to be a page of their own.
	shortLead = 4
	// noticeLimit leaves room for warnings above it.
	noticeLimit = chat.MaxContent / 2
)

// Pages cuts the document into as few messages as Discord allows, and drops nothing.
func (d *Doc) Pages(p *i18n.Printer) []chat.Message { return d.pages(p, math.MaxInt) }

// pages also keeps each message's text to so many lines of a phone.
func (d *Doc) pages(p *i18n.Printer, lines int) []chat.Message {
	if notice, short := d.notice(); short {
		return []chat.Message{{Content: notice, Rows: slices.Clip(d.Rows)}}
	}
	d.Title = cmp.Or(d.Title, p.Say("The answer is below."))
	texts := d.cut(lines)
	messages := make([]chat.Message, len(texts))
	for i, text := range texts {
		m := d.page(text, i == 0)
		if len(texts) > 1 {
			m.Content = p.Say("{title} (page {page} of {pages})", m.Content, i+1, len(texts))
		}
		if i == len(texts)-1 && d.Footer != "" {
			if len(m.Embeds) == 0 {
				m.Embeds = []chat.Embed{{Color: d.Look.color()}}
			}
			m.Embeds[len(m.Embeds)-1].Footer = d.Footer
		}
		messages[i] = m
	}
	return messages
}

// page puts the picture before the text. The document's name heads both or, above a tall picture, its words.
func (d *Doc) page(text string, first bool) chat.Message {
	m := chat.Message{Content: d.Look.mark(d.Title), Rows: slices.Clip(d.Rows)}
	if first && d.Picture.Name != "" {
		m.Embeds, m.Files = []chat.Embed{{Color: d.Look.color(), Image: d.Picture.Name}}, []chat.File{d.Picture}
	}
	if text != "" {
		m.Embeds = append(m.Embeds, chat.Embed{Color: d.Look.color(), Description: text})
	}
	switch {
	case d.Name == "" || len(m.Embeds) == 0:
	case first && pictureLines(d.Picture) > tallPicture:
		m.Files[0].Text = "**" + d.Name + "**\n" + d.Picture.StandIn()
		m.Files[0].Alt = chat.Clip(d.Name+". "+d.Picture.Alt, chat.MaxAltText)
	default:
		m.Content, m.Embeds[0].Title = d.Title, d.Look.mark(d.Name)
	}
	return m
}

// cut gives each page's text. A picture takes up some of the first one's lines.
func (d *Doc) cut(lines int) []string {
	game := d.gameLine()
	pages, used := [][]string{game}, pictureLines(d.Picture)
	for _, section := range d.Sections {
		for _, block := range section.blocks(lines-used, lines) {
			last := len(pages) - 1
			tooLong := chat.Length(strings.Join(pages[last], "\n\n")+"\n\n"+block) > chat.MaxDescription
			if tooLong || used > shortLead && used+phoneLines(block) > lines {
				pages, used, last = append(pages, game), 0, last+1
			}
			pages[last] = append(slices.Clip(pages[last]), block)
			used += phoneLines(block) + 1
		}
	}
	texts := make([]string, len(pages))
	for i, blocks := range pages {
		texts[i] = strings.Join(blocks, "\n\n")
	}
	return texts
}

// gameLine names the game, if it needs naming.
func (d *Doc) gameLine() []string {
	name := d.Game
	if d.Picture.Name != "" {
		name = d.Channel
	}
	if name == "" {
		return nil
	}
	return []string{"-# " + name}
}

// notice is the text of a document that needs no embed.
func (d *Doc) notice() (content string, short bool) {
	var lines []string
	for _, section := range d.Sections {
		lines = append(lines, section.whole()...)
	}
	content = strings.Join(append(lines, d.gameLine()...), "\n")
	return content, d.Title == "" && d.Picture.Name == "" && chat.Length(content) <= noticeLimit
}

// Markdown writes some sections whole.
func Markdown(sections ...Section) string {
	var blocks []string
	for _, section := range sections {
		blocks = append(blocks, section.whole()...)
	}
	return strings.Join(blocks, "\n\n")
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
		if section.Key != "" {
			b.WriteString("\n" + chat.Plain(section.Key) + "\n")
		}
	}
	if d.Footer != "" {
		b.WriteString("\n" + d.Footer + "\n")
	}
	return b.String()
}
