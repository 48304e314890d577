package outbox

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// SendTimeout limits one call to the chat service.
const SendTimeout = 30 * time.Second

const mostCalls = 8

// Limit returns a sender that makes few calls at once, each within [SendTimeout].
func Limit(sender chat.Sender) chat.Sender { return limited{sender, semaphore.NewWeighted(mostCalls)} }

type limited struct {
	sender chat.Sender
	calls  *semaphore.Weighted
}

func (l limited) call(ctx context.Context, send func(context.Context) error) error {
	if err := l.calls.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.calls.Release(1)
	ctx, cancel := context.WithTimeout(ctx, SendTimeout)
	defer cancel()
	return send(ctx)
}

func (l limited) Post(ctx context.Context, to ident.Channel, m chat.Message) (id chat.MessageID, err error) {
	err = l.call(ctx, func(ctx context.Context) (err error) {
		id, err = l.sender.Post(ctx, to, m)
		return err
	})
	return id, err
}

func (l limited) Edit(ctx context.Context, in ident.Channel, id chat.MessageID, m chat.Message) error {
	return l.call(ctx, func(ctx context.Context) error { return l.sender.Edit(ctx, in, id, m) })
}

func (l limited) Delete(ctx context.Context, in ident.Channel, id chat.MessageID) error {
	return l.call(ctx, func(ctx context.Context) error { return l.sender.Delete(ctx, in, id) })
}

func (l limited) Pin(ctx context.Context, in ident.Channel, id chat.MessageID) error {
	return l.call(ctx, func(ctx context.Context) error { return l.sender.Pin(ctx, in, id) })
}

func (l limited) Unpin(ctx context.Context, in ident.Channel, id chat.MessageID) error {
	return l.call(ctx, func(ctx context.Context) error { return l.sender.Unpin(ctx, in, id) })
}

func (l limited) OpenDM(ctx context.Context, with ident.User) (dm ident.Channel, err error) {
	err = l.call(ctx, func(ctx context.Context) (err error) {
		dm, err = l.sender.OpenDM(ctx, with)
		return err
	})
	return dm, err
}
