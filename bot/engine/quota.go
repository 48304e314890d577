package engine

import (
	"math"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// What may be stored, in MiB. Each game counts for at least leastCharge, which also bounds their number.
const (
	userQuota    = 16
	channelQuota = 32
	serverQuota  = 512
	leastCharge  = 4 << 10
)

func exceeds(tx *storage.Tx, games []storage.GameID, quota int) bool {
	left := quota << 20
	for _, id := range games {
		left -= max(leastCharge, tx.SizeOf(id))
		if left < 0 {
			return true
		}
	}
	return false
}

// account lists a game among the members' games, under a name that is no user's.
func (f Fingerprint) account() ident.User { return ident.User("#" + f) }

// chargedTo lists the games that a user started, whether or not they are still in them.
func chargedTo(tx *storage.Tx, user ident.User) []storage.GameID {
	hosted := slices.DeleteFunc(tx.GamesOf(user), func(id storage.GameID) bool {
		record, _ := tx.Game(id) // a damaged one has no host
		head := headOf(record)
		return head.Host != user || head.Payer != ""
	})
	return append(hosted, tx.GamesOf(FingerprintOf(user).account())...)
}

// isOverQuota reads no game unless it has to.
func isOverQuota(tx *storage.Tx, user ident.User) bool {
	atMost := append(tx.GamesOf(user), tx.GamesOf(FingerprintOf(user).account())...)
	return exceeds(tx, atMost, userQuota) && exceeds(tx, chargedTo(tx, user), userQuota)
}

type gameHead struct {
	Host  ident.User  `json:"host"`
	Payer Fingerprint `json:"payer"`
}

// headOf spares decoding the whole game.
func headOf(record storage.Game) (head gameHead) {
	if jsonv2.Unmarshal(record.State, &head) != nil {
		return gameHead{}
	}
	return head
}

// checkRoom refuses to store much more for a user, a channel or a server that is past its quota.
func (e *Engine) checkRoom(user ident.User, g *Game) error {
	days := int(math.Ceil(e.options.KeepFor.Hours() / 24))
	return e.options.Store.View(func(tx *storage.Tx) error {
		switch {
		case isOverQuota(tx, user):
			return i18n.Wait.Refuse("Your games take up all of one person's {size} MiB. Room comes free "+
				"{n} {n|day|days} after a game ends. Until then, someone else can host.", userQuota, days)
		case exceeds(tx, tx.GamesAt(g.Channel, g.Kind), channelQuota):
			return i18n.Wait.Refuse("This channel's games take up all of its {size} MiB. Room comes free {n} "+
				"{n|day|days} after a game ends. Until then, play in a thread or another channel.", channelQuota, days)
		case !g.IsSolo() && exceeds(tx, tx.GamesIn(g.Guild), serverQuota):
			return i18n.Wait.Refuse("This server's games take up all of its {size} MiB. "+
				"Room comes free {n} {n|day|days} after a game ends.", serverQuota, days)
		}
		return nil
	})
}
