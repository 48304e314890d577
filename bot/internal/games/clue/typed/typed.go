// Package typed reads cards and players as people type them.
package typed

import (
	"errors"
	"slices"
	"strings"

	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// cards turns a word that could mean several cards into a question, where there is a game to keep it in.
func cards(c *state.Call, deck *clue.Deck, phrase route.Phrase, read func(string) (clue.CardSet, error)) (clue.CardSet, error) {
	found, err := read(phrase.Text)
	ambiguous, asks := errors.AsType[*clue.AmbiguousError](err)
	if !asks || c.Game == nil {
		return found, err
	}
	q := host.Ask(c.Say("Which card did you mean by “{typed}”?", render.Escape(render.Clip(ambiguous.Word, clue.MaxNameLength))))
	for _, choice := range ambiguous.Choices {
		q.Offer(deck.Name(choice.Card), phrase.As(choice.Phrase))
	}
	return 0, q
}

// Cards reads any number of cards.
func Cards(c *state.Call, deck *clue.Deck, phrase route.Phrase) (clue.CardSet, error) {
	return cards(c, deck, phrase, deck.Read)
}

// OneOfEach reads the cards of a turn.
func OneOfEach(c *state.Call, phrase route.Phrase) (clue.CardSet, error) {
	return cards(c, c.Game.Clue.Deck, phrase, c.Game.Clue.Deck.ReadOneOfEach)
}

// Card reads a single card, which is likely one of among.
func Card(c *state.Call, phrase route.Phrase, among clue.CardSet) (clue.CardSet, error) {
	deck := c.Game.Clue.Deck
	return cards(c, deck, phrase, func(words string) (clue.CardSet, error) {
		card, err := deck.ReadAmong(words, among)
		return card.Set(), err
	})
}

// Holder reads a name, a mention or "me".
func Holder(c host.Caller, s *clue.Setup, name string) (clue.Holder, error) {
	if IsMe(name) {
		if seat := s.SeatOf(c.User.ID); seat != clue.Nobody {
			return seat, nil
		}
		return 0, text.Refuse("You have no seat in this game. Name the player, or take a seat with /clue join.")
	}
	if err := roster.CheckPeople(name); err != nil {
		return 0, err
	}
	user, isMention := roster.Mentioned(name)
	if !isMention {
		return s.FindHolder(name)
	}
	seat := s.SeatOf(user)
	if seat == clue.Nobody {
		seat = Guest(s, c.Mentioned[user].Name)
	}
	if seat == clue.Nobody {
		return 0, text.Refuse("The person you mentioned has no seat in this game. Use the name on the board.")
	}
	return seat, nil
}

// Guest finds an unclaimed seat by its exact name, or gives Nobody.
func Guest(s *clue.Setup, name string) clue.Holder {
	for seat := range scene.Unclaimed(s).All() {
		if strings.EqualFold(s.Players[seat].Name, clue.TidyName(name)) {
			return seat
		}
	}
	return clue.Nobody
}

// Seats reads "nobody", or names between commas or, where that finds no player, between spaces.
func Seats(c host.Caller, s *clue.Setup, list string) (seats clue.HolderSet, _ error) {
	if seat := slices.IndexFunc(s.Players, func(p clue.Player) bool { return strings.EqualFold(p.Name, list) }); seat >= 0 {
		return clue.Holder(seat).Set(), nil
	}
	if IsNobody(list) {
		return 0, nil
	}
	for _, name := range roster.Split(list) {
		seat, err := Holder(c, s, name)
		if err == nil {
			seats |= seat.Set()
			continue
		}
		for word := range strings.FieldsSeq(name) {
			seat, failed := Holder(c, s, word)
			if failed != nil {
				return 0, err
			}
			seats |= seat.Set()
		}
	}
	if seats == 0 {
		return 0, text.Refuse("“{typed}” names no player. Give names from the board, or nobody.", text.Typed(list))
	}
	return seats, nil
}
