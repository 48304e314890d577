package mansion

import "testing"

func TestAnOutlookWeighsWorthAgainstTheWalk(t *testing.T) {
	for _, c := range []struct {
		why   string
		from  Room
		worth Worth
		want  Route
	}{
		{"the passage is sure", Kitchen, Worth{Study: 1, Ballroom: 1}, Route{TakePassage, Study, 28}},
		{"a far better room is worth a roll", Kitchen, Worth{Study: 0.1, Ballroom: 1}, Route{Roll, Ballroom, 7}},
		{"a passage is a short cut", Kitchen, Worth{Hall: 1}, Route{TakePassage, Study, 28}},
		{"of two alike, the nearer", Hall, Worth{Study: 1, Ballroom: 1}, Route{Roll, Study, 4}},
	} {
		if got := NewOutlook(c.worth).From(c.from); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.why, got, c.want)
		}
	}
}

func TestASummonsIsTakenUpOnlyInARoomWorthIt(t *testing.T) {
	var b Board
	pawn := b.Pawn(0)
	pawn.At, pawn.Summoned = Hall.Spot(), true
	for want, worth := range map[Step]Worth{Suggest: {Hall: 1, Study: 0.5}, Roll: {Study: 1}} {
		if got := NewOutlook(worth).Open(pawn, b.Walker(0)); got.Step != want {
			t.Errorf("with %v: got %+v, want step %d", worth, got, want)
		}
	}
}

func TestARollPassesANearRoomForABetterOne(t *testing.T) {
	var b Board
	from := Hall.Spot()
	b.Pawn(0).At = from
	o := NewOutlook(Worth{Study: 0.1, Library: 1})
	if got := o.Walk(from, b.Walker(0), 7); got != (Route{Enter, Library, 7}) {
		t.Errorf("a 7 goes to %+v", got)
	}
	if got := o.Walk(from, b.Walker(0), 3); got != (Route{Approach, Library, 7}) {
		t.Errorf("a 3 goes to %+v", got)
	}
}

func TestARollHopesForARoomThatItCanReach(t *testing.T) {
	var b Board
	pawn := b.Pawn(0)
	pawn.At = Square(7, 24)
	if got := NewOutlook(Worth{1, 1, 1, 1, 1, 1, 1, 1, 1}).Open(pawn, b.Walker(0)); got != (Route{Roll, Lounge, 8}) {
		t.Errorf("from Scarlet's start: %+v", got)
	}
}
