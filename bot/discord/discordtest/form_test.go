package discordtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"cluebot/bot/chat"
)

func formOf(parts string) string {
	return `{"type":9,"data":{"custom_id":"f","title":"Form","components":[` + parts + `]}}`
}

func labelled(input string) string { return `{"type":18,"label":"Label","component":` + input + `}` }

const (
	bareBox = `{"type":4,"style":1,"custom_id":"box#"}`
	chosen  = `{"label":"x","value":"v#","default":true}`
)

func TestFormLimitsAreExact(t *testing.T) {
	r := newRig(t, ownRules)
	text := func(format string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, long(n)) }
	}
	for _, c := range []struct {
		limit int
		parts func(int) string
	}{
		{5, func(n int) string { return list(n, labelled(bareBox)) }},
		{25, func(n int) string { return labelled(menu("", list(n, aChoice))) }},
		{3, func(n int) string { return labelled(menu(fmt.Sprintf(`"max_values":%d,`, n), list(3, aChoice))) }},
		{2, func(n int) string { return labelled(menu(`"max_values":2,`, list(n, chosen))) }},
		{10, func(n int) string {
			return labelled(`{"type":21,"custom_id":"r","options":[` + list(n, aChoice) + `]}`)
		}},
		{10, func(n int) string { return labelled(`{"type":22,"custom_id":"c","options":[` + list(n, chosen) + `]}`) }},
		{45, text(`{"type":18,"label":%q,"component":` + bareBox + `}`)},
		{100, text(`{"type":18,"label":"x","description":%q,"component":` + bareBox + `}`)},
		{100, text(labelled(menu("", `{"value":"v","label":%q}`)))},
		{150, text(labelled(menu(`"placeholder":%q,`, aChoice)))},
		{4000, text(labelled(`{"type":4,"style":1,"custom_id":"b","value":%q}`))},
	} {
		p := r.command()
		r.wantMistake(50035, "POST", p.callback, formOf(c.parts(c.limit+1)))
		r.want(0, "POST", p.callback, formOf(c.parts(c.limit)))
	}
}

func TestMalformedFormsAreRefused(t *testing.T) {
	r := newRig(t, ownRules)
	p := r.command()
	for _, parts := range []string{
		bareBox,
		labelled("null"),
		labelled(aButton),
		`{"type":18,"component":` + bareBox + `}`,
		`{"type":1,"components":[` + bareBox + `]}`,
		`{"type":1,"components":[` + menu(`"label":"x",`, aChoice) + `]}`,
		labelled(`{"type":4,"style":1,"custom_id":"b","label":"x"}`),
		labelled(bareBox) + "," + labelled(bareBox),
		labelled(menu("", "")),
		labelled(`{"type":21,"custom_id":"r","options":[` + aChoice + `]}`),
		labelled(`{"type":21,"custom_id":"r","options":[` + list(2, chosen) + `]}`),
		labelled(menu(`"disabled":true,`, aChoice)),
		labelled(menu(`"min_values":0,`, aChoice)),
		labelled(menu(`"min_values":0,"required":true,`, aChoice)),
	} {
		r.wantMistake(50035, "POST", p.callback, formOf(parts))
	}
	r.wantMistake(50035, "POST", r.messages(), `{"components":[`+labelled(menu("", aChoice))+`]}`)
	r.want(0, "POST", p.callback, formOf(labelled(menu(`"min_values":0,"required":false,`, aChoice))))
}

func TestAFormIsSubmittedAsItWasSent(t *testing.T) {
	var form []component
	if err := json.Unmarshal([]byte(`[`+oneBox+`,`+labelled(menu("", aChoice+`,`+list(1, chosen)))+`]`),
		&form); err != nil {
		t.Fatal(err)
	}
	parts, err := fill(form, chat.Options{"box": "x"})
	got, _ := json.Marshal(parts)
	const want = `[{"components":[{"custom_id":"box","id":2,"type":4,"value":"x"}],"id":1,"type":1},` +
		`{"component":{"custom_id":"m","id":4,"type":3,"values":["v0"]},"id":3,"type":18}]`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestUsersCannotSubmitWhatTheFormForbids(t *testing.T) {
	r := newRig(t, Options{})
	p := r.command()
	r.want(0, "POST", p.callback,
		formOf(labelled(menu(`"min_values":2,"max_values":3,`, list(4, `{"label":"#","value":"v#"}`)))))
	form := <-p.reply
	for _, picks := range []Picks{
		nil, {"Label": {"0"}}, {"Label": {"0", "0"}}, {"Label": {"0", "9"}},
		{"Label": {"0", "1", "2", "3"}}, {"Label": {"0", "1"}, "Other": nil},
	} {
		if _, err := r.ann.TryPick(t.Context(), form, picks); err == nil || errors.Is(err, ErrNoAnswer) {
			t.Errorf("%v was sent: %v", picks, err)
		}
	}
	p = r.receive(func() (Reply, error) { return r.ann.TryPick(t.Context(), form, Picks{"Label": {"3", "1"}}) })
	r.want(0, "POST", p.callback, `{"type":4,"data":{"content":"x"}}`)
}
