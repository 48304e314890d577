package cluegame

import (
	"io"
	"math/rand/v2"

	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// Dealt is what a game has besides its logs when the bot deals it. A seat without a user is a computer's.
type Dealt struct {
	stored.Dealing
	Clock
	Calls
	// Dealer is nil in the lobby.
	Dealer *dealer.Dealer `json:"dealer,omitempty"`
	Seal   string         `json:"seal,omitempty"`
	// Opener took the first turn.
	Opener clue.Holder `json:"opener,omitempty"`
	// Mover made the latest move by hand.
	Mover ident.User `json:"mover,omitempty"`
	// Delegated is what the people in some seats have left to the bot.
	Delegated stored.Delegated `json:"delegated,omitzero"`
	// Sitters have left a seat, whose hand they know.
	Sitters []Sitter `json:"sitters,omitempty"`
	// TurnEnds has, for each person's seat, the latest entry as each of their turns ended. Format 1 has none.
	TurnEnds [][]clue.EntryID `json:"turn_ends,omitempty"`
	// Lateness is the winner's.
	Lateness *int `json:"lateness,omitempty"`
}

// Progress is where a dealt game stands.
func (g *Game) Progress() dealer.Progress { return g.Dealt.Dealer.Progress }

// Deal starts a dealt game. The shuffle and the salt come from 256 random bits. In a rematch
// the seats stay as given and the first begins, whoever plays Scarlet.
func (g *Game) Deal(setup clue.Setup, isRematch bool) (err error) {
	var seed [32]byte
	_, err = io.ReadFull(g.Random, seed[:])
	if err != nil {
		return err
	}
	rng, d, players := rand.New(rand.NewChaCha8(seed)), g.Dealt, setup.Players
	if d.Shuffle && !isRematch {
		rng.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	}
	if d.Mansion {
		g.Clue, d.Dealer, err = dealer.DealMansion(setup, d.Picks(players), rng)
	} else {
		g.Clue, d.Dealer, err = dealer.Deal(setup, rng)
	}
	if err != nil {
		return err
	}
	if isRematch {
		d.Dealer.Turn = 0
	}
	d.Opener, d.Seal = d.Dealer.Turn, d.Dealer.Seal(g.Setup())
	d.TurnEnds = make([][]clue.EntryID, len(players))
	g.SetTimer()
	return nil
}

// Referee is what everybody knows of a dealt game's dealer.
func (g *Game) Referee() view.Dealt {
	d := g.Dealt
	public := view.Dealt{
		Progress: g.Progress(), Strategy: d.Strategy, Seal: d.Seal, Mover: d.Mover, Late: d.Late, Paused: d.Paused,
		Delegated: d.Delegated, Automatic: g.computersAwaited(), Invited: g.invitedSeats(),
	}
	if reveal, over := d.Dealer.Reveal(g.Setup()); over {
		public.Reveal = &reveal
	}
	if !g.Wake.IsZero() && g.computersAwaited() == 0 {
		public.Deadline = g.Wake.Add(g.grace()).Unix()
	}
	return public
}

// Stop opens the envelope of a dealt game.
func (g *Game) Stop() {
	if g.IsDealt() {
		g.Dealt.Dealer.Stop()
		g.Dealt.Paused = false
	}
}

// CanReopen is false once the envelope has been opened.
func (g *Game) CanReopen() bool { return !g.IsDealt() }

type dealtMode struct{ *Game }

func (g dealtMode) dress(s *view.Scene) { s.Mode, s.View = g.Referee(), g.Progress().Mark(s.View) }

func (g dealtMode) help() stored.Assistance {
	if g.IsOver() {
		return stored.Odds
	}
	return g.ChannelSees
}

func (g dealtMode) openView(seat clue.Holder) (clue.View, bool) { return g.Clue.SeatView(seat), true }

func (dealtMode) unseated(bool) error {
	return i18n.ToSeat.Refuse("You have no seat in this game. You can watch, or ask for a computer's seat.")
}

func (g dealtMode) vacated(seat clue.Holder, by ident.User) {
	g.Dealt.Sitters = append(g.Dealt.Sitters, Sitter{seat, engine.FingerprintOf(by)})
	g.Dealt.Delegated.Set(seat, stored.ByHand)
	g.Dealt.Recalls++ // a board that is held would go on naming them
	if !g.IsOver() && (g.computersAwaited() != 0 || g.PeopleSeated().Len() == 1 || g.Wake.IsZero()) {
		g.SetTimer()
	}
}

func (g dealtMode) isExhausted() bool { return g.Progress().Phase == dealer.Over }
