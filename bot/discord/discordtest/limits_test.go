package discordtest

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// Load turns the schemas off, so that these tests prove the stand-in's own rules.
var ownRules = Options{Load: true}

func inRow(controls string) string {
	return `{"components":[{"type":1,"components":[` + controls + `]}]}`
}

func menu(fields, options string) string {
	return `{"type":3,"custom_id":"m",` + fields + `"options":[` + options + `]}`
}

const (
	aButton = `{"type":2,"style":1,"label":"x","custom_id":"b#"}`
	aChoice = `{"label":"x","value":"v#"}`
)

func TestMessageLimitsAreExact(t *testing.T) {
	text := func(format string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, long(n)) }
	}
	items := func(format, item string) func(int) string {
		return func(n int) string { return fmt.Sprintf(format, list(n, item)) }
	}
	for name, c := range map[string]struct {
		limit int
		body  func(int) string
	}{
		"content":      {2000, text(`{"content":%q}`)},
		"embeds":       {10, items(`{"embeds":[%s]}`, `{"title":"x"}`)},
		"title":        {256, text(`{"embeds":[{"title":%q}]}`)},
		"description":  {4096, text(`{"embeds":[{"description":%q}]}`)},
		"embed total":  {2000, text(`{"embeds":[{"description":"` + long(4000) + `"},{"description":%q}]}`)},
		"footer":       {2048, text(`{"embeds":[{"footer":{"text":%q}}]}`)},
		"author":       {256, text(`{"embeds":[{"author":{"name":%q}}]}`)},
		"fields":       {25, items(`{"embeds":[{"fields":[%s]}]}`, `{"name":"x","value":"x"}`)},
		"field name":   {256, text(`{"embeds":[{"fields":[{"name":%q,"value":"x"}]}]}`)},
		"field value":  {1024, text(`{"embeds":[{"fields":[{"name":"x","value":%q}]}]}`)},
		"rows":         {5, items(`{"components":[%s]}`, `{"type":1,"components":[`+aButton+`]}`)},
		"buttons":      {5, items(inRow("%s"), aButton)},
		"button label": {80, text(inRow(`{"type":2,"style":1,"custom_id":"b","label":%q}`))},
		"button url":   {512, text(inRow(`{"type":2,"style":5,"label":"x","url":%q}`))},
		"custom_id":    {100, text(inRow(`{"type":2,"style":1,"label":"x","custom_id":%q}`))},
		"menu options": {25, items(inRow(menu("", "%s")), aChoice)},
		"menu label":   {100, text(inRow(menu("", `{"value":"v","label":%q}`)))},
		"menu value":   {100, text(inRow(menu("", `{"label":"x","value":%q}`)))},
		"placeholder":  {150, text(inRow(menu(`"placeholder":%q,`, aChoice)))},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, ownRules)
			r.want(0, "POST", r.messages(), c.body(c.limit))
			r.wantMistake(50035, "POST", r.messages(), c.body(c.limit+1))
			if n := len(r.room.Messages()); n != 1 {
				t.Errorf("the channel has %d messages", n)
			}
		})
	}
}

func TestMalformedMessagesAreRefused(t *testing.T) {
	r := newRig(t, ownRules)
	r.wantMistake(50006, "POST", r.messages(), `{"content":" "}`)
	for _, body := range []string{
		`{"content":`,
		`{"embeds":[{}]}`,
		inRow(""),
		inRow(aButton + "," + aButton),
		inRow(`{"type":2,"style":1,"label":"x"}`),
		inRow(`{"type":2,"style":0,"label":"x","custom_id":"b"}`),
		inRow(`{"type":2,"style":1,"label":"x","custom_id":"b","url":"u"}`),
		inRow(aButton + "," + menu("", aChoice)),
		inRow(menu("", "")),
		inRow(menu("", aChoice+","+aChoice)),
		inRow(menu(`"max_values":2,`, aChoice)),
		inRow(menu(`"min_values":2,`, list(2, aChoice))),
		inRow(menu("", list(2, `{"label":"x","value":"v#","default":true}`))),
		`{"content":"x","attachments":[{"id":"0"}]}`,
		`{"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}}`,
		`{"content":"x","allowed_mentions":{"users":["1","1"]}}`,
	} {
		r.wantMistake(50035, "POST", r.messages(), body)
	}
}

