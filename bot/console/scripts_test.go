package console_test

import (
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot"
	"cluebot/bot/console"
	"cluebot/bot/engine"
	"cluebot/storage"
)

// play runs a script on a new bot, and returns what it printed and the folder of its files.
func play(t *testing.T, path string) (printed, files string) {
	t.Helper()
	script, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer script.Close()
	store, err := storage.Open(filepath.Join(t.TempDir(), "games.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	var out strings.Builder
	files = t.TempDir()
	front := console.New(&out, console.Options{PictureDir: files})
	env := engine.Env{Log: slog.Default(), Now: time.Now, Random: rand.NewChaCha8([32]byte{7}), TurnTimeout: time.Hour}
	b := bot.New(bot.Options{CleanupCron: "@hourly", Options: engine.Options{
		Env: env, Store: store, Sender: front, Serves: console.Owns, StaleAfter: time.Hour, KeepFor: time.Hour,
	}})
	defer b.Close(t.Context())
	if err := front.Run(t.Context(), b, script); err != nil {
		t.Fatalf("%v:\n%s", err, &out)
	}
	return out.String(), files
}

func readGame(t *testing.T, pattern string) (game map[string]any) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) != 1 {
		t.Fatalf("%s is %q, want one file", pattern, paths)
	}
	data, err := os.ReadFile(paths[0])
	if err == nil {
		err = json.Unmarshal(data, &game)
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Beside each script is the game that release 569d318 exported at its end, with the same seed.
func TestTheReleasesScriptsEndInTheSameGames(t *testing.T) {
	for _, name := range []string{"evening", "taps", "repairs", "dealt"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join("testdata", "release", name)
			_, files := play(t, path+".txt")
			if diff := cmp.Diff(readGame(t, path+".json"), readGame(t, filepath.Join(files, "*.json"))); diff != "" {
				t.Errorf("(-release +now):\n%s", diff)
			}
		})
	}
}

func TestTheExampleEveningIsShort(t *testing.T) {
	printed, _ := play(t, "../../examples/evening.txt")
	if lines := strings.Count(printed, "\n"); lines > 500 ||
		!strings.Contains(printed, "Ann solved the case") || strings.Contains(printed, "⚠") {
		t.Errorf("want Ann to win in at most 500 lines with no warning, got %d:\n%s", lines, printed)
	}
}
