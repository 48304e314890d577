package cluegame

import (
	"errors"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// readOrAsk turns a doubt about a word into a question, where there is a game to keep it in.
func readOrAsk(
	c *Call, deck *clue.Deck, phrase ui.Phrase, read func(string) (clue.CardSet, error),
) (clue.CardSet, error) {
	found, err := read(phrase.Text)
	if err == nil || c.Game == nil {
		return found, err
	}
	if ambiguous, asks := errors.AsType[*clue.AmbiguousError](err); asks {
		q := engine.Ask(c.Say("Which card did you mean by “{typed}”?", clipped(ambiguous.Word)))
		for _, choice := range ambiguous.Choices {
			q.Offer(deck.Label(choice.Card), phrase.As(choice.Phrase))
		}
		return 0, q
	}
	// A word that means nothing may be a first name or chatter, if the rest is enough.
	known, unknown := deck.KnownPart(phrase.Text)
	rest, unread := read(known)
	if len(unknown) == 0 || rest == 0 || unread != nil {
		return 0, err
	}
	q := engine.Ask(c.Say("“{typed}” is not a card in this deck. "+
		"Go on without it, or check the spelling. For another box, paste its cards with /clue deck.",
		clipped(strings.Join(unknown, " "))))
	q.Offer(i18n.Name(strings.Join(deck.Names(rest), " · ")), phrase.As(known))
	return 0, q
}

func clipped(typed string) string { return chat.Escape(chat.Clip(typed, clue.MaxNameLength)) }

// readCards reads any number of cards.
func readCards(c *Call, deck *clue.Deck, phrase ui.Phrase) (clue.CardSet, error) {
	return readOrAsk(c, deck, phrase, deck.Read)
}

// readOneOfEach reads the cards of a turn.
func readOneOfEach(c *Call, phrase ui.Phrase) (clue.CardSet, error) {
	return readOrAsk(c, c.Game.Clue.Deck, phrase, c.Game.Clue.Deck.ReadOneOfEach)
}

// readInRoom reads the cards of a suggestion whose room goes without saying.
func readInRoom(c *Call, phrase ui.Phrase, room clue.Card) (clue.CardSet, error) {
	deck := c.Game.Clue.Deck
	return readOrAsk(c, deck, phrase, func(words string) (clue.CardSet, error) {
		if named, err := deck.ReadOneOfEach(words); err == nil {
			return named, nil
		}
		return deck.ReadOneOfEach(words + ", " + deck.Name(room))
	})
}

// readCard reads a single card, which is likely one of among.
func readCard(c *Call, phrase ui.Phrase, among clue.CardSet) (clue.CardSet, error) {
	deck := c.Game.Clue.Deck
	return readOrAsk(c, deck, phrase, func(words string) (clue.CardSet, error) {
		card, err := deck.ReadAmong(words, among)
		return card.Set(), err
	})
}

// readFact reads who has, or lacks, which cards.
func readFact(c *Call, a action.FactArgs) (e clue.Event, err error) {
	e.Kind = turnline.FactKind(a.Fact)
	if e.Kind == "" {
		return e, i18n.Refuse("“{typed}” is not a kind of fact. Use has, lacks or one_of.", i18n.Typed(a.Fact))
	}
	holders, err := turnline.Holders(c.Caller, c.Game.Setup(), a.Holder)
	if err != nil {
		return e, err
	}
	if holders == 0 && e.Kind == clue.Lacks {
		return e, i18n.Refuse("For a card that no player has, say that everyone lacks it.")
	}
	if holders == 0 {
		e.Kind, holders = clue.Lacks, c.Game.Setup().Seats()
	}
	e.Holder, e.Also = holders.First(), holders&^holders.First().Set()
	e.Cards, err = readCards(c, c.Game.Clue.Deck, a.Cards)
	return e, err
}
