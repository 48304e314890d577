// Package advisor says what to suggest, when to accuse and which card to show.
//
// It is handed a view and never a game, so advice rests on nothing that its
// reader may not know. Every budget is a count of work, so a view and a seed
// always give the same advice. Nothing here may be called from a pool task.
package advisor

import (
	"cmp"
	"context"
	"slices"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
	"cluebot/internal/seeded"
	"cluebot/reasoning/odds"
	"cluebot/reasoning/race"
)

// Options narrow a hint.
type Options struct {
	// Room is the one room that must be named, or empty for any.
	Room clue.CardSet
	Seed seeded.Seed
	// Plain reads nothing into how the rivals have played.
	Plain bool
	// Board exists in a mansion game.
	Board mansion.Board
	// Slips is for a log that was typed at a table, and never for a dealt game. The advice then
	// allows for a wrong entry, and goes on when the entries conflict.
	Slips bool
}

// Advice is what to do on a turn.
type Advice struct {
	// Room repeats the option.
	Room clue.CardSet
	// Suggestions come best first: the top five for Room, or else the best for each room.
	Suggestions []Suggestion
	// Accusation may be a gamble only if the last turn is the viewer's own suggestion.
	Accusation Verdict
}

// A Suggestion is a candidate and what may be expected of it. The figures are estimates.
type Suggestion struct {
	Cards clue.CardSet
	// Bits is what the answer tells the viewer about the envelope, and Leak what it tells an onlooker.
	Bits, Leak float64
	// Narrows is the share of the viewer's doubt about the envelope that Bits comes to.
	Narrows float64
	// Settles is the chance that the answer leaves one envelope far ahead of the rest.
	Settles float64
	// Unanswered is the chance that nobody shows a card.
	Unanswered float64
	// Setback is the suggestions that the summons costs the rival named, in a mansion. It is negative if it helps them.
	Setback float64
	// Score ranks the candidates.
	Score float64
	// idle is the part of the score that a turn without a suggestion would get too.
	idle float64
}

const roomSuggestions = 5

var (
	errNoSeat = i18n.ToSeat.Refuse(
		"Hints are for players, and you have no seat in this game. Take a seat and ask again.")
	errNoRoom = i18n.Refuse("That is not one room. Name one card of the deck's rooms, or leave the room out.")
)

// Advise ranks the viewer's suggestions, and says whether to accuse.
// Without [Options.Slips], a view that no deal fits gives solver.ErrContradiction.
func Advise(ctx context.Context, odds *odds.Service, v clue.View, o Options) (Advice, error) {
	return advise(ctx, odds, v, o, hintEffort, justSuggested(v))
}

func advise(
	ctx context.Context, chances *odds.Service, v clue.View, o Options, e effort, mayGamble bool,
) (Advice, error) {
	rooms := v.Deck.Rooms()
	if o.Room&^rooms != 0 || o.Room.Len() > 1 {
		return Advice{}, errNoRoom
	}
	b, err := newBasis(ctx, chances, v, o)
	if err != nil {
		return Advice{}, err
	}
	end, err := odds.BeginReading(ctx, v)
	if err != nil {
		return Advice{}, err
	}
	defer end()
	worlds, err := b.likelyWorlds(ctx, o, e)
	if err != nil {
		return Advice{}, err
	}
	danger, err := race.Danger(ctx, v, o.Board, worlds.sample, o.Seed.Split(dangerStream))
	if err != nil {
		return Advice{}, err
	}
	verdict, err := b.weigh(ctx, worlds, danger, mayGamble)
	if err != nil {
		return Advice{}, err
	}
	byRoom, err := rank(ctx, chances, b.likeliestLog(), worlds, danger, o)
	if err != nil {
		return Advice{}, err
	}
	advice := Advice{Room: o.Room, Accusation: verdict}
	for _, ranked := range byRoom {
		keep := 1
		if o.Room != 0 {
			keep = min(roomSuggestions, len(ranked))
		}
		advice.Suggestions = append(advice.Suggestions, ranked[:keep]...)
	}
	slices.SortFunc(advice.Suggestions, bestFirst)
	return advice, nil
}

func bestFirst(a, b Suggestion) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Cards, b.Cards))
}

// justSuggested reports whether the last turn was the viewer's suggestion, and play has gone no further.
func justSuggested(v clue.View) bool {
	for _, e := range slices.Backward(v.Entries) {
		if e.IsTurn() {
			return e.Kind == clue.Suggestion && e.Holder == v.Viewer &&
				v.NextPlayer() == v.NextInPlay(v.Viewer, v.Eliminated())
		}
	}
	return false
}

// turns returns the suggestions and accusations, which everybody has heard.
func turns(v clue.View) []clue.Entry {
	return slices.DeleteFunc(slices.Clone(v.Entries), func(e clue.Entry) bool { return !e.IsTurn() })
}

// The labels of the random streams.
const (
	dealStream = iota
	choiceStream
	onlookerStream
	dangerStream
)
