package daily

import (
	"cmp"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

func (k *Kind) subscribe(c *call, on bool) (chat.Reply, error) {
	return k.changeBulletin(c, func(b *storage.Bulletin) error {
		switch {
		case !on:
			*b = storage.Bulletin{}
		case c.Lacks() != "":
			return i18n.Wait.Refuse(
				"The bot lacks {permissions} here, so it cannot post. Allow that, or pick another channel.", c.Lacks())
		case b.Channel == "":
			*b = storage.Bulletin{Channel: c.In, Locale: i18n.Locale(c.ServerLanguage)}
		case b.Channel != c.In:
			*b = storage.Bulletin{Channel: c.In, Locale: b.Locale}
		}
		return nil
	})
}

func (k *Kind) chooseLanguage(c *call, _ ui.None) (chat.Reply, error) {
	return k.changeBulletin(c, func(b *storage.Bulletin) error {
		chosen, err := engine.PickedLanguage(c.Picked)
		b.Locale = i18n.Locale(chosen)
		return err
	})
}

// changeBulletin posts today's case if that is then due, and says how things stand.
func (k *Kind) changeBulletin(c *call, apply func(*storage.Bulletin) error) (chat.Reply, error) {
	switch {
	case c.Guild == "":
		return chat.Reply{}, cmp.Or(c.NeedsBoard(),
			i18n.ToDaily.Refuse("The daily post needs a server's channel. Here, /daily alone opens the case."))
	case !c.ManagesChannel:
		return chat.Reply{}, i18n.Wait.Refuse("Only someone with Manage Channels may change the daily post.")
	}
	var b storage.Bulletin
	err := k.Store.Update(func(tx *storage.Tx) error {
		b = tx.Bulletin(c.Guild)
		if err := apply(&b); err != nil {
			return err
		}
		return tx.SetBulletin(c.Guild, b)
	})
	if err != nil || b.Channel == "" {
		return c.Notice(c.Say("This server gets no daily post now.")), err
	}
	k.queue(c.Wire(), c.Guild, b.Channel)
	next := ui.Countdown((DateOf(c.Wire().Now()) + 1).Start())
	note := c.Say("Each day's case is posted in {channel}, the next one {time}. `/daily post:false` stops it.",
		ui.Channel(b.Channel), next)
	return c.Notice(note, engine.LanguageMenu(c.Screen, languageAction.On(ui.NoGame), i18n.LanguageOf(b.Locale))), nil
}
