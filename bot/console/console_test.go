package console

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// A puppet is a bot that notes requests and answers as the test says.
type puppet struct {
	*Console
	out      strings.Builder
	requests []chat.Request
	answer   func(chat.Request) chat.Reply
}

func newPuppet(t *testing.T) *puppet {
	p := &puppet{answer: func(chat.Request) chat.Reply { return chat.Reply{} }}
	p.Console = New(&p.out, Options{PictureDir: filepath.Join(t.TempDir(), "pictures")})
	return p
}

func (p *puppet) Commands() []chat.Command {
	return []chat.Command{
		{Name: "clue suggest", Options: []chat.Option{
			{Name: "cards", Autocomplete: true}, {Name: "shown_by"}, {Name: "deals", Type: chat.IntOption},
			{Name: "public", Type: chat.BoolOption}, {Name: "fact", Choices: []string{"has", "one_of"}},
			{Name: "opponent", Type: chat.UserOption}, {Name: "file", Type: chat.FileOption},
		}},
		{Name: "clue why", Options: []chat.Option{{Name: "card", Required: true}}},
		{Name: "clue board"},
	}
}

func (p *puppet) Handle(_ context.Context, r chat.Request) chat.Reply {
	p.requests = append(p.requests, r)
	return p.answer(r)
}

func (p *puppet) Flush(context.Context) error { return nil }

func (p *puppet) play(t *testing.T, script string) error {
	return p.Run(t.Context(), p, strings.NewReader(script))
}

// last plays a sound script and returns its last request.
func (p *puppet) last(t *testing.T, script string) chat.Request {
	t.Helper()
	if err := p.play(t, script); err != nil {
		t.Fatalf("%v:\n%s", err, &p.out)
	}
	return p.requests[len(p.requests)-1]
}

