package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"cluebot/internal/ident"
	"cluebot/storage"
)

// departureGrace is how long a server's data outlasts the bot's removal, since a kick and a new invitation is
// how people mend permissions.
const departureGrace = 24 * time.Hour

func (e *Engine) departure(guild ident.Guild) (left time.Time) {
	// a failing store fails the next step too
	_ = e.options.Store.View(func(tx *storage.Tx) error { left = tx.Departure(guild); return nil })
	return left
}

// LeftGuild starts the grace of a server that has removed the bot.
func (e *Engine) LeftGuild(guild ident.Guild) {
	if e.departure(guild).IsZero() {
		e.setDeparture(guild, e.options.Now())
	}
}

// KnownGuilds lists the servers that have data here and are not known to have left. It lists none for
// an application other than the first to ask: a run with another bot's token must not delete anything.
func (e *Engine) KnownGuilds(application string) (guilds []ident.Guild) {
	var owner string
	err := e.options.Store.View(func(tx *storage.Tx) error {
		owner = tx.Application()
		guilds = slices.DeleteFunc(tx.Guilds(), func(g ident.Guild) bool { return !tx.Departure(g).IsZero() })
		return nil
	})
	if err == nil && owner == "" {
		owner = application
		err = e.options.Store.Update(func(tx *storage.Tx) error { return tx.SetApplication(application) })
	}
	if err != nil {
		e.options.Log.Error("could not list the servers that have data", "error", err)
	}
	if err != nil || owner != application {
		return nil
	}
	return guilds
}

// JoinedGuild ends any grace. The server's timers get their time back, and its boards catch up.
func (e *Engine) JoinedGuild(guild ident.Guild) {
	left := e.departure(guild)
	if left.IsZero() {
		return
	}
	e.forEach(context.Background(), "return", gamesIn(guild), func(id storage.GameID) error {
		if err := e.giveTimeBack(id, left); !errors.Is(err, ErrOvertaken) {
			return err
		}
		return e.catchUp(id)
	})
	e.setDeparture(guild, time.Time{})
}

func (e *Engine) setDeparture(guild ident.Guild, t time.Time) {
	if err := e.options.Store.Update(func(tx *storage.Tx) error { return tx.SetDeparture(guild, t) }); err != nil {
		e.options.Log.Error("could not note that a server came or went", "error", err)
	}
}

func gamesIn(guild ident.Guild) listing {
	return func(tx *storage.Tx) []storage.GameID { return tx.GamesIn(guild) }
}

// deleteDeparted deletes everything of the servers whose grace is over, a few games or one book of results at
// a time, so that others' turns get in between.
func (e *Engine) deleteDeparted(ctx context.Context) {
	const gamesAtATime = 50
	for done := false; !done && ctx.Err() == nil; {
		err := e.options.Store.Update(func(tx *storage.Tx) (err error) {
			guilds := tx.Departures()
			i := slices.IndexFunc(guilds, func(guild ident.Guild) bool {
				return e.options.Now().Sub(tx.Departure(guild)) >= departureGrace
			})
			done = i < 0
			if done {
				return nil
			}
			ids := tx.GamesIn(guilds[i])
			for _, id := range ids[:min(gamesAtATime, len(ids))] {
				err = errors.Join(err, tx.Delete(id))
			}
			if len(ids) > gamesAtATime {
				return err
			}
			if more, failed := tx.ForgetBookIn(guilds[i]); more || failed != nil {
				return errors.Join(err, failed)
			}
			return errors.Join(err, tx.SetBulletin(guilds[i], storage.Bulletin{}),
				tx.PutDecks(storage.GuildOwner(guilds[i]), nil), tx.SetDeparture(guilds[i], time.Time{}))
		})
		if err != nil {
			e.options.Log.Error("could not delete a server's data", "error", err)
			return
		}
	}
}
