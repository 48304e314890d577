package engine

import (
	"context"
	"sync"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/outbox"
	"cluebot/storage"
)

// revisable is a little less than the time for which Discord lets a reply be edited.
const revisable = 14 * time.Minute

// revisions holds, for each game, the one reply that waits on somebody else's move. A restart
// loses them, so the game must offer another way on.
type revisions struct{ waiting sync.Map }

type revision struct {
	ready  func(State) bool
	send   func()
	expiry *time.Timer
}

// ReviseWhen replaces this call's reply with a new one, once the game is ready. It saves the
// caller a press, where the front end can do it at all.
func (c *Call[G]) ReviseWhen(ready func(G) bool, write func(*Call[G]) (chat.Reply, error)) {
	later, id := *c.request, c.Game.game().ID
	if later.Revise == nil {
		return
	}
	e := later.engine
	job := outbox.Job{Lane: "reply " + string(c.User.ID), Run: func(ctx context.Context) (err error) {
		ctx, cancel := e.working(ctx, later.Channel)
		defer cancel()
		later.game, err = e.Load(id)
		if err != nil {
			return err
		}
		later.ctx = ctx
		reply, err := write(newCall[G](&later))
		if err != nil {
			return err
		}
		sending, stop := context.WithTimeout(ctx, outbox.SendTimeout)
		defer stop()
		return later.Revise(sending, reply.Messages[0])
	}}
	r := &revision{ready: func(g State) bool { return ready(g.(G)) }, send: func() { e.Outbox().Add(job) }}
	r.expiry = time.AfterFunc(revisable, func() { e.revisions.waiting.CompareAndDelete(id, r) })
	e.revisions.waiting.Store(id, r)
	if g, err := e.Load(id); err == nil { // the move may have been made already
		e.revisions.check(id, g)
	}
}

func (rs *revisions) check(id storage.GameID, g State) {
	found, _ := rs.waiting.Load(id)
	if r, waits := found.(*revision); waits && r.ready(g) && rs.waiting.CompareAndDelete(id, r) {
		r.expiry.Stop()
		r.send()
	}
}
