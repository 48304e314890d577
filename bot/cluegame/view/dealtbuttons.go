package view

import (
	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
)

// moveButtons are the moves that the game waits for.
func (d Dealt) moveButtons(p Painter) (buttons []chat.Button) {
	move := func(act dealer.Act, label i18n.Sentence) chat.Button {
		return p.Button(d.MoveID(p, action.MoveArgs{Act: act}), label)
	}
	switch d.Phase {
	case dealer.Opening:
		buttons = []chat.Button{ui.Primary(move(dealer.Suggest, "Suggest"))}
		if d.Board.Exists() {
			buttons = d.opening(p)
		}
		buttons = append(buttons, move(dealer.Accuse, "Accuse"))
	case dealer.Moving:
		buttons = append(buttons, ui.Primary(move(action.Look, "Pick a room")))
	case dealer.Arrived:
		buttons = append(buttons, ui.Primary(move(dealer.Suggest, "Suggest")),
			move(dealer.Accuse, "Accuse"), move(dealer.EndTurn, "End turn"))
	case dealer.Answering:
		buttons = append(buttons, ui.Primary(move(dealer.Show, "Show a card")))
	case dealer.Closing:
		buttons = append(buttons, ui.Primary(move(dealer.EndTurn, "End turn")), move(dealer.Accuse, "Accuse"))
	case dealer.Over:
		buttons = append(rematch(p), p.Button(action.Review.On(p), "Review"), p.Button(action.Seal.On(p), "Seal"))
	}
	return buttons
}

func withLooks(p Painter, moves []chat.Button) []chat.Button {
	return append(moves, p.Button(action.Notebook.On(p), "Notebook"), p.Button(action.More.On(p), "More"))
}

func (d Dealt) panel(p Painter) []chat.Row {
	var buttons []chat.Button
	if p.Over || d.Awaited()&^d.Automatic != 0 {
		buttons = d.moveButtons(p)
	}
	if d.Invited != 0 && !p.Over {
		buttons = append(buttons, p.Button(action.Join.On(p), "Accept"))
	}
	if d.Paused {
		buttons = append(buttons, p.Button(action.Resume.On(p), "Resume"))
	}
	return ui.Rows(withLooks(p, buttons)...)
}

func (d Dealt) quick(p Painter) []chat.Button {
	moves := d.ownMoves(p)
	if p.ReaderSees == stored.Odds && len(moves) > 0 && d.Phase != dealer.Answering && !p.Over {
		moves = append(moves, p.Button(action.Hint.On(p), "Hint"))
	}
	return withLooks(p, moves)
}

// ownMoves are the reader's, and no one else's.
func (d Dealt) ownMoves(p Painter) (moves []chat.Button) {
	switch v := p.View; {
	case !p.Over && !d.awaits(v.Viewer):
	case d.Phase == dealer.Answering:
		hand, _ := v.Hand()
		for card := range (hand & d.Asked.Cards).All() {
			id := d.MoveID(p, action.MoveArgs{Act: dealer.Show, Cards: card.Set()})
			moves = append(moves, p.Button(id, "Show {card}", v.Deck.Nouns(card.Set())))
		}
		if len(moves) == 1 {
			moves = ui.Leading(moves...)
		}
	default:
		moves = d.moveButtons(p)
	}
	return moves
}

func (d Dealt) underNotebook(p Painter) []chat.Button {
	const mostMoves = 2
	moves := d.ownMoves(p)
	if len(moves) > mostMoves || len(moves) > 1 && d.Phase == dealer.Answering {
		moves = ui.Leading(p.Button(action.Move.With(p, action.MoveArgs{Act: action.Look}), "Your move"))
	}
	return append(moves, p.Button(action.More.On(p), "More"))
}

func (d Dealt) extras(p Painter) (buttons []chat.Button) {
	if d.Board.Exists() {
		buttons = append(buttons, p.Button(action.Map.On(p), "Map as text"))
	}
	buttons = append(buttons, p.Button(action.Seal.On(p), "Seal"))
	switch people := p.View.Seats() &^ Unclaimed(p.setup()); {
	case p.Over:
	case !p.View.Viewer.IsSeat():
		buttons = append(buttons, p.Button(action.Join.On(p), "Join"))
	case d.Paused:
		buttons = append(buttons, p.Button(action.Resume.On(p), "Resume"))
	case people.Len() > 1:
		buttons = append(buttons, p.Button(action.Pause.On(p), "Pause"))
	}
	return buttons
}

func (d Dealt) menus(p Painter) []chat.Row {
	if !p.View.Viewer.IsSeat() {
		return nil
	}
	choices := ui.Selecting(DelegationChoices(p.Screen), d.Delegated.Of(p.View.Viewer))
	return []chat.Row{ui.PickOne(action.Delegate.On(p), p.Label("Let the bot answer for me"), choices)}
}

// DelegationChoices offers what the bot may do for a player.
func DelegationChoices(s ui.Screen) []chat.Choice {
	return []chat.Choice{
		ui.Choice(s.Label("I show my cards myself"), stored.ByHand),
		ui.Choice(s.Label("The bot shows my cards"), stored.Shows),
		ui.Choice(s.Label("The bot shows my cards and ends my turns"), stored.ShowsAndEnds),
	}
}

// afterword has nothing for a post, since the finale already offers the rematch.
func (Dealt) afterword(p Painter, posted bool) []chat.Button {
	if posted {
		return nil
	}
	return rematch(p)
}

func rematch(p Painter) []chat.Button {
	if Unclaimed(p.setup()) == p.View.Seats() {
		return nil
	}
	return []chat.Button{ui.Primary(p.Button(action.Rematch.On(p), "Rematch"))}
}
