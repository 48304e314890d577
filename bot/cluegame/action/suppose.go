package action

import (
	"encoding/hex"
	"slices"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/reasoning/odds"
)

// MaxSupposed is how many suppositions can be stacked. Each takes a solve of its own.
const MaxSupposed = 5

// WhatIfArgs carry what is supposed so far, and say what a menu adds.
type WhatIfArgs struct {
	Supposed Supposed `arg:"if"`
	// CardMenu numbers a menu of cards.
	CardMenu *int `arg:"n"`
	// Adds is set for the menu of what to suppose about a card.
	Adds bool `arg:"add"`
}

// Supposed is a stack of suppositions. It travels in the ids of its own controls.
type Supposed []odds.Supposition

// String writes two bytes for each: the card, then the holder above a bit for having it.
func (s Supposed) String() string {
	var packed []byte
	for _, one := range s {
		fact := byte(one.Holder) << 1
		if one.Has {
			fact |= 1
		}
		packed = append(packed, byte(one.Card), fact)
	}
	return hex.EncodeToString(packed)
}

// MarshalText writes the stack for a control's id.
func (s Supposed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText adds what MarshalText wrote to the stack.
func (s *Supposed) UnmarshalText(written []byte) error {
	packed, err := hex.DecodeString(string(written))
	if err != nil || len(packed)%2 != 0 || len(*s)+len(packed)/2 > MaxSupposed {
		return ui.ErrStale
	}
	for pair := range slices.Chunk(packed, 2) {
		*s = append(*s,
			odds.Supposition{Card: clue.Card(pair[0]), Holder: clue.Holder(pair[1] >> 1), Has: pair[1]&1 != 0})
	}
	return nil
}

// Suits refuses a stack that names holders or cards which the game does not have.
func (s Supposed) Suits(setup *clue.Setup) error {
	for _, one := range s {
		if !setup.Holders().Has(one.Holder) || !setup.Deck.Cards().Has(one.Card) {
			return ui.ErrStale
		}
	}
	return nil
}
