package discordtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cluebot/bot/chat"
)

func (d *callbackData) checkForm() *refusal {
	var c checker
	c.length("form custom_id", d.CustomID, 1, 100)
	c.length("form title", d.Title, 1, 45)
	c.count("form parts", len(d.Components), 1, 5)
	for _, part := range d.Components {
		input := part.input()
		c.require(!input.Disabled, "a form's input is disabled")
		c.length("field label", cmp.Or(part.Label, input.Label), 1, 45)
		c.length("field description", part.Description, 0, 100)
		c.require(part.Type != typeLabel || input.Label == "", "an input in a label has a label of its own")
		switch {
		case input.Type == typeTextInput:
			c.textBox(input)
		case input.isList() && part.Type == typeLabel:
			c.list(input)
		default:
			c.require(false, "a form's part must be a row with one text box, or a label with a text box or a list")
		}
	}
	return c.broken
}

func (c component) isList() bool {
	return c.Type == typeMenu || c.Type == typeRadio || c.Type == typeCheckboxes
}

func (c *checker) list(l component) {
	c.menu(l)
	c.require(valueOr(l.MinValues, 1) > 0 || !valueOr(l.Required, true), "a required list has min_values 0")
	c.require(l.Type == typeMenu || l.Placeholder == "", "a group has a placeholder")
	switch l.Type {
	case typeRadio:
		c.count("radio options", len(l.Options), 2, 10)
		c.require(l.MinValues == nil && l.MaxValues == nil, "a radio group has min_values or max_values")
	case typeCheckboxes:
		c.count("checkbox options", len(l.Options), 1, 10)
	}
}

func (c *checker) textBox(box component) {
	c.customID(box.CustomID)
	c.count("text box style", box.Style, 1, 2)
	c.length("text box value", box.Value, 0, 4000)
	c.length("text box placeholder", box.Placeholder, 0, 100)
}

// input returns what a part of a form holds, or nothing if the part is malformed.
func (c component) input() component {
	switch {
	case c.Type == typeLabel && c.Component != nil:
		return *c.Component
	case c.Type == typeRow && len(c.Components) == 1:
		return c.Components[0]
	}
	return component{}
}

func (c component) shownAsField() chat.Field {
	input := c.input()
	f := chat.Field{
		Name: input.CustomID, Label: cmp.Or(c.Label, input.Label), Value: input.Value, Placeholder: input.Placeholder,
		Required: valueOr(input.Required, true), Multiline: input.Style == 2, Description: c.Description,
	}
	if input.isList() {
		menu := input.shownAsMenu()
		f.Choices, f.Min, f.Max = menu.Choices, menu.Min, menu.Max
	}
	if input.Type == typeRadio && !f.Required {
		f.Min = 0
	}
	return f
}

// Picks holds the labels of the choices to make in a form, by the label of their field.
type Picks map[string][]string

// Pick submits the form that a reply opened, with some choices. Other fields stay as they opened.
func (u *User) Pick(form Reply, picks Picks) Reply {
	u.server.t.Helper()
	return u.must(u.TryPick(context.Background(), form, picks))
}

// Submit fills in the form that a reply opened. Fields go by name, and stay as
// they opened if left out. A menu takes its values, with commas between.
func (u *User) Submit(form Reply, fields chat.Options) Reply {
	u.server.t.Helper()
	return u.must(u.TrySubmit(context.Background(), form, fields))
}

// TryPick is Pick with an error.
func (u *User) TryPick(ctx context.Context, form Reply, picks Picks) (Reply, error) {
	fields := chat.Options{}
	for label, choices := range picks {
		f := form.Field(label)
		values, ok := valuesOf(f.Choices, choices)
		if !ok || f.Choices == nil {
			return Reply{}, fmt.Errorf("no menu %q takes the choices %q in %+v\n%v",
				label, choices, form.Form, form.Message)
		}
		fields[f.Name] = strings.Join(values, ",")
	}
	return u.TrySubmit(ctx, form, fields)
}

// Field returns the field with a label in the form that was opened, or the zero field.
func (r Reply) Field(label string) chat.Field {
	for _, f := range valueOr(r.Form, chat.Form{}).Fields {
		if f.Label == label {
			return f
		}
	}
	return chat.Field{}
}

// TrySubmit is Submit with an error.
func (u *User) TrySubmit(ctx context.Context, form Reply, fields chat.Options) (Reply, error) {
	if form.Form == nil {
		return Reply{}, fmt.Errorf("no form was opened by:\n%v", form.Message)
	}
	if form.in.user != u {
		return Reply{}, errors.New("the form was opened by someone else")
	}
	in := &interaction{kind: kindForm, channel: form.in.channel, source: form.in.source}
	return u.interact(ctx, in, func() (object, error) {
		parts, err := fill(form.in.form, fields)
		return object{"custom_id": form.Form.ID, "components": parts}, err
	})
}

// fill returns a form's parts as they are submitted: each in the wrapping that it was sent in.
func fill(form []component, fields chat.Options) ([]object, error) {
	unused := maps.Clone(fields)
	var parts []object
	for i, part := range form {
		f := part.shownAsField()
		input, err := enter(part.input().Type, f, fields)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", f.Name, err)
		}
		delete(unused, f.Name)
		input["type"], input["id"], input["custom_id"] = part.input().Type, 2*i+2, f.Name
		if part.Type == typeLabel {
			parts = append(parts, object{"type": typeLabel, "id": 2*i + 1, "component": input})
		} else {
			parts = append(parts, object{"type": typeRow, "id": 2*i + 1, "components": []object{input}})
		}
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("no such fields: %v", slices.Sorted(maps.Keys(unused)))
	}
	return parts, nil
}

func enter(kind int, f chat.Field, fields chat.Options) (object, error) {
	if kind == typeTextInput {
		return enterText(f, fields)
	}
	values, err := enterChoices(f, fields)
	switch {
	case kind != typeRadio:
		return object{"values": values}, err
	case len(values) == 0:
		return object{"value": nil}, err
	}
	return object{"value": values[0]}, err
}

func enterText(f chat.Field, fields chat.Options) (object, error) {
	text, given := fields[f.Name]
	if !given {
		text = f.Value
	}
	if f.Required && text == "" || len([]rune(text)) > 4000 {
		return nil, errors.New("it is required and empty, or over 4000 characters")
	}
	return object{"value": text}, nil
}

func enterChoices(f chat.Field, fields chat.Options) ([]string, error) {
	text, given := fields[f.Name]
	values := append([]string{}, strings.FieldsFunc(text, func(r rune) bool { return r == ',' })...)
	offered := 0
	for _, c := range f.Choices {
		if !given && c.Selected {
			values = append(values, c.Value)
		}
		if slices.Contains(values, c.Value) {
			offered++
		}
	}
	switch n := len(values); {
	case offered < n:
		return nil, fmt.Errorf("%q repeats a value, or has one that is not offered", values)
	case n > f.Max || n < f.Min && (f.Required || n > 0):
		return nil, fmt.Errorf("it takes %d to %d choices, not %d", f.Min, f.Max, n)
	}
	return values, nil
}
