package storage

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"cluebot/internal/ident"
)

func TestGuildsListsEveryServerThatHasData(t *testing.T) {
	store, err := Open(filepath.Join(t.TempDir(), "games.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	var got []ident.Guild
	err = store.Update(func(tx *Tx) error {
		defer func() { got = tx.Guilds() }()
		return errors.Join(
			tx.PutDecks(GuildOwner("1"), []Deck{{Name: "Home"}}),
			tx.PutDecks(UserOwner("9"), []Deck{{Name: "Mine"}}),
			tx.Record(Book{User: "9", Guild: "2", Contest: "c"}, Round{Game: 1}, Result{}),
			tx.Record(Book{User: "9", Contest: "c"}, Round{Game: 1}, Result{}),
			tx.SetBulletin("3", Bulletin{Channel: "8"}),
		)
	})
	if err != nil || !slices.Equal(got, []ident.Guild{"1", "2", "3"}) {
		t.Errorf("got %v, %v", got, err)
	}
}
