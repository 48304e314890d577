package live

import (
	"context"
	"errors"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A WarningID tells one of a game's warnings from the others.
type WarningID int

// Standing is the warning that heads every reply until its cause is gone.
const Standing WarningID = 0

// Warnings are what one user alone has reason to know. They are derived afresh
// each time, so that no public entry writes to a private record.
type Warnings struct {
	IDs []WarningID
	// Say words some of them. It names no secret, since a notification may show it.
	Say func(*i18n.Printer, []WarningID) string
}

// Except words the warnings but for those already given.
func (w Warnings) Except(p *i18n.Printer, given []WarningID) string {
	fresh := slices.DeleteFunc(slices.Clone(w.IDs), func(id WarningID) bool { return slices.Contains(given, id) })
	if len(fresh) == 0 {
		return ""
	}
	return w.Say(p, fresh)
}

// toReader keeps a user's DM copy current. Closed DMs switch it off, and the user's next private reply says so.
func (d delivery) toReader(ctx context.Context, user ident.User) error {
	err := d.sendDM(ctx, user)
	if !errors.Is(err, chat.ErrDMClosed) && !errors.Is(err, chat.ErrChannelGone) && !errors.Is(err, chat.ErrForbidden) {
		return d.watch(d.at.Game, d.surface.audience, d.old.Trouble, err)
	}
	return d.noteReader(d.game, user, func(r *Reader) { *r = Reader{DMRefused: true, Warned: r.Warned} })
}

func (d delivery) sendDM(ctx context.Context, user ident.User) (err error) {
	r := d.game.Reader(user)
	if r.DMChannel == "" {
		r.DMChannel, err = d.Sender.OpenDM(ctx, user)
		if err != nil {
			return err
		}
		if err := d.noteReader(d.game, user, func(stored *Reader) { stored.DMChannel = r.DMChannel }); err != nil {
			return err
		}
	}
	if !d.surface.isShownBy(d.old, d.now) {
		if err := d.show(ctx, r.DMChannel, false); err != nil {
			return err
		}
	}
	// An edit notifies nobody, so a new warning is a message of its own.
	warnings := d.game.Warnings(ctx, user)
	if fresh := warnings.Except(d.printer(), r.Warned); fresh != "" {
		if _, err := d.Sender.Post(ctx, r.DMChannel,
			ui.NewScreen(d.printer(), d.game.Head()).Notice(fresh).Messages[0]); err != nil {
			return err
		}
	}
	return d.noteWarned(d.game, user, warnings)
}

// Briefing is what a user should read above their next reply, in lines of which
// some may be empty. All but the standing warning is said once, here or by DM.
func (c *Courier) Briefing(
	ctx context.Context, p *i18n.Printer, game Subject, user ident.User, reply chat.Message,
) (lines []string, err error) {
	r := game.Reader(user)
	if r == nil {
		return nil, nil
	}
	warnings := game.Warnings(ctx, user)
	given := warnings.IDs
	if !r.DM {
		given, err = r.Warned, c.noteWarned(game, user, warnings)
	}
	if r.DMRefused {
		lines = append(lines, p.Say("Your DMs are closed to the bot, so use the board's Notebook button instead."))
		err = errors.Join(err, c.noteReader(game, user, func(r *Reader) { r.DMRefused = false }))
	}
	given = slices.DeleteFunc(slices.Clone(given), func(id WarningID) bool { return id == Standing })
	if ui.Trouble.IsOn(reply) { // it says so itself
		given = append(given, Standing)
	}
	return append(lines, warnings.Except(p, given)), err
}

func (c *Courier) noteWarned(game Subject, user ident.User, w Warnings) error {
	if slices.Equal(game.Reader(user).Warned, w.IDs) {
		return nil
	}
	return c.noteReader(game, user, func(r *Reader) { r.Warned = w.IDs })
}

// noteReader changes a user's record, unless the user has been forgotten meanwhile.
func (c *Courier) noteReader(game Subject, user ident.User, change func(*Reader)) error {
	return c.Games.Note(game.Place().Game, func(game Subject) {
		if r := game.Reader(user); r != nil {
			change(r)
		}
	})
}
