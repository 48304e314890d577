package console

import (
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

func menuField(name, label string, least, most int, labels ...string) chat.Field {
	f := chat.Field{Name: name, Label: label, Min: least, Max: most, Required: least > 0}
	for _, label := range labels {
		f.Choices = append(f.Choices, chat.Choice{Label: label, Value: strings.ToLower(label)})
	}
	return f
}

// withTurnForm posts a board and opens a form for /clue board.
func withTurnForm(t *testing.T) *puppet {
	p := newPuppet(t)
	by := menuField("by", "Whose turn?", 1, 1, "Bo", "Cy", "Green")
	by.Choices[0].Selected, by.Placeholder = true, "The suggester"
	form := chat.Form{ID: "Record", Title: "A turn", Submit: i18n.Name("Record"), Fields: []chat.Field{
		menuField("c0", "Suspect", 1, 1, "Professor Plum", "Mr. Green"),
		menuField("c1", "Room", 0, 2, "Hall", "Dining Room", "Study"),
		menuField("answer", "Who showed a card?", 1, 1, "Bo", "Cy", "Green", "Accusation: right"),
		by, {Name: "note"},
	}}
	p.answer = func(r chat.Request) chat.Reply {
		if r.Command != "clue board" {
			return say(chat.Message{Content: "done"})
		}
		_, _ = p.Post(t.Context(), r.Channel, chat.Message{
			Rows: []chat.Row{buttons("Record turn", "Undo it"), menu("Entry", 1, "First")},
		})
		return chat.Reply{Form: &form}
	}
	return p
}

func TestPickingInAForm(t *testing.T) {
	for script, want := range map[string]string{
		"choose plum\nchoose hall\nchoose Cy\npress Record":   "Record|professor plum|hall|cy|bo|",
		"choose plum, hall, study, Cy\nfill":                  "Record|professor plum|hall,study|cy|bo|",
		"fill plum dining room cy":                            "Record|professor plum|dining room|cy|bo|",
		"fill c0:plum answer:Accusation: right by:cy note:hi": "Record|professor plum||accusation: right|cy|hi",
		"fill suspect:plum Who showed: Bo, Whose turn:Cy":     "Record|professor plum||bo|cy|",
		"fill green, hall, Green":                             "Record|mr. green|hall|green|bo|",
		"choose Who showed a card?: Green\nfill plum":         "Record|professor plum||green|bo|",
		"choose Whose turn: Cy\nfill plum, Bo":                "Record|professor plum||bo|cy|",
		"choose The suggester: Cy\nfill plum, Bo":             "Record|professor plum||bo|cy|",

		"choose Room: hall, study\nchoose Room: dining\nfill plum, Cy": "Record|professor plum|dining room|cy|bo|",
		"choose hall\nchoose Room\nfill plum, Cy":                      "Record|professor plum||cy|bo|",

		"choose plum, right\nas Bo\n/clue suggest\nas You\nchannel den\nfill ": "Record|professor plum||" +
			"accusation: right|bo|",
	} {
		r := withTurnForm(t).last(t, "/clue board\n"+script)
		o := r.Options
		equal(t, script,
			strings.Join([]string{string(r.Control), o["c0"], o["c1"], o["answer"], o["by"], o["note"]}, "|"), want)
		equal(t, script, string(r.Kind)+" "+string(r.Channel), "form console-channel:table")
	}
}

func TestMistakesInAFormSubmitNothing(t *testing.T) {
	for script, want := range map[string]string{
		"choose plum\npress Record":         `needs a choice for "Who showed a card?"`,
		"fill":                              `needs a choice for "Suspect"`,
		"fill plum, Cy, Bo":                 "does not take 2",
		"choose Suspect:":                   "does not take 0",
		"choose Whose turn: plum":           `"Suspect": Professor Plum | Mr. Green`,
		"fill plum, Cy, attic":              "names no choice",
		"choose plum, Cy, attic\nfill":      "Line 3: The form needs",
		"choose plum, Cy\npress Undo\nfill": "No form",
		"choose First\nfill plum, Cy":       "No form",
		"/clue suggest\nfill plum, Cy":      "No form",
	} {
		p := withTurnForm(t)
		p.wantRefusal(t, "/clue board\n"+script, want)
		if r := p.requests[len(p.requests)-1]; r.Kind == chat.Submit {
			t.Errorf("%q submitted %v", script, r.Options)
		}
	}
}

func TestAFormPrintsALineForEachField(t *testing.T) {
	p := withTurnForm(t)
	p.last(t, "/clue board\nchoose hall, study, Cy")
	equal(t, "output", p.out.String(), `You in #table> /clue board
[only you, You: form]
  A turn
  "Suspect": Professor Plum | Mr. Green
  "Room", 0 to 2: Hall | Dining Room | Study
  "Who showed a card?": Bo | Cy | Green | Accusation: right
  "Whose turn?": Bo (chosen) | Cy | Green
  note: 
  Answer with: fill LABEL, LABEL… note:…

[channel #table]
  [1] Record turn  [2] Undo it
  Menu "Entry", choose 1: First

You in #table> choose hall, study, Cy
[only you, You: form] … | Hall, Study | Cy | Bo
`)
}

func TestAFormLeavesTheButtonsWithinReach(t *testing.T) {
	for line, want := range map[string]chat.ControlID{
		"press undo": "Undo it", "press turn": "Record turn", "press 2": "Undo it",
	} {
		r := withTurnForm(t).last(t, "/clue board\n"+line)
		equal(t, line, r.Control, want)
		equal(t, line, r.Kind, chat.Press)
	}
	withTurnForm(t).wantRefusal(t, "/clue board\npress 3", "You can press: Record turn, Undo it.")
}
