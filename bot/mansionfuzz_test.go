package bot

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/clue"
	"cluebot/clue/mansion"
)

func TestRandomMansionGames(t *testing.T) {
	t.Parallel()
	playEvenings(t, "mansion", "entered", "corridor", "passage", "stayed", "rolled out of time")
}

// walkLegally makes the moves that only a mansion has, and reports whether it made one.
func (e *evening) walkLegally(who player, p dealer.Progress) (moved bool) {
	board := e.board()
	offers := func(prefix string) bool {
		return slices.ContainsFunc(board.buttons(), func(b chat.Button) bool {
			return strings.HasPrefix(b.Label, prefix)
		})
	}
	from := p.Board.Pawn(p.Turn).At
	switch {
	case p.Phase == dealer.Moving:
		e.pickDestination(who, e.do(who.using(board.buttons()[0].ID)))
		e.checkWalk(p)
	case p.Phase != dealer.Opening:
		return false
	case offers("Suggest here") && e.rng.IntN(3) > 0:
		e.note("stayed")
		return false
	case offers("Passage") && e.rng.IntN(2) == 0:
		e.note("passage")
		to, _ := p.Board.Passage(p.Turn)
		who.press(board, "Passage to "+e.game().Clue.Deck.Name(p.Board.Rooms[to])).has("Your suggestion in the")
		ends := []mansion.Spot{from, new(e.game().Progress()).Board.Pawn(p.Turn).At}
		slices.Sort(ends)
		if !slices.Equal(ends, []mansion.Spot{mansion.Kitchen.Spot(), mansion.Study.Spot()}) &&
			!slices.Equal(ends, []mansion.Spot{mansion.Conservatory.Spot(), mansion.Lounge.Spot()}) {
			e.t.Fatalf("a passage joins %v", ends)
		}
	case offers("Roll"):
		e.do(who.using(board.buttons()[0].ID)).has("You rolled")
	default:
		who.press(board, "End turn")
	}
	return true
}

func (e *evening) pickDestination(who player, on screen) {
	if strings.Contains(string(on.buttons()[0].ID), "act=walk") && (len(on.menus()) == 0 || e.rng.IntN(5) > 0) {
		e.note("entered")
		e.do(who.using(pick(e.rng, on.Messages[0].Rows[0].Buttons...).ID)).has("Your suggestion in the")
		return
	}
	e.note("corridor")
	seat := e.game().Progress().Turn
	reply := e.do(who.using(on.menus()[0].ID, pick(e.rng, on.menus()[0].Choices...).Value))
	if !e.game().IsOver() && !e.game().Progress().Awaited().Has(seat) { // or else the reply leads with that
		reply.has("Your move is made")
	}
}

// checkWalk holds a person's move against the board as it was. Computers may have moved since.
func (e *evening) checkWalk(before dealer.Progress) {
	from, to := before.Board.Pawn(before.Turn).At, new(e.game().Progress()).Board.Pawn(before.Turn).Last.To
	w, roll := before.Board.Walker(before.Turn), before.Board.Dice.Sum()
	room, inside := to.Room()
	hemmedIn := len(w.Squares(roll)) == 0 && w.Rooms(roll) == 0
	if to == from || inside && mansion.Distance(from, room) > roll ||
		!inside && !hemmedIn && !slices.Contains(w.Squares(roll), to) {
		e.t.Fatalf("a roll of %d led from %d to %d", roll, from, to)
	}
}

