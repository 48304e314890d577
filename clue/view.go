package clue

import "slices"

// A View is all that one viewer may know of a game: the public log, and at
// most one private log. It shares nothing changeable with the game.
type View struct {
	Setup
	// Viewer is the viewer's seat, or [Nobody].
	Viewer Holder
	// Entries are the ones in force, in order of play. Entries that share an ID
	// come from one event of a game file, and stand or fall together.
	Entries []Entry
	// History is the whole log, with the void and set-aside entries too.
	History []Entry
	// next holds the seat given to WithNextPlayer, if any.
	next HolderSet
}

// With returns the view as it would be if only these entries were in force.
// They alone then say who plays next.
func (v View) With(entries []Entry) View {
	v.Entries, v.next = entries, 0
	return v
}

// Without returns the view as it would be if an entry, and any card shown in it, did not count.
func (v View) Without(id EntryID) View {
	return v.With(slices.DeleteFunc(slices.Clone(v.Entries), func(e Entry) bool {
		return e.ID == id || e.Kind == Shown && e.After == id
	}))
}

// A Moment is a view as it stood after one public entry, and the private ones that follow it.
type Moment struct {
	// After is 0 for the start of the game.
	After EntryID
	View  View
}

// Moments replays the view, from before its first public entry to after its last.
func (v View) Moments() []Moment {
	var moments []Moment
	var after EntryID
	for i, e := range v.Entries {
		if !e.ID.IsPrivate() && e.ID != after {
			moments, after = append(moments, Moment{after, v.With(v.Entries[:i:i])}), e.ID
		}
	}
	return append(moments, Moment{after, v})
}

// Entry finds an entry of the history.
func (v View) Entry(id EntryID) (Entry, bool) {
	if i := indexOf(v.History, id); i >= 0 {
		return v.History[i], true
	}
	return Entry{}, false
}

// Departed returns the seats whose players have left.
func (v View) Departed() (gone HolderSet) {
	for _, e := range v.Entries {
		if e.Kind == Left {
			gone |= e.Holder.Set()
		}
	}
	return gone
}

// Eliminated returns the seats that take no more turns, having accused wrongly or left.
func (v View) Eliminated() HolderSet {
	out := v.Departed()
	for _, e := range v.Entries {
		if e.Kind == Accusation && !e.Correct {
			out |= e.Holder.Set()
		}
	}
	return out
}

// Winner returns the seat that accused rightly, or [Nobody].
func (v View) Winner() Holder { return v.rightAccusation().Holder }

// Solution returns the cards of a right accusation, or none.
func (v View) Solution() CardSet { return v.rightAccusation().Cards }

func (v View) rightAccusation() Event {
	for _, e := range v.Entries {
		if e.Kind == Accusation && e.Correct {
			return e.Event
		}
	}
	return Event{Holder: Nobody}
}

// NextInPlay returns the first seat after this one that is not out, or this one if there is no other.
func (s *Setup) NextInPlay(seat Holder, out HolderSet) Holder {
	for next := range s.After(seat) {
		if !out.Has(next) {
			return next
		}
	}
	return seat
}

// NextPlayer returns the seat that opens the next turn: the one given to
// [View.WithNextPlayer], or else the seat in play after the last one that took a turn.
func (v View) NextPlayer() Holder {
	if v.next != 0 {
		return v.next.First()
	}
	for _, e := range slices.Backward(v.Entries) {
		if e.IsTurn() || e.Kind == Skipped {
			return v.NextInPlay(e.Holder, v.Eliminated())
		}
	}
	if out := v.Eliminated(); out.Has(0) {
		return v.NextInPlay(0, out)
	}
	return 0
}

// WithNextPlayer returns the view with a referee's word on who plays next. The
// log cannot always tell, since a turn that ends without a suggestion leaves no entry.
func (v View) WithNextPlayer(seat Holder) View {
	v.next = seat.Set()
	return v
}

// Hand returns the viewer's hand, if it has been entered.
func (v View) Hand() (hand CardSet, known bool) {
	for _, e := range v.Entries {
		if e.Kind == Hand && e.Holder == v.Viewer {
			hand, known = e.Cards, true
		}
	}
	return hand, known
}

// SeenBy returns the cards that the viewer has shown to a seat: those noted as
// shown, and those that were the only match in the viewer's hand.
func (v View) SeenBy(seat Holder) CardSet {
	var seen CardSet
	hand, _ := v.Hand()
	for _, e := range v.Entries {
		switch {
		case e.Holder == seat && e.Shows.Has(v.Viewer) && (e.Cards&hand).Len() == 1:
			seen |= e.Cards & hand
		case e.SeenBy.Has(seat) && e.Holder == v.Viewer:
			seen |= e.Cards
		case e.Kind == Shown && e.Holder == v.Viewer:
			if turn, _ := v.Entry(e.After); turn.Holder == seat {
				seen |= e.Cards
			}
		}
	}
	return seen
}

func indexOf(log []Entry, id EntryID) int {
	return slices.IndexFunc(log, func(e Entry) bool { return e.ID == id })
}

// newView places each private entry after the public one that it follows.
func newView(setup Setup, viewer Holder, public, private []Entry) View {
	setup.Players = slices.Clone(setup.Players)
	following := map[EntryID][]Entry{}
	for _, e := range private {
		following[e.After] = append(following[e.After], e)
	}
	history := append(make([]Entry, 0, len(public)+len(private)), following[0]...)
	for _, turn := range public {
		history = append(history, turn)
		for _, e := range following[turn.ID] {
			e.SetAside = e.Kind == Shown && (turn.Void || turn.Revision != e.Revision)
			history = append(history, e)
		}
	}
	entries := slices.DeleteFunc(slices.Clone(history), func(e Entry) bool { return !e.Counts() })
	return View{Setup: setup, Viewer: viewer, Entries: slices.Clip(entries), History: history}
}
