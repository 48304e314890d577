package mansion

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"cluebot/clue"
)

func deckOf(t testing.TB, edition string) *clue.Deck {
	t.Helper()
	box, err := clue.FindEdition(edition)
	if err != nil {
		t.Fatal(err)
	}
	return box.Deck
}

func TestThePlanGivesThePublishedDistances(t *testing.T) {
	want := [Rooms][Rooms]int{
		{0, 7, 20, 17, 23, 28, 19, 19, 11},
		{7, 0, 4, 6, 12, 17, 13, 15, 7},
		{20, 4, 0, 7, 14, 20, 20, 27, 19},
		{17, 6, 7, 0, 4, 15, 15, 22, 14},
		{23, 12, 14, 4, 0, 7, 7, 14, 14},
		{28, 17, 20, 15, 7, 0, 4, 17, 17},
		{19, 13, 20, 15, 7, 4, 0, 8, 8},
		{19, 15, 27, 22, 14, 17, 8, 0, 4},
		{11, 7, 19, 14, 14, 17, 8, 4, 0},
	}
	for from := range AllRooms.All() {
		for to := range AllRooms.All() {
			if got := Distance(from.Spot(), to); got != want[from][to] {
				t.Errorf("%s to %s is %d steps, want %d", classicRooms[from], classicRooms[to], got, want[from][to])
			}
		}
	}
	if got := len(corridors()); got != 188 {
		t.Errorf("%d squares can be walked on, want 188", got)
	}
	for i, want := range []int{8, 8, 8, 8, 7, 8} {
		if got := Distance(starts[i], Nearest(starts[i], AllRooms)); got != want {
			t.Errorf("%s starts %d steps from a room, want %d", classicPawns[i], got, want)
		}
	}
	for _, door := range Doors() {
		if r, covered := door.Inside.Floor(); !covered || r != door.Room || !door.Outside.IsCorridor() {
			t.Errorf("%+v does not join its room to a corridor", door)
		}
	}
}

func corridors() (all []Spot) {
	for s := range Spot(squares) {
		if s.IsCorridor() {
			all = append(all, s)
		}
	}
	return all
}

// adjacent goes by coordinates, not by the graph under test.
func adjacent(at Spot) (next []Spot) {
	for _, door := range Doors() {
		switch at {
		case door.Outside:
			next = append(next, door.Room.Spot())
		case door.Room.Spot():
			next = append(next, door.Outside)
		}
	}
	column, row := at.Place()
	for _, d := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		if c, r := column+d[0], row+d[1]; at < squares && c >= 0 &&
			c < Columns && r >= 0 && r < Rows && Square(c, r).IsCorridor() {
			next = append(next, Square(c, r))
		}
	}
	return next
}

// everyEnd tries every walk, and returns the squares and rooms where one stops.
func everyEnd(b *Board, roll int, next *[Spots][]Spot) map[Spot]bool {
	ends, from := map[Spot]bool{}, b.Pawn(0).At
	var used [Spots]bool
	for _, p := range b.Pawns {
		used[p.At] = p.At < squares
	}
	used[from] = true
	var walk func(at Spot, left int)
	walk = func(at Spot, left int) {
		for _, step := range next[at] {
			switch {
			case used[step]:
			case step >= squares || left == 1:
				ends[step] = true
			default:
				used[step] = true
				walk(step, left-1)
				used[step] = false
			}
		}
	}
	walk(from, roll)
	return ends
}

// crowd puts the first seat anywhere, and the other pawns close by or on doors.
func crowd(deck *clue.Deck, rng *rand.Rand, next *[Spots][]Spot) Board {
	b, all := New(deck, Cast(deck, make([]clue.CardSet, 2))), corridors()
	from := all[rng.IntN(len(all))]
	if rng.IntN(2) == 0 {
		from = Room(rng.IntN(Rooms)).Spot()
	}
	for i := range b.Pawns {
		b.Pawns[i].At = from
	}
	for i := 1; i < MaxPawns; i++ {
		at := from
		for range 1 + rng.IntN(8) {
			at = next[at][rng.IntN(len(next[at]))]
		}
		if rng.IntN(4) == 0 {
			at = Doors()[rng.IntN(17)].Outside
		}
		if slices.ContainsFunc(b.Pawns[:], func(p Pawn) bool { return p.At == at }) {
			at = Kitchen.Spot()
		}
		b.Pawns[i].At = at
	}
	return b
}

