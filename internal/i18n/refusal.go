package i18n

import "errors"

// A Refusal turns down a request, in plain text that names the cause. Nothing was changed.
type Refusal struct {
	phrase Phrase
	wayOut WayOut
}

func (r *Refusal) Error() string { return InEnglish.Phrase(r.phrase) }

// A WayOut is what the reader of a refusal can do next. Package bot has the buttons for each.
type WayOut uint8

// The ways out that need no button.
const (
	// Retype is for input that the reader can mend. The sentence says how.
	Retype WayOut = iota
	// Wait is for what only time or another person can change.
	Wait
)

// The ways out that have buttons.
const (
	ToBoard     WayOut = Wait + 1 + iota // the board of whichever game is here
	ToPresent                            // where the game stands now, after a button that is out of date
	ToAnyGame                            // the game that is here, or a new one of any kind
	ToHelp                               // the list of commands
	ToFirstGame                          // a new game of Clue, or the help
	ToNewGame                            // a new game of Clue, or the one that has begun since
	ToStart                              // the lobby's Start
	ToSeat                               // asking for a seat
	ToHand                               // the form for one's hand
	ToNotebook                           // one's notebook
	ToHistory                            // the log, where entries are fixed
	ToSettings                           // the game's settings
	ToDecks                              // the saved decks
	ToPentago                            // the same for Pentago
	ToDaily                              // today's case
)

// Refuse makes a refusal with this way out.
func (w WayOut) Refuse(s Sentence, args ...any) error { return &Refusal{Later(s, args...), w} }

// Refuse turns down input that the reader can mend. If an argument is itself a refusal, its way out is kept.
func Refuse(s Sentence, args ...any) error {
	for _, arg := range args {
		if cause, isError := arg.(error); isError {
			return WayOutOf(cause).Refuse(s, args...)
		}
	}
	return Retype.Refuse(s, args...)
}

// WayOutOf returns the way out of a refusal, and [Wait] for any other error.
func WayOutOf(err error) WayOut {
	if r, found := errors.AsType[*Refusal](err); found {
		return r.wayOut
	}
	return Wait
}

// IsRefusal reports whether an error is fit to show to whoever caused it.
func IsRefusal(err error) bool {
	_, found := errors.AsType[*Refusal](err)
	return found
}

// Refusal prints an error, if it is a refusal.
func (p *Printer) Refusal(err error) (plain string, refused bool) {
	if r, found := errors.AsType[*Refusal](err); found {
		return p.Phrase(r.phrase), true
	}
	return "", false
}
