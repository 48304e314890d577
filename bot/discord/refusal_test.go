package discord

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func TestRefusedPicturesLeaveTheText(t *testing.T) {
	t.Parallel()
	bare := panel("hello")
	bare.Embeds[0].Description += "\n\n" + bare.Files[0].Alt
	bare.Embeds[0].Image, bare.Files = "", nil
	for _, fault := range []discordtest.Fault{
		{Status: 413, Code: 40005}, {Status: 413, Page: "<html>"}, {Status: 400, Code: 50045},
		{Status: 403, Code: 400001}, {Status: 403, Code: 50013},
		{Status: 400, Code: 50035}, {Status: 400, Code: 20009}, {Status: 500}, {Status: 502, Page: "<html>"},
	} {
		r := serve(t, always(replyWith(panel("hello"))))
		fault.EveryUpload = true
		r.FailNext(fault)
		m := r.post(r.room, panel("hello"))
		same(t, m.Message, bare)
		same(t, r.client.Edit(t.Context(), r.room.ID, m.ID, chat.Message{Content: "between"}), nil)
		same(t, r.client.Edit(t.Context(), r.room.ID, m.ID, panel("hello")), nil)
		same(t, m.Current().Message, bare)
		same(t, r.help().Message.Message, bare)
	}
}

func TestABlockedReplyOrRefusedFileIsAnApology(t *testing.T) {
	t.Parallel()
	export := chat.Message{Content: "Your game", Files: []chat.File{{Name: "game.json", Data: []byte("{}")}}}
	for _, code := range []int{200000, codeUploadsRestricted} {
		r := serve(t, always(replyWith(export)))
		r.FailNext(discordtest.Fault{Path: "/callback", Status: 400, Code: code})
		same(t, r.help().Content, sorryRefused)

		r = serveSlowly(t, func(context.Context, chat.Request) chat.Reply {
			r.FailNext(discordtest.Fault{Path: "@original", Status: 400, Code: code})
			return replyWith(export)
		})
		same(t, r.help().Content, sorryRefused)
	}
}

func TestAnUnansweredPostIsMadeOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	m := chat.Message{Content: "Your move."}
	r.FailNext(discordtest.Fault{Status: 502, Applied: true}, discordtest.Fault{Status: 503})
	for range 2 {
		_, err := r.client.Post(t.Context(), r.room.ID, m)
		same(t, errors.Is(err, chat.ErrUnavailable), true)
	}
	r.post(r.room, m)
	same(t, len(r.room.Messages()), 1)
	r.post(r.room, m)
	same(t, len(r.room.Messages()), 2)
}

func TestAForbiddenCallWaitsForThePermission(t *testing.T) {
	t.Parallel()
	r := serve(t, always(say("fine")))
	r.room.Withhold(chat.SendMessages)
	for range 5 {
		r.help()
		_, err := r.client.Post(t.Context(), r.room.ID, chat.Message{Content: "x"})
		same(t, errors.Is(err, chat.ErrForbidden), true)
	}
	same(t, r.calls("POST", "/channels"), 1)

	r.room.Withhold(chat.AttachFiles, discordtest.PinMessages)
	for range 3 {
		r.help()
		m := r.post(r.room, panel("x"))
		same(t, len(m.Files), 0)
		same(t, errors.Is(r.client.Pin(t.Context(), r.room.ID, m.ID), chat.ErrForbidden), true)
	}
	same(t, []int{r.calls("POST", "a.png"), r.calls("PUT", "/pins")}, []int{1, 1})

	r.room.Withhold()
	r.help()
	same(t, len(r.post(r.room, panel("x")).Files), 1)
}

func TestAForbiddenRouteIsTriedAgainAfterAMinute(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p, post := newPacer(), route{channel: "1", method: http.MethodPost}
		p.learn(post, nil, chat.ErrForbidden)
		time.Sleep(time.Minute - time.Nanosecond)
		same(t, errors.Is(p.check(post), chat.ErrForbidden), true)
		time.Sleep(time.Nanosecond)
		same(t, p.check(post), nil)
	})
}

func TestAPermissionLiftsNoRateLimit(t *testing.T) {
	t.Parallel()
	p, upload := newPacer(), route{channel: "1", method: http.MethodPost, uploads: true}
	p.learn(upload, nil, chat.RateLimitError{Wait: time.Hour})
	p.permit("1", nil)
	same(t, []bool{p.check(upload) != nil, p.check(upload.plain()) != nil}, []bool{true, true})
}

