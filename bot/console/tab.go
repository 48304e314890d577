package console

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"cluebot/bot/chat"
)

var verbs = []string{"as", "channel", "choose", "complete", "dm", "fill", "help", "manage", "press", "quit", "show"}

// A completion is a way to go on: the part of the line that it keeps, and what follows that.
type completion struct{ kept, added string }

func (c completion) line() string { return c.kept + c.added }

// tab returns the line with as much added as is certain. When nothing is, it prints the ways to go on.
func (s *session) tab(ctx context.Context, line string) string {
	found := s.completions(ctx, line)
	if len(found) == 0 {
		return line
	}
	shared := []rune(found[0].line())
	for _, c := range found {
		for !startsWith(c.line(), string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	// The bot turns "pl" into "Professor Plum", and offers what may follow that too.
	certain := string(shared)
	if certain == found[0].line() && certain != line || len(certain) > len(line) && startsWith(certain, line) {
		return printable(certain)
	}
	var offers []string
	listSoFar := strings.LastIndexByte(certain, ',') + 1
	for _, c := range found {
		offers = append(offers, strings.TrimSpace(c.line()[min(max(len(c.kept), listSoFar), len(c.line())):]))
	}
	s.write(strings.Join(offers, " | ") + "\n")
	return line
}

func startsWith(s, prefix string) bool {
	return strings.HasPrefix(strings.ToLower(s), strings.ToLower(prefix))
}

func (s *session) completions(ctx context.Context, line string) []completion {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	verb, rest, spaced := strings.Cut(line, " ")
	if !spaced {
		return s.commandCompletions(ctx, line)
	}
	switch strings.ToLower(verb) {
	case "press":
		return offer(verb+" ", rest, s.buttonLabels())
	case "choose", "fill":
		if cut := strings.LastIndexAny(line, ",:") + 1; cut > 0 {
			return offer(line[:cut]+" ", line[cut:], s.menuLabels())
		}
		return offer(verb+" ", rest, s.menuLabels())
	case "as":
		return offer(verb+" ", rest, s.people.all())
	case "manage", "show":
		return offer(verb+" ", rest, []string{"on", "off"})
	}
	return s.commandCompletions(ctx, line)
}

// offer keeps the labels that start with the typed text or, failing those, that have a word which does.
func offer(kept, typed string, labels []string) (found []completion) {
	for _, fits := range []func(string, string) bool{strings.HasPrefix, strings.Contains} {
		for _, label := range labels {
			if c := (completion{kept, label}); fits(" "+fold(label), " "+fold(typed)) && !slices.Contains(found, c) {
				found = append(found, c)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

func (s *session) menuLabels() (labels []string) {
	for _, f := range s.forms[s.player.ID].menus() {
		labels = append(labels, choiceTexts(f.Choices)...)
	}
	if len(labels) > 0 {
		return labels
	}
	for _, p := range s.panels() {
		for _, m := range p.menus() {
			labels = append(labels, choiceTexts(m.Choices)...)
		}
	}
	return labels
}

func (s *session) commandCompletions(ctx context.Context, line string) (found []completion) {
	names, slash := slices.Clone(verbs), ""
	if strings.HasPrefix(line, "/") {
		names, slash = nil, "/"
	}
	for _, c := range s.handler.Commands() {
		names = append(names, slash+c.Name)
	}
	for _, name := range names {
		if startsWith(name, line) {
			found = append(found, completion{added: name + " "})
		}
	}
	if len(found) > 0 {
		return found
	}
	return s.optionCompletions(ctx, line)
}

// optionCompletions offers both readings of the last word: more of a value, and the start of an option's name.
func (s *session) optionCompletions(ctx context.Context, line string) (found []completion) {
	if cmd, pairs, err := s.parseCommand(line); err == nil && len(pairs) > 0 {
		last := &pairs[len(pairs)-1]
		// A value in quotes is finished, and is not how the line ends.
		if kept, open := strings.CutSuffix(strings.TrimRight(line, " "), last.value); open {
			if last.value == "" {
				return s.valueCompletions(ctx, line, cmd, pairs)
			}
			last.value = line[len(kept):]
			found = s.valueCompletions(ctx, kept, cmd, pairs)
		}
	}
	cut := strings.LastIndexByte(line, ' ') + 1
	cmd, pairs, err := s.parseCommand(line[:cut])
	if err != nil {
		return found
	}
	for _, name := range optionNames(cmd) {
		if startsWith(name, line[cut:]) && !slices.ContainsFunc(pairs, func(p pair) bool { return p.name == name }) {
			found = append(found, completion{line[:cut], name + ":"})
		}
	}
	return found
}

func (s *session) valueCompletions(
	ctx context.Context, kept string, cmd chat.Command, pairs []pair,
) (found []completion) {
	choices, _ := s.suggestions(ctx, cmd, pairs) // a line with a mistake has none
	for _, c := range choices {
		found = append(found, completion{kept, c.Value})
	}
	if last := pairs[len(pairs)-1]; findOption(cmd, last.name).Type == chat.BoolOption {
		return offer(kept, last.value, []string{"true", "false"})
	}
	return found
}
