package discord

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/internal/ident"
)

func atBothSpeeds(t *testing.T, handle handleFunc, test func(t *testing.T, r *rig, slow bool)) {
	t.Run("quick", func(t *testing.T) { test(t, serve(t, handle), false) })
	t.Run("deferred", func(t *testing.T) { test(t, serveSlowly(t, handle), true) })
}

func TestRepliesArriveWholeAndPrivately(t *testing.T) {
	t.Parallel()
	first, second := panel("first <@1>"), panel("second <@1>")
	pinging := first
	pinging.Ping = []ident.User{"1"}
	atBothSpeeds(t, always(replyWith(pinging, second)), func(t *testing.T, r *rig, slow bool) {
		reply := r.help()
		followUp := reply.FollowUps(1)[0]
		same(t, reply.Message.Message, first)
		same(t, followUp.Message, second)
		if !reply.Ephemeral || !followUp.Ephemeral || slow && !reply.Deferred() || len(r.room.Messages()) > 0 {
			t.Errorf("reply %+v, follow-up %+v", reply, followUp)
		}
		same(t, r.calls("POST", `"content"`)+r.calls("PATCH", `"content"`),
			r.calls("POST", `"parse":[]`)+r.calls("PATCH", `"parse":[]`))
	})
}

func TestOnlyEphemeralSourcesAreUpdated(t *testing.T) {
	t.Parallel()
	handle := func(_ context.Context, q chat.Request) chat.Reply {
		if q.Kind == chat.Run {
			return replyWith(panel("panel"))
		}
		return say("my hand")
	}
	atBothSpeeds(t, handle, func(t *testing.T, r *rig, _ bool) {
		for _, in := range []*discordtest.Channel{r.room, r.ann.DM()} {
			board := r.post(in, panel("board"))
			if reply := r.ann.Press(board, "Go"); !reply.Ephemeral || reply.ID == board.ID || !reply.Has("my hand") {
				t.Errorf("a press on a lasting message got %+v", reply)
			}
			same(t, board.Current().Edits, 0)
		}
		private := r.help()
		same(t, r.ann.Choose(private.Message, "Cards", "Hall").ID, private.ID)
		same(t, private.Current().Message, chat.Message{Content: "my hand"})
	})
}

func TestFormsFollowTheirSource(t *testing.T) {
	t.Parallel()
	r := serve(t, func(_ context.Context, q chat.Request) chat.Reply {
		switch {
		case q.Kind == chat.Submit:
			return say(fmt.Sprint(q.Control, q.Options))
		case q.Command == "clue help":
			return replyWith(panel("panel"))
		}
		return chat.Reply{Form: form()}
	})
	board, private := r.post(r.room, panel("board")), r.help()
	for i, opened := range []discordtest.Reply{
		r.ann.Press(private.Message, "Form"), r.ann.Press(board, "Form"), r.ann.Run(r.room, "clue suggest", nil),
	} {
		same(t, formOf(opened), form())
		reply := r.ann.Submit(opened, chat.Options{"names": "Ann\nBo"})
		if !reply.Ephemeral || (reply.ID == private.ID) != (i == 0) || !reply.Has("f", "hands:6,6 names:Ann\nBo") {
			t.Errorf("form %d got %+v", i, reply)
		}
	}
	same(t, board.Current().Edits, 0)
}

func TestAFormAfterADeferIsAnApology(t *testing.T) {
	t.Parallel()
	same(t, serveSlowly(t, always(chat.Reply{Form: form()})).help().Content, sorrySlowForm)
}

func TestProgressIsThrottledAndNeverLast(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.client.timing.deferAfter, r.client.timing.progressEvery = 0, 20*time.Millisecond
	late := make(chan func(string), 1)
	r.start(func(_ context.Context, q chat.Request) chat.Reply {
		r.showAndWait(q, "begun")
		for i := range 1000 {
			q.Progress(fmt.Sprint(i))
		}
		r.showAndWait(q, "newest")
		q.Progress("nearly")
		late <- q.Progress
		return say("done")
	})
	began := time.Now()
	reply := r.help()
	if most := int(time.Since(began)/r.client.timing.progressEvery) + 1; len(reply.Progress) > most ||
		!slices.Contains(reply.Progress, "newest") {
		t.Errorf("progress %q, want at most %d", reply.Progress, most)
	}
	(<-late)("too late")
	same(t, r.stop(), nil)
	same(t, reply.Current().Content, "done")
}

