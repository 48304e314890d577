package dealer

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"cluebot/clue"
)

// A Reveal is the deal, opened at the end of the game.
type Reveal struct {
	Deal clue.Deal
	// Proof is the salt and the deal on one line. Its SHA-256 is the seal.
	Proof string
}

// Seal is the salted hash that commits the dealer to the deal, and tells nothing of it.
func (d *Dealer) Seal(s *clue.Setup) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(d.proof(s))))
}

// Reveal gives nothing until the game is over.
func (d *Dealer) Reveal(s *clue.Setup) (r Reveal, over bool) {
	if d.Phase != Over {
		return Reveal{}, false
	}
	return Reveal{d.sealed.Deal, d.proof(s)}, true
}

// proofEscapes keeps a card's name from passing for two, and from ending a code block or a shell's quotes.
var proofEscapes = strings.NewReplacer("%", "%25", ",", "%2C", ";", "%3B", "'", "%27", "`", "%60")

// proof numbers the seats, since players' names can change.
func (d *Dealer) proof(s *clue.Setup) string {
	parts := []string{"salt: " + d.sealed.Salt}
	for holder := range s.Holders().All() {
		names := s.Deck.Names(d.sealed.Deal[holder])
		for i := range names {
			names[i] = proofEscapes.Replace(names[i])
		}
		place := fmt.Sprint("seat ", int(holder)+1)
		if !holder.IsSeat() {
			place = s.HolderName(holder)
		}
		parts = append(parts, strings.TrimSpace(place+": "+strings.Join(names, ", ")))
	}
	return strings.Join(parts, "; ")
}
