package discord

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func TestResumesWhenItMayAndIdentifiesWhenItMust(t *testing.T) {
	t.Parallel()
	closeWith := func(code int) func(*rig) { return func(r *rig) { r.CloseGateway(code) } }
	frame := func(text string) func(*rig) { return func(r *rig) { r.SendFrame(text) } }
	for name, c := range map[string]struct {
		cut                 func(*rig)
		resumes, identifies int
	}{
		"drop": {(*rig).Drop, 2, 1},
		"op 7": {frame(`{"op":7}`), 2, 1},
		// discordgo answers a close with code 1000, which ends the session.
		"close 4000": {closeWith(4000), 0, 3},
		"op 9":       {(*rig).InvalidateSessions, 0, 3},
		"close 4007": {closeWith(4007), 0, 3},
		"close 4009": {closeWith(4009), 0, 3},
		"forgotten":  {(*rig).EndSessions, 0, 3},
		"resumes keep failing": {func(r *rig) {
			for range resumeAttempts {
				r.SpoilHandshakes(discordtest.HangUp)
			}
			r.Drop()
		}, 0, 3},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := serve(t, always(say("fine")))
			for range 2 {
				c.cut(r)
				r.WaitForBot()
				same(t, r.help().Content, "fine")
			}
			same(t, []int{r.Resumes(), r.Identifies()}, []int{c.resumes, c.identifies})
		})
	}
}

// sendUnheard runs a command during an interruption, and returns once Discord has it.
func (r *rig) sendUnheard(ctx context.Context, cards string) <-chan discordtest.Reply {
	before, answer := r.Dispatched(), make(chan discordtest.Reply, 1)
	go func() {
		reply, _ := r.ann.TryRun(ctx, r.room, "clue suggest", chat.Options{"cards": cards})
		answer <- reply
	}()
	r.eventually("the command", func() bool { return r.Dispatched() > before })
	return answer
}

func TestOnlyReplayedCommandsThatAreTooOldAreDropped(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{0, time.Hour, -time.Hour} {
		t.Run(skew.String(), func(t *testing.T) {
			t.Parallel()
			var handled journal
			r := newRig(t, discordtest.Options{ClockSkew: skew})
			r.start(func(_ context.Context, q chat.Request) chat.Reply {
				fmt.Fprintln(&handled, q.Options["cards"])
				return say("fine")
			})
			r.ann.Run(r.room, "clue suggest", chat.Options{"cards": "before"})
			restore := r.Interrupt()
			r.sendUnheard(t.Context(), "old")
			time.Sleep(answerWindow + 100*time.Millisecond)
			fresh := r.sendUnheard(t.Context(), "fresh")
			restore()
			same(t, (<-fresh).Content, "fine")
			r.WaitForBot()
			r.Skip(-time.Hour) // whatever the clocks say, a live command is answered
			r.ann.Run(r.room, "clue suggest", chat.Options{"cards": "after"})
			same(t, r.stop(), nil)
			same(t, handled.lines("before", "old", "fresh", "after"), []string{"before", "fresh", "after"})
			same(t, r.log.has("too old to answer"), true)
		})
	}
}

func TestTheHandlerHearsOnlyWhileEveryShardDoes(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{Shards: 3})
	began := time.Now()
	r.start(nil)
	told := func(n int) []string {
		r.eventually("the news", func() bool { return len(r.told.lines("deaf", "hearing")) >= n })
		return r.told.lines("deaf", "hearing")
	}
	same(t, told(1), []string{"hearing"})
	restore := r.Interrupt()
	deaf := told(4)[1:]
	cut := time.Now()
	for _, line := range deaf {
		var since int64
		if _, err := fmt.Sscanf(line, "deaf %d", &since); err != nil ||
			since < began.UnixNano() || since > cut.UnixNano() {
			t.Errorf("told %q, want a moment from %d to %d", line, began.UnixNano(), cut.UnixNano())
		}
	}
	restore()
	same(t, told(5)[4:], []string{"hearing"})
}

func TestKicksAndInvitationsKeepTheirOrderThroughAResume(t *testing.T) {
	t.Parallel()
	r := serve(t, nil)
	guild := r.room.Guild()
	joined, left := "joined "+string(guild.ID), "left "+string(guild.ID)
	want := []string{joined} // by READY
	restore := r.Interrupt()
	for range 8 {
		guild.RemoveBot()
		guild.InviteBot()
		want = append(want, left, joined)
	}
	restore()
	r.eventually("every event", func() bool { return len(r.told.lines("joined", "left")) >= len(want) })
	same(t, r.told.lines("joined", "left"), want)
}

// panicOnce panics at discordgo's first request for the gateway's address.
type panicOnce struct {
	http.RoundTripper
	done atomic.Bool
}

func (p *panicOnce) RoundTrip(req *http.Request) (*http.Response, error) {
	if strings.HasSuffix(req.URL.Path, "/gateway") && !p.done.Swap(true) {
		panic("Ann holds the Rope")
	}
	return p.RoundTripper.RoundTrip(req)
}

func TestAShardsPanicIsLoggedWithoutItsValue(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.client.rest.Transport = &panicOnce{RoundTripper: r.client.rest.Transport}
	r.client.rest.Timeout = 0 // its timer would outlive the panic
	r.start(nil)
	same(t, []bool{r.log.has("panic with a string"), r.log.has("Rope")}, []bool{true, false})
}
