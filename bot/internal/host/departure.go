package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

// departureGrace is how long a server's data outlasts the bot's removal, since a kick and a new invitation is how people mend permissions.
const departureGrace = 24 * time.Hour

func (h *Host) departure(guild chat.GuildID) (left time.Time) {
	_ = h.options.Store.View(func(tx *storage.Tx) error { left = tx.Departure(guild); return nil }) // a failing store fails the next step too
	return left
}

// LeftGuild starts the grace of a server that has removed the bot.
func (h *Host) LeftGuild(guild chat.GuildID) {
	if h.departure(guild).IsZero() {
		h.setDeparture(guild, h.options.Now())
	}
}

// JoinedGuild ends any grace. The server's timers get their time back, and its boards catch up.
func (h *Host) JoinedGuild(guild chat.GuildID) {
	left := h.departure(guild)
	if left.IsZero() {
		return
	}
	h.forEach(context.Background(), "return", gamesIn(guild), func(id storage.GameID) error {
		if err := h.giveTimeBack(id, left); !errors.Is(err, ErrOvertaken) {
			return err
		}
		return h.catchUp(id)
	})
	h.setDeparture(guild, time.Time{})
}

func (h *Host) setDeparture(guild chat.GuildID, t time.Time) {
	if err := h.options.Store.Update(func(tx *storage.Tx) error { return tx.SetDeparture(guild, t) }); err != nil {
		h.options.Log.Error("could not note that a server came or went", "error", err)
	}
}

func gamesIn(guild chat.GuildID) listing {
	return func(tx *storage.Tx) []storage.GameID { return tx.GamesIn(guild) }
}

// deleteDeparted deletes everything of the servers whose grace is over, a few games or one book of results at a time, so that others' turns get in between.
func (h *Host) deleteDeparted(ctx context.Context) {
	const gamesAtATime = 50
	for done := false; !done && ctx.Err() == nil; {
		err := h.options.Store.Update(func(tx *storage.Tx) (err error) {
			guilds := tx.Departures()
			i := slices.IndexFunc(guilds, func(guild chat.GuildID) bool { return h.options.Now().Sub(tx.Departure(guild)) >= departureGrace })
			if done = i < 0; done {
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
			return errors.Join(err, tx.SetBulletin(guilds[i], storage.Bulletin{}), tx.PutDecks(storage.GuildOwner(guilds[i]), nil), tx.SetDeparture(guilds[i], time.Time{}))
		})
		if err != nil {
			h.options.Log.Error("could not delete a server's data", "error", err)
			return
		}
	}
}