func TestWalksAgreeWithBruteForce(t *testing.T) {
	var next [Spots][]Spot
	for s := range Spot(Spots) {
		next[s] = adjacent(s)
	}
	deck, hemmed, short := deckOf(t, "classic"), 0, 0
	for seed := range uint64(1500) {
		rng := rand.New(rand.NewPCG(seed, 16))
		b, roll := crowd(deck, rng, &next), 2+rng.IntN(11)
		w, want := b.Walker(0), everyEnd(&b, roll, &next)
		got := w.Squares(roll)
		for r := range w.Rooms(roll).All() {
			got = append(got, r.Spot())
		}
		if !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
			t.Fatalf("seed %d: a roll of %d ends on %v, want %v", seed, roll, got, slices.Sorted(maps.Keys(want)))
		}
		if w.HemmedIn() != (len(everyEnd(&b, 1, &next)) == 0) {
			t.Fatalf("seed %d: hemmed in is %v", seed, w.HemmedIn())
		}
		if w.HemmedIn() {
			hemmed++
			continue
		}
		if len(want) == 0 {
			short++
		}
		for farthest := roll; len(want) == 0; farthest-- {
			want = everyEnd(&b, farthest, &next)
		}
		to := Room(rng.IntN(Rooms))
		least := NoWay
		for end := range want {
			if end < squares || end == to.Spot() {
				least = min(least, Distance(end, to))
			}
		}
		path, found := w.Toward(to, roll)
		if found != (least != NoWay) || found && (!want[path.End()] || Distance(path.End(), to) != least) {
			t.Fatalf("seed %d: toward %s by %v, want to end %d steps from it",
				seed, classicRooms[to], path.All(), least)
		}
		for i := 1; i < path.Len; i++ {
			step := path.Spots[i]
			if !slices.Contains(next[path.Spots[i-1]], step) || slices.Contains(path.Spots[:i], step) ||
				w.shut[step] || step >= squares && i < path.Len-1 {
				t.Fatalf("seed %d: step %d of %v is illegal", seed, i, path.All())
			}
		}
	}
	if hemmed == 0 || short == 0 {
		t.Errorf("%d positions were hemmed in and %d cut short, want some of each", hemmed, short)
	}
}

func TestEveryBoxWithNineRoomsFindsItsPlaces(t *testing.T) {
	for _, c := range []struct {
		edition, kitchen, lounge, scarlet, white string
		classic                                  bool
	}{
		{"classic", "Kitchen", "Lounge", "Miss Scarlet", "Mrs. White", true},
		{"2016", "Kitchen", "Lounge", "Miss Scarlet", "Dr. Orchid", true},
		{"german", "Küche", "Salon", "Gloria", "Weiß", true},
		{"spanish", "Cocina", "Sala", "Amapola", "Blanco", true},
		{"discover-the-secrets", "Kitchen", "Living Room", "Scarlet", "White", false},
		{"2012", "Kitchen", "Living Room", "Miss Scarlet", "Mrs. White", false},
	} {
		deck := deckOf(t, c.edition)
		b := New(deck, Cast(deck, make([]clue.CardSet, 3)))
		got := []string{
			deck.Name(b.Rooms[Kitchen]), deck.Name(b.Rooms[Lounge]),
			deck.Name(b.Pawn(0).Suspect), deck.Name(b.Pawn(2).Suspect),
		}
		if want := []string{c.kitchen, c.lounge, c.scarlet, c.white}; !slices.Equal(got, want) ||
			b.Among(deck.Rooms()) != AllRooms {
			t.Errorf("%s has %q, want %q", c.edition, got, want)
		}
		if _, classic := Lay(deck); classic != c.classic || Check(deck, 6) != nil || Check(deck, 7) == nil {
			t.Errorf("%s: classic %v, six seats %v, seven %v", c.edition, classic, Check(deck, 6), Check(deck, 7))
		}
	}
	if Check(deckOf(t, "master-detective"), 3) == nil {
		t.Error("twelve rooms were accepted")
	}
}

func TestAnyNumberOfSuspectsFitsTheBoard(t *testing.T) {
	for _, people := range [][]string{{"A", "B", "C"}, {"A", "B", "C", "D", "E", "F", "G", "H"}} {
		deck, err := clue.NewDeck([]clue.Category{
			{Name: "Places", Cards: []string{"P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8", "P9"}},
			{Name: "Crew", Cards: people},
		})
		if err != nil {
			t.Fatal(err)
		}
		last := clue.Card(deck.Len() - 1)
		b := New(deck, Cast(deck, []clue.CardSet{0, last.Set(), 0}))
		present := slices.DeleteFunc(slices.Clone(b.Pawns[:]), func(p Pawn) bool { return !p.Present })
		if len(present) != min(len(people), MaxPawns) || b.Pawn(1).Suspect != last ||
			b.Pawn(0).Suspect == b.Pawn(2).Suspect || !b.Exists() {
			t.Errorf("%d suspects give %+v", len(people), b.Pawns)
		}
	}
}

func TestAWalkGoesRoundAPawnThatIsOut(t *testing.T) {
	deck := clue.Editions()[0].Deck
	for blocked := range Spot(squares) {
		b := New(deck, Cast(deck, make([]clue.CardSet, 2)))
		if !blocked.IsCorridor() || slices.ContainsFunc(b.Pawns[:], func(p Pawn) bool { return p.At == blocked }) {
			continue
		}
		b.Pawn(0).At = blocked
		b.Retire(0)
		for to := range AllRooms.All() {
			b.Pawn(1).At = Lounge.Spot()
			for turns := 0; b.Pawn(1).At != to.Spot() && b.Walker(1).Steps(to) != NoWay; turns++ {
				path, found := b.Walker(1).Toward(to, 5+turns%2)
				if !found || turns > 12 {
					t.Fatalf("with a pawn on %d, the walk to %s is stuck on %d",
						blocked, classicRooms[to], b.Pawn(1).At)
				}
				b.Pawn(1).At = path.End()
			}
		}
	}
}
