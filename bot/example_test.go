package bot_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cluebot/bot"
	"cluebot/bot/console"
	"cluebot/bot/engine"
	"cluebot/storage"
)

// A bot needs a store and a front end. Here the console plays a script, and Observe tells how each line went.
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

	ctx := context.Background()
	front := console.New(io.Discard, console.Options{PictureDir: dir})
	b := bot.New(bot.Options{CleanupCron: "@hourly", Options: engine.Options{
		Env:   engine.Env{Log: slog.Default(), Now: time.Now, Random: rand.Reader, TurnTimeout: 2 * time.Minute},
		Store: store, Sender: front, Serves: console.Owns,
		StaleAfter: 14 * 24 * time.Hour, KeepFor: 30 * 24 * time.Hour,
		Observe: func(action, outcome string, _ time.Duration) { fmt.Println(action, outcome) },
	}})
	defer b.Close(ctx)

	fmt.Println(front.Run(ctx, b, strings.NewReader(`
		/clue new players: me, Bo, Cy
		/clue suggest cards: plum rope hall shown_by: Cy
		/clue suggest cards: plum rope wrench shown_by: Cy`)))
	// Output:
	// clue new done
	// clue suggest done
	// clue suggest refused
	// <nil>
}
