package cluegame

import (
	"fmt"
	"time"

	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/live"
	"cluebot/clue"
)

// A dealt turn costs Discord at most four requests: the board is posted with the ping and the
// last one deleted, and so is a prompt for a card. Between those, the player reads private replies.

// promptAnswer is how long a suggester can be expected to keep watching for the card.
const promptAnswer = 30 * time.Second

// noteWait keeps how long a suggestion waited for its cards.
func (g *Game) noteWait(before dealer.Phase) {
	switch d, now := g.Dealt, g.Progress().Phase; {
	case now == dealer.Answering && before != now:
		d.Asked = g.Now()
	case now != dealer.Answering:
		d.Slow = now == dealer.Closing && before == dealer.Answering && g.Now().Sub(d.Asked) > promptAnswer
		d.Asked = time.Time{}
	}
}

// isMidTurn reports whether the turn has gone past the moment at which it first needed a person.
func (g *Game) isMidTurn() bool {
	p := g.Progress()
	if g.PeopleSeated().Has(p.Turn) {
		return p.Step != p.Opened
	}
	return p.Owing != p.Asked.Shows&g.PeopleSeated()
}

// surfaces are none while computers move, since a person will be awaited in a moment.
func (g dealtMode) surfaces(public view.Scene) (board, prompt []live.Surface) {
	p := g.Progress()
	turn, asked := fmt.Sprint(p.Opened, g.Dealt.Resumed), fmt.Sprint(p.Asked.ID, p.Phase)
	switch {
	case g.IsOver() && g.IsSolo():
		return nil, []live.Surface{
			live.Show(live.Prompt, g.Ended(), g.Studio.Finale).For(fmt.Sprint(p.Step, g.Dealt.Paused)),
		}
	case g.IsOver():
		return []live.Surface{live.Show(live.Board, g.Ended(), g.Studio.Finale)}, []live.Surface{live.NoPrompt}
	case g.computersAwaited() != 0 || g.IsSolo():
		return nil, nil
	}
	board = []live.Surface{
		live.Show(live.Board, public, g.Studio.TurnBoard).For(turn).Held(g.isMidTurn() && !g.Dealt.Paused),
	}
	call := live.Show(live.Prompt, public, g.Studio.Prompt).For(asked)
	switch {
	case !g.PeopleSeated().Has(p.Turn) || p.YetToSuggest():
		return board, []live.Surface{live.NoPrompt}
	case p.Phase == dealer.Answering:
		return board, []live.Surface{call.Held(true)}
	case g.Dealt.Slow:
		return board, []live.Surface{call.Lasting()}
	}
	return board, nil
}

// notebook waits for the next turn, unless a card is passing through the reader's hands.
func (g dealtMode) notebook(s live.Surface, reader clue.Holder) []live.Surface {
	p := g.Progress()
	involved := !p.YetToSuggest() && (p.Turn.Set() | p.Asked.Shows).Has(reader)
	if !g.IsOver() && g.computersAwaited() != 0 {
		return nil
	}
	return []live.Surface{s.Held(!g.IsOver() && g.isMidTurn() && !involved)}
}
