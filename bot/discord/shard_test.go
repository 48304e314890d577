package discord

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"cluebot/bot/discord/discordtest"
)

func TestStartsThroughAnOutageAndStops(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.FailNext(
		discordtest.Fault{Path: "/gateway/bot", Status: 503},
		discordtest.Fault{Path: "/gateway", Status: 502},
		discordtest.Fault{Path: "/commands", Status: 429, RetryAfter: time.Millisecond},
	)
	same(t, r.client.Connected(), false)
	r.start(always(say("fine")))
	same(t, r.client.Connected(), true)
	same(t, r.log.has("client_id="+discordtest.AppID+"&scope=bot+applications.commands&permissions=2252074691709952"),
		true)
	same(t, r.stop(), nil)
	same(t, r.client.Connected(), false)
}

func TestGuildCommands(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.client.guild = string(r.room.Guild().ID)
	same(t, r.start(always(say("fine"))).help().Content, "fine")
	if _, err := r.ann.TryRun(t.Context(), r.Channel(), "clue help", nil); err == nil {
		t.Error("the command is offered in another server")
	}

	r = newRig(t, discordtest.Options{})
	r.client.guild = "5"
	r.launch(nil)
	if err := r.result(); err == nil || !strings.Contains(err.Error(), inviteLink(discordtest.AppID)) {
		t.Errorf("outside the server: %v", err)
	}
	same(t, r.Identifies(), 0)
}

func TestEveryShardIsServed(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{Shards: 3}).start(always(say("fine")))
	for range 3 {
		same(t, r.ann.Run(r.Channel(), "clue help", nil).Content, "fine")
	}
	same(t, r.Identifies(), 3)
	same(t, r.calls("PUT", "/commands"), 1)
}

func TestSurvivesSpoiltHandshakes(t *testing.T) {
	t.Parallel()
	for name, handshake := range map[string]discordtest.Handshake{
		"no hello": discordtest.NoHello, "op 7 for hello": discordtest.ReconnectForHello,
		"no READY": discordtest.NoReady, "op 7 for READY": discordtest.ReconnectForReady,
		"op 9 for READY": discordtest.InvalidSession, "op 11 before READY": discordtest.AckBeforeReady,
	} {
		spoilt := func(t *testing.T) *rig {
			t.Parallel()
			r := newRig(t, discordtest.Options{})
			r.client.timing.open, r.client.timing.close = 500*time.Millisecond, 1500*time.Millisecond
			return r
		}
		t.Run(name+" on identifying", func(t *testing.T) {
			r := spoilt(t)
			r.SpoilHandshakes(handshake)
			same(t, r.start(always(say("fine"))).help().Content, "fine")
		})
		t.Run(name+" on resuming", func(t *testing.T) {
			r := spoilt(t).start(always(say("fine")))
			r.SpoilHandshakes(handshake)
			r.Drop()
			r.eventually("the loss", func() bool { return r.told.has("deaf") })
			r.awaitReturn()
			same(t, r.help().Content, "fine")
		})
	}
}

func TestOneMissedHeartbeatResumes(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{Heartbeat: time.Second})
	r.client.timing.answer = 500 * time.Millisecond
	r.start(nil).IgnoreHeartbeats()
	r.WaitForBot()
	same(t, r.log.has("stopped answering"), true)
	var since int64
	_, err := fmt.Sscanf(r.told.lines("deaf")[0], "deaf %d", &since)
	if err != nil || time.Since(time.Unix(0, since)) < r.client.timing.answer {
		t.Errorf("the silence does not count as deafness: %v", r.told.lines("deaf"))
	}
	same(t, []int{r.Resumes(), r.Identifies()}, []int{1, 1})
}

func TestAQuietConnectionIsKept(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.client.timing.answer = 500 * time.Millisecond
	r.start(nil)
	time.Sleep(3 * r.client.timing.answer)
	same(t, r.told.lines("deaf"), nil)
}

