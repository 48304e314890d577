package dealer

import (
	"context"

	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/reasoning/advisor"
	"cluebot/reasoning/odds"
)

// Stage says how far a seat is with its turn in a mansion.
func (p Progress) Stage(seat clue.Holder) advisor.Stage {
	if seat != p.Turn {
		return advisor.Waiting
	}
	return map[Phase]advisor.Stage{
		Opening: advisor.Unmoved, Moving: advisor.Rolled, Arrived: advisor.Entered, Closing: advisor.Answered,
	}[p.Phase]
}

// Outset is the board as playouts take it up: a player who has just entered a room may still suggest there.
func (p Progress) Outset() mansion.Board {
	if p.Phase == Arrived {
		p.Board.Pawn(p.Turn).Summoned = true
	}
	return p.Board
}

// Follow returns the move that a seat's guidance comes to. At [advisor.Waiting] it is not legal yet.
func (p Progress) Follow(seat clue.Holder, g advisor.Guidance) Move {
	switch step := g.Route.Step; {
	case g.Accusation.Accuse:
		return Move{Accuse, seat, g.Accusation.Cards}
	case g.Stage == advisor.Answered, step == mansion.Wait:
		return Move{Act: EndTurn, Seat: seat}
	case step == mansion.Suggest:
		return Move{Suggest, seat, g.Suggestion.Cards}
	case step == mansion.TakePassage:
		return Move{Act: Passage, Seat: seat}
	case step == mansion.Roll:
		return Move{Act: Roll, Seat: seat}
	}
	return Move{Walk, seat, p.Board.Rooms[g.Route.Room].Set()}
}

// guided is [Advised] in a mansion.
func guided(ctx context.Context, odds *odds.Service, v clue.View, p Progress, o advisor.Options) (Move, error) {
	_, atPassage := p.Board.Passage(v.Viewer)
	// With no choice of move there is no need of a plan.
	if p.Phase == Opening && !atPassage && !p.Board.Pawn(v.Viewer).Summoned && !p.Board.Walker(v.Viewer).HemmedIn() {
		verdict, err := advisor.Judge(ctx, odds, v, o, false)
		return p.Follow(v.Viewer, advisor.Guidance{Accusation: verdict, Route: mansion.Route{Step: mansion.Roll}}), err
	}
	g, err := advisor.Guide(ctx, odds, v, o, p.Stage(v.Viewer))
	return p.Follow(v.Viewer, g), err
}
