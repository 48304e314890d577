package dealer

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
)

// DealMansion is [Deal] for a game on the board. Picks has a character, or nothing, for each seat.
func DealMansion(setup clue.Setup, picks []clue.CardSet, rng *rand.Rand) (*clue.Game, *Dealer, error) {
	if err := mansion.Check(setup.Deck, len(setup.Players)); err != nil {
		return nil, nil, err
	}
	game, d, err := Deal(setup, rng)
	if err != nil {
		return nil, nil, err
	}
	d.Board = mansion.New(setup.Deck, mansion.Cast(setup.Deck, picks))
	d.Turn = d.Board.Opener()
	return game, d, nil
}

// roll gives the dice of a game's nth roll, counted from 1. The salt is under the
// seal, so nobody can foresee a roll, and anybody can check it at the end.
func roll(salt string, n int) mansion.Dice {
	hash := sha256.Sum256(fmt.Appendf(nil, "%s roll %d", salt, n))
	faces := binary.BigEndian.Uint32(hash[:]) % 36
	return mansion.Dice{uint8(faces/6 + 1), uint8(faces%6 + 1)}
}

// allowsOnBoard judges a move by the player whose turn it is.
func (p Progress) allowsOnBoard(act Act) error {
	moves := act == Roll || act == Passage || act == Walk
	if !p.Board.Exists() {
		if moves {
			return i18n.Refuse("This game has no board. Name any room in your suggestion.")
		}
		return nil
	}
	_, atPassage := p.Board.Passage(p.Turn)
	hemmedIn := p.Phase == Opening && p.Board.Walker(p.Turn).HemmedIn()
	switch {
	case act == Accuse || act == Forfeit:
	case p.Phase == Moving && act != Walk:
		return i18n.Refuse("You have rolled {n}. Pick where to go first.", p.Board.Dice.Sum())
	case p.Phase != Opening && p.Phase != Moving && moves:
		return i18n.Refuse("You have made this turn's move. Suggest, accuse or end your turn.")
	case p.Phase != Opening:
	case act == Walk:
		return i18n.Refuse("Roll the dice first.")
	case act == Passage && !atPassage:
		return i18n.Refuse("There is no secret passage here: only the corner rooms have one. Roll instead.")
	case act == Roll && hemmedIn:
		return i18n.Refuse("Other pawns block every way out, so you cannot roll. Press another button.")
	case act == Suggest && !p.Board.Pawn(p.Turn).Summoned:
		return i18n.Refuse("You can suggest only in a room that you have just entered. Move first.")
	case act == EndTurn && !hemmedIn:
		return i18n.Refuse("You cannot stay where you are. Roll the dice.")
	}
	return nil
}

func (d *Dealer) throw() {
	d.Board.Rolls++
	d.Board.Dice = roll(d.sealed.Salt, d.Board.Rolls)
	d.enter(Moving)
}

// walk heads for the room whose card is given.
func (d *Dealer) walk(g *clue.Game, card clue.CardSet) error {
	for to := range d.Board.Among(card).All() {
		path, found := d.Board.Walker(d.Turn).Toward(to, d.Board.Dice.Sum())
		if !found {
			return i18n.Refuse(
				"With the pawns where they are, this roll can only end in a room. Pick one that is in reach.")
		}
		d.arrive(g, path, mansion.Outing{Way: mansion.OnFoot, Dice: d.Board.Dice, Toward: to})
		return nil
	}
	return i18n.Refuse("Pick a room to head for.")
}

func (d *Dealer) takePassage(g *clue.Game) {
	from, _ := d.Board.Pawn(d.Turn).At.Room()
	to, _ := from.Passage()
	d.arrive(g, mansion.Between(from, to), mansion.Outing{Way: mansion.ByPassage})
}

// arrive ends a move. In a corridor that ends the turn too, since an accusation could have come first.
func (d *Dealer) arrive(g *clue.Game, path mansion.Path, how mansion.Outing) {
	d.Board.Trail, d.Board.Pawn(d.Turn).At = path, path.End()
	d.noteOuting(g, how)
	if _, inside := path.End().Room(); inside {
		d.enter(Arrived)
	} else {
		d.passTurn(&g.Setup)
	}
}

func (d *Dealer) noteOuting(g *clue.Game, how mansion.Outing) {
	pawn := d.Board.Pawn(d.Turn)
	how.To, how.Step, how.After = pawn.At, d.Step, clue.EntryID(len(g.PublicView().Entries))
	pawn.Last, pawn.Summoned = how, false
}

// endTurn lets the turn pass. Dice that were thrown are walked, toward the nearest room.
func (d *Dealer) endTurn(g *clue.Game) error {
	switch {
	case d.Phase == Moving:
		if err := d.walk(g, d.Board.Rooms[d.NearestGoal(mansion.AllRooms)].Set()); err != nil || d.Phase != Arrived {
			return err
		}
	case d.Phase == Opening && d.Board.Exists():
		d.noteOuting(g, mansion.Outing{Way: mansion.Waited})
	}
	d.passTurn(&g.Setup)
	return nil
}

// NearestGoal picks the closest of some rooms that the roll can enter, or else head
// for. If there is none, it picks a room in reach.
func (p Progress) NearestGoal(wanted mansion.RoomSet) mansion.Room {
	from, w, roll := p.Board.Pawn(p.Turn).At, p.Board.Walker(p.Turn), p.Board.Dice.Sum()
	reach := w.Rooms(roll)
	if reach&wanted != 0 {
		return mansion.Nearest(from, reach&wanted)
	}
	if here, inside := from.Room(); inside && wanted != here.Set() {
		wanted &^= here.Set()
	}
	goal := mansion.Nearest(from, wanted)
	if _, found := w.Toward(goal, roll); found {
		return goal
	}
	return mansion.Nearest(from, reach)
}

// suggestHere is a suggestion on the board, which names the room that it is made in.
func (d *Dealer) suggestHere(g *clue.Game, cards clue.CardSet) error {
	here := d.Board.Here(d.Turn)
	if cards&g.Deck.Rooms()&^here != 0 {
		return i18n.Refuse("You are in the {room}, so your suggestion must name it.", g.Deck.Nouns(here))
	}
	before := d.Board
	if d.Phase == Opening {
		d.noteOuting(g, mansion.Outing{Way: mansion.InPlace})
	}
	room, _ := d.Board.Pawn(d.Turn).At.Room()
	d.Board.Summon(cards, room)
	err := d.suggest(g, cards|here)
	if err != nil {
		d.Board = before
	}
	return err
}