func TestTheCommandCapLeavesTheOldCommandsServed(t *testing.T) {
	t.Parallel()
	r := serve(t, nil)
	same(t, r.stop(), nil)
	r.FailNext(discordtest.Fault{Method: "PUT", Path: "/commands", Status: 400, Code: codeCommandCap})
	r.start(always(say("fine")))
	r.eventually("a pause", func() bool { return r.log.has("retry_in=1h") })
	same(t, r.help().Content, "fine")
}

func TestARefusedBodyIsLoggedByPathAndCode(t *testing.T) {
	t.Parallel()
	r := serve(t, always(say("fine")))
	r.FailNext(discordtest.Fault{Path: "/callback", Status: 400, Code: 50035, Errors: `{"data":{
		"embeds":{"0":{"title":{"_errors":[{"code":"TOO_LONG","message":"Rope is too long"}]}}},
		"content":{"_errors":[{"code":"BAD","message":"Rope"}]}}}`})
	same(t, r.help().Content, sorryRefused)
	same(t, r.log.has("body.data.content BAD, body.data.embeds.0.title TOO_LONG"), true)
	same(t, r.log.has("Rope"), false)
}

func TestTheHandlerIsToldOfALostAnswer(t *testing.T) {
	t.Parallel()
	late, down := discordtest.Fault{
		Path: "/callback", Status: 404, Code: 10062,
	}, discordtest.Fault{Path: "/callback", Status: 503}
	for _, c := range []struct {
		faults []discordtest.Fault
		want   []string
	}{
		{[]discordtest.Fault{late}, []string{"lost clue help"}},
		{[]discordtest.Fault{down, down, down}, []string{"lost clue help"}},
		{[]discordtest.Fault{down, down}, nil},
	} {
		r := serve(t, always(say("fine")))
		r.FailNext(c.faults...)
		go func() { _, _ = r.ann.TryRun(t.Context(), r.room, "clue help", nil) }()
		r.eventually("an answer", func() bool { return r.calls("POST", "/callback") > 0 })
		same(t, r.stop(), nil)
		same(t, r.told.lines("lost"), c.want)
	}
}

func TestClosedDoorsGiveTheirOwnErrors(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	private, locked, archived := r.Guild().PrivateThread(), r.Guild().Thread(), r.Guild().Thread()
	locked.Lock()
	r.ann.CloseDMs()
	r.FailNext(discordtest.Fault{Path: string(archived.ID), Status: 400, Code: codeThreadArchived})
	for in, want := range map[*discordtest.Channel]error{
		private: chat.ErrForbidden, locked: chat.ErrForbidden,
		archived: chat.ErrForbidden, r.ann.DM(): chat.ErrDMClosed,
	} {
		if _, err := r.client.Post(t.Context(), in.ID, panel("hello")); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}

	r.start(func(_ context.Context, q chat.Request) chat.Reply {
		same(t, q.Missing, nil)
		return say("fine")
	})
	private.AddBot()
	r.ann.Run(private, "clue help", nil)
	r.post(private, panel("hello"))
}

func TestARefusedUnpinDoesNotBarDeleting(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	m := r.post(r.room, panel("hello"))
	same(t, r.client.Pin(t.Context(), r.room.ID, m.ID), nil)
	same(t, m.Current().Pinned, true)
	same(t, r.client.Unpin(t.Context(), r.room.ID, m.ID), nil)
	same(t, m.Current().Pinned, false)
	r.room.Withhold(discordtest.PinMessages)
	same(t, errors.Is(r.client.Unpin(t.Context(), r.room.ID, m.ID), chat.ErrForbidden), true)
	same(t, r.client.Delete(t.Context(), r.room.ID, m.ID), nil)
}

func TestAPictureOutlastsOneFaultAndIsNeverPostedTwice(t *testing.T) {
	t.Parallel()
	for _, fault := range []discordtest.Fault{{Status: 500}, {Status: 502, Applied: true, EveryUpload: true}} {
		r := newRig(t, discordtest.Options{})
		r.FailNext(fault)
		same(t, r.post(r.room, panel("hello")).Message, panel("hello"))
		same(t, len(r.room.Messages()), 1)
	}
}

func TestAPictureThatHangsLeavesItsWords(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		c := New(Options{Token: "t"})
		began, m := time.Now(), chat.Message{Content: "Odds", Files: []chat.File{{Name: "a.png", Alt: "A chart"}}}
		same(t, c.sendOrDropPictures(t.Context(), m, func(ctx context.Context, m chat.Message) error {
			if len(m.Files) > 0 {
				<-ctx.Done()
				return chat.ErrUnavailable
			}
			same(t, m.Content, "Odds\n\nA chart")
			return nil
		}), nil)
		same(t, time.Since(began) < 10*time.Second, true)
	})
}
