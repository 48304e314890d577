package bot

import (
	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

// LeftGuild deletes everything kept for a server that has removed the bot.
func (b *Bot) LeftGuild(guild chat.GuildID) {
	err := b.store.Update(func(tx *storage.Tx) error {
		for _, id := range tx.GamesIn(guild) {
			if err := tx.Delete(id); err != nil {
				return err
			}
		}
		return tx.PutDecks(storage.GuildOwner(guild), nil)
	})
	if err != nil {
		b.log.Error("could not delete a server's data", "error", err)
	}
}
