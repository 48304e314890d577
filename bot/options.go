package bot

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

func (c *call) given(option string) bool  { return c.Options[option] != "" }
func (c *call) isTrue(option string) bool { return c.Options[option] == "true" }

// index reads a number that a control carried, and gives -1 where there is none.
func (c *call) index(option string) int {
	n, err := strconv.Atoi(c.Options[option])
	if err != nil {
		return -1
	}
	return n
}

func (c *call) integer(option string, otherwise int) (int, error) {
	if !c.given(option) {
		return otherwise, nil
	}
	n, err := strconv.Atoi(c.Options[option])
	if err != nil {
		return 0, refuse("%s must be a whole number, and “%.40s” is not.", option, c.Options[option])
	}
	return n, nil
}

// picked returns the numbers chosen in a menu, as the bits of a set within limit.
func picked[Set clue.CardSet | clue.HolderSet](values []string, limit Set) (set Set) {
	for _, value := range values {
		if n, err := strconv.ParseUint(value, 10, 8); err == nil {
			set |= 1 << n
		}
	}
	return set & limit
}

// cards reads an option with one of the deck's readers, and turns a word that
// could mean several cards into a question.
func (c *call) cards(option string, read func(string) (clue.CardSet, error), deck *clue.Deck) (clue.CardSet, error) {
	cards, err := read(c.Options[option])
	var ambiguous *clue.AmbiguousError
	if !errors.As(err, &ambiguous) || c.game == nil {
		return cards, err
	}
	open := &openQuestion{text: "Which card did you mean by “" + render.Escape(render.Clip(ambiguous.Word, clue.MaxNameLength)) + "”?"}
	for _, choice := range ambiguous.Choices {
		open.offer(deck.Name(choice.Card), c.with(option, choice.Phrase))
	}
	return 0, open
}

func (c *call) anyCards(option string, deck *clue.Deck) (clue.CardSet, error) {
	return c.cards(option, deck.Read, deck)
}

func (c *call) oneOfEach(option string) (clue.CardSet, error) {
	return c.cards(option, c.game.Clue.Deck.ReadOneOfEach, c.game.Clue.Deck)
}

// oneCard reads a single card, which is likely one of among.
func (c *call) oneCard(option string, among clue.CardSet) (clue.CardSet, error) {
	deck := c.game.Clue.Deck
	return c.cards(option, func(phrase string) (clue.CardSet, error) {
		card, err := deck.ReadAmong(phrase, among)
		return card.Set(), err
	}, deck)
}

var (
	mention   = regexp.MustCompile(`<@!?([^<>]+)>`)
	separator = regexp.MustCompile(`[,;\n，、]`)
	joiner    = regexp.MustCompile(`(?i)(^|\s)(and|&)(\s|$)`)
	// looseJoiner is one that stood beside a mention.
	looseJoiner = regexp.MustCompile(`(?i)^\s*(and|&)\s|\s(and|&)\s*$`)
)

func mentioned(typed string) (chat.UserID, bool) {
	if match := mention.FindStringSubmatch(typed); match != nil && match[0] == typed {
		return chat.UserID(match[1]), true
	}
	return "", false
}

// splitNames cuts a list at commas, around mentions, and at a last "and".
func splitNames(list string) []string {
	parts := separator.Split(mention.ReplaceAllString(strings.TrimSpace(list), ",$0,"), -1)
	last := len(parts) - 1
	parts = append(parts[:last], joiner.Split(parts[last], -1)...)
	var names []string
	for _, part := range parts {
		if name := clue.TidyName(looseJoiner.ReplaceAllString(part, "")); name != "" && joiner.FindString(name) != name {
			names = append(names, name)
		}
	}
	return names
}

// holder reads a name, a mention or "me".
func (c *call) holder(s *clue.Setup, typed string) (clue.Holder, error) {
	if strings.EqualFold(typed, "me") {
		if seat := s.SeatOf(c.User.ID); seat != clue.Nobody {
			return seat, nil
		}
		return 0, refuse("You have no seat in this game. Name the player, or take a seat with /clue join.")
	}
	user, isMention := mentioned(typed)
	if !isMention {
		return s.FindHolder(typed)
	}
	seat := s.SeatOf(user)
	if seat == clue.Nobody {
		seat = guestNamed(s, c.Mentioned[user].Name)
	}
	if seat == clue.Nobody {
		return 0, refuse("The person you mentioned has no seat in this game. Use the name on the board.")
	}
	return seat, nil
}

// actor reads the option "by", which is the caller unless given.
func (c *call) actor() (clue.Holder, error) {
	if !c.given("by") {
		return c.holder(c.game.setup(), "me")
	}
	return c.holder(c.game.setup(), c.Options["by"])
}

// seats reads a list of players, or "nobody".
func (c *call) seats(option string) (clue.HolderSet, error) {
	s, list := c.game.setup(), c.Options[option]
	for seat, player := range s.Players {
		if strings.EqualFold(player.Name, list) {
			return clue.Holder(seat).Set(), nil
		}
	}
	switch strings.ToLower(strings.TrimSuffix(list, ".")) {
	case "nobody", "no one", "no-one", "noone", "none", "-":
		return 0, nil
	}
	order, err := c.seatOrder(list)
	var seats clue.HolderSet
	for _, seat := range order {
		seats |= seat.Set()
	}
	return seats, err
}

// seatOrder reads names between commas or, where that finds no player, between spaces.
func (c *call) seatOrder(list string) ([]clue.Holder, error) {
	var order []clue.Holder
	for _, name := range splitNames(list) {
		seat, err := c.holder(c.game.setup(), name)
		if err == nil {
			order = append(order, seat)
			continue
		}
		for word := range strings.FieldsSeq(name) {
			seat, failed := c.holder(c.game.setup(), word)
			if failed != nil {
				return nil, err
			}
			order = append(order, seat)
		}
	}
	if len(order) == 0 {
		return nil, refuse("“%.40s” names no player. Give names from the board, or nobody.", list)
	}
	return order, nil
}

// handSizes reads a list like 5,5,4,4, in which ? is an unknown size.
func handSizes(list string, players []clue.Player) error {
	words := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",;/ ", r) })
	if len(words) != len(players) {
		return refuse("There are %d players and %d hand sizes. Give one for each seat, like 5,5,4,4.", len(players), len(words))
	}
	for seat, word := range words {
		size, err := strconv.Atoi(word)
		if word == "?" {
			size = clue.UnknownSize
		} else if err != nil || size < 0 {
			return refuse("“%.40s” is not a hand size. Give numbers like 5,5,4,4, with ? for one you do not know.", word)
		}
		players[seat].HandSize = size
	}
	return nil
}
