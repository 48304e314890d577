package live

import (
	"context"
	"fmt"

	"cluebot/bot/outbox"
	"cluebot/internal/ident"
)

// tidy does a nicety, which a channel may not allow. One that may pass is tried
// again in a lane of its own, where it holds up no board.
func (c *Courier) tidy(ctx context.Context, in ident.Channel, what string, step func(context.Context) error) {
	attempt := func(ctx context.Context) error {
		err := step(ctx)
		if trouble, settled := troubleOf(err); settled && trouble != outage {
			return nil
		}
		return err
	}
	if attempt(ctx) != nil {
		c.Outbox.Add(outbox.Job{Lane: "tidy " + string(in), Key: what, Run: attempt})
	}
}

func (d delivery) deleteOld(ctx context.Context, in ident.Channel) {
	d.tidy(ctx, in, "delete "+string(d.old.ID), func(ctx context.Context) error {
		return d.Sender.Delete(ctx, in, d.old.ID)
	})
}

// setPin keeps a board pinned while its game is live. A retry goes by the game as it is then.
func (d delivery) setPin(ctx context.Context) {
	d.tidy(ctx, d.at.Channel, fmt.Sprint("pin ", d.at.Game), func(ctx context.Context) error {
		game, err := d.Games.Subject(d.at.Game)
		if err != nil {
			return nil //nolint:nilerr // a game that is gone has no board to pin
		}
		if !game.Place().Over {
			return d.Sender.Pin(ctx, d.at.Channel, game.Message(Board).ID)
		}
		return d.Sender.Unpin(ctx, d.at.Channel, game.Message(Board).ID)
	})
}
