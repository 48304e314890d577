package ui

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"strconv"
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

// An ActionName is a command, like "game start", or a word for something that only
// controls do.
type ActionName string

// An Action is a name together with the type of its arguments, so that a
// control cannot be made with arguments that its handler does not take.
type Action[A any] ActionName

// None is the arguments of an action that takes none.
type None struct{}

// A Target is the game that a control acts on. The zero Target is no game.
type Target struct {
	Game storage.GameID
	Tag  Tag
	// Seating counts the game's rearrangements of seats.
	Seating int
}

// A Tag tells apart games that have had the same number, as they can after a backup is restored.
type Tag string

// TagAt makes the tag of a game that begins at this time.
func TagAt(t time.Time) Tag {
	sum := sha256.Sum256(strconv.AppendInt(nil, t.UnixNano(), 10))
	return Tag(base64.RawURLEncoding.EncodeToString(sum[:3]))
}

// An Aimer is anything that stands for one game.
type Aimer interface{ Aim() Target }

// Aim makes a Target, and whatever embeds one, an [Aimer].
func (t Target) Aim() Target { return t }

// NoGame is for controls that need none.
var NoGame Target

// With makes the id of a button, menu or form. The id is all the state that it needs, so it outlives a restart.
func (a Action[A]) With(game Aimer, args A) chat.ControlID {
	return control(game.Aim(), ActionName(a), Encode(args))
}

// On is [Action.With] no arguments.
func (a Action[A]) On(game Aimer) chat.ControlID { return control(game.Aim(), ActionName(a), nil) }

// WithSeats is for arguments that name seats by number. It goes stale when they move.
func (a Action[A]) WithSeats(game Aimer, args A) chat.ControlID {
	options := Encode(args)
	maps.Copy(options, Encode(Seated{new(game.Aim().Seating)}))
	return control(game.Aim(), ActionName(a), options)
}

// Seated is the argument that [Action.WithSeats] adds.
type Seated struct {
	Seating *int `arg:"s"`
}

// Moment ties a control to one step of a game that the bot referees.
type Moment struct {
	Step *int `arg:"t"`
}

// At is the moment of a step.
func At(step int) Moment { return Moment{&step} }

// Check refuses a control whose moment has passed.
func (m Moment) Check(step int) error {
	if m.Step != nil && *m.Step != step {
		return i18n.ToPresent.Refuse(
			"The game has moved on since that button was made, so nothing was changed. Use the newest buttons.")
	}
	return nil
}

// Confirmed is set once the user has agreed to something that cannot be undone.
type Confirmed struct {
	Sure bool `arg:"sure"`
}

// Agreed is a confirmation that was given.
var Agreed = Confirmed{Sure: true}

// A Miss is a request that leads nowhere. Like a refusal, it is no fault of the bot's.
type Miss string

func (m Miss) Error() string { return string(m) }

// The ways in which a request can lead nowhere.
const (
	ErrStale   Miss = "the control is out of date"
	ErrDeleted Miss = "the control's game was deleted"
	ErrUnknown Miss = "there is no such action"
)

func control(game Target, name ActionName, options chat.Options) chat.ControlID {
	values := url.Values{}
	for option, value := range options {
		values.Set(option, value)
	}
	address := strings.TrimSuffix(fmt.Sprintf("%d.%s", game.Game, game.Tag), ".")
	return chat.ControlID(fmt.Sprintf("%s/%s/%s", address, name, values.Encode()))
}

// ParseControl reads a control's id.
func ParseControl(id chat.ControlID) (Target, ActionName, chat.Options, error) {
	address, rest, _ := strings.Cut(string(id), "/")
	number, tag, _ := strings.Cut(address, ".")
	name, query, _ := strings.Cut(rest, "/")
	game, badGame := strconv.ParseUint(number, 10, 64)
	values, badQuery := url.ParseQuery(query)
	if badGame != nil || badQuery != nil {
		return NoGame, "", nil, ErrStale
	}
	options := chat.Options{}
	for option := range values {
		options[option] = values.Get(option)
	}
	return Target{Game: storage.GameID(game), Tag: Tag(tag)}, ActionName(name), options, nil
}
