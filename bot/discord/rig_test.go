package discord

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.uber.org/goleak"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/config"
	"cluebot/internal/ident"
)

func TestMain(m *testing.M) {
	discordtest.OverlapWaits()
	m.Run()
	// A session that deadlocks in Open is abandoned there.
	stuck := goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).onEvent")
	// discordgo's Close takes a second, which is longer than goleak waits.
	for deadline := time.Now().Add(20 * time.Second); goleak.Find(stuck) != nil; {
		if time.Now().After(deadline) {
			log.Fatal(goleak.Find(stuck))
		}
	}
}

type handleFunc func(context.Context, chat.Request) chat.Reply

type fakeBot struct {
	handle handleFunc
	left   chan ident.Guild
	told   *journal
	known  []ident.Guild
}

func (b fakeBot) JoinedGuild(id ident.Guild)       { fmt.Fprintf(b.told, "joined %s\n", id) }
func (b fakeBot) Deafened(since time.Time)         { fmt.Fprintf(b.told, "deaf %d\n", since.UnixNano()) }
func (b fakeBot) KnownGuilds(string) []ident.Guild { return b.known }
func (b fakeBot) Hearing()                         { fmt.Fprintln(b.told, "hearing") }
func (b fakeBot) AnswerLost(r chat.Request)        { fmt.Fprintf(b.told, "lost %s\n", r.Command) }

func (b fakeBot) Handle(ctx context.Context, r chat.Request) chat.Reply { return b.handle(ctx, r) }
func (b fakeBot) LeftGuild(id ident.Guild) {
	fmt.Fprintf(b.told, "left %s\n", id)
	b.left <- id
}

func (fakeBot) Commands() []chat.Command {
	return []chat.Command{
		{Name: "clue help", Description: "Help"},
		{
			Name: "turn", Description: "Turn", Options: []chat.Option{
				{Name: "line", Description: "Line", Required: true, Autocomplete: true},
			},
		},
		{Name: "pentago move", Description: "Move", Options: []chat.Option{
			{Name: "level", Description: "Level", Choices: []string{"easy", "hard"}},
			{Name: "move", Description: "Move", Required: true},
		}},
		{Name: "clue suggest", Description: "Suggest", Options: []chat.Option{
			{Name: "cards", Description: "Cards", Autocomplete: true},
			{Name: "seed", Description: "Seed", Type: chat.IntOption},
			{Name: "public", Description: "Public", Type: chat.BoolOption},
			{Name: "by", Description: "By", Type: chat.UserOption},
			{Name: "file", Description: "File", Type: chat.FileOption},
		}},
	}
}

func always(reply chat.Reply) handleFunc {
	return func(context.Context, chat.Request) chat.Reply { return reply }
}

type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) has(text string) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return strings.Contains(j.text.String(), text)
}

