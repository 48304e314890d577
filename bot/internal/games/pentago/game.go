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
	"cluebot/storage"
)

// A Game is the stored state of a game.
type Game struct {
	host.Game
	Match *Match `json:"pentago"`
	// Hinted is the number, from 1, of the latest move for which a hint was announced.
	Hinted int `json:"hinted,omitempty"`
	// RematchOf is the game whose Rematch button made this one.
	RematchOf storage.GameID `json:"rematch_of,omitempty"`
}

// A Match is stored as its moves, and the board is replayed from them. None of it is secret.
type Match struct {
	// Sides has White first. The bot plays one that has no user.
	Sides [2]host.Seat   `json:"sides"`
	Level pentago.Level  `json:"level"`
	Seed  streams.Seed   `json:"seed"`
	Moves []pentago.Move `json:"moves,omitempty"`
	// Challenge is set until the challenger's opponent accepts. It stays set on one that is declined or called off.
	Challenge  bool         `json:"challenge,omitempty"`
	Challenger pentago.Side `json:"challenger,omitempty"`
	// Quitter resigned, or called the challenge off.
	Quitter *pentago.Side `json:"quitter,omitempty"`
	// Offers has, for each side, the number from 1 of the move that was due when it last offered a draw.
	Offers [2]int `json:"offers,omitzero"`
	// Agreed is set once an offer of a draw is accepted.
	Agreed bool `json:"agreed,omitempty"`
}

// due is the number, from 1, of the next move.
func (m *Match) due() int { return len(m.Moves) + 1 }

func (m *Match) challenged() pentago.Side { return m.Challenger.Other() }

// wasPlayedOut is false for a challenge that is off, and for a game that was replaced or went quiet.
func (m *Match) wasPlayedOut() bool {
	return !m.Challenge && (m.Quitter != nil || m.Agreed || m.Position().Outcome() != pentago.Undecided)
}

func (m *Match) mover() pentago.Side { return pentago.Side(len(m.Moves) % 2) }

// positionAfter replays some of the moves, each of which was legal when it was stored.
func (m *Match) positionAfter(moves int) (position pentago.Position) {
	for _, move := range m.Moves[:moves] {
		position, _, _ = position.Play(move)
	}
	return position
}

// Position is the board as it stands.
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

// Contest is where the results are kept.
var Contest = host.Contest{Name: "pentago", Title: "Pentago"}

// Result has no winner for a draw. A challenge that was called off has none either, and is not kept.
func (g *Game) Result() (host.Result, bool) {
	m := g.Match
	result := host.Result{Contest: Contest.Key(m.hasEngine())}
	switch outcome := m.Position().Outcome(); {
	case m.Challenge:
		return host.Result{}, m.Quitter != nil
	case m.Quitter != nil:
		result.Winners = []int{int(m.Quitter.Other())}
	case outcome == pentago.WhiteWins:
		result.Winners = []int{int(pentago.White)}
	case outcome == pentago.BlackWins:
		result.Winners = []int{int(pentago.Black)}
	}
	return result, m.wasPlayedOut()
}

// IsAbandoned once a challenge has gone unanswered for a while.
func (g *Game) IsAbandoned() bool {
	const patience = 10 * time.Minute
	return g.Match.Challenge && g.Now().Sub(g.Since) > patience
}
