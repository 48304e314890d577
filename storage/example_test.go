package storage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"cluebot/storage"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	store, err := storage.Open(filepath.Join(dir, "games.db"))
	if err != nil {
		panic(err)
	}
	defer store.Close()

	err = store.Update(func(tx *storage.Tx) error {
		return tx.Put(&storage.Game{
			Kind: "noughts", Channel: "table", Stage: storage.Live, Since: time.Now(), State: []byte(`{"moves":[4]}`),
		})
	})
	if err != nil {
		panic(err)
	}
	var game storage.Game
	err = store.View(func(tx *storage.Tx) (err error) {
		game, err = tx.Current("table", "noughts")
		return err
	})
	fmt.Println(game.ID, game.Stage, string(game.State), err)
	// Output: 1 live {"moves":[4]} <nil>
}
