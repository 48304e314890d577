package engine

import (
	"maps"
	"sync"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/live"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/internal/pool"
	"cluebot/storage"
)

// Each user has an allowance of points for heavy actions, which refills at one a second.
const (
	Allowance = 60
	// pointsPerSecond of work are charged afterwards, for every request and the drawing that it causes.
	pointsPerSecond = 4
	// deepestDebt keeps the longest wait to about five minutes.
	deepestDebt = 300
)

type throttle struct {
	mu sync.Mutex
	// fullAt is when each user's allowance will be whole again.
	fullAt map[ident.User]time.Time
	// unsigned holds the bills of changes whose requests have not yet ended.
	unsigned map[storage.GameID]*bill
	swept    time.Time
}

// A bill is the drawing that a change causes, which may end before its request does, or long after.
type bill struct {
	opened time.Time
	payer  ident.User
	owed   float64
}

// lock also forgets the allowances that are full, and the bills of changes that no request made.
func (t *throttle) lock(now time.Time) (unlock func()) {
	t.mu.Lock()
	if t.fullAt == nil {
		t.fullAt, t.unsigned = map[ident.User]time.Time{}, map[storage.GameID]*bill{}
	}
	if now.Sub(t.swept) > time.Minute {
		maps.DeleteFunc(t.fullAt, func(_ ident.User, full time.Time) bool { return !full.After(now) })
		maps.DeleteFunc(t.unsigned, func(_ storage.GameID, b *bill) bool { return now.Sub(b.opened) > longestWork })
		t.swept = now
	}
	return t.mu.Unlock
}

// used is how many points a user is short of a full allowance. The caller holds t.mu, as for take.
func (t *throttle) used(user ident.User, now time.Time) float64 {
	return max(0, t.fullAt[user].Sub(now).Seconds())
}

func (t *throttle) take(user ident.User, points float64, now time.Time) {
	used := min(t.used(user, now)+points, Allowance+deepestDebt)
	t.fullAt[user] = now.Add(time.Duration(used * float64(time.Second)))
}

// charge takes points whether or not the user has them.
func (t *throttle) charge(user ident.User, points float64, now time.Time) {
	defer t.lock(now)()
	t.take(user, points, now)
}

// pay takes points if the user has them, and otherwise says in how many seconds they will.
func (t *throttle) pay(user ident.User, points int, now time.Time) (wait int) {
	defer t.lock(now)()
	wait = int(t.used(user, now)) + points - Allowance
	if wait <= 0 {
		t.take(user, float64(points), now)
	}
	return wait
}

func (t *throttle) open(game storage.GameID, now time.Time) *bill {
	defer t.lock(now)()
	if t.unsigned[game] == nil {
		t.unsigned[game] = &bill{opened: now}
	}
	return t.unsigned[game]
}

func (t *throttle) add(b *bill, points float64, now time.Time) {
	defer t.lock(now)()
	if b.payer == "" {
		b.owed += points
	} else {
		t.take(b.payer, points, now)
	}
}

// sign makes a user the payer of a game's latest changes.
func (t *throttle) sign(game storage.GameID, user ident.User, now time.Time) {
	defer t.lock(now)()
	if b := t.unsigned[game]; b != nil {
		delete(t.unsigned, game)
		b.payer = user
		t.take(user, b.owed, now)
	}
}

func pointsFor(work time.Duration) float64 { return work.Seconds() * pointsPerSecond }

// meter charges the channel's messages to whoever changed the game. A notebook is
// charged to its reader, since its cost would tell anyone else something of what is in it.
func (e *Engine) meter(game storage.GameID) live.Meter {
	b := e.throttle.open(game, e.options.Now())
	return func(to live.Audience, work time.Duration) {
		if to == live.Board || to == live.Prompt {
			e.throttle.add(b, pointsFor(work), e.options.Now())
		} else {
			e.throttle.charge(ident.User(to), pointsFor(work), e.options.Now())
		}
	}
}

// payForWork charges for the time that a request held the pool, beyond what its price covered.
func (r *request) payForWork() {
	r.host.throttle.charge(r.User.ID, max(0, pointsFor(pool.Spent(r.ctx))-float64(r.paid)), r.host.options.Now())
}

// paying runs a handler if its caller can pay its price.
func (r *request) paying(price int, handle func() (chat.Reply, error)) (chat.Reply, error) {
	h := r.host
	if price == 0 || !h.options.Throttle {
		return handle()
	}
	points := min(price, Allowance)
	if wait := h.throttle.pay(r.User.ID, points, h.options.Now()); wait > 0 {
		return chat.Reply{}, i18n.Refuse(
			"That is a lot of heavy work in a short time, so slow down: try again in {n} {n|second|seconds}. "+
				"The limit is {points} points, and one comes back each second. Turns can still be recorded.",
			wait, Allowance)
	}
	reply, err := handle()
	if err != nil {
		h.throttle.charge(r.User.ID, -float64(points), h.options.Now()) // a slip costs only the work that it took
	} else {
		r.paid += points
	}
	return reply, err
}
