package storage

import (
	"bytes"
	"fmt"
	"strconv"

	"cluebot/clue"
	"cluebot/internal/ident"
)

// A Deck is a custom deck, saved under a name.
type Deck struct {
	Name string `json:"name"`
	// Author is empty once that user has been forgotten.
	Author     ident.User      `json:"author,omitempty"`
	Categories []clue.Category `json:"categories"`
}

// An Owner is the user or server to whom decks belong.
type Owner string

// UserOwner names a user as the owner of decks.
func UserOwner(user ident.User) Owner { return "user:" + Owner(user) }

// GuildOwner names a server as the owner of decks.
func GuildOwner(guild ident.Guild) Owner { return "guild:" + Owner(guild) }

// Decks returns an owner's decks, of which there may be none, or [ErrUnreadable].
func (tx *Tx) Decks(owner Owner) ([]Deck, error) {
	record := tx.get(decksBucket, key(owner))
	if record == nil {
		return nil, tx.err
	}
	decks, _, ok := unseal[[]Deck](record)
	if !ok {
		tx.flaws.noteUnreadable(place{decksBucket, key(owner)})
		return nil, fmt.Errorf("decks: %w", ErrUnreadable)
	}
	return decks, nil
}

// PutDecks replaces an owner's decks. With none, no trace of the owner is kept.
func (tx *Tx) PutDecks(owner Owner, decks []Deck) error {
	if len(decks) == 0 {
		tx.remove(decksBucket, key(owner))
		return tx.err
	}
	record, err := seal(decks, nil)
	if err != nil {
		return fmt.Errorf("encoding decks: %w", err)
	}
	tx.put(decksBucket, key(owner), record)
	return tx.err
}

// ForgetDecks deletes a user's own decks, and removes them as the author of
// servers' decks. An unreadable record that names them is deleted whole.
func (tx *Tx) ForgetDecks(user ident.User) error {
	tx.remove(decksBucket, key(UserOwner(user)))
	for _, owner := range tx.keys(decksBucket, key(GuildOwner(""))) {
		record := tx.get(decksBucket, owner)
		decks, _, ok := unseal[[]Deck](record)
		if !ok {
			if bytes.Contains(record, []byte(strconv.Quote(string(user)))) {
				tx.remove(decksBucket, owner)
			}
		} else if blankAuthor(decks, user) {
			if err := tx.PutDecks(Owner(owner), decks); err != nil {
				return err
			}
		}
	}
	return tx.err
}

func blankAuthor(decks []Deck, user ident.User) (changed bool) {
	for i := range decks {
		if decks[i].Author == user {
			decks[i].Author, changed = "", true
		}
	}
	return changed
}
