package bot

import (
	"encoding/binary"
	"os"
	"testing"

	"cluebot/bot/cluegame"
	"cluebot/bot/engine"
	"cluebot/reasoning/odds"
)

// countedClue counts the games that are decoded, since each needs a blank one.
type countedClue struct {
	cluegame.Kind
	blanks *int
}

func (k countedClue) Blank() *cluegame.Game {
	*k.blanks++
	return k.Kind.Blank()
}

// commits reads the number of the latest transaction from bbolt's two meta pages.
func (w *world) commits() int {
	const txidOffset = 64
	file, err := os.ReadFile(w.path)
	if err != nil {
		w.t.Fatal(err)
	}
	first, second := file[txidOffset:], file[os.Getpagesize()+txidOffset:]
	return int(max(binary.NativeEndian.Uint64(first), binary.NativeEndian.Uint64(second)))
}

// The game lives in replies alone, so that no board is delivered beside the request.
func TestARequestDecodesItsGameOnceAndCommitsAtMostOnce(t *testing.T) {
	w, decodes := newWorld(t), 0
	w.games = func(o Options) []engine.Offering {
		kind := cluegame.Kind{Odds: odds.NewService(0), Store: o.Store, Log: o.Log}
		return []engine.Offering{engine.Offer(countedClue{kind, &decodes})}
	}
	w.restart()
	ann := w.player("Ann").withOwnBot()
	ann.run("clue new", "players", "me, Bo, Cy")
	costs := func(what string, commits int, request func()) {
		t.Helper()
		before := w.commits()
		decodes = 0
		request()
		if decodes != 1 || w.commits()-before != commits {
			t.Errorf("%s: %d decodes and %d commits, want 1 and %d", what, decodes, w.commits()-before, commits)
		}
	}
	var on screen
	costs("a turn", 1, func() { ann.run("turn", "line", "pl kn ha cy kn").has("Knife") })
	costs("a notebook", 0, func() { ann.run("clue notebook") })
	costs("a question", 1, func() { on = ann.run("clue hand", "cards", "green white rope study lounge b") })
	costs("its answer", 1, func() { ann.press(on, "Ballroom").has("Ballroom") })
	costs("a second press", 0, func() { ann.press(on, "Ballroom").has("already answered") })
}
