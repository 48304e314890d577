package bot

import (
	"context"
	"errors"

	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

// deliverNotebook keeps a user's DM copy current. Closed DMs switch it off,
// and the user's next private reply says so.
func (b *Bot) deliverNotebook(ctx context.Context, g *game, user chat.UserID, now stamp) error {
	err := b.sendNotebook(ctx, g, user, now)
	if !errors.Is(err, chat.ErrDMClosed) && !errors.Is(err, chat.ErrChannelGone) && !errors.Is(err, chat.ErrForbidden) {
		return err
	}
	return b.updatePerson(g.ID, user, func(p *person) {
		p.DM, p.DMRefused, p.DMChannel, p.Notebook = false, true, "", liveMessage{}
	})
}

func (b *Bot) sendNotebook(ctx context.Context, g *game, user chat.UserID, now stamp) error {
	p := g.person(user)
	if p.DMChannel == "" {
		var err error
		if p.DMChannel, err = b.options.Sender.OpenDM(ctx, user); err != nil {
			return err
		}
		if err := b.updatePerson(g.ID, user, func(stored *person) { stored.DMChannel = p.DMChannel }); err != nil {
			return err
		}
	}
	if p.Notebook.Shown != now {
		m, err := b.liveNotebook(ctx, g, user)
		if err != nil {
			return err
		}
		if err := b.show(ctx, g, user, p.DMChannel, m, now); err != nil {
			return err
		}
	}
	// An edit notifies nobody, so a new warning is a message of its own.
	warnings := b.warnings(ctx, g, user)
	if text := warnings.text(p.Told); text != "" {
		if _, err := b.options.Sender.Post(ctx, p.DMChannel, g.notice(text)[0]); err != nil {
			return err
		}
	}
	return b.markTold(g, user, warnings)
}

// updatePerson changes a user's record, unless the user has been forgotten meanwhile.
func (b *Bot) updatePerson(id storage.GameID, user chat.UserID, change func(*person)) error {
	_, err := b.update(id, func(_ *storage.Tx, g *game) error {
		if p := g.People[user]; p != nil {
			change(p)
		}
		return nil
	})
	return err
}
