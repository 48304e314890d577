package clue

import (
	"slices"
	"strings"

	"cluebot/internal/plumbing/match"
	"cluebot/internal/presentation/text"
)

// FindHolder finds a player by name or by the start of it, or else the
// envelope, face up or face down. An exact name wins.
func (s *Setup) FindHolder(typed string) (Holder, error) { return s.findHolder(typed, true) }

func (s *Setup) findHolder(typed string, byStart bool) (Holder, error) {
	if seat := slices.IndexFunc(s.Players, func(p Player) bool { return p.Name == typed }); seat >= 0 {
		return Holder(seat), nil
	}
	typed = TidyName(typed)
	key := match.Fold(typed)
	begins := func(name string) bool { return byStart && key != "" && strings.HasPrefix(match.Fold(name), key) }
	tests := []struct {
		among HolderSet
		fits  func(name string) bool
	}{
		{s.named(), func(name string) bool { return strings.EqualFold(name, typed) }},
		{s.named(), func(name string) bool { return strings.EqualFold("@"+name, typed) }},
		{s.named(), func(name string) bool { return key != "" && match.Fold(name) == key }},
		{s.Seats(), begins},
		{s.Seats(), func(name string) bool { return slices.ContainsFunc(strings.Fields(name), begins) }},
		{s.Holders(), func(name string) bool { return len(key) > 2 && begins(name) || key == "the"+name }},
	}
	for _, test := range tests {
		var found HolderSet
		for h := range test.among.All() {
			if test.fits(s.HolderName(h)) {
				found |= h.Set()
			}
		}
		switch {
		case found.Len() > 1:
			return Nobody, refuse("“{typed}” could be {choices}. Give the whole name.", text.Typed(typed), text.English.Or(s.holderNames(found)))
		case found&^s.Holders() == FaceUp.Set():
			return Nobody, refuse("No cards lie face up in this game. Name a player or the envelope.")
		case found&^s.Holders() == FaceDown.Set():
			return Nobody, refuse("No cards lie face down in this game. Name a player or the envelope.")
		case found != 0:
			return found.First(), nil
		}
	}
	return Nobody, refuse("“{typed}” is not in this game. The players are {names}.", text.Typed(typed), text.English.And(s.holderNames(s.Seats())))
}

// named returns the holders that have a name, whether or not this game uses them.
func (s *Setup) named() HolderSet { return s.Seats() | Envelope.Set() | FaceUp.Set() | FaceDown.Set() }

func (s *Setup) holderNames(holders HolderSet) []string {
	var names []string
	for h := range holders.All() {
		names = append(names, s.HolderName(h))
	}
	return names
}
