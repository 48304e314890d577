package cluegame

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A completion is handed the public view alone, because phones get passed around.
type completion struct {
	render.Words
	clue.View
	typed  string
	others chat.Options
}

type completer func(completion) []string

func (complete completer) publicly(c *Call, typed string, others chat.Options) []string {
	if c.Game == nil {
		return nil
	}
	public := clue.View{Setup: *c.Game.Setup()}
	if c.Game.Clue != nil {
		public = c.Game.Clue.PublicView()
	}
	return complete(completion{wordsFor(c), public, typed, others})
}

// containing keeps the names in which the typed text occurs, those that start with it first.
func containing(typed string, names []string) []string {
	typed = strings.ToLower(strings.TrimSpace(typed))
	var starts, others []string
	for _, name := range names {
		if at := strings.Index(strings.ToLower(name), typed); at == 0 {
			starts = append(starts, name)
		} else if at > 0 {
			others = append(others, name)
		}
	}
	return append(starts, others...)
}

func holderNames(p *i18n.Printer, s *clue.Setup, holders clue.HolderSet) (names []string) {
	for h := range holders.All() {
		names = append(names, turnline.HolderName(p, s, h))
	}
	return names
}

func (c completion) names(holders clue.HolderSet) []string {
	return holderNames(c.Printer, &c.View.Setup, holders)
}

func completePlayer(c completion) []string { return containing(c.typed, c.names(c.Seats())) }

func completeHolder(c completion) []string {
	return containing(c.typed, c.names(c.View.Holders()&^clue.FaceUp.Set()))
}

// completePlayers completes the last name of a list.
func completePlayers(c completion) []string {
	cut := strings.LastIndexByte(c.typed, ',') + 1
	if cut == 0 {
		return containing(c.typed, c.names(c.Seats()|clue.Nobody.Set()))
	}
	phrases := containing(c.typed[cut:], c.names(c.Seats()))
	for i, name := range phrases {
		phrases[i] = c.typed[:cut] + " " + name
	}
	return phrases
}

func completeCards(c completion) []string     { return c.Deck.Complete(c.typed, false) }
func completeOneOfEach(c completion) []string { return c.Deck.Complete(c.typed, true) }
func completeCard(c completion) []string      { return containing(c.typed, c.Deck.Names(c.Deck.Cards())) }
func completeRoom(c completion) []string {
	return containing(c.typed, c.Deck.Names(c.Deck.Rooms()))
}

// completeShown offers the cards that the same command suggests.
func completeShown(c completion) []string {
	turn, _ := ui.Decode[action.TurnArgs](c.others) // what does not read names no cards
	cards, err := c.Deck.ReadOneOfEach(turn.Cards.Text)
	if err != nil {
		return completeCard(c)
	}
	return containing(c.typed, c.Deck.Names(cards))
}

// completeEntry lists the public entries, latest first.
func completeEntry(c completion) []string {
	var entries []string
	for _, e := range slices.Backward(c.History) {
		entries = append(entries, chat.Clip(chat.Plain(c.Words.Brief(&c.View.Setup, e)), chat.MaxChoiceText))
	}
	return containing(c.typed, entries)
}

func completeEdition(shelves Shelves) func(*Call, string, chat.Options) []string {
	return func(c *Call, typed string, _ chat.Options) []string {
		var names []string
		for _, box := range shelves.Boxes(c) {
			names = append(names, box.Value)
		}
		return containing(typed, names)
	}
}
