package clue

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cluebot/internal/i18n"
	"cluebot/internal/match"
)

// FindHolder finds a player by name, by the start of it or by seat number, or else the
// envelope, face up or face down. An exact name wins.
func (s *Setup) FindHolder(typed string) (Holder, error) { return s.findHolder(typed, true) }

func (s *Setup) findHolder(typed string, byStart bool) (Holder, error) {
	if seat := slices.IndexFunc(s.Players, func(p Player) bool { return p.Name == typed }); seat >= 0 {
		return Holder(seat), nil
	}
	typed = TidyName(typed)
	key := match.Fold(typed)
	begins := func(name string) bool { return byStart && key != "" && strings.HasPrefix(match.Fold(name), key) }
	var numbered HolderSet
	if byStart {
		numbered = s.seatNumbered(key)
	}
	tests := []struct {
		among HolderSet
		fits  func(name string) bool
	}{
		{s.named(), func(name string) bool { return strings.EqualFold(name, typed) }},
		{s.named(), func(name string) bool { return strings.EqualFold("@"+name, typed) }},
		{s.named(), func(name string) bool { return key != "" && match.Fold(name) == key }},
		// A number may also be part of a name, as in "Computer 2".
		{s.Seats(), func(name string) bool {
			return numbered != 0 && (name == s.HolderName(numbered.First()) ||
				begins(name) || slices.ContainsFunc(strings.Fields(name), begins))
		}},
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
			return Nobody, i18n.Refuse("“{typed}” could be {choices}. Give the whole name.",
				i18n.Typed(typed), i18n.Any(s.holderNames(found)))
		case found&^s.Holders() == FaceUp.Set():
			return Nobody, i18n.Refuse("No cards lie face up in this game. Name a player or the envelope.")
		case found&^s.Holders() == FaceDown.Set():
			return Nobody, i18n.Refuse("No cards lie face down in this game. Name a player or the envelope.")
		case found != 0:
			return found.First(), nil
		}
	}
	return Nobody, i18n.Refuse("“{typed}” is not in this game. The players are {names}.",
		i18n.Typed(typed), i18n.All(s.holderNames(s.Seats())))
}

var seatNumber = regexp.MustCompile(`^(?:seat|player|spieler|platz|joueur|jugador)?([1-9]\d?)$`)

// seatNumbered reads a folded "2" or "seat 2", counting from 1 as a table's columns do.
func (s *Setup) seatNumbered(key string) HolderSet {
	if found := seatNumber.FindStringSubmatch(key); found != nil {
		if n, err := strconv.Atoi(found[1]); err == nil && n <= len(s.Players) {
			return Holder(n - 1).Set()
		}
	}
	return 0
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
