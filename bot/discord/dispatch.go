package discord

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"cluebot/internal/ident"
	"cluebot/internal/pool"
)

// remembered is how many interactions are checked for repeats: over a minute's worth at 200 a second.
const remembered = 1 << 14

// A dispatcher gives each event its own goroutine, and knows which are still running.
type dispatcher struct {
	client  *Client
	handler Handler
	app     string
	// seen holds the ids of the latest interactions.
	seen *lru.Cache[string, struct{}]
	// serving is Run's context.
	serving context.Context
	// work and replies outlive it, and are cancelled in that order.
	work, replies         context.Context
	stopWork, stopReplies context.CancelFunc

	mu       sync.Mutex
	draining bool
	running  sync.WaitGroup
	// members holds the servers that the bot is in.
	members map[ident.Guild]bool
	// guildsNoted is closed once the latest event about servers is handled.
	guildsNoted chan struct{}

	counting sync.Mutex // orders Deafened and Hearing
}

func newDispatcher(ctx context.Context, c *Client, h Handler) *dispatcher {
	d := &dispatcher{client: c, handler: h, serving: ctx, members: map[ident.Guild]bool{}}
	d.seen, _ = lru.New[string, struct{}](remembered) // it fails only on a size below 1
	d.replies, d.stopReplies = context.WithCancel(context.WithoutCancel(ctx))
	d.work, d.stopWork = context.WithCancel(d.replies)
	return d
}

// Gateway events.
const (
	eventReady       = "READY"
	eventResumed     = "RESUMED"
	eventGuildCreate = "GUILD_CREATE"
	eventInteraction = "INTERACTION_CREATE"
	eventGuildDelete = "GUILD_DELETE"
)

// An event is what the gateway dispatched.
type event struct {
	shard int
	name  string
	data  json.RawMessage
	// replayed events came before RESUMED, and may be old.
	replayed bool
}

// dispatch is called by a shard's reader, and does not keep it waiting.
func (d *dispatcher) dispatch(e event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.draining {
		return
	}
	switch e.name {
	case eventInteraction:
		d.running.Go(func() {
			defer d.client.survive()
			d.interact(e)
		})
	case eventReady, eventGuildCreate, eventGuildDelete:
		d.noteGuilds(e)
	}
}

// shardUp and shardDown count the shards that hear, and tell the handler.
func (d *dispatcher) shardUp() {
	d.counting.Lock()
	defer d.counting.Unlock()
	defer d.client.survive()
	d.client.shardsUp.Add(1)
	if d.client.Connected() {
		d.handler.Hearing()
	}
}

func (d *dispatcher) shardDown(since time.Time) {
	d.counting.Lock()
	defer d.counting.Unlock()
	defer d.client.survive()
	d.client.shardsUp.Add(-1)
	d.handler.Deafened(since)
}

func (d *dispatcher) interact(e event) {
	in, err := decodeInteraction(e.data)
	if in.ID == "" || in.Token == "" || in.App == "" {
		d.client.log.Warn("ignored an interaction that cannot be answered")
		return
	}
	repeated, _ := d.seen.ContainsOrAdd(in.ID, struct{}{})
	if repeated {
		return
	}
	d.mu.Lock()
	in.uninvited = in.Guild != "" && !in.repliesOnly() && !d.members[in.Guild]
	d.mu.Unlock()
	x := &exchange{client: d.client, in: in, finished: make(chan struct{})}
	defer close(x.finished)
	if sent := snowflakeTime(in.ID); e.replayed {
		x.age = d.client.clock.since(sent)
	} else {
		d.client.clock.saw(sent)
	}
	if x.age >= answerWindow {
		// Its user has been told that it failed, and may well send it again.
		d.client.log.Warn("dropped an interaction too old to answer", "type", int(in.Type), "age", x.age)
		return
	}
	if err != nil {
		d.client.log.Warn("could not read an interaction", "type", int(in.Type))
		x.finish(d.replies, x.apology(sorryUnreadable))
		return
	}
	d.client.pace.permit(in.ChannelID, in.missing())
	if in.uninvited {
		d.handler.JoinedGuild(in.Guild) // no event says that a server has added the commands alone
	}
	x.finish(d.replies, x.await(d.replies, d.work, d.handler))
	if in.pickedInPublic() {
		x.failed("reset a menu", d.client.resetMenus(d.work, in.ChannelID, in.Source.ID))
	}
}

// drain lets the handlers finish, cancels those that take too long, and gives
// them a last moment to say so.
func (d *dispatcher) drain() {
	defer d.stopReplies()
	d.mu.Lock()
	d.draining = true
	d.mu.Unlock()

	done := make(chan struct{})
	go func() {
		d.running.Wait()
		close(done)
	}()
	grace := d.client.timing.drain
	defer time.AfterFunc(grace, d.stopWork).Stop()
	select {
	case <-done:
	case <-time.After(grace + lastWords):
		d.client.log.Warn("stopped with interactions unanswered")
	}
}

// lastWords is the time that cancelled handlers have to answer.
const lastWords = 2 * time.Second

// survive, when deferred, logs a panic and ends it.
func (c *Client) survive() {
	if cause := recover(); cause != nil {
		c.log.Error("recovered from a panic", "error", pool.PanicError(cause))
	}
}
