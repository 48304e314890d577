package daily

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

// commonZones fill a menu. The option takes any other.
var commonZones = []string{
	"UTC", "Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver", "America/Chicago",
	"America/Mexico_City", "America/New_York", "America/Bogota", "America/Halifax", "America/Sao_Paulo",
	"Europe/London", "Europe/Berlin", "Europe/Madrid", "Europe/Paris", "Europe/Athens", "Africa/Johannesburg",
	"Europe/Istanbul", "Asia/Dubai", "Asia/Kolkata", "Asia/Bangkok", "Asia/Singapore", "Asia/Tokyo",
	"Australia/Sydney", "Pacific/Auckland",
}

func completeZone(_ *call, typed string, _ chat.Options) []string {
	typed = strings.ToLower(strings.ReplaceAll(strings.TrimSpace(typed), " ", "_"))
	return slices.DeleteFunc(slices.Clone(commonZones), func(zone string) bool {
		return !strings.Contains(strings.ToLower(zone), typed)
	})
}

// setZone takes an IANA name, or the city of a common zone.
func setZone(b *storage.Bulletin, typed string) error {
	name := strings.ReplaceAll(typed, " ", "_")
	for _, zone := range commonZones {
		if strings.EqualFold(name, zone) || strings.EqualFold(name, path.Base(zone)) {
			name = zone
		}
	}
	_, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return i18n.Refuse("“{typed}” is not a time zone. Give one like America/Chicago.", i18n.Typed(typed))
	}
	b.Zone = strings.TrimPrefix(name, "UTC")
	return nil
}

func (k *Kind) chooseZone(c *call, _ ui.None) (chat.Reply, error) {
	return k.subscribe(c, openArgs{Zone: strings.Join(c.Picked, "")})
}

func (k *Kind) subscribe(c *call, a openArgs) (chat.Reply, error) {
	return k.changeBulletin(c, func(b *storage.Bulletin) error {
		switch {
		case a.Post == nil:
		case !*a.Post:
			*b = storage.Bulletin{Zone: b.Zone}
		case c.Lacks() != "":
			return i18n.Wait.Refuse(
				"The bot lacks {permissions} here, so it cannot post. Allow that, or pick another channel.", c.Lacks())
		case b.Channel == "":
			*b = storage.Bulletin{Channel: c.In, Locale: i18n.Locale(c.ServerLanguage), Zone: b.Zone}
		case b.Channel != c.In:
			*b = storage.Bulletin{Channel: c.In, Locale: b.Locale, Zone: b.Zone}
		}
		if a.Zone == "" {
			return nil
		}
		return setZone(b, a.Zone)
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
	err := k.store.Update(func(tx *storage.Tx) error {
		b = tx.Bulletin(c.Guild)
		if err := apply(&b); err != nil {
			return err
		}
		return tx.SetBulletin(c.Guild, b)
	})
	if err != nil {
		return chat.Reply{}, err
	}
	var zones []chat.Choice
	for _, zone := range commonZones {
		zones = append(zones, ui.Choice(i18n.Name(zone), zone).SelectedIf(zone == b.Location().String()))
	}
	menu := ui.PickOne(zoneAction.On(ui.NoGame), c.Label("Time zone"), zones)
	next := ui.Countdown(DateOf(b.Today(c.Wire().Now())).EndIn(b.Location()))
	if b.Channel == "" {
		return c.Notice(
			c.Say("This server gets no daily post now.")+" "+c.Say("The next case comes {time}.", next),
			menu,
		), nil
	}
	k.queue(c.Wire(), c.Guild, b.Channel)
	note := c.Say("Each day's case is posted in {channel}, the next one {time}. `/daily post:false` stops it.",
		ui.Channel(b.Channel), next)
	return c.Notice(
		note,
		menu,
		engine.LanguageMenu(c.Screen, languageAction.On(ui.NoGame), i18n.LanguageOf(b.Locale)),
	), nil
}
