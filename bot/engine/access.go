package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

func outOfReach(s State) error {
	if s.game().IsSolo() {
		return i18n.Wait.Refuse("That game is someone else's, and only they can use its buttons.")
	}
	return i18n.Wait.Refuse("That game is played in another channel. From a DM, only its players can reach it.")
}

// reaches reports whether a game may be read or changed from where the caller is.
// A server's bans and permissions hold only in its channels, so elsewhere it takes a seat.
func (r *request) reaches(s State) bool {
	g, user := s.game(), r.User.ID
	switch {
	case g.IsSolo():
		return user == g.Host
	case r.Channel == g.Channel:
		return true
	case r.Channel == ownChannel(user, g.Channel):
		return user == g.Host // the server has removed the bot, and the host's account still has it
	}
	return r.isInDM() && isSeated(s, user)
}

func isSeated(s State, user ident.User) bool {
	return slices.ContainsFunc(s.Seats(), func(seat Seat) bool { return seat.User == user })
}

// Insider needs someone whom the game admits, or who manages it. Only they can make the bot post.
func Insider[G State](c Caller, g G) error {
	if c.Manages(g) || g.Admits(c.User.ID) == nil {
		return nil
	}
	return i18n.Wait.Refuse("Only the players and the host can do that. You can still watch.")
}

// invite notes whom the starter of a game has seated.
func invite(s State, starter ident.User) {
	g := s.game()
	for _, seat := range s.Seats() {
		if seat.User != "" && seat.User != starter {
			g.Invited = append(g.Invited, seat.User)
		}
	}
}

// TakePart notes that a user plays of their own will.
func (g *Game) TakePart(user ident.User) {
	g.Invited = slices.DeleteFunc(g.Invited, func(invited ident.User) bool { return invited == user })
}

// TakesPart is false for a guest, a computer, and someone who was only mentioned.
func (g *Game) TakesPart(user ident.User) bool {
	return user != "" && !slices.Contains(g.Invited, user)
}

// A Fingerprint recognises a user who comes back, and outlasts forgetting them.
// It is too short to say who they are: many accounts share each one.
type Fingerprint string

// FingerprintOf gives a user's.
func FingerprintOf(user ident.User) Fingerprint {
	sum := sha256.Sum256([]byte(user))
	return Fingerprint(hex.EncodeToString(sum[:3]))
}
