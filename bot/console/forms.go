package console

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// fill submits the player's open form. After a mistake it stays open.
func (s *session) fill(ctx context.Context, line string) error {
	form, open := s.forms[s.player.ID]
	if !open {
		return text.Refuse("No form is open for you. Run the command or press the button that opens one.")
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
			return text.Refuse("Put a field's name and a colon before each text. This form has: {fields}.", strings.Join(names, ", "))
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
		return text.Refuse("The form needs {field} ({label}). Add it like {field}:…", f.Name, f.Label)
	case !f.Multiline && strings.Contains(value, "\n"):
		return text.Refuse(`{field} takes one line, so leave out the \n.`, f.Name)
	case utf8.RuneCountInString(value) > chat.MaxFormValue:
		return text.Refuse("{field} takes at most {max} characters, so shorten it.", f.Name, chat.MaxFormValue)
	}
	return nil
}
