package cluegame

import (
	"cmp"
	"context"
	"slices"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// A Clock is the part of a dealt game that times people's moves.
type Clock struct {
	// WillRemind is set when the game's next wake is for the reminder.
	WillRemind bool `json:"will_remind,omitempty"`
	// Missed counts the timeouts since the latest move by hand, and Late is whose time ran out last.
	Missed int            `json:"missed,omitempty"`
	Late   clue.HolderSet `json:"late,omitempty"`
	// Paused is set while the clock stands. OnHold keeps it so until someone presses Resume.
	Paused bool `json:"paused,omitempty"`
	OnHold bool `json:"on_hold,omitempty"`
}

const (
	// missesEach is how many timeouts in a row, for each person, pause a game.
	missesEach = 2
	// graceShare is the part of a move's time that is left at the reminder: a quarter.
	graceShare = 4
)

// SetTimer gives whoever is awaited in a dealt game their whole time.
func (g *Game) SetTimer() {
	d := g.Dealt
	g.Wake, d.WillRemind, d.Paused = time.Time{}, false, false
	if g.computersAwaited() != 0 {
		g.Wake = g.Now().Add(g.pause())
		return
	}
	g.noteCall()
	switch people := g.PeopleSeated().Len(); {
	case people == 1: // nobody is kept waiting
	case d.OnHold, d.Missed >= missesEach*people:
		d.Paused = true
	default:
		d.WillRemind = true
		g.Wake = g.Now().Add(g.MoveTime() - g.grace())
	}
}

// grace is the time that a move has left after the game's next wake.
func (g *Game) grace() time.Duration {
	if !g.Dealt.WillRemind {
		return 0
	}
	return g.MoveTime() / graceShare
}

// MoveTime is how long a person has for each move of a dealt game.
func (g *Game) MoveTime() time.Duration { return cmp.Or(g.Dealt.Timer(), g.TurnTimeout) }

// Due is what [Game.SetTimer] set, but no person's time runs until all who were mentioned have accepted.
func (g *Game) Due() time.Time {
	if g.IsDealt() && g.invitedSeats() != 0 && g.computersAwaited() == 0 {
		return time.Time{}
	}
	return g.Wake
}

// invitedSeats are those of the people who have yet to accept.
func (g *Game) invitedSeats() (seats clue.HolderSet) {
	for seat := range g.PeopleSeated().All() {
		if !g.TakesPart(g.Clue.Players[seat].User) {
			seats |= seat.Set()
		}
	}
	return seats
}

// remind calls once more on whoever is awaited.
func (*Game) remind(context.Context) (func(*Game) error, error) {
	return func(g *Game) error {
		g.Wake = g.Now().Add(g.grace()) // a late reminder leaves no less time
		g.Dealt.WillRemind = false
		g.callAgain()
		return nil
	}, nil
}

// timeOut answers or ends the turn for whoever is awaited.
func (g *Game) timeOut(ctx context.Context) (_ func(*Game) error, err error) {
	from := g.Progress()
	var moves []dealer.Move
	for seat := range from.Awaited().All() {
		m := dealer.Move{Act: dealer.Forfeit, Seat: seat}
		if from.Phase == dealer.Answering {
			m, err = dealer.Advisor.Choose(ctx, g.Studio.Odds, g.seatView(seat), from, 0)
			if err != nil {
				return nil, err
			}
		}
		moves = append(moves, m)
	}
	return func(g *Game) error {
		g.Dealt.Mover, g.Dealt.Late = "", from.Awaited()
		g.Dealt.Missed++
		return g.Play(moves...)
	}, nil
}

// pauseClock stops the clock until someone resumes it. Moves can still be made.
func pauseClock(c *Call, _ ui.None) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		if g.Dealt.OnHold {
			return i18n.ToNotebook.Refuse("The clock is already paused.")
		}
		g.Dealt.OnHold = true
		g.SetTimer()
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	c.Announce(func(s ui.Screen) chat.Reply { return s.Notice(s.Say("{who} paused the clock.", c.Signature(c.Game))) })
	return standing(c, "")
}

// resume starts the clock again.
func resume(c *Call, _ ui.None) (chat.Reply, error) {
	err := c.Change(func(g *Game) error {
		if !g.Dealt.Paused && !g.Dealt.OnHold {
			return i18n.ToNotebook.Refuse("The game is not paused, so nothing was changed.")
		}
		g.Dealt.Missed, g.Dealt.OnHold = 0, false
		g.SetTimer()
		g.callAgain()
		return nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return standing(c, "The game goes on")
}

var timers = []time.Duration{
	time.Minute, 2 * time.Minute, 5 * time.Minute, 15 * time.Minute,
	time.Hour, 4 * time.Hour, 12 * time.Hour, 24 * time.Hour,
}

func timerChoices(c *Call) (choices []chat.Choice) {
	for _, d := range timers {
		label := view.LabelOf(c.Printer, func(w render.Words) string { return w.Phrase(view.TimerLine(d)) })
		choices = append(choices, ui.Choice(label, d.String()).SelectedIf(d == c.Game.MoveTime()))
	}
	return choices
}

func setTimer(g *Game, picked []string) error {
	i := slices.IndexFunc(timers, func(d time.Duration) bool { return slices.Equal(picked, []string{d.String()}) })
	if i < 0 || g.Dealt == nil {
		return ui.ErrStale
	}
	g.Dealt.Minutes = int(timers[i].Minutes())
	if g.IsDealt() {
		g.SetTimer()
	}
	return nil
}
