package bot

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
)

// A draft is an entry being put together by taps. It travels in the ids of its own controls.
type draft struct {
	clue.Event
	// answered is set once it is known who showed, or whether an accusation was right.
	answered bool
	// literal keeps the passes as given, where they would follow from the seating.
	literal bool
	// card was shown in the turn, and goes to the caller's private log.
	card clue.CardSet
	// since is the length of the public log when the draft began.
	since int
	// target is the entry to replace, as of revision, or the one to insert before. It is 0 for a new turn.
	target   clue.EntryID
	revision int
	insert   bool
}

const draftFormat = "%x.%x.%x.%x.%x.%x.%x.%x.%x.%x"

// draftKinds numbers the kinds of event in an id.
var draftKinds = []clue.Kind{clue.Suggestion, clue.Accusation, clue.Hand, clue.Has, clue.Lacks, clue.OneOf, clue.Shown}

func (d *draft) flags() []*bool { return []*bool{&d.Correct, &d.answered, &d.literal, &d.insert} }

func (g *game) draftControl(name actionName, d draft, options ...string) chat.ControlID {
	flags := 0
	for bit, set := range d.flags() {
		if *set {
			flags |= 1 << bit
		}
	}
	encoded := fmt.Sprintf(draftFormat, slices.Index(draftKinds, d.Kind), flags, d.Holder, d.Cards, d.Passes, d.Shows, d.card, d.since, int(d.target), d.revision)
	return g.seatedControl(name, append(options, "d", encoded)...)
}

func (c *call) decodeDraft() (d draft, err error) {
	var kind, flags uint
	_, err = fmt.Sscanf(c.Options["d"], draftFormat, &kind, &flags, &d.Holder, &d.Cards, &d.Passes, &d.Shows, &d.card, &d.since, &d.target, &d.revision)
	s := c.game.setup()
	if err != nil || kind >= uint(len(draftKinds)) || !s.Holders().Has(d.Holder) || (d.Passes|d.Shows)&^s.Seats() != 0 || (d.Cards|d.card)&^s.Deck.Cards() != 0 {
		return d, errStale
	}
	d.Kind = draftKinds[kind]
	for bit, set := range d.flags() {
		*set = flags&(1<<bit) != 0
	}
	return d, nil
}

func (c *call) newDraft(kind clue.Kind, by clue.Holder) draft {
	return draft{Event: clue.Event{Kind: kind, Holder: by}, since: len(c.game.Clue.PublicView().History)}
}

// replacing starts the draft of an event that is to take an entry's place.
func replacing(s *clue.Setup, old clue.Entry, e clue.Event) draft {
	literal := e.Kind == clue.Suggestion && e.Passes != s.Passes(e.Holder, e.Shows)
	return draft{Event: e, answered: true, literal: literal, target: old.ID, revision: old.Revision}
}

func (d draft) isComplete(s *clue.Setup) bool {
	return d.answered && d.Cards.Len() == len(s.Deck.Groups())
}

// event is the entry as it would be recorded, with the passes inferred.
func (d draft) event(s *clue.Setup) clue.Event {
	e := d.Event
	if e.Kind != clue.Suggestion {
		e.Passes, e.Shows = 0, 0
	} else if !d.literal {
		e.Passes = s.Passes(e.Holder, e.Shows)
	}
	return e
}

// check refuses what is wrong with a draft so far, before anything more is asked.
func (d draft) check(s *clue.Setup) error {
	e := d.Event
	if e.Cards == 0 {
		for _, group := range s.Deck.Groups() {
			e.Cards |= group.First().Set()
		}
	} else if d.card&^e.Cards != 0 {
		return refuse("%s was not suggested, so it cannot have been shown. Name one of the suggested cards.", s.Deck.Name(d.card.First()))
	}
	if err := s.CheckEvent(e); err != nil {
		return err
	}
	switch {
	case d.Shows.Len() > 1 && s.Rule == clue.FirstAnswers:
		return refuse("In this game answers stop at the first card shown, so name one player. The host can change the rule in /clue settings.")
	case d.card != 0 && d.answered && d.Shows == 0:
		return refuse("Nobody showed a card in that turn. Leave out card, or say who showed it.")
	}
	return nil
}
