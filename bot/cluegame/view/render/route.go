package render

import (
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/i18n"
	"cluebot/reasoning/advisor"
)

// Guidance is a hint in a mansion: the next step, the suggestion that it leads to, and whether to accuse.
func (w Words) Guidance(v clue.View, b *mansion.Board, g advisor.Guidance) []ui.Section {
	verdict := g.Accusation
	accusation := ui.Say(sentences(w.hintVerdict(v, verdict), w.threat(v, verdict)))
	// With no answer to wait for, a best guess would only be clutter.
	notYet := ui.Say(sentences(w.Say("Do not accuse yet."), w.threat(v, verdict)))
	room := Cards(&v.Setup, b.Rooms[g.Route.Room].Set())
	switch {
	case verdict.Accuse || verdict.Certain:
		return []ui.Section{accusation}
	case g.Stage == advisor.Answered:
		return []ui.Section{ui.Say(sentences(w.holdBack(v, verdict), w.threat(v, verdict)))}
	case g.Stage == advisor.Waiting:
		return []ui.Section{ui.Say(w.nextTurn(g.Route, room)), notYet}
	case !g.Route.Step.EndsInRoom():
		return []ui.Section{ui.Say(w.step(g.Route, room)), notYet}
	}
	suggestion := ui.Say(w.hintLines(v, g.Suggestion)...)
	suggestion.Lines[1] = sentences(suggestion.Lines[1], w.summons(v, b, g.Suggestion))
	if g.Stage == advisor.Entered {
		return []ui.Section{suggestion, accusation}
	}
	return []ui.Section{ui.Say(w.step(g.Route, room)), suggestion, accusation}
}

func (w Words) holdBack(v clue.View, verdict advisor.Verdict) string {
	if verdict.Cards == 0 {
		return w.Say("**End your turn.** It is too soon to accuse.")
	}
	return w.Say("**End your turn.** It is too soon to accuse: the best guess is {cards} ({chance}).",
		w.ByRole(&v.Setup, verdict.Cards), w.Percent(verdict.Chance))
}

func (w Words) step(r mansion.Route, room i18n.Nouns) string {
	switch {
	case r.Step == mansion.Wait:
		return w.Say("**End your turn.** Other pawns block every way out.")
	case r.Step == mansion.TakePassage:
		return w.Say("**Take the secret passage to the {room}.**", room)
	case r.Step == mansion.Roll:
		return w.Say("**Roll**, and hope for the {room}, {n} {n|step|steps} away.", room, r.Steps)
	case r.Step == mansion.Enter:
		return w.Say("**Go into the {room}.**", room)
	case r.Steps == 0:
		return w.Say("**Stay near the {room}**, to go back in next turn.", room)
	}
	return w.Say("**Head toward the {room}.** You will not get there this turn.", room)
}

func (w Words) nextTurn(r mansion.Route, room i18n.Nouns) string {
	switch r.Step {
	case mansion.Wait:
		return w.Say("Other pawns block every way out for now. Ask again on your turn.")
	case mansion.Suggest:
		return w.Say("Next turn, stay in the {room} and suggest there.", room)
	case mansion.TakePassage:
		return w.Say("Next turn, take the secret passage to the {room}.", room)
	default:
		return w.Say("Next turn, head for the {room}, {n} {n|step|steps} away.", room, r.Steps)
	}
}

// summons names the rival whom a suggestion sets back, if that is much of its point.
func (w Words) summons(v clue.View, b *mansion.Board, s advisor.Suggestion) string {
	const worthSaying = 0.15
	for _, pawn := range b.Pawns {
		if s.Setback >= worthSaying && pawn.Seat.IsSeat() && s.Cards.Has(pawn.Suspect) {
			return w.Say("It also summons {who} away from the rooms that they seem to need.",
				w.Holder(&v.Setup, pawn.Seat))
		}
	}
	return ""
}

// Onward says where to head next at a physical board.
func (w Words) Onward(v clue.View, h advisor.Heading) ui.Section {
	if h.Card == 0 {
		return ui.Section{}
	}
	return ui.Say(w.nextTurn(h.Route, Cards(&v.Setup, h.Card)))
}
