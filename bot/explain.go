package bot

import (
	"context"
	"errors"

	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

// explain words an error that is no refusal as one.
func explain(err error) error {
	switch {
	case errors.Is(err, ui.ErrStale):
		return i18n.ToPresent.Refuse("That button is out of date, and nothing was changed.")
	case errors.Is(err, ui.ErrDeleted):
		return i18n.ToAnyGame.Refuse("That button belongs to a game that has been deleted.")
	case errors.Is(err, ui.ErrUnknown):
		return i18n.ToHelp.Refuse("This bot has no such command or button.")
	case errors.Is(err, storage.ErrFull):
		return i18n.Wait.Refuse(
			"The bot's disk is full, so nothing was changed. Tell whoever runs the bot, then try again.")
	case errors.Is(err, storage.ErrDamaged):
		return i18n.Wait.Refuse(
			"The bot's database is damaged, so nothing was changed. Whoever runs the bot can restore a backup.")
	case errors.Is(err, storage.ErrUnreadable):
		return i18n.ToNewGame.Refuse("This game's stored record is damaged. " +
			"Whoever runs the bot can restore a backup, and /clue new starts afresh.")
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return i18n.Wait.Refuse("That was stopped before it finished. Try again, with less to do if you can.")
	}
	return i18n.ToHistory.Refuse("Something went wrong on the bot's side. Check /clue history, and try again.")
}