func TestAutocomplete(t *testing.T) {
	t.Parallel()
	r := serve(t, func(_ context.Context, q chat.Request) chat.Reply {
		return chat.Reply{Choices: slices.Repeat([]chat.Choice{{Label: q.Focused, Value: q.Options[q.Focused]}}, 30)}
	})
	got := r.ann.Complete(r.room, "clue suggest", "cards", chat.Options{"cards": "ro"}).Choices
	same(t, got, slices.Repeat([]chat.Choice{{Label: "cards", Value: "ro"}}, chat.MaxChoices))

	r = newRig(t, discordtest.Options{})
	r.client.timing.deferAfter = 0
	r.start(func(ctx context.Context, _ chat.Request) chat.Reply {
		<-ctx.Done()
		return chat.Reply{Choices: got}
	})
	same(t, r.ann.Complete(r.room, "clue suggest", "cards", nil).Choices, nil)
}

func TestFailuresCostOneReply(t *testing.T) {
	t.Parallel()
	handle := func(_ context.Context, q chat.Request) chat.Reply {
		switch q.Options["move"] {
		case "panic":
			panic("Mrs. Peacock")
		case "nothing":
			return chat.Reply{}
		case "too long":
			return say(string(make([]byte, chat.MaxContent+1)))
		}
		return say("fine")
	}
	atBothSpeeds(t, handle, func(t *testing.T, r *rig, _ bool) {
		r.ExpectRefusal(50035)
		for move, want := range map[string]string{
			"panic": sorryFailed, "nothing": sorryFailed, "too long": sorryRefused,
		} {
			same(t, r.ann.Run(r.room, "pentago move", chat.Options{"move": move}).Content, want)
			same(t, r.help().Content, "fine")
		}
		if !r.log.has("recovered from a panic") || r.log.has("Peacock") {
			t.Error("the log must show the panic and not its value")
		}
	})
}

func TestRepliesOutlastFaults(t *testing.T) {
	t.Parallel()
	atBothSpeeds(t, always(replyWith(chat.Message{Content: "one"}, chat.Message{Content: "two"})),
		func(t *testing.T, r *rig, _ bool) {
			r.ExpectRefusal(codeAnswered)
			r.FailNext(
				discordtest.Fault{Path: "/callback", Status: 429, RetryAfter: time.Millisecond},
				discordtest.Fault{Path: "/callback", Status: 502, Page: "Bad gateway", Applied: true},
				discordtest.Fault{Method: "POST", Path: "/webhooks", Status: 429, RetryAfter: time.Millisecond},
				discordtest.Fault{Method: "POST", Path: "/webhooks", Status: 502, Applied: true},
			)
			reply := r.help()
			same(t, r.stop(), nil)
			same(t, reply.Content, "one")
			same(t, len(reply.FollowUps(1)), 1)
		})
}

func TestAnAccountInstallStaysWithinItsFollowUps(t *testing.T) {
	t.Parallel()
	r := serve(t, always(chat.Reply{Messages: slices.Repeat([]chat.Message{{Content: "page"}}, 8)}))
	same(t, len(r.help().FollowUps(7)), 7)
	if last := r.ann.Run(r.GroupDM(), "clue help", nil).FollowUps(5)[4]; !last.Has("The rest is more") {
		t.Errorf("the last follow-up is %s", last)
	}
}

func TestARepeatedInteractionIsHandledOnce(t *testing.T) {
	t.Parallel()
	var handled atomic.Int64
	r := serve(t, func(context.Context, chat.Request) chat.Reply { return say(fmt.Sprint(handled.Add(1))) })
	r.help().Redeliver()
	r.help()
	same(t, r.stop(), nil)
	same(t, handled.Load(), 2)
}

func TestStoppingDrains(t *testing.T) {
	t.Parallel()
	for name, grace := range map[string]time.Duration{"finished": time.Minute, "cancelled": time.Millisecond} {
		r := newRig(t, discordtest.Options{})
		r.client.timing.drain = grace
		r.launch(func(ctx context.Context, _ chat.Request) chat.Reply {
			r.cancel()
			r.eventually("the gateway close", func() bool { return !r.client.Connected() })
			if name == "cancelled" {
				<-ctx.Done()
			}
			return say(fmt.Sprint(ctx.Err() != nil))
		})
		r.WaitForBot()
		var user sync.WaitGroup
		user.Go(func() {
			reply, err := r.ann.TryRun(t.Context(), r.room, "clue help", nil)
			same(t, err, nil)
			same(t, reply.Content, fmt.Sprint(name == "cancelled"))
		})
		same(t, r.result(), nil)
		same(t, r.calls("POST", "/callback"), 1)
		user.Wait()
	}
}

func BenchmarkInteraction(b *testing.B) {
	r := newRig(b, discordtest.Options{Load: true}).start(always(say("fine")))
	b.ReportAllocs()
	for b.Loop() {
		r.help()
	}
}
