package console

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// A panel is the controls of a reply or a message.
type panel struct {
	place    place
	messages []chat.Message
}

// panels lists the controls within the player's reach, in the order searched.
func (s *session) panels() []panel {
	panels := []panel{s.replies[s.player.ID]}
	for _, p := range slices.Backward(s.posts) {
		if s.reaches(p.place) {
			panels = append(panels, p.panel)
		}
	}
	return panels
}

// A buttonSet is buttons among which a label must be unambiguous.
type buttonSet struct {
	place   place
	buttons []chat.Button
	// form is set for the one button that submits it, which is not printed and has no number.
	form *openForm
}

// buttonSets lists the buttons within the player's reach, in the order searched.
func (s *session) buttonSets() (sets []buttonSet) {
	if form := s.forms[s.player.ID]; form != nil && form.Submit.Text != "" {
		submit := chat.Button{Label: form.Submit.Text, English: form.Submit.English}
		sets = append(sets, buttonSet{buttons: []chat.Button{submit}, form: form})
	}
	for _, p := range s.panels() {
		set := buttonSet{place: p.place}
		for _, m := range p.messages {
			for _, row := range m.Rows {
				set.buttons = append(set.buttons, row.Buttons...)
			}
		}
		sets = append(sets, set)
	}
	return sets
}

// press prefers a whole label anywhere within reach to a part of one.
func (s *session) press(ctx context.Context, typed string) error {
	if typed == "" {
		return i18n.Refuse("Say which button, by its label or number. {advice}", s.buttonList())
	}
	for _, enough := range []closeness{sameWords, someWords} {
		for _, set := range s.buttonSets() {
			found, fit := findButton(set, typed)
			if fit > enough {
				continue
			}
			found = slices.CompactFunc(found, func(i, j int) bool { return set.buttons[i].ID == set.buttons[j].ID })
			if len(found) > 1 {
				return i18n.Refuse("{typed} fits several buttons. Give the whole label or the number: {labels}.",
					strconv.QuoteToGraphic(typed), set.describe(found))
			}
			button := set.buttons[found[0]]
			switch {
			case button.Disabled:
				return i18n.Refuse("The button {label} is disabled. {advice}",
					strconv.QuoteToGraphic(button.Label), s.buttonList())
			case set.form != nil:
				return s.submit(ctx, set.form, set.form.values())
			}
			s.ask(ctx, set.place, chat.Request{Kind: chat.Press, Control: button.ID})
			return nil
		}
	}
	return i18n.Refuse("There is no button {typed}. {advice}", strconv.QuoteToGraphic(typed), s.buttonList())
}

// findButton takes a number as a position, unless a button has it for its label.
func findButton(set buttonSet, typed string) ([]int, closeness) {
	var labels []i18n.Label
	for _, b := range set.buttons {
		labels = append(labels, i18n.Label{Text: b.Label, English: b.English})
	}
	found, fit := closest(typed, labels)
	if n, err := strconv.Atoi(typed); err == nil && fit != exact {
		if set.form != nil || n < 1 || n > len(labels) {
			return nil, unrelated
		}
		return []int{n - 1}, exact
	}
	return found, fit
}

func (set buttonSet) describe(positions []int) string {
	var items []string
	for _, i := range positions {
		items = append(items, fmt.Sprintf("[%d] %s", i+1, set.buttons[i].Label))
	}
	return strings.Join(items, ", ")
}

// buttonLabels lists the printed buttons that the player can press.
func (s *session) buttonLabels() (labels []string) {
	for _, set := range s.buttonSets() {
		for _, b := range set.buttons {
			if set.form == nil && !b.Disabled && !slices.Contains(labels, b.Label) {
				labels = append(labels, b.Label)
			}
		}
	}
	return labels
}

func (s *session) buttonList() i18n.Phrase {
	labels := s.buttonLabels()
	if len(labels) == 0 {
		return i18n.Later("No message here has buttons for you yet, so run a command first.")
	}
	return i18n.Later("You can press: {labels}.", strings.Join(labels, ", "))
}
