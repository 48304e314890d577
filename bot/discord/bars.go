package discord

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// barLife is how long a forbidden call is taken to be forbidden still.
const barLife = time.Minute

// bars remembers what Discord has forbidden, so that a channel without a
// permission does not cost a 403 for every entry.
type bars struct {
	mu sync.Mutex
	in map[ident.Channel]map[deed]bar
}

// A deed is a kind of call that Discord permits or forbids as a whole.
type deed struct {
	method        string
	uploads, pins bool
}

type bar struct {
	until time.Time
	cause error
}

func (k call) deed() deed { return deed{k.method, len(k.files) > 0, k.pins} }

// check returns the refusal that a call would meet again, if any.
func (b *bars) check(channel ident.Channel, d deed) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if known := b.in[channel][d]; time.Now().Before(known.until) {
		return known.cause
	}
	return nil
}

func (b *bars) learn(channel ident.Channel, d deed, err error) {
	if channel == "" || !errors.Is(err, chat.ErrForbidden) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(b.in, func(_ ident.Channel, barred map[deed]bar) bool {
		maps.DeleteFunc(barred, func(_ deed, known bar) bool { return known.until.Before(now) })
		return len(barred) == 0
	})
	if b.in[channel] == nil {
		b.in[channel] = map[deed]bar{}
	}
	b.in[channel][d] = bar{now.Add(barLife), err}
}

// lift forgets the bars that an interaction's list of missing permissions disproves.
func (b *bars) lift(channel ident.Channel, missing []chat.Permission) {
	if slices.ContainsFunc(missing, func(p chat.Permission) bool { return p != chat.AttachFiles }) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.in[channel], func(d deed, known bar) bool {
		// The list says nothing of pinning, or of a server's ban on uploads.
		unlisted := d.pins || refusalIn(known.cause).Code == codeUploadsRestricted
		return !unlisted && (!d.uploads || len(missing) == 0)
	})
}
