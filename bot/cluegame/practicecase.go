package cluegame

import (
	"slices"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// The cards of the case, in the order of its deck.
const (
	plum clue.CardSet = 1 << iota
	mustard
	scarlet
	candlestick
	rope
	wrench
	hall
	study
	library
)

// The seats. The learner is Ann.
const (
	ann clue.Holder = iota
	bo
	cy
)

const learner ident.User = "learner"

// A step tells what happens next, and waits for one press.
type step struct {
	title i18n.Sentence
	// events have happened since the step before.
	events []clue.Event
	story  []i18n.Sentence
	// A step has one button that goes on, or asks which of the choices a holder has.
	button  i18n.Sentence
	holder  clue.Holder
	choices []clue.CardSet
}

var steps = []step{{
	title: "Your hand",
	story: []i18n.Sentence{
		"You are Ann, against Bo and Cy, with just nine cards. " +
			"A suspect, a weapon and a room are hidden in the envelope.",
		"You are dealt **Plum** and **Hall**. Tell your notebook.",
	},
	button: "My hand",
}, {
	title:  "Record a turn",
	events: []clue.Event{{Kind: clue.Hand, Holder: ann, Cards: plum | hall}},
	story: []i18n.Sentence{
		"You suggest Mustard, Candlestick, Library. Bo shows you **Library**.",
		"In a real game, Record turn opens one form: the cards, and who showed. " +
			"Or type `/turn line: mu ca li b`. One more press notes the card you saw.",
	},
	button: "Record turn",
}, {
	title: "Read the table",
	events: []clue.Event{
		{Kind: clue.Suggestion, Holder: ann, Cards: mustard | candlestick | library, Shows: bo.Set()},
		{Kind: clue.Shown, Holder: bo, Cards: library},
	},
	story: []i18n.Sentence{
		"Each row is a card, and each column a place where it may be. **Which room is in the envelope?**",
	},
	holder: clue.Envelope, choices: []clue.CardSet{hall, library, study},
}, {
	title: "Other players' turns",
	story: []i18n.Sentence{
		"Bo suggests Plum, Rope, Study. Cy shows Bo a card that you cannot see. **Which must it be?**",
	},
	holder: cy, choices: []clue.CardSet{plum, rope, study},
}, {
	title:  "Close in",
	events: []clue.Event{{Kind: clue.Suggestion, Holder: bo, Cards: plum | rope | study, Shows: cy.Set()}},
	story: []i18n.Sentence{
		"The notebook works that out for you, so record everyone's turns.",
		"Cy reaches no room. You suggest Scarlet, Wrench, Study, and **nobody** shows a card.",
	},
	button: "Record turn",
}, {
	title: "Accuse",
	events: []clue.Event{
		{Kind: clue.Suggestion, Holder: ann, Cards: scarlet | wrench | study, Passes: bo.Set() | cy.Set()},
	},
	story: []i18n.Sentence{
		"A wrong accusation puts you out of a real game, so check the envelope's column. **What do you accuse?**",
	},
	holder: clue.Envelope, choices: []clue.CardSet{
		scarlet | rope | study, scarlet | wrench | study, plum | wrench | library,
	},
}}

// viewAt replays the case up to a step, or to its end.
func viewAt(p *i18n.Printer, at int) (clue.View, error) {
	classic := clue.Editions()[0].Deck
	cards, err := classic.Read("Plum, Mustard, Scarlet, Candlestick, Rope, Wrench, Hall, Study, Library")
	if err != nil {
		return clue.View{}, err
	}
	deck := classic.In(p).Only(cards)
	g, err := clue.NewGame(clue.Setup{Deck: deck, Rule: clue.FirstAnswers, Players: []clue.Player{
		{Name: "Ann", User: learner, HandSize: 2}, {Name: "Bo", HandSize: 2}, {Name: "Cy", HandSize: 2},
	}})
	if err != nil {
		return clue.View{}, err
	}
	var events []clue.Event
	for _, s := range steps[:min(at+1, len(steps))] {
		events = slices.Concat(events, s.events)
	}
	var turn clue.EntryID
	for _, e := range events {
		if e.IsTurn() {
			turn, err = g.Record(e)
		} else {
			_, err = g.Note(learner, e, turn)
		}
		if err != nil {
			return clue.View{}, err
		}
	}
	return g.View(learner), nil
}
