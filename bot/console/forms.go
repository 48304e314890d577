package console

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// An openForm is a form that a player has yet to submit.
type openForm struct {
	place place
	chat.Form
	picked picks
}

func newOpenForm(at place, form chat.Form) *openForm {
	picked := picks{}
	for _, f := range form.Fields {
		for _, c := range f.Choices {
			if c.Selected {
				picked[f.Name] = append(picked[f.Name], c.Value)
			}
		}
	}
	return &openForm{at, form, picked}
}

func isMenu(f chat.Field) bool { return len(f.Choices) > 0 }

// menus returns the fields that are menus, with the picks so far selected. A nil form has none.
func (o *openForm) menus() (menus []chat.Field) {
	if o == nil {
		return nil
	}
	for _, f := range o.Fields {
		if isMenu(f) {
			f.Choices = slices.Clone(f.Choices)
			for i, c := range f.Choices {
				f.Choices[i].Selected = slices.Contains(o.picked[f.Name], c.Value)
			}
			menus = append(menus, f)
		}
	}
	return menus
}

// values is the form as it stands.
func (o *openForm) values() chat.Options {
	values := chat.Options{}
	for _, f := range o.Fields {
		values[f.Name] = f.Value
		if isMenu(f) {
			values[f.Name] = strings.Join(o.picked[f.Name], ",")
		}
	}
	return values
}

// pickIn replaces the picks of each menu that a line touched, or of none.
func (s *session) pickIn(form *openForm, picked picks) error {
	for _, f := range form.menus() {
		values, touched := picked[f.Name]
		if n := len(values); touched && (n < f.Min || n > cmp.Or(f.Max, 1)) {
			return wrongCount(n, s.describeField(f))
		}
	}
	maps.Copy(form.picked, picked)
	return nil
}

// fill submits the player's open form. After a mistake it stays open.
func (s *session) fill(ctx context.Context, line string) error {
	form := s.forms[s.player.ID]
	if form == nil {
		return i18n.Refuse("No form is open for you. Run the command or press the button that opens one.")
	}
	var names []string
	for _, f := range form.Fields {
		names = append(names, f.Name)
	}
	pairs, err := lexer{names: names, prose: true}.split(line)
	if err != nil {
		return err
	}
	texts := chat.Options{}
	var labels []string
	for _, p := range pairs {
		switch i := slices.Index(names, p.name); {
		case i >= 0 && !isMenu(form.Fields[i]):
			texts[p.name] = strings.ReplaceAll(p.value, `\n`, "\n")
		case len(form.menus()) == 0:
			return i18n.Refuse("Put a field's name and a colon before each text. This form has: {fields}.",
				strings.Join(names, ", "))
		case p.name == "":
			labels = append(labels, p.value)
		default:
			labels = append(labels, p.name+":", p.value)
		}
	}
	typed := strings.Join(labels, " ")
	picked, understood := readPicks(choiceWords(typed), form.menus())
	if !understood {
		return i18n.Refuse("{typed} names no choice, or fits several. Use the labels of the form:\n  {menus}",
			strconv.QuoteToGraphic(typed), strings.Join(s.describeFields(form.menus()), "\n  "))
	}
	if err := s.pickIn(form, picked); err != nil {
		return err
	}
	values := form.values()
	maps.Copy(values, texts)
	return s.submit(ctx, form, values)
}

// submit sends a form, if it is complete.
func (s *session) submit(ctx context.Context, form *openForm, values chat.Options) error {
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
	case isMenu(f) && value == "" && (f.Required || f.Min > 0):
		return i18n.Refuse("The form needs a choice for {menu}. Pick one like: choose {label}",
			strconv.QuoteToGraphic(f.Label), f.Choices[0].Label)
	case f.Required && strings.TrimSpace(value) == "":
		return i18n.Refuse("The form needs {field} ({label}). Add it like {field}:…", f.Name, f.Label)
	case !f.Multiline && strings.Contains(value, "\n"):
		return i18n.Refuse(`{field} takes one line, so leave out the \n.`, f.Name)
	case utf8.RuneCountInString(value) > chat.MaxFormValue:
		return i18n.Refuse("{field} takes at most {max} characters, so shorten it.", f.Name, chat.MaxFormValue)
	}
	return nil
}

func (s *session) printForm(form chat.Form) {
	lines := append([]string{form.Title}, s.describeFields(form.Fields)...)
	var example []string
	if slices.ContainsFunc(form.Fields, isMenu) {
		example = append(example, s.words.Say("LABEL, LABEL…"))
	}
	for _, f := range form.Fields {
		if !isMenu(f) {
			example = append(example, f.Name+":…")
		}
	}
	lines = append(lines, s.words.Say("Answer with: fill {fields}", strings.Join(example, " ")))
	s.printBlock(s.formHeading(), lines)
}

// printPicks says in one line what the form's menus now hold.
func (s *session) printPicks(form *openForm) {
	var menus []string
	for _, f := range form.menus() {
		chosen := slices.DeleteFunc(f.Choices, func(c chat.Choice) bool { return !c.Selected })
		menus = append(menus, cmp.Or(strings.Join(choiceTexts(chosen), ", "), "…"))
	}
	s.printLine(s.formHeading(), strings.Join(menus, " | "))
}

func (s *session) formHeading() string { return s.words.Say("only you, {who}: form", s.player.Name) }

func (s *session) describeFields(fields []chat.Field) (lines []string) {
	for _, f := range fields {
		lines = append(lines, s.describeField(f))
	}
	return lines
}

func (s *session) describeField(f chat.Field) string {
	switch name := strconv.QuoteToGraphic(f.Label); {
	case isMenu(f) && f.Max > 1:
		return s.words.Say("{menu}, {min} to {max}: {labels}", name, f.Min, f.Max, s.describeChoices(f.Choices))
	case isMenu(f):
		return name + ": " + s.describeChoices(f.Choices)
	}
	line := f.Name + ": " + f.Label
	if f.Required {
		line = s.words.Say("{field} (required)", line)
	}
	if f.Value != "" {
		return s.words.Say("{field}, now: {value}", line, strings.ReplaceAll(f.Value, "\n", `\n`))
	}
	if f.Placeholder != "" {
		return s.words.Say("{field}, like: {example}", line, strings.ReplaceAll(f.Placeholder, "\n", `\n`))
	}
	return line
}