func (p *puppet) wantRefusal(t *testing.T, script, text string) {
	t.Helper()
	if err := p.play(t, script); err == nil || !strings.Contains(p.out.String(), text) {
		t.Errorf("got error %v, want one and %q in:\n%s", err, text, &p.out)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func say(m chat.Message) chat.Reply { return chat.Reply{Messages: []chat.Message{m}} }

func TestOneCommandTypedManyWays(t *testing.T) {
	for _, line := range []string{
		`/clue suggest cards:"plum rope hall" shown_by:O'Hara`,
		`/clue suggest cards:plum rope hall shown_by:O'Hara`,
		`/clue suggest cards: plum rope hall   shown_by: "O'Hara" deals:`,
		`clue  Suggest Shown-By:'O'Hara' cards:“plum rope hall”`,
		`/clue suggest cards:"plum" "rope" hall shown_by:‘O'Hara’ # Ann's "turn"`,
		"\ufeff# an evening\r\n\r\n\t/clue suggest\u00a0cards:plum rope hall\u00a0shown_by:O'Hara\r\nquit\r\nnonsense",
	} {
		equal(t, line, newPuppet(t).last(t, line).Options,
			chat.Options{"cards": "plum rope hall", "shown_by": "O'Hara"})
	}
}

func TestValues(t *testing.T) {
	for line, want := range map[string]chat.Options{
		`suggest deals:+07 public:Yes fact:One of`: {"deals": "7", "public": "true", "fact": "one_of"},
		`suggest cards:"a shown_by:b # c"`:         {"cards": "a shown_by:b # c"},
		`suggest cards:"say \"hi\" twice"`:         {"cards": `say "hi" twice`},
		`suggest cards:"Mary Ann", "Bo", Cy`:       {"cards": "Mary Ann, Bo, Cy"},
		`suggest cards:{"format": 1, "a": "b"}`:    {"cards": `{"format": 1, "a": "b"}`},
		`suggest cards:'Tis #3 a@b shown_by: C:\x`: {"cards": "'Tis #3 a@b", "shown_by": `C:\x`},
		`why lead pipe`: {"card": "lead pipe"},
	} {
		equal(t, line, newPuppet(t).last(t, "/clue "+line).Options, want)
	}
}

func TestMistakesNeverReachTheBot(t *testing.T) {
	for line, want := range map[string]string{
		`/clue sugest cards:x`:            "Did you mean /clue suggest?",
		`board`:                           "Did you mean /clue board?",
		`/`:                               "Type help",
		`/clue suggest cards:x shownby:y`: "no option shownby. /clue suggest takes: cards, shown_by",
		`/clue suggest plum`:              "needs an option's name",
		`/clue board now`:                 "takes no options",
		`/clue why card:`:                 "needs the option card",
		`/clue why card:a card:b`:         "given twice",
		`/clue why card:"rope`:            "never closed",
		`/clue suggest deals:1.5`:         "whole number",
		`/clue suggest public:maybe`:      "true or false",
		`/clue suggest fact:hat`:          "one of: has, one_of",
		`/clue suggest file:absent.json`:  "cannot be read",
		`/clue suggest file:.`:            "is a folder",
		`as`:                              "needs a name",
		`press 1`:                         "no button",
		`choose x`:                        "has a menu",
		`fill a:b`:                        "No form",
		`complete /clue suggest`:          "option to complete",
	} {
		p := newPuppet(t)
		p.wantRefusal(t, line, want)
		equal(t, line, len(p.requests), 0)
	}
}

func TestScriptGoesOnAfterMistakes(t *testing.T) {
	p := newPuppet(t)
	err := p.play(t, "# start\noops\n/clue board\n\npress")
	if err == nil || !strings.Contains(err.Error(), "lines 2, 5 ") ||
		!strings.Contains(p.out.String(), "Line 5: ") || len(p.requests) != 1 {
		t.Errorf("got %v after %d requests:\n%s", err, len(p.requests), &p.out)
	}
}

func TestPlayersAndPlaces(t *testing.T) {
	p := newPuppet(t)
	r := p.last(t, "/clue board\nas Mary  Ann\nchannel #Den\n/clue board\ndm\n/clue board\nchannel\nas MARY ANN\n"+
		"/clue suggest shown_by:@Bo @mary ann too,@Cy opponent:Di")
	var got []string
	for _, r := range p.requests {
		got = append(got,
			strings.Join([]string{string(r.User.ID), r.User.Name, string(r.Channel), string(r.Guild)}, "|"))
	}
	equal(t, "requests", got, []string{
		"console:you|You|console-channel:table|console",
		"console:mary ann|Mary Ann|console-channel:den|console",
		"console:mary ann|Mary Ann|console-dm:console:mary ann|",
		"console:mary ann|Mary Ann|console-channel:den|console",
	})
	equal(t, "options", r.Options,
		chat.Options{"shown_by": "<@console:bo> <@console:mary ann> too,<@console:cy>", "opponent": "<@console:di>"})
	equal(t, "mentioned", len(r.Mentioned), 4)
	equal(t, "name", r.Mentioned["console:di"].Name, "Di")
}

func TestTranscript(t *testing.T) {
	p, ctx := newPuppet(t), t.Context()
	var board chat.MessageID
	p.answer = func(r chat.Request) chat.Reply {
		if r.Kind == chat.Complete {
			return chat.Reply{Choices: []chat.Choice{{Label: r.Options[r.Focused] + "um"}}}
		}
		if board != "" {
			equal(t, "errors", errors.Join(
				p.Edit(ctx, r.Channel, board, chat.Message{Content: "stale"}),
				p.Edit(ctx, r.Channel, board, chat.Message{Content: "board 3"}),
				p.Delete(ctx, r.Channel, "from an earlier run")), nil)
			return chat.Reply{}
		}
		for _, user := range []ident.User{"console:bo", "console:ann"} {
			dm, _ := p.OpenDM(ctx, user)
			_, _ = p.Post(ctx, dm, chat.Message{Content: "notebook"})
		}
		board, _ = p.Post(ctx, r.Channel, chat.Message{Content: "board 1"})
		_ = p.Edit(ctx, r.Channel, board, chat.Message{Content: "board 2"})
		return say(chat.Message{
			Content: "<@console:you> in <#console-channel:table>: **a\\*\\*b** \\<@x> `\\_**`\x1b[31m\a\u009b\r",
			Embeds:  []chat.Embed{{Title: "Odds", Description: "```text\n  **\\_ <@x>\n```\n-# ||small||"}},
			Rows:    []chat.Row{buttons("Undo", "Redo"), menu("Room", 2, "Hall", "Study")},
		})
	}
	p.last(t, "/clue board\n/clue board\ncomplete /clue suggest cards:pl")
	equal(t, "output", p.out.String(), `You in #table> /clue board
[only you, You]
  @You in #table: a**b <@x> `+"`\\_**`"+`

  Odds
    **\_ <@x>
  small
  [1] Undo  [2] Redo
  Menu "Room", choose 1 to 2: Hall | Study

[channel #table]
  board 2

[DM to Ann]
  notebook

[DM to Bo]
  notebook

You in #table> /clue board
[channel #table, edited] board 3 (type show to see it all)
[channel #table, an earlier message deleted]

You in #table> complete /clue suggest cards:pl
[only you, You: suggestions]
  plum

`)
}

func TestFiles(t *testing.T) {
	p := newPuppet(t)
	p.answer = func(chat.Request) chat.Reply {
		return say(chat.Message{Files: []chat.File{{Name: "../my game.json", Data: []byte("12345")}}})
	}
	saved := filepath.Join(p.files.dir, "1-my game.json")
	r := p.last(t, "/clue board\n/clue suggest file:"+saved)
	info, err := os.Stat(saved)
	if err != nil || info.Mode().Perm() != 0o600 || !strings.Contains(p.out.String(), "File: "+saved) {
		t.Fatalf("got %v, %v:\n%s", info, err, &p.out)
	}
	data, _ := r.Fetch(t.Context(), 5)
	equal(t, "attachment", string(data), "12345")
	if _, err := r.Fetch(t.Context(), 4); err == nil {
		t.Error("read a file over the limit")
	}
	later := fileStore{dir: p.files.dir}
	path, _ := later.save(chat.File{Name: "my game.json"})
	equal(t, "a later run's file", filepath.Base(path), "3-my game.json")
}

func TestCancelWhileWaitingForInput(t *testing.T) {
	p := newPuppet(t)
	in, keys := io.Pipe()
	defer keys.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(keys, "half a li")
		cancel()
	}()
	if err := p.Run(ctx, p, in); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzLine(f *testing.F) {
	for _, line := range []string{
		`/clue suggest cards:"a\" b" shown_by:@`, "choose Room: ,",
		`fill a:'\' `, "press 0", "as \x1b[2J", "complete /clue why “",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(strings.ToLower(line), "file") {
			t.Skip("it would name a path on this machine")
		}
		p := newPuppet(t)
		p.answer = func(chat.Request) chat.Reply {
			reply := say(chat.Message{
				Content: line, Rows: []chat.Row{buttons("Undo"), menu("Room", 2, "Hall", "Study")},
			})
			reply.Form = &chat.Form{Fields: []chat.Field{{Name: "a"}}}
			return reply
		}
		_ = p.play(t, "/clue board\n"+line)
		if strings.ContainsAny(p.out.String(), "\x1b\r\a\u009b") {
			t.Errorf("printed a control character: %q", &p.out)
		}
	})
}
