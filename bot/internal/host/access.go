package host

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
)

func outOfReach(s State) error {
	if s.game().IsSolo() {
		return text.Refuse("That game is someone else's, and only they can use its buttons.")
	}
	return text.Refuse("That game is played in another channel. From a DM, only its players can reach it.")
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

func isSeated(s State, user chat.UserID) bool {
	return slices.ContainsFunc(s.Seats(), func(seat Seat) bool { return seat.User == user })
}

// Insider needs someone whom the game admits, or who manages it. Only they can make the bot post.
func Insider[G State](c Caller, g G) error {
	if c.Manages(g) || g.Admits(c.User.ID) == nil {
		return nil
	}
	return text.Refuse("Only the players and the host can do that. You can still watch.")
}

// invite notes whom the starter of a game has seated.
func invite(s State, starter chat.UserID) {
	g := s.game()
	for _, seat := range s.Seats() {
		if seat.User != "" && seat.User != starter {
			g.Invited = append(g.Invited, seat.User)
		}
	}
}

// TakePart notes that a user plays of their own will.
func (g *Game) TakePart(user chat.UserID) {
	g.Invited = slices.DeleteFunc(g.Invited, func(invited chat.UserID) bool { return invited == user })
}

// TakesPart is false for a guest, a computer, and someone who was only mentioned.
func (g *Game) TakesPart(user chat.UserID) bool {
	return user != "" && !slices.Contains(g.Invited, user)
}

// A Fingerprint recognises a user who comes back, and outlasts forgetting them.
// It is too short to say who they are: many accounts share each one.
type Fingerprint string

// FingerprintOf gives a user's.
func FingerprintOf(user chat.UserID) Fingerprint {
	sum := sha256.Sum256([]byte(user))
	return Fingerprint(hex.EncodeToString(sum[:3]))
}
