package cluegame

import (
	"io"
	"math/rand/v2"
	"time"

	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/cluegame/view"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// Dealt is what a game has besides its logs when the bot deals it. A seat without a user is a computer's.
type Dealt struct {
	stored.Dealing
	// Dealer is nil in the lobby.
	Dealer *dealer.Dealer `json:"dealer,omitempty"`
	Seal   string         `json:"seal,omitempty"`
	// Mover made the latest move by hand.
	Mover ident.User `json:"mover,omitempty"`
	// Missed counts the timeouts since then, and Late is whose time ran out last.
	Missed int            `json:"missed,omitempty"`
	Late   clue.HolderSet `json:"late,omitempty"`
	Paused bool           `json:"paused,omitempty"`
	// Resumed counts the presses of Resume, each of which calls on the players again.
	Resumed int `json:"resumed,omitempty"`
	// Asked is when the open suggestion was made, and Slow is set if its cards were long in coming.
	Asked time.Time `json:"asked,omitzero"`
	Slow  bool      `json:"slow,omitempty"`
	// TurnEnds has, for each person's seat, the latest entry as each of their turns ended. Format 1 has none.
	TurnEnds [][]clue.EntryID `json:"turn_ends,omitempty"`
	// Lateness is the winner's.
	Lateness *int `json:"lateness,omitempty"`
}

// Progress is where a dealt game stands.
func (g *Game) Progress() dealer.Progress { return g.Dealt.Dealer.Progress }

// Deal starts a dealt game. The shuffle and the salt come from 256 random bits.
func (g *Game) Deal(setup clue.Setup) (err error) {
	var seed [32]byte
	if _, err := io.ReadFull(g.Random, seed[:]); err != nil {
		return err
	}
	rng := rand.New(rand.NewChaCha8(seed))
	if players := setup.Players; g.Dealt.Shuffle {
		rng.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	}
	if g.Dealt.Mansion {
		picks := g.Dealt.Picks(setup.Players)
		g.castComputers(&setup, picks)
		g.Clue, g.Dealt.Dealer, err = dealer.DealMansion(setup, picks, rng)
	} else {
		g.Clue, g.Dealt.Dealer, err = dealer.Deal(setup, rng)
	}
	if err != nil {
		return err
	}
	g.Dealt.Seal, g.Dealt.TurnEnds = g.Dealt.Dealer.Seal(g.Setup()), make([][]clue.EntryID, len(setup.Players))
	g.SetTimer()
	return nil
}

// castComputers names the computers after their characters, where no person has that name.
func (g *Game) castComputers(s *clue.Setup, picks []clue.CardSet) {
	for seat, suspect := range mansion.Cast(s.Deck, picks) {
		if old := s.Players[seat]; old.User == "" {
			s.Players[seat].Name = s.Deck.Name(suspect)
			if s.CheckNames() != nil {
				s.Players[seat] = old
			}
		}
	}
}

// Referee is what everybody knows of a dealt game's dealer.
func (g *Game) Referee() view.Dealt {
	d := g.Dealt
	public := view.Dealt{
		Progress: g.Progress(), Strategy: d.Strategy, Seal: d.Seal, Mover: d.Mover, Late: d.Late, Paused: d.Paused,
	}
	if reveal, over := d.Dealer.Reveal(g.Setup()); over {
		public.Reveal = &reveal
	}
	if !g.Wake.IsZero() && g.computersAwaited() == 0 {
		public.Deadline = g.Wake.Unix()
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
	return i18n.ToBoard.Refuse(
		"You have no seat in this game, and the cards are dealt, so you can only watch. Join the next one.")
}

func (g dealtMode) vacated() {
	if !g.IsOver() && (g.computersAwaited() != 0 || g.PeopleSeated().Len() == 1) {
		g.SetTimer()
	}
}

func (g dealtMode) isExhausted() bool { return g.Progress().Phase == dealer.Over }