func TestBadCommandsAreRefused(t *testing.T) {
	r := newRig(t, ownRules)
	with := func(options string) string { return `[{"name":"a","description":"d","options":[` + options + `]}]` }
	const plain = `{"type":3,"name":"o#","description":"d"}`
	sub := func(options string) string {
		return `{"type":1,"name":"s#","description":"d","options":[` + options + `]}`
	}
	choices := func(more, choices string) string {
		return with(`{"type":3,"name":"o","description":"d",` + more + `"choices":[` + choices + `]}`)
	}
	r.want(0, "PUT", commandsPath, with(list(25, sub(list(25, plain)))))
	r.want(0, "PUT", commandsPath, with(`{"type":2,"name":"g","description":"d","options":[`+list(1, sub(""))+`]}`))
	for _, body := range []string{
		`[{"name":"Clue","description":"d"}]`,
		`[{"name":"a b","description":"d"}]`,
		`[{"name":"` + long(33) + `","description":"d"}]`,
		`[{"name":"a"}]`,
		`[{"name":"a","description":"` + long(101) + `"}]`,
		`[` + list(2, `{"name":"a","description":"d"}`) + `]`,
		`[` + list(101, `{"name":"a#","description":"d"}`) + `]`,
		with(list(26, plain)),
		with(list(1, plain) + `,{"type":3,"name":"r","description":"d","required":true}`),
		with(list(1, plain+","+plain)),
		with(list(1, plain+","+sub(""))),
		with(list(1, sub(sub("")))),
		with(list(4, sub(list(25, `{"type":3,"name":"o#","description":"`+long(100)+`"}`)))),
		choices("", list(26, `{"name":"x","value":"#"}`)),
		choices("", `{"name":"x","value":"`+long(101)+`"}`),
		choices(`"autocomplete":true,`, `{"name":"x","value":"x"}`),
	} {
		r.wantMistake(50035, "PUT", commandsPath, body)
	}
}

func multipartBody(payload string, sizes ...int) (contentType, body string) {
	const part = "--edge\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s\r\n"
	body = fmt.Sprintf(part, `"payload_json"`, payload)
	for i, size := range sizes {
		body += fmt.Sprintf(part, fmt.Sprintf(`"files[%d]"; filename="f.png"`, i), strings.Repeat("x", size))
	}
	return "multipart/form-data; boundary=edge", body + "--edge--"
}

func TestFilesAreLimitedAndPileUpUnlessListed(t *testing.T) {
	r := newRig(t, ownRules)
	upload := func(method, path, payload string, sizes ...int) outcome {
		contentType, body := multipartBody(payload, sizes...)
		return r.send(method, path, contentType, body)
	}
	for code, sizes := range map[int][]int{
		50035: make([]int, 11), 50045: {maxFileBytes + 1}, 40005: {maxRequestBytes},
	} {
		r.ExpectRefusal(code)
		upload("POST", r.messages(), `{}`, sizes...)
	}
	path := r.messages() + "/" + upload("POST", r.messages(), `{"content":"x"}`, 1).ID
	for _, step := range []struct {
		payload string
		want    int
	}{{`{}`, 2}, {`{"attachments":[{"id":0}]}`, 1}} {
		upload("PATCH", path, step.payload, 2)
		if got := len(r.room.Messages()[0].Files); got != step.want {
			t.Errorf("after %s there are %d files, want %d", step.payload, got, step.want)
		}
	}
}

func TestSchemasApply(t *testing.T) {
	if os.Getenv("CLUEBOT_OUTSIDE_DATA") == "" {
		t.Skip("CLUEBOT_OUTSIDE_DATA is not set")
	}
	const onlySchemaObjects = `{"content":"x","tts":"yes"}`
	lax, strict := newRig(t, ownRules), newRig(t, Options{})
	lax.want(0, "POST", lax.messages(), onlySchemaObjects)
	strict.wantMistake(50035, "POST", strict.messages(), onlySchemaObjects)
	strict.want(0, "PUT", commandsPath, `[{"name":"a","description":"d","default_member_permissions":"16"}]`)
}
