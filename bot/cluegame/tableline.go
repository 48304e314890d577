package cluegame

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/turnline"
	"cluebot/bot/cluegame/view"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// lineAtTable records the turns of a typed line, all or none, once no question about them is left.
func lineAtTable(c *Call, a action.LineArgs) (chat.Reply, error) {
	line, err := turnline.SplitLine(c.Caller, c.Game.Setup(), a.Line.Text)
	if err != nil {
		return chat.Reply{}, err
	}
	if len(a.Settled) == 0 && !a.Sure {
		if again := typedAgain(c.Game, line); len(again) > 0 {
			return chat.Reply{}, askAboutTypedAgain(c, again, len(line.Turns))
		}
	}
	turns, err := settle(c, line, a.Settled)
	if err != nil {
		return failedTurn(err, line)
	}
	switch only := (turnline.Reading{TypedTurn: turns[0]}); {
	case only.IsFact() && only.Public:
		return recordFact(c, only.Event, 0)
	case only.IsFact():
		return recordPrivately(c, only.Event)
	case len(turns) == 1 && only.Target == 0 && only.SeenFrom == (action.TypedTurn{}).SeenFrom:
		return record(c, only.Draft, a.Sure)
	}
	reply, err := recordAll(c, turns)
	if err != nil {
		return failedTurn(err, line)
	}
	return reply, nil
}

// A turnError says which turn of a line was refused, from 0.
type turnError struct {
	turn  int
	cause error
}

func (e turnError) Error() string { return fmt.Sprintf("turn %d: %v", e.turn+1, e.cause) }

func failedTurn(err error, line turnline.Line) (chat.Reply, error) {
	failed, is := errors.AsType[turnError](err)
	if !is {
		return chat.Reply{}, err
	}
	if !i18n.IsRefusal(failed.cause) || len(line.Turns) == 1 {
		return chat.Reply{}, failed.cause
	}
	return chat.Reply{}, i18n.Refuse("Nothing was recorded, because of turn {n} of the line, “{typed}”. {why}",
		failed.turn+1, i18n.Typed(line.Turns[failed.turn]), failed.cause)
}

// settle reads the turns that no answer has settled, and asks about the first doubt.
func settle(c *Call, line turnline.Line, turns action.TypedTurns) (action.TypedTurns, error) {
	v := c.Game.Clue.PublicView()
	since := len(v.History)
	for i := range line.Turns {
		var unplaced string
		if i == len(turns) {
			readings, err := line.Read(i, v.NextPlayer())
			if err != nil {
				return nil, turnError{i, err}
			}
			for j := range readings {
				readings[j].Since = since
			}
			// The question of who showed spells out the rest of the turn, so it serves for both.
			if len(readings) > 1 || readings[0].Guessed && readings[0].Unplaced == "" {
				return nil, cmp.Or(checkAfter(line, i), askWhichReading(c, line, turns, readings))
			}
			turns, unplaced = append(turns, readings[0].TypedTurn), readings[0].Unplaced
		}
		d := turnline.Reading{TypedTurn: turns[i], Unplaced: unplaced}
		if err := d.Suits(&v.Setup); err != nil {
			return nil, err
		}
		if len(line.Turns) > 1 && (d.IsFact() || d.Correct) {
			return nil, turnError{i, i18n.Refuse("A fact or a right accusation needs a line of its own.")}
		}
		if !d.Answered {
			return nil, cmp.Or(checkAfter(line, i), askForAnswer(c, line, turns[:i], d))
		}
		if i < len(line.Turns)-1 && d.Seen != 0 && d.Shows.Len() > 1 && !d.Shows.Has(c.Game.SeatOf(c.User.ID)) {
			return nil, turnError{
				i, i18n.Refuse("Several players showed a card, so I must ask whose you saw. " +
					"End the line at that turn, or leave the card out."),
			}
		}
		v, since = turnline.After(v, d.Draft), d.Since
	}
	return turns, nil
}

// checkAfter spares a question about a line that a later turn would sink anyway.
func checkAfter(line turnline.Line, turn int) error {
	for i := turn + 1; i < len(line.Turns); i++ {
		if err := line.Check(i); err != nil {
			return turnError{i, err}
		}
	}
	return nil
}

