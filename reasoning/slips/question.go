package slips

import (
	"cmp"
	"context"
	"slices"

	"cluebot/clue"
	"cluebot/reasoning/conflict"
	"cluebot/reasoning/odds"
)

// A Kind says what a question asks. None names a card that the table has not heard.
type Kind uint8

// The kinds. OwnHand and CardSeen are for the viewer alone, and so is IsItRight if its entry is private.
const (
	// WhoShowed: who showed a card in the turn? Each answer has other Shows.
	WhoShowed Kind = iota
	// WhichCards: which cards were named in the turn? Each answer differs in one card.
	WhichCards
	// WhoAsked: whose turn was it? Each answer has another Holder.
	WhoAsked
	// LookAgain: did Seat, who passed, overlook a card in the turn? The one answer takes that pass back.
	LookAgain
	// OwnHand: is this the viewer's hand? Each answer differs in one card, or voids it.
	OwnHand
	// CardSeen: which card did the viewer see, or show, in the turn? An answer may void it.
	CardSeen
	// IsItRight: is the entry right at all? It is for notes, for an accusation's result, and for a turn that never was.
	IsItRight
)

// A Topic is what a question is about. It is comparable.
type Topic struct {
	Kind Kind
	// Entry is the one that the answers change. Turn is the same, except for a shown card, where it is the card's turn.
	Entry, Turn clue.EntryID
	// Seat is set for LookAgain, and is otherwise Nobody.
	Seat clue.Holder
}

// A Question can be asked at the table without giving a card away. Its answers are for the viewer's eyes only.
type Question struct {
	Topic
	// Answers are those that would end the conflict, likeliest first. The entry as it stands is not among them.
	// With several slips, they end the earliest conflict.
	Answers []conflict.Correction
	// Chance is that of one of them being right.
	Chance float64
}

// Questions returns what to ask about a view that conflicts, best first, and nothing for one that fits.
// An answer that confirms the log, or none at all, leaves the order of the rest as it is.
func Questions(ctx context.Context, chances *odds.Service, v clue.View) ([]Question, error) {
	found, err := conflict.Diagnose(ctx, chances, v)
	if err == nil && len(found.Entries) > 0 && len(found.Corrections) == 0 {
		found, err = conflict.Diagnose(ctx, chances, untilFirstConflict(ctx, chances, v))
	}
	if err != nil {
		return nil, err
	}
	var questions []Question
	for _, c := range found.Corrections {
		topic := topicOf(v, c)
		i := slices.IndexFunc(questions, func(q Question) bool { return q.Topic == topic })
		if i < 0 {
			i, questions = len(questions), append(questions, Question{Topic: topic})
		}
		questions[i].Answers = append(questions[i].Answers, c)
		questions[i].Chance += c.Likelihood
	}
	urgency := func(q Question) float64 {
		if q.Kind == OwnHand && justShowedUnheld(v) {
			return 1
		}
		return q.Chance
	}
	slices.SortStableFunc(questions, func(a, b Question) int { return cmp.Compare(urgency(b), urgency(a)) })
	return questions, nil
}

// untilFirstConflict keeps the entries up to the first that did not fit, and the cards shown in them.
func untilFirstConflict(ctx context.Context, chances *odds.Service, v clue.View) clue.View {
	n := firstConflict(ctx, chances, v) + 1
	kept := slices.Clone(v.Entries[:n])
	for _, e := range v.Entries[n:] {
		if e.Kind == clue.Shown && slices.ContainsFunc(kept, func(turn clue.Entry) bool { return turn.ID == e.After }) {
			kept = append(kept, e)
		}
	}
	return v.With(kept)
}

func topicOf(v clue.View, c conflict.Correction) Topic {
	old, _ := v.Entry(c.Entry)
	t := Topic{Entry: c.Entry, Turn: c.Entry, Seat: clue.Nobody}
	switch {
	case old.Kind == clue.Shown:
		t.Kind, t.Turn = CardSeen, old.After
	case old.Kind == clue.Hand && old.Holder == v.Viewer:
		t.Kind = OwnHand
	case c.Void || !old.IsTurn() || c.Event.Correct != old.Correct:
		t.Kind = IsItRight
	case c.Event.Cards != old.Cards:
		t.Kind = WhichCards
	case c.Event.Holder != old.Holder:
		t.Kind = WhoAsked
	case c.Event.Shows != old.Shows:
		t.Kind = WhoShowed
	case c.Event.Passes != old.Passes:
		t.Kind, t.Seat = LookAgain, (old.Passes &^ c.Event.Passes).First()
	default: // A game file's turn holds its shown card.
		t.Kind = CardSeen
	}
	return t
}

// justShowedUnheld reports whether the viewer showed in the latest turn, though their noted hand has no match.
// They have their cards in front of them, so that is the quickest thing to check.
func justShowedUnheld(v clue.View) bool {
	hand, _ := v.Hand()
	for _, e := range slices.Backward(v.Entries) {
		if e.IsTurn() {
			return e.Shows.Has(v.Viewer) && e.Cards&hand == 0
		}
	}
	return false
}
