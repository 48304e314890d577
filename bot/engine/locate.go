package engine

import (
	"errors"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// resolve finds the action, the game and the options that a request means.
func (r *request) resolve() (ui.ActionName, error) {
	if r.Kind == chat.Run {
		return ui.ActionName(r.Command), r.resolveCommand()
	}
	target, name, options, err := ui.ParseControl(r.Control)
	if err != nil {
		return "", err
	}
	for field, value := range r.Options {
		options[field] = strings.TrimSpace(value)
	}
	r.options = options
	if target == ui.NoGame {
		if a := r.engine.actions[name]; a != nil && a.personal {
			err = r.locateFor(a)
		}
		return name, err
	}
	g, err := r.engine.Load(target.Game)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return name, ui.ErrDeleted
	case err != nil:
		return name, err
	case g.game().Tag != target.Tag:
		return name, ui.ErrDeleted
	case !r.reaches(g):
		return name, outOfReach(g)
	}
	r.game = g
	return name, nil
}

func (r *request) resolveCommand() error {
	a := r.engine.actions[ui.ActionName(r.Command)]
	if a == nil || a.summary == "" {
		return ui.ErrUnknown
	}
	r.options = chat.Options{}
	for _, o := range a.options {
		if value := strings.TrimSpace(r.Options[o.Name]); value != "" {
			r.options[o.Name] = value
		}
	}
	return r.locateFor(a)
}

func (r *request) locateFor(a *action) error {
	if a.kind == "" {
		return nil
	}
	visited, err := r.locate(a)
	if errors.Is(err, storage.ErrUnreadable) && a.allow == nil {
		return nil // a damaged game must not block a new one
	}
	if err == nil && r.game != nil && !visited {
		id := r.game.game().ID
		r.postpone(func(t *transaction) error { return t.Visit(r.User.ID, id) })
	}
	return err
}

// A home is where the games of a request are kept.
type home struct {
	channel ident.Channel
	guild   ident.Guild
	muted   bool
}

func (r *request) home(a *action) home {
	if a.personal {
		return home{channel: ownChannel(r.User.ID, ""), muted: true}
	}
	return home{channel: r.Channel, guild: r.Guild, muted: r.RepliesOnly}
}

// isInDM reports whether the caller is alone with the bot.
func (r *request) isInDM() bool { return r.Guild == "" && !r.Group }

// locate finds the channel's game, or else the caller's live one from the other install. In a DM
// that has neither, it takes the game in which the user last ran a command: a live one
// elsewhere, or the DM's own if play ended it, since its last entry may be a slip.
func (r *request) locate(a *action) (lastVisited bool, err error) {
	home, kind := r.home(a), a.kind
	err = r.engine.options.Store.View(func(tx *storage.Tx) error {
		visits := tx.Visited(r.User.ID)
		record, err := tx.Current(home.channel, kind)
		looksFurther := func() bool { return !a.personal && (err != nil || record.Stage == storage.Ended) }
		if looksFurther() {
			if kept, found := r.fromOtherInstall(tx, kind, record.ID); found {
				record, err = kept, nil
			}
		}
		if r.isInDM() && looksFurther() {
			for _, id := range visits {
				if id == record.ID && r.engine.endedByPlay(tx, id) {
					break
				}
				other, failed := tx.Game(id)
				if failed != nil || other.Kind != kind || other.Stage == storage.Ended {
					continue
				}
				g, failed := r.engine.decode(tx, other)
				if failed == nil && r.reaches(g) {
					r.game, lastVisited = g, id == visits[0]
					return nil
				}
			}
		}
		if errors.Is(err, storage.ErrNotFound) {
			return nil
		}
		lastVisited = slices.Index(visits, record.ID) == 0
		if err == nil {
			r.game, err = r.engine.decode(tx, record)
		}
		return err
	})
	return lastVisited, err
}

func (e *Engine) endedByPlay(tx *storage.Tx, id storage.GameID) bool {
	g, err := e.read(tx, id)
	return err == nil && g.game().Ending == ByPlay
}
