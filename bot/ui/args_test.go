package ui

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
)

type everyKind struct {
	Moment
	Confirmed
	Name  string       `arg:"name"`
	Entry int          `arg:"entry"`
	Set   clue.CardSet `arg:"set"`
	Seat  *uint8       `arg:"seat"`
	DM    *bool        `arg:"dm"`
}

func TestArgumentsSurviveAControl(t *testing.T) {
	const action Action[everyKind] = "do it"
	for _, want := range []everyKind{{}, {At(0), Agreed, "a/b&c=é", -3, 1<<63 | 10, new(uint8(0)), new(false)}} {
		game, name, options, err := ParseControl(action.With(Target{Game: 7}, want))
		got, failed := Decode[everyKind](options)
		if err != nil || failed != nil || game.Game != 7 || name != "do it" || !cmp.Equal(got, want) {
			t.Errorf("%+v came back as %v, %q, %+v (%v, %v)", want, game, name, got, err, failed)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	if _, err := Decode[everyKind](chat.Options{"entry": "two"}); !i18n.IsRefusal(err) {
		t.Errorf("a word for a number gave %v", err)
	}
	if _, err := Decode[everyKind](chat.Options{"seat": "256"}); !errors.Is(err, ErrStale) {
		t.Errorf("a number out of range gave %v", err)
	}
}
