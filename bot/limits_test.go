package bot

import (
	"strings"
	"unicode/utf16"

	"cluebot/bot/chat"
)

func (w *world) checkReply(r chat.Reply) {
	for _, m := range r.Messages {
		w.checkLimits(m)
	}
	if r.Form != nil {
		w.checkForm(r.Form)
	}
}

// checkLimits fails the test for any message that Discord would refuse. Every message of every test passes through it.
func (w *world) checkLimits(m chat.Message) {
	within := func(what string, n, least, most int) {
		if n < least || n > most {
			w.t.Errorf("%s: %d, want %d to %d, in:\n%s", what, n, least, most, textOf(m))
		}
	}
	length := func(text string) int { return len(utf16.Encode([]rune(text))) }
	ids := map[chat.ControlID]int{}
	control := func(id chat.ControlID) {
		ids[id]++
		within("length of the id "+string(id), length(string(id)), 1, 100)
		within("uses of the id "+string(id), ids[id], 1, 1)
	}

	total := 0
	for _, e := range m.Embeds {
		total += length(e.Title) + length(e.Description)
		within("title", length(e.Title), 0, 256)
		within("description", length(e.Description), 0, 4096)
		within("text and image of an embed", len(e.Title+e.Description+e.Image), 1, 1<<20)
		within("unclosed code fences", strings.Count(e.Description, "```")%2, 0, 0)
	}
	within("content", length(m.Content), 1, 2000)
	within("embeds", len(m.Embeds), 0, 10)
	within("text in embeds", total, 0, 6000)
	within("rows", len(m.Rows), 0, 5)
	for _, file := range m.Files {
		within("alt text", length(file.Alt), 0, 1024)
	}
	for _, row := range m.Rows {
		if row.Menu == nil {
			within("buttons in a row", len(row.Buttons), 1, 5)
			for _, b := range row.Buttons {
				control(b.ID)
				within("label", length(b.Label), 1, 80)
			}
			continue
		}
		control(row.Menu.ID)
		within("placeholder", length(row.Menu.Placeholder), 0, 150)
		within("choices", len(row.Menu.Choices), 1, 25)
		within("most choices", row.Menu.Max, max(1, row.Menu.Min), len(row.Menu.Choices))
		selected := 0
		for _, choice := range row.Menu.Choices {
			within("choice label", length(choice.Label), 1, 100)
			within("choice value", length(choice.Value), 1, 100)
			if choice.Selected {
				selected++
			}
		}
		within("selected choices", selected, 0, row.Menu.Max)
	}
}

func (w *world) checkForm(f *chat.Form) {
	fits := len(f.Fields) >= 1 && len(f.Fields) <= 5 && len(f.ID) <= chat.MaxFormID && chat.Length(f.Title) <= 45
	for _, field := range f.Fields {
		selected := len(selectedIn(field))
		fits = fits && chat.Length(field.Label) <= 45 && len(field.Choices) <= 25 &&
			field.Max <= len(field.Choices) && selected <= field.Max
	}
	if !fits {
		w.t.Errorf("Discord would refuse this form: %+v", f)
	}
}
