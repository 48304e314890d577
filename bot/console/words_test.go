package console

import (
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/internal/i18n/i18ntest"
	"cluebot/internal/ident"
)

func TestTheConsolesOwnWordsGoThroughThePrinter(t *testing.T) {
	p := newPuppet(t)
	p.words = i18ntest.Printer(t)
	choices := []chat.Choice{{Label: "α", Value: "1", Selected: true}, {Label: "β", Value: "2"}}
	panel := chat.Message{Content: "<#" + string(dmWith(userID("You"))) +
		">", Files: []chat.File{{Name: "1", Alt: "2"}}, Rows: []chat.Row{
		{Buttons: []chat.Button{{Label: "γ δ"}, {Label: "γ ε"}, {Label: "ζ", Disabled: true}}},
		{Menu: &chat.Menu{Placeholder: "η", Choices: choices, Min: 1, Max: 1}},
		{Menu: &chat.Menu{Placeholder: "θ", Choices: choices, Max: 2}},
	}}
	form := &chat.Form{Fields: []chat.Field{{Name: "a", Required: true, Placeholder: "1"}, {Name: "b", Value: "2"},
		menuField("κ", "λ", 1, 1, "μ"), menuField("ν", "ξ", 0, 2, "π", "ρ")}}
	p.answer = func(r chat.Request) chat.Reply {
		for _, err := range []error{
			p.Edit(t.Context(), r.Channel, "1", chat.Message{}),
			p.Delete(t.Context(), ident.Channel(dmWith(r.User.ID)), "2"),
		} {
			equal(t, "sending", err, nil)
		}
		return chat.Reply{Messages: []chat.Message{panel}, Form: form}
	}
	script := []string{
		"help", "press", "choose α", "fill a:1", "/clue bord", "/ωωωω",
		"/clue board 1", "/clue why card:", "/clue why card:1 card:2",
		`/clue why card:"1`, "/clue suggest z:1", "/clue suggest deals:ω",
		"/clue suggest public:ω", "/clue suggest fact:ω",
		"/clue suggest file:.", "complete /clue suggest", "complete /clue suggest fact:ω", "as <", "channel <", "dm 1",
		"/clue board", "press γ", "press ζ", "press ω", "choose α", "choose ω", "choose η: α, β",
		"fill z:1", "fill b:1", `fill a:1\n2`, "fill a:" + strings.Repeat("1", chat.MaxFormValue+1),
		"fill a:1", "choose μ", "show", "show", "show 1", "dm", "/clue board",
	}
	if err := p.play(t, strings.Join(script, "\n")); err == nil {
		t.Error("the mistakes were not noticed")
	}
	names := []string{p.files.dir, firstPlayer, firstChannel, "has", "one_of"}
	for _, c := range p.Commands() {
		names = append(names, optionNames(c)...)
	}
	printed := p.out.String()
	for _, line := range script {
		printed = strings.Replace(printed, "> "+line+"\n", "\n", 1)
	}
	if leaks := i18ntest.Leaks(printed, names...); len(leaks) > 0 {
		t.Errorf("%q went round the printer in:\n%s", leaks, printed)
	}
}
