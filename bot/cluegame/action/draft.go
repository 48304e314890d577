package action

import (
	"fmt"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// DraftArgs carry a draft, and say which part of it a menu sets or a button opens.
type DraftArgs struct {
	Draft Draft `arg:"d"`
	Set   Part  `arg:"set"`
	Open  Part  `arg:"open"`
	// Menu tells apart the ids of one message's menus.
	Menu int `arg:"n"`
	ui.Confirmed
}

// A Part of a draft has a menu.
type Part string

// The parts of a draft.
const (
	CardsPart  Part = "cards"
	PlayerPart Part = "by"
	ShowsPart  Part = "shows"
	PassesPart Part = "passes"
	ResultPart Part = "result"
)

// A Draft is an entry being put together by taps. It travels in the ids of its own controls.
type Draft struct {
	clue.Event
	// Answered is set once it is known who showed, or whether an accusation was right.
	Answered bool
	// Literal keeps the passes as given, where they would follow from the seating.
	Literal bool
	// AsNext and AsCaller are set if nobody named the player, who is then the next to play, or the caller.
	AsNext, AsCaller bool
	// Seen was shown in the turn, and goes to the caller's private log.
	Seen clue.CardSet
	// Since is the length of the public log when the draft began.
	Since int
	// Target is the entry to replace, as of Revision, or the one to insert before. It is 0 for a new turn.
	Target   clue.EntryID
	Revision int
	Insert   bool
}

const draftFormat = "%x.%x.%x.%x.%x.%x.%x.%x.%x.%x"

// draftKinds numbers the kinds of event in an id.
var draftKinds = []clue.Kind{
	clue.Suggestion, clue.Accusation, clue.Hand, clue.Has, clue.Lacks, clue.OneOf, clue.Shown, clue.Skipped,
}

func (d *Draft) flags() []*bool {
	return []*bool{&d.Correct, &d.Answered, &d.Literal, &d.Insert, &d.AsNext, &d.AsCaller}
}

// MarshalText writes the draft for a control's id. A fact's other players go where a turn has its answers.
func (d Draft) MarshalText() ([]byte, error) {
	flags := 0
	for bit, set := range d.flags() {
		if *set {
			flags |= 1 << bit
		}
	}
	return fmt.Appendf(nil, draftFormat, slices.Index(draftKinds, d.Kind), flags, d.Holder,
		d.Cards, d.Passes|d.Also, d.Shows|d.SeenBy, d.Seen, d.Since, int(d.Target), d.Revision), nil
}

// UnmarshalText reads what MarshalText wrote.
func (d *Draft) UnmarshalText(written []byte) error {
	var kind, flags uint
	_, err := fmt.Sscanf(string(written), draftFormat, &kind, &flags, &d.Holder,
		&d.Cards, &d.Passes, &d.Shows, &d.Seen, &d.Since, &d.Target, &d.Revision)
	if err != nil || kind >= uint(len(draftKinds)) {
		return ui.ErrStale
	}
	d.Kind = draftKinds[kind]
	if !d.IsTurn() {
		d.Event = clue.Event{Kind: d.Kind, Holder: d.Holder, Cards: d.Cards, Also: d.Passes, SeenBy: d.Shows}
	}
	for bit, set := range d.flags() {
		*set = flags&(1<<bit) != 0
	}
	return nil
}

// Control makes the id of a button that takes the draft to an action.
func (d Draft) Control(game ui.Aimer, to ui.Action[DraftArgs]) chat.ControlID {
	return to.WithSeats(game, DraftArgs{Draft: d})
}

// NewDraft starts one for the end of the log.
func NewDraft(v clue.View, kind clue.Kind, by clue.Holder) Draft {
	public := slices.DeleteFunc(slices.Clone(v.History), func(e clue.Entry) bool { return e.ID.IsPrivate() })
	return Draft{Event: clue.Event{Kind: kind, Holder: by}, Since: len(public)}
}

// NextTurn starts a draft for whoever is to play.
func NextTurn(v clue.View, kind clue.Kind) Draft {
	d := NewDraft(v, kind, v.NextPlayer())
	d.AsNext = true
	return d
}

// Form makes the id that opens a draft's form when it is pressed, and takes that form when it is submitted.
func (d Draft) Form(game ui.Aimer) chat.ControlID {
	return TurnForm.WithSeats(game, TurnFormArgs{DraftArgs: DraftArgs{Draft: d}})
}

// Replacing starts the draft of an event that is to take an entry's place.
func Replacing(s *clue.Setup, old clue.Entry, e clue.Event) Draft {
	literal := e.Kind == clue.Suggestion && e.Passes != s.Passes(e.Holder, e.Shows)
	return Draft{Event: e, Answered: true, Literal: literal, Target: old.ID, Revision: old.Revision}
}

// Suits refuses a draft that names seats or cards which the game no longer has.
func (d Draft) Suits(s *clue.Setup) error {
	if d.Kind == "" || !s.Holders().Has(d.Holder) ||
		(d.Passes|d.Shows)&^s.Seats() != 0 || (d.Cards|d.Seen)&^s.Deck.Cards() != 0 {
		return ui.ErrStale
	}
	return nil
}

// IsComplete reports whether the draft can be recorded.
func (d Draft) IsComplete(s *clue.Setup) bool {
	return d.Answered && d.Cards.Len() == len(s.Deck.Groups())
}

// Final is the event as it would be recorded, with the passes inferred.
func (d Draft) Final(v clue.View) clue.Event {
	e := d.Event
	if e.Kind != clue.Suggestion {
		e.Passes, e.Shows = 0, 0
	} else if !d.Literal {
		e.Passes = v.Passes(e.Holder, e.Shows)
		for _, open := range v.Entries {
			// Nobody answers for cards that lie face up, so their seat is no pass where it has one.
			if open.Kind == clue.Hand && !open.ID.IsPrivate() &&
				open.Cards&e.Cards != 0 && v.Departed().Has(open.Holder) {
				e.Passes &^= open.Holder.Set()
			}
		}
	}
	return e
}

// Check refuses what is wrong with a draft so far, before anything more is asked.
func (d Draft) Check(s *clue.Setup) error {
	e := d.Event
	if e.Cards == 0 && e.IsTurn() {
		for _, group := range s.Deck.Groups() {
			e.Cards |= group.First().Set()
		}
	} else if d.Seen&^e.Cards != 0 {
		return i18n.Refuse("{card} was not suggested, so it cannot have been shown. Name one of the suggested cards.",
			s.Deck.Name(d.Seen.First()))
	}
	if err := s.CheckEvent(e); err != nil {
		return err
	}
	switch {
	case d.Shows.Len() > 1 && s.Rule == clue.FirstAnswers:
		return i18n.ToSettings.Refuse("In this game answers stop at the first card shown, so name one player. " +
			"The host can change the rule in /clue settings.")
	case d.Seen != 0 && d.Answered && d.Shows == 0:
		return i18n.Refuse("Nobody showed a card in that turn. Leave out card, or say who showed it.")
	}
	return nil
}
