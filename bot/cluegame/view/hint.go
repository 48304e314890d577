package view

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/ui"
	"cluebot/clue/mansion"
	"cluebot/reasoning/advisor"
)

// Outset is the board from which the game would be played on. It exists only in a mansion.
func (s Scene) Outset() mansion.Board {
	d, _ := s.Mode.(Dealt)
	return d.Outset()
}

// IsMansion reports whether the players walk to their rooms on the bot's board.
func (s Scene) IsMansion() bool {
	d, _ := s.Mode.(Dealt)
	return d.Board.Exists()
}

func (d Dealt) followHint(p Painter, advice advisor.Advice) []chat.Button {
	move := action.MoveArgs{Act: dealer.Suggest, Cards: advice.Suggestions[0].Cards, Go: true}
	label := p.Label("Suggest that")
	if advice.Accusation.Accuse {
		move.Act, move.Cards, label = dealer.Accuse, advice.Accusation.Cards, p.Label("Accuse them")
	}
	if d.Allows(p.setup(), p.View.Viewer, move.Act) != nil {
		return nil
	}
	return []chat.Button{ui.Primary(ui.Labelled(d.MoveID(p, move), label))}
}

// Guided sends a hint in a mansion. On the reader's turn, the first button follows it.
func (d Dealt) Guided(p Painter, doc *ui.Doc, g advisor.Guidance) chat.Reply {
	m := d.Follow(p.View.Viewer, g)
	if d.Allows(p.setup(), m.Seat, m.Act) != nil {
		return p.Reply(doc, p.afterHint()...)
	}
	return p.Reply(doc, p.afterHint(d.follow(p, m, g))...)
}

func (d Dealt) follow(p Painter, m dealer.Move, g advisor.Guidance) chat.Button {
	move, r := action.MoveArgs{
		Act: m.Act, Cards: m.Cards, Go: m.Act == dealer.Suggest || m.Act == dealer.Accuse,
	}, g.Route
	if m.Act == dealer.Walk || m.Act == dealer.Passage {
		move.Then = g.Suggestion.Cards
	}
	id := d.MoveID(p, move)
	room := p.View.Deck.Nouns(d.Board.Rooms[r.Room].Set())
	switch {
	case m.Act == dealer.Accuse:
		return p.Button(id, "Accuse them")
	case m.Act == dealer.Suggest:
		return p.Button(id, "Suggest that")
	case m.Act == dealer.Roll:
		return p.Button(id, "Roll")
	case m.Act == dealer.Passage:
		return p.Button(id, "Passage to {room}", room)
	case m.Act == dealer.EndTurn:
		return p.Button(id, "End turn")
	case r.Step == mansion.Enter:
		return p.Button(id, "Enter the {room}", room)
	default:
		return p.Button(id, "Toward the {room}", room)
	}
}
