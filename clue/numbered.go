package clue

import (
	"slices"
	"strconv"

	"cluebot/internal/i18n"
)

// names points to every place where an event names a holder, and a card.
func (in *eventJSON) names() (holders, cards []*string) {
	holders = append(holders, &in.Player)
	for i := range in.Passes {
		holders = append(holders, &in.Passes[i])
	}
	for i := range in.Cards {
		cards = append(cards, &in.Cards[i])
	}
	for i := range in.Shows {
		holders, cards = append(holders, &in.Shows[i].Player), append(cards, &in.Shows[i].Card)
	}
	return holders, cards
}

// number replaces the names of players and cards with their positions, from 1.
// The longest game then takes under half of [MaxFileBytes].
func (s *Setup) number(events []eventJSON) {
	replace := func(places []*string, names []string) {
		for _, place := range places {
			if i := slices.Index(names, *place); i >= 0 {
				*place = strconv.Itoa(i + 1)
			}
		}
	}
	players := s.holderNames(s.Seats())
	for i := range events {
		holders, cards := events[i].names()
		replace(holders, players)
		replace(cards, s.Deck.names)
	}
}

// unnumber undoes [Setup.number] for one event.
func (s *Setup) unnumber(in *eventJSON) error {
	replace := func(places []*string, names []string) error {
		for _, place := range places {
			n, err := strconv.Atoi(*place)
			if err != nil {
				continue // the envelope, say
			}
			if n < 1 || n > len(names) {
				return i18n.Refuse("“{typed}” is not in the list. Give a position from 1 to {max}.",
					i18n.Typed(*place), len(names))
			}
			*place = names[n-1]
		}
		return nil
	}
	holders, cards := in.names()
	if err := replace(holders, s.holderNames(s.Seats())); err != nil {
		return err
	}
	return replace(cards, s.Deck.names)
}
