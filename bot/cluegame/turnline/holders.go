package turnline

import (
	"slices"
	"strings"

	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/match"
)

// Named finds the player whose whole name was typed, or gives Nobody.
// Such a name wins over a word like "ich" or "nadie".
func Named(s *clue.Setup, name string) clue.Holder {
	if seat := slices.IndexFunc(s.Players,
		func(p clue.Player) bool { return strings.EqualFold(p.Name, clue.TidyName(name)) }); seat >= 0 {
		return clue.Holder(seat)
	}
	return clue.Nobody
}

// own reads a word for the caller. Any but "me" gives way to a name that starts with it, as "i" does to Ian.
func own(c engine.Caller, s *clue.Setup, word string) (clue.Holder, error) {
	startsWith := func(p clue.Player) bool { return strings.HasPrefix(match.Fold(p.Name), match.Fold(word)) }
	if match.Fold(word) != Me && slices.ContainsFunc(s.Players, startsWith) {
		return s.FindHolder(word)
	}
	return HolderOrCaller(c, s, "")
}

// HolderOrCaller reads an option that means the caller when it is left out.
func HolderOrCaller(c engine.Caller, s *clue.Setup, name string) (clue.Holder, error) {
	if name != "" {
		return Holder(c, s, name)
	}
	seat := s.SeatOf(c.User.ID)
	if seat == clue.Nobody {
		return 0, i18n.ToSeat.Refuse("You have no seat in this game. Name the player, or take a seat with /clue join.")
	}
	return seat, nil
}

// checkNotBoth refuses "me" where it is also the name of another player.
func checkNotBoth(c engine.Caller, s *clue.Setup, named clue.Holder) error {
	caller := s.SeatOf(c.User.ID)
	if match.Fold(s.HolderName(named)) != Me || caller == clue.Nobody || caller == named {
		return nil
	}
	return i18n.Refuse("“Me” could be you or the player of that name. "+
		"Use a seat's number: {own} for you, {other} for them.", int(caller)+1, int(named)+1)
}

// Holder reads a name, a mention, a seat's number or "me".
func Holder(c engine.Caller, s *clue.Setup, name string) (clue.Holder, error) {
	if seat := Named(s, name); seat != clue.Nobody {
		return seat, checkNotBoth(c, s, seat)
	}
	if IsMe(name) {
		return own(c, s, name)
	}
	if err := engine.CheckPeople(name); err != nil {
		return 0, err
	}
	user, isMention := engine.Mentioned(name)
	if !isMention {
		return findHolder(s, name)
	}
	seat := s.SeatOf(user)
	if seat == clue.Nobody {
		seat = Guest(s, c.Mentioned[user].Name)
	}
	if seat == clue.Nobody {
		return 0, i18n.Refuse("The person you mentioned has no seat in this game. Use the name on the board.")
	}
	return seat, nil
}

// Guest finds an unclaimed seat by its exact name, or gives Nobody.
func Guest(s *clue.Setup, name string) clue.Holder {
	for seat := range view.Unclaimed(s).All() {
		if strings.EqualFold(s.Players[seat].Name, clue.TidyName(name)) {
			return seat
		}
	}
	return clue.Nobody
}

// Holders reads one holder, a list of players, "everyone" or "nobody".
func Holders(c engine.Caller, s *clue.Setup, list string) (clue.HolderSet, error) {
	if Named(s, list) == clue.Nobody && everyoneWord.Is(list) {
		return s.Seats(), nil
	}
	return Seats(c, s, list)
}

// Seats reads "nobody", or names between commas or, where that finds no player, between spaces.
func Seats(c engine.Caller, s *clue.Setup, list string) (seats clue.HolderSet, _ error) {
	if seat := Named(s, list); seat != clue.Nobody {
		return seat.Set(), checkNotBoth(c, s, seat)
	}
	if IsNobody(list) {
		return 0, nil
	}
	for _, name := range engine.SplitNames(list) {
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
		return 0, i18n.Refuse("“{typed}” names no player. Give names from the board, or nobody.", i18n.Typed(list))
	}
	return seats, nil
}
