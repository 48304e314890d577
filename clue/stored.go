package clue

import (
	"encoding/json"

	jsonv2 "github.com/go-json-experiment/json"
)

type storedGame struct {
	Setup
	Public    []Entry            `json:"public"`
	Private   map[UserID][]Entry `json:"private"`
	Dealt     map[Holder][]Entry `json:"dealt,omitempty"`
	Published map[UserID][]Entry `json:"published,omitempty"`
}

// MarshalJSON writes the whole game, every secret included, for storage.
func (g *Game) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedGame{g.Setup, g.public, g.private, g.dealt, g.published})
}

// UnmarshalJSON reads what [Game.MarshalJSON] wrote.
func (g *Game) UnmarshalJSON(data []byte) error {
	stored := storedGame{Private: map[UserID][]Entry{}, Dealt: map[Holder][]Entry{}, Published: map[UserID][]Entry{}}
	if err := jsonv2.Unmarshal(data, &stored); err != nil {
		return err
	}
	*g = Game{stored.Setup, stored.Public, stored.Private, stored.Dealt, stored.Published}
	return nil
}
