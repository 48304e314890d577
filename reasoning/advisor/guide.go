package advisor

import (
	"context"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/reasoning/odds"
)

// A Stage is how far the viewer is with a turn in a mansion.
type Stage uint8

// The stages, in order.
const (
	// Waiting is for another player's move.
	Waiting Stage = iota
	Unmoved
	Rolled
	// Entered is in a room, with the suggestion still to make.
	Entered
	// Answered has only the choice of accusing left.
	Answered
)

// Guidance is what to do next in a mansion.
type Guidance struct {
	Stage      Stage
	Accusation Verdict
	// Route is for the next turn while Waiting, and unset once Answered or certain.
	Route mansion.Route
	// Suggestion is the best one in the route's room.
	Suggestion Suggestion
}

// Guide advises on the board of the options.
// A view that no deal fits gives solver.ErrContradiction.
func Guide(ctx context.Context, odds *odds.Service, v clue.View, o Options, stage Stage) (g Guidance, err error) {
	g.Stage = stage
	g.Accusation, err = Judge(ctx, odds, v, o, stage == Answered)
	if err != nil || g.Accusation.Certain || stage == Answered {
		return g, err
	}
	b, effort := &o.Board, routeEffort
	o.Room = 0
	if stage == Entered {
		o.Room, effort = b.Here(v.Viewer), hintEffort
	}
	advice, err := advise(ctx, odds, v, o, effort, false)
	if err != nil {
		return Guidance{}, err
	}
	pawn := b.Pawn(v.Viewer)
	switch outlook := mansion.NewOutlook(worthOf(&b.Rooms, advice)); stage {
	case Entered:
		g.Route.Room, _ = pawn.At.Room()
	case Rolled:
		g.Route = outlook.Walk(pawn.At, b.Walker(v.Viewer), b.Dice.Sum())
	default:
		g.Route = outlook.Open(pawn, b.Walker(v.Viewer))
	}
	g.Accusation, g.Suggestion = advice.Accusation, advice.in(b.Rooms[g.Route.Room])
	switch step := g.Route.Step; {
	case stage == Unmoved && step == mansion.Suggest:
		return Guide(ctx, odds, v, o, Entered)
	case stage != Waiting && (step == mansion.Approach || step == mansion.Wait):
		// The turn ends without a suggestion, so this is its last chance to gamble.
		g.Accusation, err = Judge(ctx, odds, v, o, true)
	}
	return g, err
}

// GuideAhead is [Guide] for a reader. If the move ends in a room, the suggestion
// is the one that a hint there will give, where a route needs only a rough one.
func GuideAhead(ctx context.Context, odds *odds.Service, v clue.View, o Options, stage Stage) (Guidance, error) {
	g, err := Guide(ctx, odds, v, o, stage)
	if step := g.Route.Step; err != nil || stage == Waiting || step != mansion.TakePassage && step != mansion.Enter {
		return g, err
	}
	room := o.Board.Rooms[g.Route.Room]
	o.Room = room.Set()
	advice, err := advise(ctx, odds, v, o, hintEffort, false)
	g.Suggestion = advice.in(room)
	return g, err
}

// A Heading is where to go after a suggestion at a physical board.
type Heading struct {
	mansion.Route
	// Card is the route's room.
	Card clue.CardSet
}

// Onward plans the next turn from a room, with nobody in the way. It gives
// no card unless the box's rooms lie as in the classic one. It allows for slips.
func Onward(ctx context.Context, odds *odds.Service, v clue.View, room clue.CardSet) (Heading, error) {
	rooms, classic := mansion.Lay(v.Deck)
	for here, card := range rooms {
		if !classic || card.Set() != room {
			continue
		}
		advice, err := advise(ctx, odds, v, Options{Slips: true}, routeEffort, false)
		route := mansion.NewOutlook(worthOf(&rooms, advice)).From(mansion.Room(here))
		return Heading{route, rooms[route.Room].Set()}, err
	}
	return Heading{}, nil
}

// in returns the best suggestion that names a room.
func (a Advice) in(room clue.Card) Suggestion {
	for _, s := range a.Suggestions {
		if s.Cards.Has(room) {
			return s
		}
	}
	return Suggestion{}
}

func worthOf(rooms *[mansion.Rooms]clue.Card, a Advice) (worth mansion.Worth) {
	for r, card := range rooms {
		s := a.in(card)
		worth[r] = max(leastWorth, s.Score-s.idle)
	}
	return worth
}