// lines returns the lines that start with one of some words.
func (j *journal) lines(words ...string) (found []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for line := range strings.Lines(j.text.String()) {
		if slices.Contains(words, strings.Fields(line)[0]) {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found
}

// A rig is a client and the Discord that it talks to.
type rig struct {
	*discordtest.Server
	t      testing.TB
	client *Client
	log    journal
	told   journal // what the handler was told, a line each
	left   chan ident.Guild
	known  []ident.Guild // those that the handler has data of
	ann    *discordtest.User
	room   *discordtest.Channel
	cancel context.CancelFunc
	result func() error
}

func newRig(t testing.TB, o discordtest.Options) *rig {
	r := &rig{Server: discordtest.New(t, o), t: t, left: make(chan ident.Guild, 10)}
	r.ann, r.room = r.User("Ann"), r.Channel()
	r.client = New(Options{
		Token: discordtest.Token, APIURL: config.Origin(r.URL()), Logger: slog.New(slog.NewTextHandler(&r.log, nil)),
	})
	timing := &r.client.timing
	timing.progressEvery, timing.retryAfter, timing.identifyEvery, timing.firstBackoff = time.Millisecond,
		time.Millisecond, time.Millisecond, time.Millisecond
	t.Cleanup(func() {
		if r.log.has(discordtest.Token) || r.log.has("secret-") {
			t.Errorf("the log holds a token:\n%s", &r.log.text)
		}
	})
	return r
}

func (r *rig) launch(handle handleFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan error, 1)
	go func() { result <- r.client.Run(ctx, fakeBot{handle, r.left, &r.told, r.known}) }()
	r.cancel, r.result = cancel, sync.OnceValue(func() error { return <-result })
	r.t.Cleanup(func() { _ = r.stop() })
}

func (r *rig) start(handle handleFunc) *rig {
	r.launch(handle)
	r.awaitReturn()
	return r
}

// awaitReturn waits until both ends count a new connection as ready.
func (r *rig) awaitReturn() {
	r.WaitForBot()
	r.eventually("every shard connected", r.client.Connected)
}

func (r *rig) stop() error {
	r.cancel()
	return r.result()
}

func serve(t testing.TB, handle handleFunc) *rig {
	return newRig(t, discordtest.Options{}).start(handle)
}

// serveSlowly answers nothing before it has been deferred.
func serveSlowly(t testing.TB, handle handleFunc) *rig {
	r := newRig(t, discordtest.Options{})
	r.client.timing.deferAfter = 0
	return r.start(func(ctx context.Context, q chat.Request) chat.Reply {
		r.showAndWait(q, "Working")
		return handle(ctx, q)
	})
}

// showAndWait returns once Discord has the progress, which is always after a defer.
func (r *rig) showAndWait(q chat.Request, progress string) {
	before := r.calls("PATCH", progress)
	q.Progress(progress)
	r.eventually("progress", func() bool { return r.calls("PATCH", progress) > before })
}

// calls counts the REST calls with a method, and a text in their path or body.
func (r *rig) calls(method, text string) (n int) {
	for _, c := range r.History() {
		if c.Method == method && strings.Contains(c.Path+c.Body, text) {
			n++
		}
	}
	return n
}

func (r *rig) eventually(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Errorf("never saw %s", what)
			return
		}
	}
}

func (r *rig) help() discordtest.Reply {
	r.t.Helper()
	return r.ann.Run(r.room, "clue help", nil)
}

func (r *rig) post(in *discordtest.Channel, m chat.Message) discordtest.Message {
	r.t.Helper()
	id, err := r.client.Post(r.t.Context(), in.ID, m)
	if err != nil {
		r.t.Fatal(err)
	}
	return in.WaitFor(func(m discordtest.Message) bool { return m.ID == id })
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(),
		cmpopts.IgnoreFields(chat.Request{}, "Fetch", "Progress", "Revise")); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// panel has one of everything that a message can hold.
func panel(text string) chat.Message {
	return chat.Message{
		Content: text,
		Embeds: []chat.Embed{{
			Title: "Title", Description: "Body", Color: 7, Image: "a.png", Footer: "Foot",
		}},
		Files: []chat.File{{Name: "a.png", Alt: "Alt " + text, Data: []byte(text)}},
		Rows: []chat.Row{
			{Buttons: []chat.Button{
				{ID: "go", Label: "Go", Style: chat.Primary},
				{ID: "form", Label: "Form"},
				{ID: "end", Label: "End", Style: chat.Danger, Disabled: true},
			}},
			{Menu: &chat.Menu{ID: "menu", Placeholder: "Cards", Max: 2, Choices: []chat.Choice{
				{Label: "Rope", Value: "r", Selected: true}, {Label: "Hall", Value: "h", Description: "North"},
			}}},
		},
	}
}

func replyWith(messages ...chat.Message) chat.Reply { return chat.Reply{Messages: messages} }

func form() *chat.Form {
	return &chat.Form{ID: "f", Title: "Players", Fields: []chat.Field{
		{Name: "names", Label: "Names", Placeholder: "Ann, Bo", Required: true, Multiline: true},
		{Name: "hands", Label: "Hands", Value: "6,6"},
	}}
}

// formOf returns the form of a reply, with the id that its handler gave it.
func formOf(r discordtest.Reply) *chat.Form {
	f := *r.Form
	f.ID = withoutOpening(string(f.ID))
	return &f
}

func say(text string) chat.Reply { return chat.Reply{Messages: []chat.Message{{Content: text}}} }
