package bot

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/storage"
)

// cleanUpAfter lets time pass with the bot running, and cleaning up twice a day.
func (w *world) cleanUpAfter(d time.Duration) {
	w.bot.DueTimers(context.Background())
	for ; d > 0; d -= day / 2 {
		w.wait(min(d, day/2))
		w.bot.DueTimers(context.Background())
		w.bot.CleanUp(context.Background())
		w.flush()
	}
}

func (w *world) wantStage(want storage.Stage) {
	w.t.Helper()
	got := w.record().Stage
	if got != want {
		w.t.Fatalf("the game is %s, want %s", got, want)
	}
}

func TestAWarningLeavesTimeToAnswerWhateverTheDowntime(t *testing.T) {
	outages := map[string]func(*world){
		"stopped": func(w *world) {
			w.stop()
			w.wait(60 * day)
			w.start()
		},
		"cut off": func(w *world) {
			w.bot.Deafened(w.clock())
			w.cleanUpAfter(60 * day)
			w.bot.Hearing()
		},
	}
	for name, outage := range outages {
		t.Run(name, func(t *testing.T) {
			w, _, _ := classicTable(t)
			w.cleanUpAfter(day)
			outage(w)
			w.wantStage(storage.Live)
			w.cleanUpAfter(time.Hour)
			w.find(tableChannel, "gone quiet")

			// Of three and a half days to answer, one passes before the next outage.
			w.cleanUpAfter(day)
			outage(w)
			w.cleanUpAfter(2 * day)
			w.wantStage(storage.Warned)
			w.cleanUpAfter(day / 2)
			w.wantStage(storage.Ended)
		})
	}
}

func TestAQuietGameIsWarnedThenEndedThenDeleted(t *testing.T) {
	w, ann, bo := classicTable(t)
	w.cleanUpAfter(10 * day)
	bo.run("clue hand", "cards", bosHand) // private, so the clock runs on
	if n := len(w.visible(tableChannel)); n != 1 {
		t.Fatalf("%d messages before three quarters of the time, want the board alone", n)
	}
	w.cleanUpAfter(day)
	w.cleanUpAfter(day)
	if n := len(w.visible(tableChannel)); n != 2 {
		t.Fatalf("%d messages, want the board and one warning", n)
	}
	bo.press(w.find(tableChannel, "gone quiet"), "Keep").has("goes on")
	w.cleanUpAfter(13 * day)
	w.board().has("Next to play")
	w.cleanUpAfter(day)
	w.find(tableChannel, "quiet for too long")
	board := w.board().has("has ended")

	w.cleanUpAfter(29 * day)
	bo.run("clue history").has("Mustard")
	w.cleanUpAfter(day)
	ann.run("clue history").has("no game here")
	ann.press(board, "Notebook").has("has been deleted")
	_ = w.store.View(func(tx *storage.Tx) error {
		if left := len(tx.GamesOf("Bo")) + len(tx.GamesIn(testGuild)) + len(tx.Visited("Bo")); left != 0 {
			t.Errorf("%d index entries are left", left)
		}
		return nil
	})
}

func TestADamagedGameStopsNeitherTheOthersNorTheCleanup(t *testing.T) {
	w, ann, _ := classicTable(t)
	damaged := w.record()
	damaged.State = []byte(`{"clue":{"deck":7}}`)
	if err := w.store.Update(func(tx *storage.Tx) error { return tx.Put(&damaged) }); err != nil {
		t.Fatal(err)
	}
	ann.run("clue odds").has("damaged")
	other := ann
	other.base.Channel = "other"
	other.run("clue new", "players", "me, Di, Ed")
	w.cleanUpAfter(14 * day)
	w.find("other", "quiet for too long")
	ann.run("clue new", "players", "me, Di, Ed").has("New game")

	w.cleanUpAfter(30 * day)
	if _, err := w.bot.Load(damaged.ID); !errors.Is(err, storage.ErrNotFound) {
		t.Errorf("the damaged game outlived its time: %v", err)
	}
	if !strings.Contains(w.takeLogs(), "a game was skipped") {
		t.Error("the damage was not logged")
	}
}

func TestLiveMessagesCatchUpAfterARestart(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue notebook", "dm", "true")
	w.fail(tableChannel, chat.ErrForbidden)
	w.fail(ann.dm(), errors.New("the line is down"))
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy")
	w.board().lacks("Ann: Plum")
	w.fail(tableChannel, nil)
	w.fail(ann.dm(), nil)
	w.takeLogs()

	w.restart()
	w.board().has("Ann: Plum")
	w.find(ann.dm(), "Next to play: **Bo**")
	sent := len(w.in(tableChannel).traffic)
	w.restart()
	if again := len(w.in(tableChannel).traffic); again != sent {
		t.Errorf("a restart with nothing to catch up on made %d calls", again-sent)
	}
}
