package console

import (
	"strings"
	"testing"

	"cluebot/bot/chat"
)

func buttons(labels ...string) (row chat.Row) {
	for _, label := range labels {
		row.Buttons = append(row.Buttons,
			chat.Button{ID: chat.ControlID(label), Label: label, Disabled: label == "Off"})
	}
	return row
}

func menu(name string, most int, labels ...string) chat.Row {
	m := &chat.Menu{ID: chat.ControlID(name), Placeholder: name, Min: 1, Max: most}
	for _, label := range labels {
		m.Choices = append(m.Choices, chat.Choice{Label: label, Value: "=" + label})
	}
	return chat.Row{Menu: m}
}

// withControls answers a command with controls on the reply, in the channel and in a DM.
func withControls(t *testing.T) *puppet {
	p := newPuppet(t)
	p.answer = func(r chat.Request) chat.Reply {
		if r.Kind != chat.Run {
			return say(chat.Message{Content: "done"})
		}
		dm, _ := p.OpenDM(t.Context(), r.User.ID)
		_, _ = p.Post(t.Context(), dm, chat.Message{Rows: []chat.Row{buttons("Stop")}})
		_, _ = p.Post(t.Context(), r.Channel, chat.Message{Rows: []chat.Row{buttons("Undo", "Odds")}})
		return say(chat.Message{Rows: []chat.Row{
			buttons("Undo my note", "🎲 Roll", "Off"), buttons("↻ TL", "↺ TL", "1"),
			menu("Your cards", 3, "Professor Plum", "Lead Pipe", "Hall", "Dining Room", "Billiard Room"),
			menu("Who showed?", 1, "Zoë", "Bo"), menu("Who passed?", 2, "Zoë", "Mary", "Ann", "Mary Ann"),
		}})
	}
	return p
}

func TestControls(t *testing.T) {
	for line, want := range map[string]string{
		"press roll":                          "🎲 Roll",
		"press 2":                             "🎲 Roll",
		"press 1":                             "1",
		"press ↺ tl":                          "↺ TL",
		`press "undo"`:                        "Undo",
		"press note":                          "Undo my note",
		"press roll\npress Odds":              "Odds",
		"as Bo\npress 2":                      "Odds",
		"choose plum lead pipe hall":          "Your cards =Professor Plum =Lead Pipe =Hall",
		`choose "Dining Room",pipe`:           "Your cards =Dining Room =Lead Pipe",
		"choose bo":                           "Who showed? =Bo",
		"choose Who showed?: zoe":             "Who showed? =Zoë",
		"choose passed Mary, Ann":             "Who passed? =Mary =Ann",
		`choose "Who passed?" Mary Ann`:       "Who passed? =Mary Ann",
		"channel den\nchoose your cards:hall": "Your cards =Hall",
	} {
		r := withControls(t).last(t, "/clue board\n"+line)
		equal(t, line, strings.Join(append([]string{string(r.Control)}, r.Values...), " "), want)
		equal(t, line, r.Channel, "console-channel:table")
	}
	r := withControls(t).last(t, "/clue board\npress stop")
	equal(t, "place of a press in a DM", string(r.Channel)+string(r.Guild), "console-dm:console:you")
}

func TestControlsOutOfReach(t *testing.T) {
	for line, want := range map[string]string{
		"as Bo\npress Roll":       `no button "Roll". You can press: Undo, Odds.`,
		"as Bo\npress Stop":       "no button",
		"as Bo\nchoose Hall":      "No message here has a menu",
		"press Roll\npress Roll":  "no button",
		"channel den\npress Odds": "no button",
		"press Off":               "is disabled",
		"press TL":                "[4] ↻ TL, [5] ↺ TL",
		"press 7":                 "no button",
		"choose Zoë":              "several menus",
		"choose room":             "fits several",
		"choose showed: Zoë, Bo":  "does not take 2",
	} {
		withControls(t).wantRefusal(t, "/clue board\n"+line, want)
	}
}

func TestForm(t *testing.T) {
	withForm := func() *puppet {
		p := newPuppet(t)
		p.answer = func(r chat.Request) chat.Reply {
			if r.Kind == chat.Submit {
				return say(chat.Message{Content: "saved"})
			}
			return chat.Reply{Form: &chat.Form{ID: "deck", Fields: []chat.Field{
				{Name: "name", Value: "Mine"}, {Name: "note", Value: "old"},
				{Name: "cards", Required: true, Multiline: true},
			}}}
		}
		return p
	}
	p := withForm()
	p.wantRefusal(t, "/clue board\nfill name:Other\n"+`fill cards:Who: A, B\nSecret rooms: C note:`,
		"Line 2: The form needs cards")
	equal(t, "request", p.requests[1].Options,
		chat.Options{"name": "Mine", "note": "", "cards": "Who: A, B\nSecret rooms: C"})
	equal(t, "form", p.requests[1].Control, "deck")
	for line, want := range map[string]string{
		"fill cards:x title:y":       "This form has: name, note, cards",
		`fill cards:x name:a\nb`:     "one line",
		"as Bo\nfill cards:x":        "No form",
		"fill cards:x\nfill cards:y": "Line 3: No form",
	} {
		withForm().wantRefusal(t, "/clue board\n"+line, want)
	}
}