func TestEndlessOp9SpendsFewIdentifies(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.client.timing.firstBackoff = time.Hour
	r.SpoilHandshakes(discordtest.InvalidSession)
	r.launch(nil)
	r.eventually("a pause", func() bool { return r.log.has("keeps refusing") })
	if n := r.Identifies(); n > 2+writeBurst {
		t.Errorf("%d identifies", n)
	}
}

func TestNonsenseDoesNotEndTheSession(t *testing.T) {
	t.Parallel()
	r := serve(t, always(say("fine")))
	for _, frame := range []string{
		`{`, `[]`, `{"op":99}`, `{"op":1}`, `{"op":10,"d":{"heartbeat_interval":0}}`,
		`{"op":0,"t":"GUILD_DELETE","d":7}`,
		`{"op":0,"t":"INTERACTION_CREATE","d":null}`,
		`{"op":0,"t":"INTERACTION_CREATE","d":{"type":3,"data":7,"message":{"components":[null]}}}`,
	} {
		r.SendFrame(frame)
	}
	r.ExpectRefusal(10062) // the stand-in never issued this one
	r.SendFrame(
		`{"op":0,"t":"INTERACTION_CREATE","d":{"type":2,"data":7,"id":"1","application_id":"2","token":"secret-1"}}`)
	same(t, r.help().Content, "fine")
	same(t, r.stop(), nil)
	same(t, r.calls("POST", sorryUnreadable), 1)
	same(t, r.Identifies(), 1)
	same(t, len(r.left), 0)
}

func TestOnlyRemovalLeavesAGuild(t *testing.T) {
	t.Parallel()
	r := serve(t, always(say("fine")))
	r.Guild().Outage()
	r.room.Guild().RemoveBot()
	same(t, <-r.left, r.room.Guild().ID)
	same(t, r.stop(), nil)
	same(t, len(r.left), 0)
}

func TestABadTokenIsFatal(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.client.token = "wrong"
	r.launch(nil)
	if err := r.result(); !errors.Is(err, errBadToken) {
		t.Errorf("got %v", err)
	}
}

func TestFatalClosesEndTheRun(t *testing.T) {
	t.Parallel()
	for code, want := range map[int]string{
		4004: "token", 4010: "shards", 4011: "shards", 4012: "version", 4013: "intents", 4014: "intents",
	} {
		t.Run(strconv.Itoa(code), func(t *testing.T) {
			t.Parallel()
			r := serve(t, nil)
			r.RefuseBot(code)
			if err := r.result(); err == nil || !strings.Contains(err.Error(), want) || r.Identifies() != 1 {
				t.Errorf("close %d: got %v after %d identifies", code, err, r.Identifies())
			}
		})
	}
}

func TestTheLastIdentifiesAreKept(t *testing.T) {
	t.Parallel()
	r := serve(t, nil)
	r.LimitIdentifies(identifyReserve)
	r.Drop()
	r.WaitForBot() // a resume needs none
	r.EndSessions()
	r.awaitReturn() // a refused resume costs one
	r.EndSessions()
	r.eventually("a pause", func() bool { return r.log.has("nearly spent") })
	same(t, r.client.Connected(), false)
	same(t, r.Identifies(), 2)
}

func TestBackoffKeepsFarBelowTheQuota(t *testing.T) {
	t.Parallel()
	for _, lasted := range []time.Duration{0, time.Minute, maxBackoff - 1, maxBackoff, time.Hour} {
		waits, identifies := backoff{first: time.Second}, 0
		for day := time.Duration(0); day < 24*time.Hour; identifies++ {
			day += lasted + waits.after(lasted, true)
		}
		if identifies >= 300 {
			t.Errorf("sessions of %s spend %d identifies a day", lasted, identifies)
		}
	}
}

func TestADropAndAStuckOpenCostUnderHalfAMinute(t *testing.T) {
	t.Parallel()
	c := New(Options{Token: "t"})
	waits := backoff{first: c.timing.firstBackoff}
	stuck := c.timing.open + c.timing.close
	away := c.timing.close + stuck + max(waits.after(stuck, true), c.timing.identifyEvery)
	if away > 30*time.Second {
		t.Errorf("away for %s", away)
	}
}
