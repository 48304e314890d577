// Package typed reads cards and players as people type them.
package typed

import (
	"errors"
	"slices"
	"strings"

	"cluebot/bot/internal/games/clue/action"
	"cluebot/bot/internal/games/clue/scene"
	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/games/roster"
	"cluebot/bot/internal/host"
	"cluebot/bot/internal/route"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/match"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
)

// cards turns a doubt about a word into a question, where there is a game to keep it in.
func cards(c *state.Call, deck *clue.Deck, phrase route.Phrase, read func(string) (clue.CardSet, error)) (clue.CardSet, error) {
	found, err := read(phrase.Text)
	if err == nil || c.Game == nil {
		return found, err
	}
	if ambiguous, asks := errors.AsType[*clue.AmbiguousError](err); asks {
		q := host.Ask(c.Say("Which card did you mean by “{typed}”?", clipped(ambiguous.Word)))
		for _, choice := range ambiguous.Choices {
			q.Offer(deck.Name(choice.Card), phrase.As(choice.Phrase))
		}
		return 0, q
	}
	// A word that means nothing may be a first name or chatter, if the rest is enough.
	known, unknown := deck.KnownPart(phrase.Text)
	rest, unread := read(known)
	if len(unknown) == 0 || rest == 0 || unread != nil {
		return 0, err
	}
	q := host.Ask(c.Say("“{typed}” is not a card in this deck. Go on without it, or check the spelling. For another box, paste its cards with /clue deck.",
		clipped(strings.Join(unknown, " "))))
	q.Offer(render.Clip(strings.Join(deck.Names(rest), " · "), chat.MaxButtonLabel), phrase.As(known))
	return 0, q
}

func clipped(typed string) string { return render.Escape(render.Clip(typed, clue.MaxNameLength)) }

// Cards reads any number of cards.
func Cards(c *state.Call, deck *clue.Deck, phrase route.Phrase) (clue.CardSet, error) {
	return cards(c, deck, phrase, deck.Read)
}

// OneOfEach reads the cards of a turn.
func OneOfEach(c *state.Call, phrase route.Phrase) (clue.CardSet, error) {
	return cards(c, c.Game.Clue.Deck, phrase, c.Game.Clue.Deck.ReadOneOfEach)
}

// InRoom reads the cards of a suggestion whose room goes without saying.
func InRoom(c *state.Call, phrase route.Phrase, room clue.Card) (clue.CardSet, error) {
	deck := c.Game.Clue.Deck
	return cards(c, deck, phrase, func(words string) (clue.CardSet, error) {
		if named, err := deck.ReadOneOfEach(words); err == nil {
			return named, nil
		}
		return deck.ReadOneOfEach(words + ", " + deck.Name(room))
	})
}

// Card reads a single card, which is likely one of among.
func Card(c *state.Call, phrase route.Phrase, among clue.CardSet) (clue.CardSet, error) {
	deck := c.Game.Clue.Deck
	return cards(c, deck, phrase, func(words string) (clue.CardSet, error) {
		card, err := deck.ReadAmong(words, among)
		return card.Set(), err
	})
}

// Named finds the player whose whole name was typed, or gives Nobody. Such a name wins over a word like "ich" or "nadie".
func Named(s *clue.Setup, name string) clue.Holder {
	if seat := slices.IndexFunc(s.Players, func(p clue.Player) bool { return strings.EqualFold(p.Name, clue.TidyName(name)) }); seat >= 0 {
		return clue.Holder(seat)
	}
	return clue.Nobody
}

// own reads a word for the caller. Any but "me" gives way to a name that starts with it, as "i" does to Ian.
func own(c host.Caller, s *clue.Setup, word string) (clue.Holder, error) {
	startsWith := func(p clue.Player) bool { return strings.HasPrefix(match.Fold(p.Name), match.Fold(word)) }
	if match.Fold(word) != Me && slices.ContainsFunc(s.Players, startsWith) {
		return s.FindHolder(word)
	}
	return HolderOrCaller(c, s, "")
}

// HolderOrCaller reads an option that means the caller when it is left out.
func HolderOrCaller(c host.Caller, s *clue.Setup, name string) (clue.Holder, error) {
	if name != "" {
		return Holder(c, s, name)
	}
	seat := s.SeatOf(c.User.ID)
	if seat == clue.Nobody {
		return 0, text.Refuse("You have no seat in this game. Name the player, or take a seat with /clue join.")
	}
	return seat, nil
}

// checkNotBoth refuses "me" where it is also the name of another player.
func checkNotBoth(c host.Caller, s *clue.Setup, named clue.Holder) error {
	caller := s.SeatOf(c.User.ID)
	if match.Fold(s.HolderName(named)) != Me || caller == clue.Nobody || caller == named {
		return nil
	}
	return text.Refuse("“Me” could be you or the player of that name. Use a seat's number: {own} for you, {other} for them.", int(caller)+1, int(named)+1)
}

// Holder reads a name, a mention, a seat's number or "me".
func Holder(c host.Caller, s *clue.Setup, name string) (clue.Holder, error) {
	if seat := Named(s, name); seat != clue.Nobody {
		return seat, checkNotBoth(c, s, seat)
	}
	if IsMe(name) {
		return own(c, s, name)
	}
	if err := roster.CheckPeople(name); err != nil {
		return 0, err
	}
	user, isMention := roster.Mentioned(name)
	if !isMention {
		return findHolder(s, name)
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
	if seat := Named(s, list); seat != clue.Nobody {
		return seat.Set(), checkNotBoth(c, s, seat)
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

// Fact reads who has, or lacks, which cards.
func Fact(c *state.Call, a action.FactArgs) (e clue.Event, err error) {
	for kind, word := range factWords {
		if word.Is(a.Fact) {
			e.Kind = kind
		}
	}
	if e.Kind == "" {
		return e, text.Refuse("“{typed}” is not a kind of fact. Use has, lacks or one_of.", text.Typed(a.Fact))
	}
	if e.Holder, err = Holder(c.Caller, c.Game.Setup(), a.Holder); err == nil {
		e.Cards, err = Cards(c, c.Game.Clue.Deck, a.Cards)
	}
	return e, err
}
