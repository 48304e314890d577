package console

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"cluebot/internal/plumbing/chat"
)

// write is the one way out, so nothing unprintable gets past it.
func (s *session) write(text string) {
	if s.writeErr == nil {
		_, s.writeErr = io.WriteString(s.out, printable(text))
	}
}

func (s *session) say(format string, args ...any) { s.write(fmt.Sprintf(format, args...) + "\n\n") }

func (s *session) promptText() string {
	if s.inDM {
		return s.player.Name + " in DM> "
	}
	return s.player.Name + " in " + s.channel.channelName() + "> "
}

func (s *session) echo(line string) {
	switch line = strings.TrimSpace(line); {
	case strings.HasPrefix(line, "#"):
		s.write(line + "\n")
	case line != "":
		s.write(s.promptText() + line + "\n")
	}
}

// printBlock indents the text, so that none of it can pass for a heading.
func (s *session) printBlock(heading string, paragraphs []string) {
	var b strings.Builder
	b.WriteString("[" + heading + "]\n")
	for _, p := range paragraphs {
		for line := range strings.Lines(p) {
			if line = strings.TrimSuffix(line, "\n"); line != "" {
				b.WriteString("  " + line)
			}
			b.WriteByte('\n')
		}
	}
	s.write(b.String() + "\n")
}

// printChanges prints what was posted, edited or deleted, and keeps the controls.
func (s *session) printChanges() {
	for _, c := range s.console.takeChanges() {
		s.posts = slices.DeleteFunc(s.posts, func(p panel) bool { return p.id == c.id })
		if len(c.message.Rows) > 0 {
			s.posts = append(s.posts, panel{c.place, c.id, c.message.Rows})
		}
		audience := "channel " + c.place.channelName()
		if user, isDM := c.place.dmUser(); isDM {
			audience = "DM to " + s.people.nameOf(user)
		}
		switch c.action {
		case posted:
			s.printMessages(audience, c.message)
		case edited:
			s.printMessages(audience+", edited", c.message)
		case deleted:
			s.printMessages(audience + ", an earlier message deleted")
		}
	}
}

// printMessages numbers buttons through all the messages, as press counts them.
func (s *session) printMessages(audience string, messages ...chat.Message) {
	var paragraphs []string
	buttons := 0
	for _, m := range messages {
		paragraphs = append(paragraphs, plain(m.Content, s.people))
		for _, e := range m.Embeds {
			if len(paragraphs) > 1 || m.Content != "" {
				paragraphs = append(paragraphs, "\n")
			}
			paragraphs = append(paragraphs, plain(e.Title, s.people), plain(e.Description, s.people))
		}
		for _, f := range m.Files {
			paragraphs = append(paragraphs, s.describeFile(f))
		}
		for _, row := range m.Rows {
			paragraphs = append(paragraphs, describeRow(row, buttons))
			buttons += len(row.Buttons)
		}
	}
	s.printBlock(audience, paragraphs)
}

func (s *session) describeFile(f chat.File) string {
	path, err := s.console.files.save(f)
	if err != nil {
		return fmt.Sprintf("File %s could not be saved: %v", f.Name, err)
	}
	return "File: " + path
}

func describeRow(row chat.Row, buttonsBefore int) string {
	if row.Menu != nil {
		return describeMenu(row.Menu)
	}
	var items []string
	for i, b := range row.Buttons {
		item := fmt.Sprintf("[%d] %s", buttonsBefore+i+1, b.Label)
		if b.Disabled {
			item += " (disabled)"
		}
		items = append(items, item)
	}
	return strings.Join(items, "  ")
}

func describeMenu(m *chat.Menu) string {
	labels := choiceLabels(m.Choices)
	for i, c := range m.Choices {
		if c.Selected {
			labels[i] += " (chosen)"
		}
	}
	count := fmt.Sprint(cmp.Or(m.Max, 1))
	if m.Min < m.Max {
		count = fmt.Sprintf("%d to %d", m.Min, m.Max)
	}
	return fmt.Sprintf("Menu %q, choose %s: %s", m.Placeholder, count, strings.Join(labels, " | "))
}

func (s *session) printForm(form chat.Form) {
	lines := []string{form.Title}
	var example []string
	for _, f := range form.Fields {
		line := f.Name + ": " + f.Label
		if f.Required {
			line += " (required)"
		}
		if f.Value != "" {
			line += ", now: " + strings.ReplaceAll(f.Value, "\n", `\n`)
		} else if f.Placeholder != "" {
			line += ", like: " + strings.ReplaceAll(f.Placeholder, "\n", `\n`)
		}
		lines, example = append(lines, line), append(example, f.Name+":…")
	}
	s.printBlock("only you, "+s.player.Name+": form", append(lines, "Answer with: fill "+strings.Join(example, " ")))
}

func (s *session) printHelp() {
	lines := []string{helpText, "\n"}
	for _, c := range s.handler.Commands() {
		line := fmt.Sprintf("%-21s %s", "/"+c.Name, c.Description)
		if len(c.Options) > 0 {
			line += " (" + strings.Join(optionNames(c), ", ") + ")"
		}
		lines = append(lines, line)
	}
	s.printBlock("console", lines)
}
