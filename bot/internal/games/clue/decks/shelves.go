// Package decks keeps the custom decks of users and servers.
package decks

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"cluebot/bot/internal/games/clue/state"
	"cluebot/bot/internal/live"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/text"
	"cluebot/storage"
)

// kept lets a user's decks, a server's and the editions share one menu.
const kept = 8

// Shelves hold a caller's decks, and their server's.
type Shelves struct {
	Store *storage.Store
	Log   *slog.Logger
}

// A saved deck knows which shelf it is on.
type saved struct {
	storage.Deck
	shared bool
}

// key names a deck in a control, where its own name might not fit.
func (d saved) key() string {
	return fmt.Sprintf("%t.%x", d.shared, live.StampOfText(strings.ToLower(d.Name)))
}

func (d saved) label(c *state.Call) string {
	if d.shared {
		return c.Say("{deck} (this server's)", d.Name)
	}
	return c.Say("{deck} (yours)", d.Name)
}

func owner(c *state.Call, shared bool) storage.Owner {
	if shared {
		return storage.GuildOwner(c.Guild)
	}
	return storage.UserOwner(c.User.ID)
}

// all lists the caller's decks, then the server's.
func (s Shelves) all(c *state.Call) (all []saved) {
	err := s.Store.View(func(tx *storage.Tx) error {
		for _, shared := range []bool{false, true} {
			decks, err := tx.Decks(owner(c, shared))
			if err != nil {
				return err
			}
			for _, deck := range decks {
				all = append(all, saved{deck, shared})
			}
		}
		return nil
	})
	if err != nil {
		s.Log.Error("could not read custom decks", "error", err) // the editions still work
	}
	return all
}

func (s Shelves) find(c *state.Call, key string) (saved, error) {
	for _, deck := range s.all(c) {
		if deck.key() == key {
			return deck, nil
		}
	}
	return saved{}, text.Refuse("That deck is no longer saved. /clue deck lists those that are.")
}

// Boxes lists what a game can be played with. Each value is a name for [Shelves.Box].
func (s Shelves) Boxes(c *state.Call) (choices []chat.Choice) {
	for _, edition := range clue.Editions() {
		choices = append(choices, chat.Choice{Label: edition.Name, Value: edition.ID})
	}
	for _, deck := range s.all(c) {
		if !slices.ContainsFunc(choices, func(other chat.Choice) bool { return strings.EqualFold(other.Value, deck.Name) }) {
			choices = append(choices, chat.Choice{Label: deck.label(c), Value: deck.Name})
		}
	}
	return choices
}

// Box returns a setup without players for a saved deck or an edition, by default the first.
func (s Shelves) Box(c *state.Call, name string) (_ clue.Setup, err error) {
	edition := clue.Editions()[0]
	if name != "" {
		for _, deck := range s.all(c) {
			if strings.EqualFold(deck.Name, clue.TidyName(name)) {
				deck, err := clue.NewDeck(deck.Categories)
				return clue.Setup{Deck: deck, Rule: clue.FirstAnswers}, err
			}
		}
		edition, err = clue.FindEdition(name)
	}
	return clue.Setup{Edition: edition.ID, Deck: edition.Deck, Rule: edition.Rule}, err
}

// shelve puts a deck on its shelf or, if keep is false, takes it off.
func (s Shelves) shelve(c *state.Call, deck saved, mayReplace, keep bool) error {
	return s.Store.Update(func(tx *storage.Tx) error {
		decks, err := tx.Decks(owner(c, deck.shared))
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(decks, func(d storage.Deck) bool { return strings.EqualFold(d.Name, deck.Name) }); i >= 0 {
			if !mayReplace {
				return text.Refuse("There is already a deck named {deck}. Choose another name, or open that one with /clue deck and edit it.", deck.Name)
			}
			if decks[i].Author != c.User.ID && !c.ManagesChannel {
				return text.Refuse("This server's {deck} is someone else's. Only they, or someone with Manage Channels, may change it.", deck.Name)
			}
			decks = slices.Delete(decks, i, i+1)
		}
		if keep {
			decks = append(decks, deck.Deck)
		}
		if len(decks) > kept {
			return text.Refuse("A person or a server keeps at most {n} decks. Delete one with /clue deck.", kept)
		}
		return tx.PutDecks(owner(c, deck.shared), decks)
	})
}
