package outbox

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

type stuckSender struct{ chat.Sender }

func (stuckSender) Pin(ctx context.Context, _ ident.Channel, _ chat.MessageID) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestFewCallsAreMadeAtOnceAndEachHasItsOwnTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sender, began := Limit(stuckSender{}), time.Now()
		var calls sync.WaitGroup
		for range 3 * mostCalls {
			calls.Go(func() {
				if err := sender.Pin(t.Context(), "channel", "message"); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v", err)
				}
			})
		}
		calls.Wait()
		if took := time.Since(began); took != 3*SendTimeout {
			t.Errorf("three rounds of calls took %v", took)
		}
	})
}