// typedAgain finds the first turns of a line among the entries just made. Each is read
// as of its entry, since a line that is sent twice would otherwise go to the next player.
func typedAgain(g *Game, line turnline.Line) action.TypedTurns {
	v := g.Clue.PublicView()
	if len(v.Entries) == 0 {
		return nil
	}
	if _, justNow := duplicate(g,
		action.Draft{Event: v.Entries[len(v.Entries)-1].Event, Since: len(v.History)}, true); !justNow {
		return nil
	}
	for n := min(len(line.Turns), len(v.Entries)); n > 0; n-- {
		var again action.TypedTurns
		for i, e := range v.Entries[len(v.Entries)-n:] {
			if e.Kind != clue.Suggestion {
				break
			}
			readings, _ := line.Read(i, e.Holder) // what does not read is not that entry
			same := slices.DeleteFunc(readings, func(r turnline.Reading) bool {
				return r.Kind != e.Kind || r.Holder != e.Holder || r.Cards != e.Cards ||
					r.Answered && r.Shows != e.Shows
			})
			if len(same) == 0 {
				break
			}
			d := action.TypedTurn{Draft: action.Draft{
				Event: e.Event, Answered: true, Literal: true,
				Since: len(v.History), Target: e.ID, Revision: e.Revision,
			}}
			if len(same) == 1 && !same[0].Guessed {
				d.Seen, d.SeenFrom = same[0].Seen, same[0].SeenFrom
			}
			again = append(again, d)
		}
		if len(again) == n {
			return again
		}
	}
	return nil
}

// recordAll commits the turns together. Of one that is already an entry, only the card seen is new.
func recordAll(c *Call, turns action.TypedTurns) (chat.Reply, error) {
	ids, notes := make([]clue.EntryID, len(turns)), make([][]string, len(turns))
	last, err := addEntry(c, 0, func(g *Game) (id clue.EntryID, err error) {
		for i, d := range turns {
			if err := checkStillNew(g, d.Draft); err != nil {
				return 0, turnError{i, err}
			}
		}
		for i, d := range turns {
			id = d.Target
			if id == 0 {
				id, err = addTurn(c.Caller, g, d.Draft)
			}
			ids[i] = id
			if err == nil {
				notes[i], err = noteSeenCards(c, g, d, id)
			}
			if err != nil {
				return 0, turnError{i, err}
			}
		}
		return id, nil
	})
	if err != nil {
		return chat.Reply{}, err
	}
	var next view.NextStep
	for i := len(turns) - 1; i >= 0 && len(next.Buttons) == 0; i-- {
		next = askCardShown(c, callersView(c), ids[i], turns[i].Seen)
	}
	if turns[len(turns)-1].Target != 0 {
		return c.Game.Confirmed(ownPainter(c).Recorded("Already recorded", turnLines(c, ids, notes), last, next))
	}
	return c.Game.Confirmed(ownPainter(c).Recorded("Recorded", turnLines(c, ids, notes), last, next))
}

// noteSeenCards files each card under the player who showed it.
func noteSeenCards(c *Call, g *Game, t action.TypedTurn, id clue.EntryID) ([]string, error) {
	notes, err := noteSeenCard(c, g, t.Draft, id)
	for seat := range t.Shows.All() {
		if err != nil {
			break
		}
		var more []string
		one := t.Draft
		one.Shows, one.Seen = seat.Set(), t.SeenFrom[seat]
		more, err = noteSeenCard(c, g, one, id)
		notes = append(notes, more...)
	}
	return notes, err
}

// checkStillNew refuses a turn that the log has overtaken while the line waited.
func checkStillNew(g *Game, d action.Draft) error {
	if d.Target != 0 {
		if e, found := g.Clue.PublicView().Entry(d.Target); !found || e.Void || e.Revision != d.Revision {
			return ui.ErrStale
		}
		return nil
	}
	if earlier, found := duplicate(g, d, false); found {
		return i18n.Refuse("It has just been recorded, as entry {id}. Send the other turns again.", earlier.ID)
	}
	return d.Check(g.Setup())
}

// turnLines tell the turns in order, each with its notes. The earliest are counted if they do not fit.
func turnLines(c *Call, ids []clue.EntryID, notes [][]string) ui.Section {
	const room = 4
	own, last := ownPainter(c), len(ids)-1
	lines := append([]string{own.EntryLine(ids[last])}, notes[last]...)
	for i := last - 1; i >= 0; i-- {
		if i > 0 && len(lines) >= room-1 {
			folded := c.Say("Entries {first} to {last} are recorded too, and History lists them.", ids[0], ids[i])
			return ui.Say(slices.Insert(lines, 0,
				strings.Join(slices.Compact(append([]string{folded}, slices.Concat(notes[:i+1]...)...)), " "))...)
		}
		lines = slices.Insert(lines, 0, strings.Join(append([]string{own.EntryLine(ids[i])}, notes[i]...), " "))
	}
	return ui.Say(lines...)
}
