package discordtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

func TestOnlyLegalCallbacksPass(t *testing.T) {
	r := newRig(t, Options{})
	r.want(0, "POST", r.messages(), `{`+oneButton+`}`)
	press := func() pending {
		return r.receive(func() (Reply, error) { return r.ann.TryPress(t.Context(), r.room.Messages()[0], "Go") })
	}
	complete := func() pending {
		return r.receive(func() (Reply, error) { return r.ann.TryComplete(t.Context(), r.room, "go", "text", nil) })
	}
	submitAfter := func(open func() pending) func() pending {
		return func() pending {
			p := open()
			r.want(0, "POST", p.callback, `{"type":9,"data":`+aForm+`}`)
			form := <-p.reply
			return r.receive(func() (Reply, error) {
				return r.ann.TrySubmit(t.Context(), form, chat.Options{"box": "x"})
			})
		}
	}
	data := map[int]string{
		1: `{}`, 4: `{"content":"x"}`, 5: `{}`, 6: `{}`, 7: `{"content":"x"}`, 8: `{"choices":[]}`, 9: aForm,
	}
	for _, c := range []struct {
		start func() pending
		legal []int
	}{
		{r.command, []int{4, 5, 9}},
		{press, []int{4, 5, 6, 7, 9}},
		{complete, []int{8}},
		{submitAfter(r.command), []int{4, 5}},
		{submitAfter(press), []int{4, 5, 6, 7}},
	} {
		for callback, data := range data {
			p, body := c.start(), fmt.Sprintf(`{"type":%d,"data":%s}`, callback, data)
			if slices.Contains(c.legal, callback) {
				r.want(0, "POST", p.callback, body)
				r.wantMistake(40060, "POST", p.callback, body)
			} else {
				r.wantMistake(50035, "POST", p.callback, body)
			}
		}
	}
	r.wantMistake(50035, "POST", complete().callback,
		`{"type":8,"data":{"choices":[`+list(26, `{"name":"x","value":"#"}`)+`]}}`)
}

func TestBadCallbackDataIsRefused(t *testing.T) {
	r := newRig(t, ownRules)
	p := r.command()
	r.wantMistake(50035, "POST", p.callback, `{"type":5,"data":{"flags":4}}`)
	r.wantMistake(50035, "POST", p.callback, `{"type":4,"data":{"content":"`+long(2001)+`"}}`)
	for _, swap := range [][2]string{
		{`"Form"`, `"` + long(46) + `"`},
		{`"Box"`, `"` + long(46) + `"`},
		{`"style":1`, `"style":0`},
		{`"style":1`, `"style":1,"value":"` + long(4001) + `"`},
		{`"style":1`, `"style":1,"placeholder":"` + long(101) + `"`},
		{oneBox, ""},
		{oneBox, list(6, strings.Replace(oneBox, `"box"`, `"box#"`, 1))},
	} {
		r.wantMistake(50035, "POST", p.callback, `{"type":9,"data":`+strings.Replace(aForm, swap[0], swap[1], 1)+`}`)
	}
}

func TestLateAnswersAreRefused(t *testing.T) {
	r := newRig(t, Options{Deadline: time.Millisecond})
	p := r.command()
	<-p.reply
	r.wantMistake(10062, "POST", p.callback, `{"type":5}`)
}

func TestWebhookRules(t *testing.T) {
	r := newRig(t, Options{})
	r.room.Guild().RemoveBot()
	p := r.command()
	const private = `{"content":"hand","flags":64}`
	r.wantMistake(10015, "POST", p.webhook, private)
	r.wantMistake(50027, "POST", p.webhook+"x", private)
	r.want(0, "POST", p.callback, `{"type":5}`)
	r.want(0, "POST", p.webhook, private)
	if reply := <-p.reply; reply.Ephemeral || !r.room.Messages()[0].Has("hand") {
		t.Errorf("a follow-up straight after a public defer should be public: %+v", reply)
	}
	for range userInstallFollowUps {
		r.want(0, "POST", p.webhook, private)
	}
	r.wantMistake(40094, "POST", p.webhook, private)
}

