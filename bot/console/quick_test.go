package console

import (
	"strings"
	"testing"

	"cluebot/bot/chat"
)

// A turnTaker is a puppet that also has the one-word command.
type turnTaker struct{ *puppet }

func (p turnTaker) Commands() []chat.Command {
	return append(p.puppet.Commands(),
		chat.Command{Name: "turn", Options: []chat.Option{{Name: "line", Required: true, Autocomplete: true}}})
}

func TestABareLineIsATurn(t *testing.T) {
	for line, want := range map[string]string{
		"mu ca li b # Bo showed":             "mu ca li b",
		"/turn line: mu ca li b":             "mu ca li b",
		"turn mu ca li ?":                    "mu ca li ?",
		"Bo: mu ca li -; cy:pl ro ha @Ann":   "Bo: mu ca li -; cy:pl ro ha <@console:ann>",
		"/turn Bo: mu ca li -; Cy: pl ro ha": "Bo: mu ca li -; Cy: pl ro ha",
		"Board mu ca li b":                   "Board mu ca li b",
	} {
		p := turnTaker{newPuppet(t)}
		if err := p.Run(t.Context(), p, strings.NewReader(line)); err != nil {
			t.Fatalf("%v:\n%s", err, &p.out)
		}
		equal(t, line, p.requests[0].Command+"|"+p.requests[0].Options["line"], "turn|"+want)
	}
	for line, want := range map[string]string{
		"/trun mu ca li b":   "Did you mean /turn?",
		"/mu ca li b":        "no command /mu ca",
		"Clue sugest":        "Did you mean /clue suggest?",
		"board":              "Did you mean /clue board?",
		"suggest cards:plum": "Did you mean /clue suggest?",
		"/turn":              "needs the option line",
	} {
		p := turnTaker{newPuppet(t)}
		if err := p.Run(t.Context(), p, strings.NewReader(line)); err == nil ||
			len(p.requests) > 0 || !strings.Contains(p.out.String(), want) {
			t.Errorf("got %v after %d requests, want %q in:\n%s", err, len(p.requests), want, &p.out)
		}
	}
}

func TestAnEditIsOneLineUnlessAskedFor(t *testing.T) {
	const whole = "[channel #table, edited]\n  Bo is next\n\n  the grid\n  Picture: Mostly Plum\n  File: "
	for script, want := range map[string]int{
		"/clue board":                                 0,
		"/clue board\npress Odds\nshow":               1,
		"/clue board\nshow\nshow":                     1,
		"/clue board\nchannel den\nshow":              0,
		"show on\n/clue board\n/clue board":           2,
		"show on\n/clue board\nshow off\n/clue board": 1,
	} {
		p := newPuppet(t)
		p.answer = func(r chat.Request) chat.Reply {
			_ = p.Edit(t.Context(), r.Channel, "board", chat.Message{
				Content: "**Bo** is next", Embeds: []chat.Embed{{Description: "the grid", Image: "odds.png"}},
				Files: []chat.File{{Name: "odds.png", Alt: "Mostly Plum"}}, Rows: []chat.Row{buttons("Odds")},
			})
			return chat.Reply{}
		}
		p.last(t, script)
		out := p.out.String()
		if strings.Count(out, whole) != want || strings.Count(out, "grid") != want ||
			want == 0 && !strings.Contains(out, "edited] Bo is next") {
			t.Errorf("want the whole edit %d times in:\n%s", want, out)
		}
	}
	newPuppet(t).wantRefusal(t, "show Bo", "show on")
}

func TestTab(t *testing.T) {
	for _, c := range []struct{ typed, line, listed string }{
		{"pr", "press ", ""},
		{"/cl", "/clue ", ""},
		{"clue s", "clue suggest ", ""},
		{"/clue ", "/clue ", "/clue suggest | /clue why | /clue board\n"},
		{"/clue suggest sh", "/clue suggest shown_by:", ""},
		{"/clue suggest cards:pl", "/clue suggest cards:Plum", ""},
		{"/clue suggest cards: p", "/clue suggest cards: p", "Plum | Peacock | public:\n"},
		{"/clue suggest cards:Plum d", "/clue suggest cards:Plum deals:", ""},
		{"/clue suggest fact:o", "/clue suggest fact:one_of", ""},
		{"/clue suggest public:t", "/clue suggest public:true", ""},
		{`/clue suggest cards:"pl"`, `/clue suggest cards:"pl"`, ""},
		{"/turn ", "/turn line:", ""},
		{"pea", "Peacock", ""},
		{"mu", "Colonel Mustard", ""},
		{"Colonel Mustard,", "Colonel Mustard, R", ""},
		{"Colonel Mustard, R", "Colonel Mustard, R", "Rope | Revolver\n"},
		{"press rec", "press Record turn", ""},
		{"press hi", "press hi", ""},
		{"choose plu", "choose Professor Plum", ""},
		{"fill plum,din", "fill plum, Dining Room", ""},
		{"as y", "as You", ""},
		{"show o", "show o", "on | off\n"},
	} {
		p := turnTaker{withTurnForm(t)}
		s := newSession(p.Console, p)
		equal(t, "opening the form", s.obey(t.Context(), "/clue board"), nil)
		s.printChanges()
		p.out.Reset()
		p.answer = func(r chat.Request) (reply chat.Reply) {
			equal(t, "what Tab asks", r.Kind, chat.Complete)
			for _, card := range []string{
				"Plum", "Peacock", "Colonel Mustard", "Colonel Mustard, Rope", "Colonel Mustard, Revolver",
			} {
				if typed := r.Options[r.Focused]; startsWith(card, typed) || startsWith(card, "Colonel "+typed) {
					reply.Choices = append(reply.Choices, chat.Choice{Label: card, Value: card})
				}
			}
			return reply
		}
		equal(t, c.typed, s.tab(t.Context(), c.typed), c.line)
		equal(t, c.typed, p.out.String(), c.listed)
	}
}
