// Package pentago hosts games of Pentago, between two people or against the engine.
package pentago

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cluebot/bot/engine"
	"cluebot/bot/live"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/internal/seeded"
	"cluebot/storage"
)

// A Game is the stored state of a game.
type Game struct {
	engine.Game
	Match *Match `json:"pentago"`
	// Hinted is the number, from 1, of the latest move for which a hint was announced.
	Hinted int `json:"hinted,omitempty"`
	// RematchOf is the game whose Rematch button made this one.
	RematchOf storage.GameID `json:"rematch_of,omitempty"`
}

// A Match is stored as its moves, and the board is replayed from them. None of it is secret.
type Match struct {
	// Sides has White first. The bot plays one that has no user.
	Sides [2]engine.Seat `json:"sides"`
	Level Level          `json:"level"`
	Seed  seeded.Seed    `json:"seed"`
	Moves []Move         `json:"moves,omitempty"`
	// Challenge is set until the challenger's opponent accepts. It stays set on one that is declined or called off.
	Challenge  bool `json:"challenge,omitempty"`
	Challenger Side `json:"challenger,omitempty"`
	// Quitter resigned, or called the challenge off.
	Quitter *Side `json:"quitter,omitempty"`
	// Offers has, for each side, the number from 1 of the move that was due when it last offered a draw.
	Offers [2]int `json:"offers,omitzero"`
	// Agreed is set once an offer of a draw is accepted.
	Agreed bool `json:"agreed,omitempty"`
}

// due is the number, from 1, of the next move.
func (m *Match) due() int { return len(m.Moves) + 1 }

func (m *Match) challenged() Side { return m.Challenger.Other() }

// wasPlayedOut is false for a challenge that is off, and for a game that was replaced or went quiet.
func (m *Match) wasPlayedOut() bool {
	return !m.Challenge && (m.Quitter != nil || m.Agreed || m.Position().Outcome() != undecided)
}

func (m *Match) mover() Side { return Side(len(m.Moves) % 2) }

// positionAfter replays some of the moves, each of which was legal when it was stored.
func (m *Match) positionAfter(moves int) (position Position) {
	for _, move := range m.Moves[:moves] {
		position, _, _ = position.Play(move)
	}
	return position
}

// Position is the board as it stands.
func (m *Match) Position() Position { return m.positionAfter(len(m.Moves)) }

func (m *Match) hasEngine() bool { return m.Sides[0].User == "" || m.Sides[1].User == "" }

func (m *Match) sideOf(user ident.User) (side Side, plays bool) {
	i := slices.IndexFunc(m.Sides[:], func(s engine.Seat) bool { return s.User == user })
	return Side(i), i >= 0
}

// IsWhole is part of [engine.State], as are the methods below.
func (g *Game) IsWhole() bool { return g.Match != nil }

// Seats has White first.
func (g *Game) Seats() []engine.Seat { return g.Match.Sides[:] }

// Public is everything.
func (g *Game) Public() live.Stamp { return live.StampOf(g.board()) }

// Admits the two sides.
func (g *Game) Admits(user ident.User) error {
	if _, plays := g.Match.sideOf(user); !plays {
		return i18n.Wait.Refuse("You are not playing in this game. Start your own in another channel or a thread.")
	}
	return nil
}

// Surfaces is the board. It is posted afresh at each move, to call on whoever is next.
func (g *Game) Surfaces() []live.Surface {
	b, m := g.board(), g.Match
	if !g.Due().IsZero() && !b.Over {
		return nil // the engine is about to move
	}
	board := live.Show(live.Board, b, drawCall)
	if !b.Over {
		board = board.For(fmt.Sprint(len(m.Moves), m.Challenge))
	}
	return []live.Surface{board}
}

func (g *Game) board() boardModel { return boardModel{g.Head(), *g.Match, g.IsOver()} }

// Due is at once when the move is the engine's.
func (g *Game) Due() time.Time {
	if g.Match.Sides[g.Match.mover()].User == "" {
		return g.Since
	}
	return time.Time{}
}

// Think searches for the engine's move.
func (g *Game) Think(ctx context.Context) (engine.Commit, error) {
	limits, _ := g.Match.Level.Limits()
	played := len(g.Match.Moves)
	found, err := Search(ctx, g.Match.Position(), limits, g.Match.Seed.Split(uint64(played)))
	return engine.Apply(func(g *Game) error {
		if len(g.Match.Moves) != played {
			return engine.ErrOvertaken
		}
		g.Match.Moves = append(g.Match.Moves, found.Move)
		return nil
	}), err
}

// Forget hands a user's side to the engine, if that leaves a person to play it.
func (g *Game) Forget(user ident.User, _ []string) bool {
	m := g.Match
	side, plays := m.sideOf(user)
	if !plays {
		return true
	}
	m.Sides[side] = engine.Seat{Name: g.FormerName()}
	return !m.Challenge && m.Sides[side.Other()].User != ""
}

// Contest is where the results are kept.
var Contest = engine.Contest{Name: "pentago", Title: "Pentago"}

// Result has no winner for a draw. A challenge that was called off has none either, and is not kept.
func (g *Game) Result() (engine.Result, bool) {
	m := g.Match
	result := engine.Result{Contest: Contest.Key(m.hasEngine())}
	switch outcome := m.Position().Outcome(); {
	case m.Challenge:
		return engine.Result{}, m.Quitter != nil
	case m.Quitter != nil:
		result.Winners = []int{int(m.Quitter.Other())}
	case outcome == whiteWins:
		result.Winners = []int{int(White)}
	case outcome == blackWins:
		result.Winners = []int{int(black)}
	}
	return result, m.wasPlayedOut()
}

// IsAbandoned once a challenge has gone unanswered for a while.
func (g *Game) IsAbandoned() bool {
	const patience = 10 * time.Minute
	return g.Match.Challenge && g.Now().Sub(g.Since) > patience
}
