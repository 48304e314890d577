// Package pentago hosts games of Pentago, between two people or against the engine.
package pentago

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cluebot/bot/internal/host"
	"cluebot/bot/internal/live"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/plumbing/streams"
	"cluebot/internal/presentation/text"
	"cluebot/internal/rules/pentago"
)

// A Game is the stored state of a game.
type Game struct {
	host.Game
	Match *Match `json:"pentago"`
}

// A Match is stored as its moves, and the board is replayed from them. None of it is secret.
type Match struct {
	// Sides has White first. The bot plays one that has no user.
	Sides [2]host.Seat   `json:"sides"`
	Level pentago.Level  `json:"level"`
	Seed  streams.Seed   `json:"seed"`
	Moves []pentago.Move `json:"moves,omitempty"`
	// Challenge is set until Black accepts.
	Challenge bool `json:"challenge,omitempty"`
	// Quitter resigned, or called the challenge off.
	Quitter *pentago.Side `json:"quitter,omitempty"`
}

func (m *Match) mover() pentago.Side { return pentago.Side(len(m.Moves) % 2) }

// positionAfter replays some of the moves, each of which was legal when it was stored.
func (m *Match) positionAfter(moves int) (position pentago.Position) {
	for _, move := range m.Moves[:moves] {
		position, _, _ = position.Play(move)
	}
	return position
}

// Position is the board now.
func (m *Match) Position() pentago.Position { return m.positionAfter(len(m.Moves)) }

func (m *Match) hasEngine() bool { return m.Sides[0].User == "" || m.Sides[1].User == "" }

func (m *Match) sideOf(user chat.UserID) (side pentago.Side, plays bool) {
	i := slices.IndexFunc(m.Sides[:], func(s host.Seat) bool { return s.User == user })
	return pentago.Side(i), i >= 0
}

// IsWhole is part of [host.State], as are the methods below.
func (g *Game) IsWhole() bool { return g.Match != nil }

// Seats has White first.
func (g *Game) Seats() []host.Seat { return g.Match.Sides[:] }

// Public is everything.
func (g *Game) Public() live.Stamp { return live.StampOf(g.board()) }

// Admits the two sides.
func (g *Game) Admits(user chat.UserID) error {
	if _, plays := g.Match.sideOf(user); !plays {
		return text.Refuse("You are not playing in this game. Start your own in another channel or a thread, with /pentago play.")
	}
	return nil
}

// Surfaces has no prompt against the engine: the reply to each move says all that one would.
func (g *Game) Surfaces() []live.Surface {
	b, m := g.board(), g.Match
	surfaces := []live.Surface{live.Show(live.Board, b, drawBoard)}
	switch {
	case !m.hasEngine():
		return append(surfaces, live.Show(live.Prompt, b, drawPrompt).For(fmt.Sprint(len(m.Moves), m.Challenge, b.Over)))
	case g.Prompt.ID != "":
		return append(surfaces, live.NoPrompt)
	}
	return surfaces
}

func (g *Game) board() board { return board{g.Head(), *g.Match, g.IsOver()} }

// Due is at once when the move is the engine's.
func (g *Game) Due() time.Time {
	if g.Match.Sides[g.Match.mover()].User == "" {
		return g.Since
	}
	return time.Time{}
}

// Think searches for the engine's move.
func (g *Game) Think(ctx context.Context) (host.Commit, error) {
	limits, _ := g.Match.Level.Limits()
	played := len(g.Match.Moves)
	found, err := pentago.Search(ctx, g.Match.Position(), limits, g.Match.Seed.Split(uint64(played)))
	return host.Apply(func(g *Game) error {
		if len(g.Match.Moves) != played {
			return host.ErrOvertaken
		}
		g.Match.Moves = append(g.Match.Moves, found.Move)
		return nil
	}), err
}

// Forget hands a user's side to the engine, if that leaves a person to play it.
func (g *Game) Forget(user chat.UserID, _ []string) bool {
	m := g.Match
	side, plays := m.sideOf(user)
	if !plays {
		return true
	}
	m.Sides[side] = host.Seat{Name: g.FormerName()}
	return !m.Challenge && m.Sides[side.Other()].User != ""
}

// Result has no winner for a draw, or for a challenge that was called off.
func (g *Game) Result() (host.Result, bool) {
	won := func(side pentago.Side) (host.Result, bool) { return host.Result{Winners: []int{int(side)}}, true }
	switch m, outcome := g.Match, g.Match.Position().Outcome(); {
	case m.Quitter != nil && !m.Challenge:
		return won(m.Quitter.Other())
	case outcome == pentago.WhiteWins:
		return won(pentago.White)
	case outcome == pentago.BlackWins:
		return won(pentago.Black)
	default:
		return host.Result{}, m.Quitter != nil || outcome == pentago.Draw
	}
}

// IsAbandoned once a challenge has gone unanswered for a while.
func (g *Game) IsAbandoned() bool {
	const patience = 10 * time.Minute
	return g.Match.Challenge && g.Now().Sub(g.Since) > patience
}
