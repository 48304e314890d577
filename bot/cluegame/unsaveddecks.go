package cluegame

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"cluebot/bot/cluegame/action"
	"cluebot/bot/live"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// The limits on unsaved forms. The oldest makes room.
const (
	unsavedEach  = 3
	unsavedInAll = 1000
	unsavedFor   = 24 * time.Hour
)

// unsavedDecks holds deck forms in memory until they are saved, since a button's id has no room for one.
type unsavedDecks struct {
	mu    sync.Mutex
	forms []*unsavedDeck
}

type unsavedDeck struct {
	author ident.User
	key    string
	form   action.DeckArgs
	expiry *time.Timer
}

// hold returns the key by which the author gets the form back.
func (u *unsavedDecks) hold(author ident.User, form action.DeckArgs) (key string) {
	key = fmt.Sprintf("%x", live.StampOf(form))
	u.mu.Lock()
	defer u.mu.Unlock()
	u.drop(func(d *unsavedDeck) bool { return d.author == author && d.key == key })
	own := slices.DeleteFunc(slices.Clone(u.forms), func(d *unsavedDeck) bool { return d.author != author })
	if len(own) == unsavedEach {
		u.drop(own[0].is)
	} else if len(u.forms) == unsavedInAll {
		u.drop(u.forms[0].is)
	}
	held := &unsavedDeck{author: author, key: key, form: form}
	held.expiry = time.AfterFunc(unsavedFor, func() { u.discard(held.is) })
	u.forms = append(u.forms, held)
	return key
}

func (d *unsavedDeck) is(other *unsavedDeck) bool { return d == other }

func (u *unsavedDecks) find(author ident.User, key string) (action.DeckArgs, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, d := range u.forms {
		if d.author == author && d.key == key {
			return d.form, nil
		}
	}
	return action.DeckArgs{},
		i18n.ToDecks.Refuse("That form is no longer held. Open your decks, and fill in a new one.")
}

func (u *unsavedDecks) discard(which func(*unsavedDeck) bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.drop(which)
}

// drop needs the lock.
func (u *unsavedDecks) drop(which func(*unsavedDeck) bool) {
	for _, d := range u.forms {
		if which(d) {
			d.expiry.Stop()
		}
	}
	u.forms = slices.DeleteFunc(u.forms, which)
}
