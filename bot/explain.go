package bot

import (
	"context"
	"errors"

	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

// explain gives the way out of an error that no game has words for.
func explain(err error) i18n.Phrase {
	switch {
	case errors.Is(err, ui.ErrStale):
		return i18n.Later("That button is out of date, and nothing was changed. Use the current board, or /clue board.")
	case errors.Is(err, ui.ErrDeleted):
		return i18n.Later(
			"That button belongs to a game that has been deleted. Start another with /clue new or /pentago play.")
	case errors.Is(err, ui.ErrUnknown):
		return i18n.Later("This bot has no such command or button. /clue help lists what it does.")
	case errors.Is(err, storage.ErrFull):
		return i18n.Later("The bot's disk is full, so nothing was changed. Tell whoever runs the bot, then try again.")
	case errors.Is(err, storage.ErrDamaged):
		return i18n.Later(
			"The bot's database is damaged, so nothing was changed. Whoever runs the bot can restore a backup.")
	case errors.Is(err, storage.ErrUnreadable):
		return i18n.Later("This game's stored record is damaged. " +
			"Whoever runs the bot can restore a backup, and /clue new starts afresh.")
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return i18n.Later("That was stopped before it finished. Try again, with less to do if you can.")
	}
	return i18n.Later("Something went wrong on the bot's side. Check /clue history, and try again.")
}
