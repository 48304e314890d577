package console

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// write is the one way out, so nothing unprintable gets past it.
func (s *session) write(output string) {
	if s.writeErr == nil {
		_, s.writeErr = io.WriteString(s.out, printable(output))
	}
}

func (s *session) say(sentence i18n.Sentence, args ...any) {
	s.write(s.words.Say(sentence, args...) + "\n\n")
}

func (s *session) promptText() string {
	if s.inDM {
		return s.words.Say("{who} in DM", s.player.Name) + "> "
	}
	return s.words.Say("{who} in {channel}", s.player.Name, s.channel.channelName()) + "> "
}

func (s *session) echo(line string) {
	line = strings.TrimSpace(line)
	switch {
	case strings.HasPrefix(line, "#"):
		s.write(line + "\n")
	case line != "":
		s.write(s.promptText() + line + "\n")
	}
}

func (s *session) printBlock(heading string, paragraphs []string) {
	s.write(block(heading, paragraphs))
}

// printLine prints one line of text beside its heading.
func (s *session) printLine(heading, line string) { s.write("[" + heading + "] " + line + "\n") }

// block indents the text, so that none of it can pass for a heading.
func block(heading string, paragraphs []string) string {
	var b strings.Builder
	b.WriteString("[" + heading + "]\n")
	for _, p := range paragraphs {
		for line := range strings.Lines(p) {
			line = strings.TrimSuffix(line, "\n")
			if line != "" {
				b.WriteString("  " + line)
			}
			b.WriteByte('\n')
		}
	}
	return b.String() + "\n"
}

func (s *session) printMessages(audience string, messages ...chat.Message) {
	s.printBlock(audience, s.describeMessages(messages...))
}

// describeMessages numbers buttons through all the messages, as press counts them.
func (s *session) describeMessages(messages ...chat.Message) (paragraphs []string) {
	buttons := 0
	for _, m := range messages {
		paragraphs = append(paragraphs, s.plain(m.Content))
		for _, e := range m.Embeds {
			paragraphs = append(paragraphs, s.describeEmbed(e, m.Files)...)
		}
		for _, f := range m.Files {
			paragraphs = append(paragraphs, s.describeFile(f))
		}
		for _, row := range m.Rows {
			paragraphs = append(paragraphs, s.describeRow(row, buttons))
			buttons += len(row.Buttons)
		}
	}
	return paragraphs
}

// describeEmbed puts a picture's words in its place.
func (s *session) describeEmbed(e chat.Embed, files []chat.File) []string {
	paragraphs := []string{"\n", s.plain(e.Title), s.plain(e.Description)}
	for _, f := range files {
		switch {
		case f.Name != e.Image:
		case f.Text != "":
			paragraphs = append(paragraphs, s.plain(f.Text))
		default:
			paragraphs = append(paragraphs, s.words.Say("Picture: {description}", f.Alt))
		}
	}
	return append(paragraphs, e.Footer)
}

func (s *session) describeFile(f chat.File) string {
	path, err := s.console.files.save(f)
	if err != nil {
		return s.words.Say("File {name} could not be saved: {detail}", f.Name, err)
	}
	return s.words.Say("File: {path}", path)
}

func (s *session) describeRow(row chat.Row, buttonsBefore int) string {
	if row.Menu != nil {
		return s.describeMenu(row.Menu)
	}
	var items []string
	for i, b := range row.Buttons {
		item := fmt.Sprintf("[%d] %s", buttonsBefore+i+1, b.Label)
		if b.Disabled {
			item = s.words.Say("{button} (disabled)", item)
		}
		items = append(items, item)
	}
	return strings.Join(items, "  ")
}

func (s *session) describeChoices(choices []chat.Choice) string {
	labels := choiceTexts(choices)
	for i, c := range choices {
		if c.Selected {
			labels[i] = s.words.Say("{choice} (chosen)", labels[i])
		}
	}
	return strings.Join(labels, " | ")
}

func (s *session) describeMenu(m *chat.Menu) string {
	name, offered := strconv.QuoteToGraphic(m.Placeholder), s.describeChoices(m.Choices)
	if m.Min < m.Max {
		return s.words.Say("Menu {name}, choose {min} to {max}: {labels}", name, m.Min, m.Max, offered)
	}
	return s.words.Say("Menu {name}, choose {n}: {labels}", name, cmp.Or(m.Max, 1), offered)
}

func (s *session) printHelp() {
	lines := []string{s.words.Say(helpText), "\n"}
	for _, c := range s.handler.Commands() {
		line := fmt.Sprintf("%-21s %s", "/"+c.Name, s.words.Known(c.Description))
		if len(c.Options) > 0 {
			line += " (" + strings.Join(optionNames(c), ", ") + ")"
		}
		lines = append(lines, line)
	}
	s.printBlock(s.words.Say("console"), lines)
}