// walkIllegally presses what the rules forbid to the player whose turn it is.
func (e *evening) walkIllegally(g *game) {
	p := g.Progress()
	user := g.Clue.Players[p.Turn].User
	if user == "" {
		return
	}
	here, _ := p.Board.Pawn(p.Turn).At.Room()
	corner := slices.Contains([]mansion.Room{mansion.Kitchen, mansion.Study, mansion.Conservatory, mansion.Lounge},
		here) && p.Board.Here(p.Turn) != 0
	elsewhere := e.guess(g)&^g.Clue.Deck.Rooms() | (g.Clue.Deck.Rooms() &^ p.Board.Here(p.Turn)).First().Set()
	for _, move := range []struct {
		action.MoveArgs
		legal bool
	}{
		{action.MoveArgs{Act: dealer.Roll}, p.Phase == dealer.Opening},
		{action.MoveArgs{Act: dealer.Passage}, p.Phase == dealer.Opening && corner},
		{action.MoveArgs{Act: dealer.Walk, Cards: p.Board.Rooms[0].Set()}, p.Phase == dealer.Moving},
		{action.MoveArgs{Act: dealer.Walk, Cards: g.Clue.Deck.Suspects()}, false},
		{action.MoveArgs{Act: dealer.Suggest, Cards: elsewhere, Go: true}, false},
		{
			action.MoveArgs{Act: dealer.Suggest, Cards: elsewhere &^ g.Clue.Deck.Rooms(), Go: true},
			p.Phase == dealer.Arrived || p.Phase == dealer.Opening && p.Board.Pawn(p.Turn).Summoned,
		},
		{
			action.MoveArgs{Act: dealer.EndTurn}, p.Phase == dealer.Arrived || p.Phase == dealer.Closing ||
				p.Phase == dealer.Opening && p.Board.Walker(p.Turn).HemmedIn(),
		},
		{action.MoveArgs{Act: dealer.Forfeit}, false},
	} {
		if !move.legal {
			e.expectRefusal(e.player(string(user)).using(g.Referee().MoveID(g, move.MoveArgs)))
		}
	}
}

// checkBoard holds of computers' moves too.
func (e *evening) checkBoard(g *game) {
	b, entries := g.Progress().Board, g.Clue.PublicView().Entries
	for i, pawn := range b.Pawns {
		shared := slices.ContainsFunc(b.Pawns[:i], func(other mansion.Pawn) bool { return other.At == pawn.At })
		if _, inside := pawn.At.Room(); !inside && (shared || !pawn.At.IsCorridor()) {
			e.t.Fatalf("a pawn stands on %d in %+v", pawn.At, b.Pawns)
		}
		suggestions := 0
		for _, entry := range entries[pawn.Last.After:] {
			if entry.Kind != clue.Suggestion || entry.Holder != pawn.Seat {
				continue
			}
			room, inside := pawn.Last.To.Room()
			suggestions++
			if !inside || !entry.Cards.Has(b.Rooms[room]) || suggestions > 1 {
				e.t.Fatalf("%+v follows the move %+v", entry, pawn.Last)
			}
		}
		if pawn.Last.Way == mansion.OnFoot {
			e.rolls[pawn.Last.Step] = fmt.Sprintf("%d%d", pawn.Last.Dice[0], pawn.Last.Dice[1])
		}
	}
}

// checkSeal does what the docs tell a player to do, and finds among the sealed rolls all that were seen.
func (e *evening) checkSeal(finale screen) {
	page := e.player("Sue").allPages(e.player("Sue").press(finale, "Seal")).text()
	proof := regexp.MustCompile("`(salt: ([0-9a-f]+).*)`").FindStringSubmatch(page)
	if !strings.Contains(page, fmt.Sprintf("%x", sha256.Sum256([]byte(proof[1])))) || !strings.Contains(page, e.seal) {
		e.t.Fatalf("the seal %s does not fit:\n%s", e.seal, page)
	}
	var sealed []string
	for n := range e.game().Progress().Board.Rolls {
		number, _ := strconv.ParseUint(fmt.Sprintf("%x",
			sha256.Sum256(fmt.Appendf(nil, "%s roll %d", proof[2], n+1)))[:8], 16, 64)
		sealed = append(sealed, fmt.Sprintf("%d%d", number%36/6+1, number%6+1))
	}
	if !strings.Contains(page, strings.Join(sealed, " ")) {
		e.t.Fatalf("want the rolls %v in:\n%s", sealed, page)
	}
	for step := range e.game().Progress().Step {
		if seen, rolled := e.rolls[step]; rolled {
			i := slices.Index(sealed, seen)
			if i < 0 {
				e.t.Fatalf("the roll %s of step %d is not sealed", seen, step)
			}
			sealed = sealed[i+1:]
		}
	}
}
