package render

import (
	"cmp"
	"slices"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
)

// Whereabouts lists what stands where: a line for each occupied room, then one for each pawn in a corridor.
func (w Words) Whereabouts(s *clue.Setup, b mansion.Board) ui.Section {
	var lines []string
	for r := range mansion.AllRooms.All() {
		var pawns []string
		for _, p := range b.Pawns {
			if p.Present && p.At == r.Spot() {
				pawns = append(pawns, w.pawnName(s, p))
			}
		}
		room, weapons := w.List(s, b.Rooms[r].Set()), w.Names(allCards(s, b.Weapons[r]))
		switch {
		case len(pawns) > 0 && weapons != "":
			lines = append(lines, w.Say("**{room}**: {pawns}; {weapons}", room, w.And(pawns), weapons))
		case len(pawns) > 0 || weapons != "":
			lines = append(lines, w.labelled("**"+room+"**", cmp.Or(weapons, w.And(pawns))))
		}
	}
	for _, p := range b.Pawns {
		if p.Present && p.At.IsCorridor() {
			lines = append(lines, w.labelled("**"+w.pawnName(s, p)+"**", w.place(s, b, p.At)))
		}
	}
	return ui.Say(lines...)
}

// PawnPlace says in a sentence where a pawn is.
func (w Words) PawnPlace(s *clue.Setup, b mansion.Board, p mansion.Pawn) string {
	return w.Say("{pawn}: {place}.", w.pawnName(s, p), w.place(s, b, p.At))
}

func (w Words) pawnName(s *clue.Setup, p mansion.Pawn) string {
	suspect := s.Deck.Short(p.Suspect)
	// A player may go by their character's name, which need not be said twice.
	if !p.Seat.IsSeat() || slices.Contains([]string{suspect, s.Deck.Name(p.Suspect)}, s.HolderName(p.Seat)) {
		return chat.Escape(suspect)
	}
	return w.Say("{suspect} ({who})", chat.Escape(suspect), w.Holder(s, p.Seat))
}

func (w Words) place(s *clue.Setup, b mansion.Board, at mansion.Spot) string {
	if r, inside := at.Room(); inside {
		return w.List(s, b.Rooms[r].Set())
	}
	near := mansion.Nearest(at, mansion.AllRooms)
	return w.Say("{n} {n|step|steps} from {room}", mansion.Distance(at, near), Cards(s, b.Rooms[near].Set()))
}

// The marks of the plan are ASCII, since a phone's fixed-width font may lack anything else.
const (
	planBlank    = ' '
	planCorridor = '.'
	planWall     = '#'
	planDoor     = '+'
	planTrail    = '*'
)

func roomMark(r mansion.Room) byte { return 'A' + byte(r) }
func pawnMark(i int) byte          { return '1' + byte(i) }
func quoted(mark byte) string      { return "`" + string(rune(mark)) + "`" }

// Plan is the mansion as a grid of characters, and then its key. No name goes in the grid.
func (w Words) Plan(s *clue.Setup, b mansion.Board) []ui.Section {
	key := []string{w.Say("`#` wall, `+` door, `.` corridor, `*` last move")}
	for i, p := range b.Pawns {
		if p.Present {
			key = append(key, quoted(pawnMark(i))+" "+w.pawnName(s, p))
		}
	}
	for r := range mansion.AllRooms.All() {
		room := w.List(s, b.Rooms[r].Set())
		if to, found := r.Passage(); found {
			room = w.Say("{room} (secret passage to {letter})", room, quoted(roomMark(to)))
		}
		if b.Weapons[r] != 0 {
			room = w.labelled(room, w.Names(allCards(s, b.Weapons[r])))
		}
		key = append(key, quoted(roomMark(r))+" "+room)
	}
	return []ui.Section{{Lines: planGrid(b), Code: true}, ui.Say(key...)}
}

func planGrid(b mansion.Board) (lines []string) {
	grid := make([]byte, mansion.Columns*mansion.Rows)
	var floors [mansion.Rooms][]mansion.Spot
	for at := range mansion.Spot(len(grid)) {
		switch r, covered := at.Floor(); {
		case at.IsCorridor():
			grid[at] = planCorridor
		case !covered:
			grid[at] = planBlank
		case isWall(at):
			grid[at] = planWall
		default:
			grid[at], floors[r] = planBlank, append(floors[r], at)
		}
	}
	for _, door := range mansion.Doors() {
		grid[door.Inside] = planDoor
	}
	for _, at := range b.Trail.All() {
		if at.IsCorridor() {
			grid[at] = planTrail
		}
	}
	var guests [mansion.Rooms][]byte
	for i, p := range b.Pawns {
		if r, inside := p.At.Room(); inside {
			guests[r] = append(guests[r], pawnMark(i))
		} else if p.Present {
			grid[p.At] = pawnMark(i)
		}
	}
	for r := range mansion.AllRooms.All() {
		marks := append([]byte{roomMark(r)}, guests[r]...)
		for i, at := range middlemost(floors[r], len(marks)) {
			grid[at] = marks[i]
		}
	}
	for row := range slices.Chunk(grid, mansion.Columns) {
		lines = append(lines, string(row))
	}
	return lines
}

// isWall reports whether a square of a room borders on anything else. No two rooms touch.
func isWall(at mansion.Spot) bool {
	column, row := at.Place()
	if column == 0 || row == 0 || column == mansion.Columns-1 || row == mansion.Rows-1 {
		return true
	}
	return slices.ContainsFunc([]mansion.Spot{at - 1, at + 1, at - mansion.Columns, at + mansion.Columns},
		func(next mansion.Spot) bool {
			_, covered := next.Floor()
			return !covered
		})
}

// middlemost picks n squares round the middle of a floor, in reading order.
func middlemost(floor []mansion.Spot, n int) []mansion.Spot {
	left, top := floor[0].Place()
	right, bottom := floor[len(floor)-1].Place()
	offCentre := func(at mansion.Spot) int {
		column, row := at.Place()
		across, down := column-(left+right)/2, row-(top+bottom)/2
		return across*across + 4*down*down // a character is twice as tall as it is wide
	}
	nearest := slices.SortedStableFunc(slices.Values(floor),
		func(a, b mansion.Spot) int { return offCentre(a) - offCentre(b) })[:n]
	slices.Sort(nearest)
	return nearest
}
