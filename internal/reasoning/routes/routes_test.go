package routes

import (
	"testing"

	"cluebot/internal/rules/mansion"
)

func TestAnOutlookWeighsWorthAgainstTheWalk(t *testing.T) {
	for _, c := range []struct {
		why   string
		from  mansion.Room
		worth Worth
		want  Route
	}{
		{"the passage is sure", mansion.Kitchen, Worth{mansion.Study: 1, mansion.Ballroom: 1}, Route{TakePassage, mansion.Study, 28}},
		{"a far better room is worth a roll", mansion.Kitchen, Worth{mansion.Study: 0.1, mansion.Ballroom: 1}, Route{Roll, mansion.Ballroom, 7}},
		{"a passage is a short cut", mansion.Kitchen, Worth{mansion.Hall: 1}, Route{TakePassage, mansion.Study, 28}},
		{"of two alike, the nearer", mansion.Hall, Worth{mansion.Study: 1, mansion.Ballroom: 1}, Route{Roll, mansion.Study, 4}},
	} {
		if got := NewOutlook(c.worth).From(c.from); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.why, got, c.want)
		}
	}
}

func TestASummonsIsTakenUpOnlyInARoomWorthIt(t *testing.T) {
	var b mansion.Board
	pawn := b.Pawn(0)
	pawn.At, pawn.Summoned = mansion.Hall.Spot(), true
	for want, worth := range map[Step]Worth{Suggest: {mansion.Hall: 1, mansion.Study: 0.5}, Roll: {mansion.Study: 1}} {
		if got := NewOutlook(worth).Open(pawn, b.Walker(0)); got.Step != want {
			t.Errorf("with %v: got %+v, want step %d", worth, got, want)
		}
	}
}

func TestARollPassesANearRoomForABetterOne(t *testing.T) {
	var b mansion.Board
	from := mansion.Hall.Spot()
	b.Pawn(0).At = from
	o := NewOutlook(Worth{mansion.Study: 0.1, mansion.Library: 1})
	if got := o.Walk(from, b.Walker(0), 7); got != (Route{Enter, mansion.Library, 7}) {
		t.Errorf("a 7 goes to %+v", got)
	}
	if got := o.Walk(from, b.Walker(0), 3); got != (Route{Approach, mansion.Library, 7}) {
		t.Errorf("a 3 goes to %+v", got)
	}
}

func TestARollHopesForARoomThatItCanReach(t *testing.T) {
	var b mansion.Board
	pawn := b.Pawn(0)
	pawn.At = mansion.Square(7, 24)
	if got := NewOutlook(Worth{1, 1, 1, 1, 1, 1, 1, 1, 1}).Open(pawn, b.Walker(0)); got != (Route{Roll, mansion.Lounge, 8}) {
		t.Errorf("from Scarlet's start: %+v", got)
	}
}
