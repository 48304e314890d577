package bot

import (
	"slices"
	"testing"

	"cluebot/clue"
)

func TestAReopenedGameTakesANewNotebookAndShowsNothingUnpublished(t *testing.T) {
	w, ann, bo := classicTable(t)
	publish := func() screen { return ann.press(ann.press(ann.run("clue review"), "Publish my notebook"), "Publish") }
	accuse := func() { bo.run("clue accuse", "cards", "plum revolver billiard", "correct", "true") }
	reopen := func() { bo.run("clue undo").has("Voided") }
	wantOpenNotes := func(want int) {
		t.Helper()
		notes := slices.DeleteFunc(w.game().Ended().Open[0].History, func(e clue.Entry) bool {
			return !e.ID.IsPrivate()
		})
		if len(notes) != want {
			t.Fatalf("%d notes are open, want %d", len(notes), want)
		}
	}
	ann.run("clue note", "holder", "Cy", "fact", "has", "cards", "knife")
	accuse()
	publish().has("Review")
	publish().has("only once")

	reopen()
	ann.run("clue note", "holder", "envelope", "fact", "has", "cards", "plum revolver billiard")
	ann.run("clue suggest", "cards", "green rope study", "shown_by", "nobody")
	accuse()
	w.restart()
	wantOpenNotes(1)
	bo.run("clue review").lacks("Ann: **")
	publish().has("Review")
	wantOpenNotes(2)
	bo.run("clue review").has("Ann: **")
	publish().has("only once")

	reopen()
	accuse()
	publish().has("Review")
}
