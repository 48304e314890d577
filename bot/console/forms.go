package console

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"cluebot/internal/plumbing/chat"
)

// fill submits the player's open form. After a mistake it stays open.
func (s *session) fill(ctx context.Context, line string) error {
	form, open := s.forms[s.player.ID]
	if !open {
		return refuse("No form is open for you. Run the command or press the button that opens one.")
	}
	var names []string
	values := chat.Options{}
	for _, f := range form.Fields {
		names, values[f.Name] = append(names, f.Name), f.Value
	}
	pairs, err := lexer{names: names, prose: true}.split(line)
	if err != nil {
		return err
	}
	for _, p := range pairs {
		if !slices.Contains(names, p.name) {
			return refuse("Put a field's name and a colon before each text. This form has: %s.", strings.Join(names, ", "))
		}
		values[p.name] = strings.ReplaceAll(p.value, `\n`, "\n")
	}
	for _, f := range form.Fields {
		if err := checkField(f, values[f.Name]); err != nil {
			return err
		}
	}
	s.ask(ctx, form.place, chat.Request{Kind: chat.Submit, Control: form.ID, Options: values})
	return nil
}

func checkField(f chat.Field, value string) error {
	switch {
	case f.Required && strings.TrimSpace(value) == "":
		return refuse("The form needs %s (%s). Add it like %s:…", f.Name, f.Label, f.Name)
	case !f.Multiline && strings.Contains(value, "\n"):
		return refuse(`%s takes one line, so leave out the \n.`, f.Name)
	case utf8.RuneCountInString(value) > chat.MaxFormValue:
		return refuse("%s takes at most %d characters, so shorten it.", f.Name, chat.MaxFormValue)
	}
	return nil
}
