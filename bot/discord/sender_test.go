package discord

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/config"
	"cluebot/internal/ident"
)

func TestMessagesLiveAndDie(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	first := panel("<@1> <@2>")
	first.Ping = []ident.User{"2", "2"}
	m := r.post(r.room, first)
	first.Ping = first.Ping[:1]
	same(t, m.Message, first)
	for _, next := range []chat.Message{panel("second"), {Content: "bare"}} {
		next.Ping = first.Ping
		same(t, r.client.Edit(t.Context(), r.room.ID, m.ID, next), nil)
		same(t, m.Current().Message, next)
	}
	same(t, r.calls("PATCH", `"allowed_mentions":{"parse":[]}`), 2)
	same(t, r.client.Pin(t.Context(), r.room.ID, m.ID), nil)
	same(t, m.Current().Pinned, true)
	same(t, r.client.Delete(t.Context(), r.room.ID, m.ID), nil)
	same(t, len(r.room.Messages()), 0)
	dm, err := r.client.OpenDM(t.Context(), r.ann.ID)
	if dm != r.ann.DM().ID || err != nil {
		t.Errorf("opened %q, %v", dm, err)
	}
}

func TestRefusalsBecomeChatErrors(t *testing.T) {
	t.Parallel()
	for fault, want := range map[discordtest.Fault]error{
		{Status: 404, Code: 10008}:                         chat.ErrMessageGone,
		{Status: 404, Code: 10003}:                         chat.ErrChannelGone,
		{Status: 404, Code: 10004}:                         chat.ErrChannelGone,
		{Status: 403, Code: 50007}:                         chat.ErrDMClosed,
		{Status: 403, Code: 50278}:                         chat.ErrDMClosed,
		{Status: 403, Code: 50001}:                         chat.ErrForbidden,
		{Status: 403, Code: 50013}:                         chat.ErrForbidden,
		{Status: 403, Code: 160005}:                        chat.ErrForbidden,
		{Status: 400, Code: 50083}:                         chat.ErrUneditable,
		{Status: 429, Code: 30046, RetryAfter: time.Hour}:  chat.ErrUneditable,
		{Status: 429, RetryAfter: 1500 * time.Millisecond}: chat.RateLimitError{Wait: 1500 * time.Millisecond},
		{Status: 429, Page: "<html>"}:                      chat.RateLimitError{Wait: defaultPause},
		{Status: 400, Code: 40003}:                         chat.RateLimitError{Wait: defaultPause},
		{Status: 502, Page: "<html>"}:                      chat.ErrUnavailable,
	} {
		r := newRig(t, discordtest.Options{})
		r.FailNext(fault)
		err := r.client.Edit(t.Context(), r.room.ID, "1", chat.Message{Content: "x"})
		if !errors.Is(err, want) || len(r.History()) != 1 {
			t.Errorf("%+v: got %v in %d calls, want %v in one", fault, err, len(r.History()), want)
		}
	}
}

func TestARateLimitPausesItsScopeAndNoAnswer(t *testing.T) {
	t.Parallel()
	for _, global := range []bool{false, true} {
		r := serve(t, always(say("fine")))
		r.FailNext(discordtest.Fault{Path: "/channels", Status: 429, RetryAfter: time.Hour, Global: global})
		limited := func(in *discordtest.Channel) bool {
			_, err := r.client.Post(t.Context(), in.ID, chat.Message{Content: "x"})
			return errors.As(err, new(chat.RateLimitError))
		}
		same(t, []bool{limited(r.room), limited(r.room), limited(r.Channel())}, []bool{true, true, global})
		same(t, r.calls("POST", string(r.room.ID)), 1)
		same(t, r.help().Content, "fine")
	}
}

func TestAnEmptyBucketIsNotTried(t *testing.T) {
	t.Parallel()
	p, r := newPacer(), route{channel: "1", method: "PATCH"}
	header := http.Header{}
	header.Set("X-RateLimit-Reset-After", "60.5")
	for _, remaining := range []string{"1", "0"} {
		header.Set("X-RateLimit-Remaining", remaining)
		p.learn(r, header, nil)
		same(t, p.check(r) != nil, remaining == "0")
	}
}

func TestCallsKeepToTheGlobalRate(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	began := time.Now()
	var posters sync.WaitGroup
	for range 51 {
		posters.Go(func() { _, _ = r.client.Post(t.Context(), r.room.ID, chat.Message{Content: "x"}) })
	}
	posters.Wait()
	if took := time.Since(began); took < time.Second || len(r.History()) != 51 {
		t.Errorf("%d calls took %s", len(r.History()), took)
	}
}

func TestErrorsHoldNoToken(t *testing.T) {
	t.Parallel()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete {
			panic(http.ErrAbortHandler)
		}
		http.Error(w, `{"message":"`+r.URL.Path+r.Header.Get("Authorization")+`"}`, http.StatusInternalServerError)
	}))
	defer api.Close()
	c := New(Options{Token: "hush1", APIURL: config.Origin(api.URL)})
	for _, k := range []call{
		{method: "GET", url: api.URL},
		{method: "GET", url: api.URL + "/hush2", secret: "hush2"},
		{method: "DELETE", url: api.URL + "/hush2", secret: "hush2"},
	} {
		if _, err := c.do(t.Context(), k); !errors.Is(err, chat.ErrUnavailable) ||
			strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAPostThatIsSentOnceIsNotRepeatedByTheNextRun(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	other := r.Channel()
	for _, post := range []struct {
		to   ident.Channel
		once string
	}{{r.room.ID, "monday"}, {r.room.ID, "monday"}, {other.ID, "monday"}, {r.room.ID, "tuesday"}} {
		r.client.nonces = nonces{} // all that a restart would lose
		if _, err := r.client.Post(t.Context(), post.to,
			chat.Message{Content: "The case", Once: post.once}); err != nil {
			t.Fatal(err)
		}
	}
	if here, there := len(r.room.Messages()), len(other.Messages()); here != 2 || there != 1 {
		t.Errorf("%d and %d posts, want 2 and 1", here, there)
	}
}