func TestCircumstancesAreRefusedWithoutBlame(t *testing.T) {
	r := newRig(t, Options{})
	const text = `{"content":"x"}`
	p := r.command()
	r.want(0, "POST", p.callback, `{"type":4,"data":{"content":"x","flags":64}}`)
	r.want(10008, "PATCH", r.messages()+"/"+string((<-p.reply).ID), text)

	id := r.want(0, "POST", r.messages(), text).ID
	r.room.Withhold(PinMessages, chat.EmbedLinks)
	r.want(50013, "PUT", r.messages()+"/pins/"+id, "")
	r.want(50013, "POST", r.messages(), `{"embeds":[{"title":"x"}]}`)
	r.room.Withhold(chat.SendMessages)
	r.want(50013, "POST", r.messages(), text)
	r.room.Withhold(chat.ViewChannel)
	r.want(50001, "PATCH", r.messages()+"/"+id, text)
	r.room.Withhold()
	r.room.DeleteMessage(chat.MessageID(id))
	r.want(10008, "PATCH", r.messages()+"/"+id, text)
	r.room.Delete()
	r.want(10003, "POST", r.messages(), text)

	r.room = r.Guild().Thread()
	id = r.want(0, "POST", r.messages(), text).ID
	r.room.Archive()
	r.want(50083, "PATCH", r.messages()+"/"+id, text)
	r.want(0, "POST", r.messages(), text)
	r.want(0, "PATCH", r.messages()+"/"+id, text)

	r.room = r.ann.DM()
	r.ann.CloseDMs()
	r.want(50007, "POST", r.messages(), text)
}

func TestGlobalRateLimit(t *testing.T) {
	var s Server
	s.secondBegan = time.Now().Add(time.Hour) // a second that will not end under the test
	for i := 1; i <= globalLimit+1; i++ {
		if r := s.limitRate(); (r != nil) != (i > globalLimit) || r != nil && (r.status != 429 || !r.Global) {
			t.Fatalf("call %d: %+v", i, r)
		}
	}
}

func TestMentionsPingUnlessForbidden(t *testing.T) {
	r := newRig(t, Options{})
	for allowed, want := range map[string][]ident.User{
		`null`: {"1", "2"}, `{"parse":[]}`: nil, `{"users":["2"]}`: {"2"},
	} {
		r.want(0, "POST", r.messages(), `{"content":"<@1> <@2>","allowed_mentions":`+allowed+`}`)
		if got := r.room.WaitForText("<@1>").Ping; !slices.Equal(got, want) {
			t.Errorf("%s pinged %v", allowed, got)
		}
	}
}

func TestGatewayCloseCodes(t *testing.T) {
	identify := func(more string) string { return `{"op":2,"d":{"token":"` + Token + `"` + more + `}}` }
	for code, frames := range map[int][]string{
		4001: {`{"op":99}`},
		4002: {`{"op":1,"d":"` + long(maxFrameBytes) + `"}`},
		4004: {`{"op":2,"d":{"token":"wrong"}}`},
		4005: {identify(`,"shard":[0,2]`), identify(`,"shard":[0,2]`)},
		4010: {identify(`,"shard":[2,2]`)},
		4011: {identify("")},
		4014: {identify(`,"shard":[0,2],"intents":2`)},
	} {
		r := &rig{Server: New(t, Options{Shards: 2}), t: t}
		if code != 4004 {
			r.ExpectRefusal(code)
		}
		conn := r.dial(frames...)
		var err error
		for err == nil {
			_, _, err = conn.ReadMessage()
		}
		if !websocket.IsCloseError(err, code) {
			t.Errorf("got %v, want close %d", err, code)
		}
	}
}

func TestUsersCannotDoWhatTheClientForbids(t *testing.T) {
	r := newRig(t, Options{})
	refused := func(_ Reply, err error) {
		t.Helper()
		if err == nil || errors.Is(err, ErrNoAnswer) {
			t.Errorf("the interaction was sent: %v", err)
		}
	}
	for _, options := range []chat.Options{
		nil, {"text": "x", "count": "two"}, {"text": "x", "rule": "any"}, {"text": "x", "other": "x"},
	} {
		refused(r.ann.TryRun(t.Context(), r.room, "go", options))
	}
	refused(r.ann.TryRun(t.Context(), r.room, "stop", nil))
	refused(r.ann.TryComplete(t.Context(), r.room, "go", "count", nil))
	p := r.command()
	r.want(0, "POST", p.callback, `{"type":4,"data":{"flags":64,`+oneButton+`}}`)
	private := (<-p.reply).Message
	refused(r.ann.TryPress(t.Context(), private, "Stop"))
	refused(r.User("Bo").TryPress(t.Context(), private, "Go"))

	r.Drop()
	if _, err := r.ann.TryPress(t.Context(), private, "Go"); !errors.Is(err, ErrNoAnswer) {
		t.Errorf("with the bot gone: %v", err)
	}
}

// A witness collects failures in place of the real test.
type witness struct {
	testing.TB
	failures []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestSurprisesFailTheTest(t *testing.T) {
	var w witness
	t.Run("doomed", func(t *testing.T) {
		w.TB = t
		r := &rig{Server: New(&w, Options{}), t: t}
		r.room = r.Channel()
		r.ExpectRefusal(40060)
		r.want(50006, "POST", r.messages(), `{}`)
	})
	if len(w.failures) != 2 || !strings.Contains(w.failures[0], "50006") || !strings.Contains(w.failures[1], "40060") {
		t.Errorf("failures: %q", w.failures)
	}
}
