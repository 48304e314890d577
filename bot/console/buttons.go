package console

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

// panels lists the controls within the player's reach, in the order searched.
func (s *session) panels() []panel {
	panels := []panel{s.replies[s.player.ID]}
	for _, p := range slices.Backward(s.posts) {
		if p.place == s.here() || p.place == dmWith(s.player.ID) {
			panels = append(panels, p)
		}
	}
	return panels
}

// press prefers a whole label anywhere within reach to a part of one.
func (s *session) press(ctx context.Context, typed string) error {
	if typed == "" {
		return text.Refuse("Say which button, by its label or number. {advice}", s.buttonList())
	}
	for _, enough := range []closeness{sameWords, someWords} {
		for _, p := range s.panels() {
			buttons, labels := p.buttons()
			found, fit := findButton(typed, labels)
			if fit > enough {
				continue
			}
			if len(found) > 1 {
				return text.Refuse("{typed} fits several buttons. Give the whole label or the number: {labels}.", strconv.Quote(typed), numbered(labels, found))
			}
			button := buttons[found[0]]
			if button.Disabled {
				return text.Refuse("The button {label} is disabled. {advice}", strconv.Quote(button.Label), s.buttonList())
			}
			s.ask(ctx, p.place, chat.Request{Kind: chat.Press, Control: button.ID})
			return nil
		}
	}
	return text.Refuse("There is no button {typed}. {advice}", strconv.Quote(typed), s.buttonList())
}

// findButton takes a number as a position, unless a button has it for its label.
func findButton(typed string, labels []string) ([]int, closeness) {
	found, fit := closest(typed, labels)
	if n, err := strconv.Atoi(typed); err == nil && fit != exact {
		if n < 1 || n > len(labels) {
			return nil, unrelated
		}
		return []int{n - 1}, exact
	}
	return found, fit
}

func (p panel) buttons() (buttons []chat.Button, labels []string) {
	for _, row := range p.rows {
		for _, b := range row.Buttons {
			buttons, labels = append(buttons, b), append(labels, b.Label)
		}
	}
	return buttons, labels
}

func numbered(labels []string, positions []int) string {
	var items []string
	for _, i := range positions {
		items = append(items, fmt.Sprintf("[%d] %s", i+1, labels[i]))
	}
	return strings.Join(items, ", ")
}

func (s *session) buttonList() text.Phrase {
	var labels []string
	for _, p := range s.panels() {
		buttons, _ := p.buttons()
		for _, b := range buttons {
			if !b.Disabled && !slices.Contains(labels, b.Label) {
				labels = append(labels, b.Label)
			}
		}
	}
	if len(labels) == 0 {
		return text.Later("No message here has buttons for you yet, so run a command first.")
	}
	return text.Later("You can press: {labels}.", strings.Join(labels, ", "))
}
