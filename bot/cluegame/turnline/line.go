// Package turnline reads a turn, and the players in it, from a typed line.
package turnline

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

// The limits of a line.
const (
	maxLineTurns  = 20
	maxTurnLength = 800
	maxTurnWords  = 100
	// maxLineWork counts steps of the search, over all of a line's turns. A lookup costs lookupWork
	// times the square of its words, as the deck tries each run of them.
	maxLineWork = 200_000
	lookupWork  = 20
)

// A Line is turns as they are typed: who suggested, if not the next player; the
// cards; who showed; and the card seen. [grammar] has the rest. It is read from the setup alone, so no
// secret can favour a reading.
type Line struct {
	// Turns are the parts between semicolons.
	Turns []string
	names *lexicon
}

// SplitLine cuts a line into its turns.
func SplitLine(c engine.Caller, s *clue.Setup, typed string) (Line, error) {
	l := Line{names: newLexicon(c, s)}
	for rest := typed; rest != "" && len(l.Turns) <= maxLineTurns; {
		var turn string
		turn, rest = l.names.cutTurn(rest)
		if turn != "" {
			l.Turns = append(l.Turns, turn)
		}
	}
	switch {
	case len(l.Turns) == 0:
		return l, i18n.Refuse("That line is empty. Give the cards, then who showed one.")
	case len(l.Turns) > maxLineTurns:
		return l, i18n.Refuse("A line holds at most {max} turns. Send it in parts.", maxLineTurns)
	}
	return l, nil
}

// Read lists what a turn could mean, if it is next's unless it names a player. There
// is at least one reading, and no more than a question can offer.
func (l Line) Read(turn int, next clue.Holder) ([]Reading, error) {
	typed := l.Turns[turn]
	words := splitWords(typed)
	if utf8.RuneCountInString(typed) > maxTurnLength || len(words) > maxTurnWords {
		return nil,
			i18n.Refuse("That is too long for one turn. Give the cards, then who showed one, and put ; between turns.")
	}
	if l.names.isSpent() {
		return nil, errTooVague
	}
	found := search(newPhrase(l.names, typed, words), next)
	if l.names.isSpent() {
		return nil, errTooVague
	}
	readings := found.readings()
	if len(readings) == 0 {
		return nil, found.whyStuck()
	}
	return possible(l.names.setup, readings)
}

// Check refuses a turn that has no reading, whoever's it turns out to be.
func (l Line) Check(turn int) (err error) {
	for seat := range l.names.setup.Seats().All() {
		_, err = l.Read(turn, seat)
		if err == nil {
			break
		}
	}
	return err
}

var errTooVague = i18n.Refuse("That could be read in too many ways. Type more letters of each name.")

// possible keeps the readings that the rules allow, or says what is wrong with the likeliest:
// in "bob di", Di is more likely a second player than a Dining Room that nobody suggested.
func possible(s *clue.Setup, readings []Reading) ([]Reading, error) {
	var kept []Reading
	var why, strayCard error
	for _, r := range readings {
		switch err := r.check(s); {
		case err == nil:
			kept = append(kept, r)
		case r.cardsSeen()&^r.Cards != 0:
			strayCard = cmp.Or(strayCard, err)
		default:
			why = cmp.Or(why, err)
		}
	}
	switch {
	case len(kept) == 0:
		return nil, cmp.Or(why, strayCard)
	case len(kept) > chat.MaxChoices:
		return nil, errTooVague
	}
	return kept, nil
}

// After is the view once a draft is recorded, as far as telling who plays next.
func After(v clue.View, d action.Draft) clue.View {
	if d.Target != 0 {
		return v
	}
	return v.With(append(slices.Clip(v.Entries), clue.Entry{Event: d.Event}))
}

// EchoLine completes a line by writing out its last turn. An echo may be sent in
// place of what was typed, so each is one that reads back as what it echoes.
func EchoLine(c engine.Caller, p *i18n.Printer, public clue.View, typed string) (echoes []string) {
	s := &public.Setup
	l, err := SplitLine(c, s, typed)
	if err != nil {
		return nil
	}
	var readings []Reading
	for turn := range l.Turns {
		if turn > 0 {
			if slices.ContainsFunc(readings, func(r Reading) bool { return r.Holder != readings[0].Holder }) {
				return nil
			}
			public = After(public, readings[0].Draft)
		}
		readings, err = l.Read(turn, public.NextPlayer())
		if err != nil {
			return nil
		}
	}
	switch only := readings[0]; {
	case len(readings) > 1 || only.Guessed:
		echoes = []string{typed} // Enter takes the first, which must not settle a doubt
	case only.Unplaced != "":
		echoes, readings = []string{typed}, only.Answers(s)
	case !only.Answered:
		readings = append(readings, only.Answers(s)...)
	}
	earlier := slices.Clip(l.Turns[:len(l.Turns)-1])
	for i, r := range readings {
		echo := Line{[]string{r.Written(p, s)}, l.names}
		whole := strings.Join(append(earlier, echo.Turns...), "; ")
		again, _ := echo.Read(0, r.Holder) // what does not read is not offered
		if len(again) == 1 && again[0].isSameTurn(r) && utf8.RuneCountInString(whole) <= chat.MaxChoiceText {
			echoes = append(echoes, whole)
		} else if i == 0 && echoes == nil {
			return nil
		}
	}
	return echoes
}
