package console

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// write is the one way out, so nothing unprintable gets past it.
func (s *session) write(output string) {
	if s.writeErr == nil {
		_, s.writeErr = io.WriteString(s.out, printable(output))
	}
}

func (s *session) say(sentence text.Sentence, args ...any) {
	s.write(s.words.Say(sentence, args...) + "\n\n")
}

func (s *session) promptText() string {
	if s.inDM {
		return s.words.Say("{who} in DM", s.player.Name) + "> "
	}
	return s.words.Say("{who} in {channel}", s.player.Name, s.channel.channelName()) + "> "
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
		audience := s.words.Say("channel {channel}", c.place.channelName())
		if user, isDM := c.place.dmUser(); isDM {
			audience = s.words.Say("DM to {who}", s.people.nameOf(user))
		}
		switch c.action {
		case posted:
			s.printMessages(audience, c.message)
		case edited:
			s.printMessages(s.words.Say("{audience}, edited", audience), c.message)
		case deleted:
			s.printMessages(s.words.Say("{audience}, an earlier message deleted", audience))
		}
	}
}

// printMessages numbers buttons through all the messages, as press counts them.
func (s *session) printMessages(audience string, messages ...chat.Message) {
	var paragraphs []string
	buttons := 0
	for _, m := range messages {
		paragraphs = append(paragraphs, s.plain(m.Content))
		for _, e := range m.Embeds {
			if len(paragraphs) > 1 || m.Content != "" {
				paragraphs = append(paragraphs, "\n")
			}
			paragraphs = append(paragraphs, s.plain(e.Title), s.plain(e.Description))
		}
		for _, f := range m.Files {
			paragraphs = append(paragraphs, s.describeFile(f))
		}
		for _, row := range m.Rows {
			paragraphs = append(paragraphs, s.describeRow(row, buttons))
			buttons += len(row.Buttons)
		}
	}
	s.printBlock(audience, paragraphs)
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

func (s *session) describeMenu(m *chat.Menu) string {
	labels := choiceLabels(m.Choices)
	for i, c := range m.Choices {
		if c.Selected {
			labels[i] = s.words.Say("{choice} (chosen)", labels[i])
		}
	}
	name, offered := strconv.Quote(m.Placeholder), strings.Join(labels, " | ")
	if m.Min < m.Max {
		return s.words.Say("Menu {name}, choose {min} to {max}: {labels}", name, m.Min, m.Max, offered)
	}
	return s.words.Say("Menu {name}, choose {n}: {labels}", name, cmp.Or(m.Max, 1), offered)
}

func (s *session) printForm(form chat.Form) {
	lines := []string{form.Title}
	var example []string
	for _, f := range form.Fields {
		line := f.Name + ": " + f.Label
		if f.Required {
			line = s.words.Say("{field} (required)", line)
		}
		if f.Value != "" {
			line = s.words.Say("{field}, now: {value}", line, strings.ReplaceAll(f.Value, "\n", `\n`))
		} else if f.Placeholder != "" {
			line = s.words.Say("{field}, like: {example}", line, strings.ReplaceAll(f.Placeholder, "\n", `\n`))
		}
		lines, example = append(lines, line), append(example, f.Name+":…")
	}
	lines = append(lines, s.words.Say("Answer with: fill {fields}", strings.Join(example, " ")))
	s.printBlock(s.words.Say("only you, {who}: form", s.player.Name), lines)
}

func (s *session) printHelp() {
	lines := []string{s.words.Say(helpText), "\n"}
	for _, c := range s.handler.Commands() {
		line := fmt.Sprintf("%-21s %s", "/"+c.Name, c.Description)
		if len(c.Options) > 0 {
			line += " (" + strings.Join(optionNames(c), ", ") + ")"
		}
		lines = append(lines, line)
	}
	s.printBlock(s.words.Say("console"), lines)
}
