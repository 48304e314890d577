package bot

import (
	"fmt"
	"slices"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/rules/dealer"
)

// dealtStatus says whose move it is, and by when.
func (g *game) dealtStatus() string {
	s, p := g.setup(), g.progress()
	who := "**" + render.Holders(s, p.Awaited()) + "**"
	var text string
	switch p.Phase {
	case dealer.Answering:
		text = fmt.Sprintf("Waiting for %s to show %s a card.", who, render.Holder(s, p.Turn))
	case dealer.Closing:
		text = "Waiting for " + who + " to accuse, or end the turn."
	default:
		text = "Next to play: " + who + "."
	}
	if late := g.Dealt.Late; late != 0 {
		text = "Time ran out for " + render.Holders(s, late) + ". " + text
	}
	switch {
	case g.Dealt.Paused:
		text += " Nobody has moved for a while, so the timer is paused."
	case !g.Wake.IsZero() && g.computerAwaited() == 0:
		text += fmt.Sprintf(" Time runs out <t:%d:R>.", g.Wake.Unix())
	}
	return text
}

// dealtFooter names the computers, and gives the seal or what it sealed.
func (g *game) dealtFooter() []render.Section {
	s := g.setup()
	reveal, over := g.Dealt.Dealer.Reveal(s)
	var who render.Section
	if computers, verb := guestSeats(s), "plays"; computers != 0 {
		if over {
			verb = "played"
		}
		who = render.Say(fmt.Sprintf("The bot %s %s, at the %s level.", verb, render.Holders(s, computers), g.Dealt.Strategy))
	}
	if over {
		return append([]render.Section{who, render.Hands(s, reveal.Deal)}, render.Proof(g.Dealt.Seal, reveal.Proof)...)
	}
	return []render.Section{who, render.Seal(g.Dealt.Seal)}
}

// entryText does not say that a card was shown while the game still waits for it.
func (g *game) entryText(e clue.Entry) string {
	if g.isDealt() && g.progress().Phase == dealer.Answering && g.progress().Asked.ID == e.ID {
		return render.Unanswered(g.setup(), e)
	}
	return render.Entry(g.setup(), e)
}

func (g *game) rematchButton() []chat.Button {
	if !g.isDealt() || g.people() == 0 {
		return nil
	}
	return []chat.Button{styled(chat.Primary, button("Rematch", g.control(doRematch)))}
}

// dealtLead heads a notebook: the round since the viewer's last turn, whose move it is, and the viewer's hand.
func (g *game) dealtLead(v clue.View) []render.Section {
	var round render.Section
	turns := 0
	for _, e := range slices.Backward(v.Entries) {
		if e.Kind == clue.Hand || turns > len(v.Players) {
			break
		}
		round.Lines = slices.Insert(round.Lines, 0, g.entryText(e))
		if e.IsTurn() {
			if turns++; e.Holder == v.Viewer {
				break
			}
		}
	}
	status := g.status(v)
	if hand, seated := v.Hand(); seated {
		status.Lines = append(status.Lines, handLine(&v.Setup, hand))
	}
	for _, e := range v.Entries {
		if e.Kind == clue.Has && e.Holder == clue.Envelope {
			status.Lines = append(status.Lines, "Your accusation was wrong. The envelope holds **"+render.Cards(&v.Setup, e.Cards)+"**.")
		}
	}
	return []render.Section{round, status}
}

func handLine(s *clue.Setup, hand clue.CardSet) string {
	if hand == 0 {
		return "You hold no cards."
	}
	return "Your hand: " + render.Cards(s, hand) + "."
}

// moveButtons are the moves that the game waits for. They depend on public facts alone.
func (g *game) moveButtons() (buttons []chat.Button) {
	accuse := button("Accuse", g.moveControl(dealer.Accuse, 0))
	switch g.progress().Phase {
	case dealer.Opening:
		buttons = append(buttons, styled(chat.Primary, button("Suggest", g.moveControl(dealer.Suggest, 0))), accuse)
	case dealer.Answering:
		buttons = append(buttons, styled(chat.Primary, button("Show a card", g.moveControl(dealer.Show, 0))))
	case dealer.Closing:
		buttons = append(buttons, styled(chat.Primary, button("End turn", g.moveControl(dealer.EndTurn, 0))), accuse)
	case dealer.Over:
		buttons = append(g.rematchButton(), button("Review", g.control(doReview)))
	}
	if g.Dealt.Paused {
		buttons = append(buttons, button("Resume", g.control(doResume)))
	}
	return buttons
}

func (g *game) lookButtons() []chat.Button {
	buttons := []chat.Button{button("Notebook", g.control(doNotebook)), button("History", g.control(doHistory))}
	if g.assistance() == showOdds {
		buttons = append(buttons, button("Odds", g.control(doOdds)))
		if !g.isOver() {
			buttons = append(buttons, button("Hint", g.control(doHint)))
		}
	}
	return buttons
}

// ownPanel is the panel under a private message. In a dealt game it has the viewer's own moves, and no one else's.
func (g *game) ownPanel(v clue.View) []chat.Row {
	if !g.isDealt() || g.isOver() {
		return g.panel()
	}
	var moves []chat.Button
	switch p := g.progress(); {
	case !v.Viewer.IsSeat() || !p.Awaited().Has(v.Viewer):
	case p.Phase == dealer.Answering:
		hand, _ := v.Hand()
		for card := range (hand & p.Asked.Cards).All() {
			moves = append(moves, styled(chat.Primary, button("Show "+v.Deck.Name(card), g.moveControl(dealer.Show, card.Set()))))
		}
	default:
		moves = g.moveButtons()
	}
	return append(buttonRows(moves...), buttonRows(g.lookButtons()...)...)
}
