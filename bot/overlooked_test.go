package bot

import (
	"strings"
	"testing"
)

// fixFor returns the label of the button that makes a listed correction, and the text above it.
func fixFor(on screen, correction string) (label, above string) {
	on.t.Helper()
	above, _, _ = strings.Cut(on.has(correction).text(), "` "+correction)
	_, above, _ = strings.Cut(above, "likeliest first")
	return above[strings.LastIndexByte(above, '`')+1:], above
}

func TestAnOverlookedCardIsALikelyFixAndKeepsOthersNotes(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue new", "players", "me, Gran, <@Bo>, Tim, <@Cy>")
	ann.run("clue hand", "cards", "green rope study lounge")
	bo.run("clue hand", "cards", "mustard wrench dining ballroom")
	ann.run("clue suggest", "cards", "plum wrench library", "shown_by", "Gran", "card", "plum")
	ann.run("clue suggest", "cards", "scarlet rope dining", "by", "Gran", "shown_by", "Bo")
	ann.run("clue suggest", "cards", "green knife billiard", "by", "Tim", "shown_by", "Cy")
	ann.run("clue suggest", "cards", "scarlet pipe kitchen", "shown_by", "Tim", "card", "scarlet")
	ann.run("clue suggest", "cards", "peacock knife hall", "by", "Cy", "shown_by", "Gran")
	ann.run("clue suggest", "cards", "mustard pipe library", "by", "Gran", "shown_by", "Bo")
	fixes := bo.run("clue suggest", "cards", "peacock pipe kitchen", "shown_by", "Gran", "card", "kitchen")

	fixes = bo.press(fixes, "All fixes")
	label, above := fixFor(fixes, "Entry 4: Gran should not have passed.")
	if strings.Contains(above, "Entry 7") || strings.Contains(above, "Entry P") {
		t.Errorf("what Bo saw is doubted first:\n%s", fixes)
	}
	bo.press(fixes, label).has("Corrected").lacks("is wrong")
	ann.allPages(ann.run("clue history")).has("**P3** · Tim showed Miss Scarlet in turn 4.").lacks("aside")
}

func TestAPassIsRetractedWhereEveryoneAnswers(t *testing.T) {
	w, ann, bo := classicTable(t)
	ann.choose(ann.run("clue settings"), "Everyone answers")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo", "card", "plum")
	fixes := bo.run("clue suggest", "cards", "green knife hall", "shown_by", "Cy", "card", "hall")
	fixes = bo.press(fixes, "All fixes")
	label, _ := fixFor(fixes, "Entry 1: Cy should not have passed.")
	bo.press(fixes, label).has("Corrected").lacks("is wrong")
	if turn := w.publicLog()[0]; turn.Passes != 0 || turn.Shows.Len() != 1 {
		t.Errorf("the turn is %+v", turn)
	}
	ann.run("clue notebook").lacks("aside")
}
