package bot

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/pool"
	"cluebot/internal/presentation/render"
	"cluebot/solver"
)

// A warningKey is an entry that was set aside, or conflictKey.
type warningKey = clue.EntryID

const conflictKey warningKey = 0

// warnings are what a user's own log gives them reason to know. They are
// derived afresh each time, so no public entry writes to a private record.
type warnings []warningKey

func (b *Bot) warnings(ctx context.Context, g *game, user chat.UserID) warnings {
	if g.Clue == nil || g.People[user] == nil || g.isOver() {
		return nil
	}
	var found warnings
	v := g.Clue.View(user)
	if contradicts(ctx, v) && !contradicts(ctx, g.Clue.PublicView()) {
		found = append(found, conflictKey)
	}
	for _, e := range v.History {
		if e.SetAside && !e.Void {
			found = append(found, e.ID)
		}
	}
	return found
}

// contradicts is true only when it is proved that no deal fits.
func contradicts(ctx context.Context, v clue.View) bool {
	var fits bool
	err := pool.Do(ctx, func() (err error) {
		_, fits, err = solver.Witness(ctx, v)
		return err
	})
	return err == nil && !fits
}

// text words the warnings not yet told. It names no card, as it may show in a notification.
func (w warnings) text(told []warningKey) string {
	var lines []string
	var aside []clue.EntryID
	for _, key := range w {
		switch {
		case slices.Contains(told, key):
		case key == conflictKey:
			lines = append(lines, "⚠️ The public log conflicts with your private entries. Only you are told; your notebook has the details.")
		default:
			aside = append(aside, key)
		}
	}
	const listed = 20
	if len(aside) > 0 {
		which := render.Entries(aside)
		if len(aside) > listed {
			which = render.Plural(len(aside), "shown card")
		}
		lines = append(lines, "⚠️ A turn was changed or voided, which sets aside your private "+which+". If it still holds, restore it with /clue fix.")
	}
	return strings.Join(lines, "\n")
}

func (b *Bot) markTold(g *game, user chat.UserID, w warnings) error {
	if slices.Equal(g.People[user].Told, w) {
		return nil
	}
	return b.updatePerson(g.ID, user, func(p *person) { p.Told = w })
}

// headWithWarnings puts what the caller should know above their reply.
func (c *call) headWithWarnings(r *chat.Reply) {
	if c.game == nil || len(r.Messages) == 0 {
		return
	}
	var lines []string
	if len(c.Missing) > 0 && c.Channel == c.game.Channel {
		names := make([]string, len(c.Missing))
		for i, permission := range c.Missing {
			names[i] = string(permission)
		}
		lines = append(lines, "⚠️ The bot lacks "+render.List(names, "and")+" here, so the board may not show. Ask an admin to allow that.")
	}
	if p := c.game.People[c.User.ID]; p != nil {
		lines = append(lines, c.ownWarnings(p)...)
	}
	lines = slices.DeleteFunc(append(lines, r.Messages[0].Content), func(line string) bool { return line == "" })
	r.Messages[0].Content = strings.Join(lines, "\n")
}

// ownWarnings repeats a conflict until it is mended. The rest is said once, here or by DM.
func (c *call) ownWarnings(p *person) (lines []string) {
	w := c.warnings(c.ctx, c.game, c.User.ID)
	told, err := []warningKey(w), error(nil)
	if !p.DM {
		told, err = p.Told, c.markTold(c.game, c.User.ID, w)
	}
	if p.DMRefused {
		lines = append(lines, "Your DMs are closed to the bot, so use the board's Notebook button instead.")
		err = errors.Join(err, c.updatePerson(c.game.ID, c.User.ID, func(p *person) { p.DMRefused = false }))
	}
	if err != nil {
		c.log.Warn("could not note a warning as given", "error", err)
	}
	return append(lines, w.text(slices.DeleteFunc(slices.Clone(told), func(key warningKey) bool { return key == conflictKey })))
}
