package cluegame

import (
	"fmt"
	"time"

	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/live"
	"cluebot/clue"
)

// A dealt turn costs Discord at most six requests. A person's turn begins with a new board, which pings them, and the
// old one is deleted. The roll and the walk are an edit each. So is the suggestion, unless a person must show a card:
// that is a post, and an edit once they have. A reminder posts the board once more.

// Calls is the part of a dealt game that says when people were last pinged.
type Calls struct {
	// Called is the step at which the board last called on someone, and Recalls counts the calls for no new turn.
	Called  int `json:"called,omitempty"`
	Recalls int `json:"resumed,omitempty"`
	// CalledFor is the latest suggestion that a person had to answer, and Asked is when it was made.
	CalledFor clue.EntryID `json:"called_for,omitempty"`
	Asked     time.Time    `json:"asked,omitzero"`
}

const (
	// promptAnswer is how long a suggester can be expected to keep watching for the card.
	promptAnswer = 30 * time.Second
	// longestLive is the most time for a move in a game that people sit through.
	longestLive = 5 * time.Minute
)

func (g *Game) isUnhurried() bool { return g.MoveTime() > longestLive }

// noteCall follows each change of who is awaited, once that is only people.
func (g *Game) noteCall() {
	switch p := g.Progress(); p.Phase {
	case dealer.Opening:
		g.Dealt.Called = p.Step
	case dealer.Answering:
		g.Dealt.CalledFor = p.Asked.ID
	default:
	}
}

// callAgain has the board posted afresh, with a ping.
func (g *Game) callAgain() {
	g.Dealt.Called, g.Dealt.Mover = g.Progress().Step, ""
	g.Dealt.Recalls++
}

// noteWait calls back a suggester whose card was long in coming. In a quicker game their reminder soon does that.
func (g *Game) noteWait(before dealer.Progress) {
	d, now := g.Dealt, g.Progress().Phase
	switch {
	case now == dealer.Answering && before.Phase != now:
		d.Asked = g.Now()
	case now != dealer.Closing || before.Phase != dealer.Answering || g.computersAwaited() != 0:
	case g.Now().Sub(d.Asked) > promptAnswer && (g.isUnhurried() || d.Late != 0):
		g.callAgain()
	}
}

// isCallOut reports whether the newest message of this turn is its call for a card, which tells what the board would.
func (g *Game) isCallOut() bool {
	p := g.Progress()
	return !p.YetToSuggest() && g.Dealt.CalledFor == p.Asked.ID && g.Dealt.Called <= p.Opened
}

// isBoardHeld spares the edits that another message tells, or that nobody is there to see.
func (g *Game) isBoardHeld() bool {
	phase := g.Progress().Phase
	isWalking := phase == dealer.Moving || phase == dealer.Arrived
	return !g.Dealt.Paused && (g.isCallOut() || isWalking && g.isUnhurried())
}

// isFleeting is true of a state that the bot will leave at once.
func (g *Game) isFleeting() bool { return !g.IsOver() && g.computersAwaited() != 0 && g.pause() == 0 }

func (g dealtMode) surfaces(public view.Scene) (board, prompt []live.Surface) {
	switch {
	case g.IsOver() && g.IsSolo():
		finale := live.Show(live.Prompt, g.Ended(), g.Studio.Finale)
		return nil, []live.Surface{finale.For(fmt.Sprint(g.Progress().Step, g.Dealt.Paused))}
	case g.IsOver():
		return []live.Surface{live.Show(live.Board, g.Ended(), g.Studio.Finale)}, nil
	case g.IsSolo():
		return nil, nil
	case g.isFleeting():
		return nil, g.callForCard(public)
	}
	turn := live.Show(live.Board, public, g.Studio.TurnBoard).For(fmt.Sprint(g.Dealt.Called, g.Dealt.Recalls))
	return []live.Surface{turn.Held(g.isBoardHeld())}, g.callForCard(public)
}

// callForCard stays in the channel, where it ends as a line of the game's story.
func (g dealtMode) callForCard(public view.Scene) []live.Surface {
	p := g.Progress()
	if p.Asked.ID == 0 || g.Dealt.CalledFor != p.Asked.ID {
		return nil
	}
	call := live.Show(live.Prompt, public, g.Studio.Prompt).Held(true)
	if p.Phase != dealer.Answering {
		answered := view.Answered{Head: public.Head, Setup: public.View.Setup, Turn: p.Asked}
		call = live.Show(live.Prompt, answered, view.DrawAnswered)
	}
	return []live.Surface{call.For(p.Asked.ID.String()).Lasting()}
}

// notebook waits for a person's turn to begin, unless a card is passing through the reader's hands.
func (g dealtMode) notebook(s live.Surface, reader clue.Holder) []live.Surface {
	p := g.Progress()
	if !g.IsOver() && g.computersAwaited() != 0 {
		return nil
	}
	involved := !p.YetToSuggest() && (p.Turn.Set() | p.Asked.Shows).Has(reader)
	isMidTurn := g.PeopleSeated().Has(p.Turn) && p.Step != p.Opened
	return []live.Surface{s.Held(!g.IsOver() && isMidTurn && !involved)}
}
