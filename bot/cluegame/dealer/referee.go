package dealer

import (
	"errors"

	"cluebot/clue"
	"cluebot/internal/i18n"
)

// An Act is a kind of move.
type Act string

// The moves of a game.
const (
	Suggest Act = "suggest"
	Show    Act = "show"
	Accuse  Act = "accuse"
	EndTurn Act = "end"
	// Forfeit is the timer's way to end a turn, even one that a player could not.
	Forfeit Act = "forfeit"

	Roll    Act = "roll"
	Passage Act = "passage"
	// Walk enters the room whose card it names, or heads toward it.
	Walk Act = "walk"
)

// A Move is one thing that a seat does.
type Move struct {
	Act   Act
	Seat  clue.Holder
	Cards clue.CardSet
}

// Allows says why a seat may not make a kind of move now. It rests on public facts alone.
func (p Progress) Allows(s *clue.Setup, seat clue.Holder, act Act) error {
	switch {
	case p.Phase == Over:
		return i18n.ToAnyGame.Refuse("The game is over.")
	case !seat.IsSeat():
		return i18n.ToBoard.Refuse("You have no seat in this game, so you can only watch.")
	case act == Show && (p.Phase != Answering || !p.Owing.Has(seat)):
		return i18n.Wait.Refuse("Nobody is waiting for a card from you.")
	case act == Show:
		return nil
	case p.Phase == Answering && p.Owing.Has(seat):
		return i18n.Refuse("{who} is waiting for a card from you. Press Show a card first.", s.HolderName(p.Turn))
	case p.Out.Has(seat):
		return i18n.ToNotebook.Refuse("You accused wrongly, so you take no more turns. You still answer the others.")
	case seat != p.Turn:
		return i18n.Wait.Refuse("It is {who}'s turn. Wait for yours.", s.HolderName(p.Turn))
	case p.Phase == Answering:
		return i18n.Wait.Refuse("{who} has yet to show you a card. Wait for that.", s.HolderName(p.Owing.First()))
	case p.Phase == Closing && act == Suggest:
		return i18n.Refuse("You have made this turn's suggestion. Now accuse, or end your turn.")
	}
	return p.allowsOnBoard(act)
}

// Play makes a move. An error means that nothing has changed.
func (d *Dealer) Play(g *clue.Game, m Move) error {
	if err := d.Allows(&g.Setup, m.Seat, m.Act); err != nil {
		return err
	}
	var err error
	switch m.Act {
	case Suggest:
		if d.Board.Exists() {
			err = d.suggestHere(g, m.Cards)
		} else {
			err = d.suggest(g, m.Cards)
		}
	case Roll:
		d.throw()
	case Passage:
		d.takePassage(g)
	case Walk:
		err = d.walk(g, m.Cards)
	case Show:
		err = d.show(g, m.Seat, m.Cards)
	case Accuse:
		err = d.accuse(g, m.Cards)
	case EndTurn, Forfeit:
		err = d.endTurn(g)
	default:
		err = i18n.Refuse("That is no move. Suggest, show a card, accuse or end your turn.")
	}
	// A game that outgrows its logs ends unsolved.
	if errors.Is(err, clue.ErrPrivateLogFull) ||
		d.Phase == Opening && (d.Asked.ID >= lastSuggestion || d.Board.Rolls >= lastRoll) {
		d.Stop()
		return nil
	}
	return err
}

// lastSuggestion leaves room in the public log for everyone to accuse.
const lastSuggestion = clue.MaxEntries - clue.MaxSeats

// lastRoll ends a game in which the pawns of those who are out have walled the others in.
const lastRoll = 2000

// Stop ends the game where it stands.
func (d *Dealer) Stop() {
	d.Owing = 0
	d.enter(Over)
}

func (d *Dealer) enter(phase Phase) {
	d.Phase = phase
	d.Step++
}

func (d *Dealer) suggest(g *clue.Game, cards clue.CardSet) error {
	e := clue.Event{Kind: clue.Suggestion, Holder: d.Turn, Cards: cards}
	for seat := range g.After(d.Turn) {
		if d.sealed.Deal[seat]&cards != 0 && (e.Shows == 0 || g.Rule == clue.AllAnswer) {
			e.Shows |= seat.Set()
		}
	}
	e.Passes = g.Passes(d.Turn, e.Shows)
	id, err := g.Record(e)
	if err != nil {
		return err
	}
	d.Asked, d.Owing = clue.Entry{ID: id, Event: e}, e.Shows
	if e.Shows != 0 {
		d.enter(Answering)
		return nil
	}
	d.enter(Closing)
	return d.peek(g)
}

// peek rewards an unanswered suggestion with a face-down card. Without it
// nobody could tell those cards from the envelope's.
func (d *Dealer) peek(g *clue.Game) error {
	seen := &d.sealed.Peeked[d.Turn]
	if *seen == len(d.sealed.Pile) {
		return nil
	}
	card := clue.Card(d.sealed.Pile[*seen])
	*seen++
	return g.Tell(d.Turn, clue.Event{Kind: clue.Has, Holder: clue.FaceDown, Cards: card.Set()}, 0)
}

func (d *Dealer) show(g *clue.Game, seat clue.Holder, card clue.CardSet) error {
	if card.Len() != 1 || card&d.Asked.Cards&d.sealed.Deal[seat] == 0 {
		return i18n.Refuse("Show one card that you hold and that was suggested.")
	}
	shown := clue.Event{Kind: clue.Shown, Holder: seat, Cards: card}
	d.Owing &^= seat.Set()
	if d.Owing == 0 {
		d.enter(Closing)
	}
	return errors.Join(g.Tell(seat, shown, d.Asked.ID), g.Tell(d.Turn, shown, d.Asked.ID))
}

func (d *Dealer) accuse(g *clue.Game, cards clue.CardSet) error {
	envelope, accuser := d.sealed.Deal[clue.Envelope], d.Turn
	if _, err := g.Record(clue.Event{
		Kind: clue.Accusation, Holder: accuser, Cards: cards, Correct: cards == envelope,
	}); err != nil {
		return err
	}
	if cards == envelope {
		d.Stop()
		return nil
	}
	d.Out |= accuser.Set()
	if d.Board.Exists() {
		d.Board.Retire(accuser)
	}
	d.passTurn(&g.Setup)
	return g.Tell(accuser, clue.Event{Kind: clue.Has, Holder: clue.Envelope, Cards: envelope}, 0)
}

// passTurn moves on to the next seat in play. The last one plays on alone.
func (d *Dealer) passTurn(s *clue.Setup) {
	d.Turn = s.NextInPlay(d.Turn, d.Out)
	if d.Out.Has(d.Turn) {
		d.Stop()
		return
	}
	d.enter(Opening)
	d.Opened = d.Step
}
