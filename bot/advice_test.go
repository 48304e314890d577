package bot

import (
	"strings"
	"testing"
)

func TestAHintSaysWhatToSuggestAndWhenToAccuse(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	anyRoom := ann.press(ann.press(w.board(), "More"), "Hint")
	for _, hint := range []screen{anyRoom, ann.choose(anyRoom, "Library").has("Library**.")} {
		if strings.Count(hint.text(), "Suggest **") != 1 {
			t.Errorf("want one suggestion and its reason in:\n%s", hint)
		}
	}
	ann.run("clue hint", "room", "rope").has("Rope is not a Room")
	w.player("Sue").run("clue hint").has("no seat")

	ann.run("clue suggest", "cards", "plum revolver billiard", "shown_by", "nobody")
	if hint := ann.run("clue hint").
		has("Professor Plum, Revolver, Billiard Room"); !strings.Contains(hint.text(), "Accuse") {
		t.Errorf("the case is solved, and the hint is:\n%s", hint)
	}
}

func TestTheNotebookPrefersACardThatTheAskerHasSeen(t *testing.T) {
	_, ann, bo := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	bo.run("clue suggest", "cards", "plum wrench hall", "shown_by", "Ann")
	bo.run("clue suggest", "cards", "green wrench study", "shown_by", "Ann")
	notebook := ann.run("clue notebook").text()
	_, advice, _ := strings.Cut(notebook, "Show")
	advice, _, _ = strings.Cut(advice, "\n")
	if !strings.Contains(advice, "Wrench") {
		t.Errorf("Bo has seen the Wrench, and the notebook says:\n%s", notebook)
	}
}

func TestASimulationRacesThePlayers(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue simulate", "deals", "500", "public", "true")
	w.find(tableChannel, "Public simulation").has("first", "±")
}

func TestTheReviewUsesANotebookOnlyOnceItIsPublished(t *testing.T) {
	w, ann, bo := classicTable(t)
	bo.run("clue review").has("No game has ended")
	ann.run("clue suggest", "cards", "plum rope study", "shown_by", "nobody")
	bo.run("clue suggest", "cards", "peacock knife hall", "shown_by", "Cy", "card", "knife")
	ann.run("clue suggest", "cards", "green revolver billiard", "shown_by", "nobody")
	bo.run("clue suggest", "cards", "peacock rope hall", "shown_by", "Cy")
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue accuse", "cards", "plum revolver billiard", "correct", "true")
	ann.run("clue new", "players", "me, <@Bo>, Cy")

	review := ann.allPages(ann.run("clue review")).has("Ann solved the case", "not published: Ann", "best suggestions")
	if len(review.Messages[0].Files) != 1 {
		t.Error("the review has no chart")
	}
	confirm := ann.press(review, "Publish my notebook")
	bo.run("clue review").has("not published: Ann")
	ann.press(confirm, "Publish")
	w.find(tableChannel, "**6** · Ann published their notebook")
	ann.press(confirm, "Publish").has("only once")
	review = bo.allPages(bo.run("clue review")).has("Ann: **after entry 3**", "not published: Bo")
	bo.press(review, "Post the review")
	w.find(tableChannel, "Review").has("Ann: **after entry 3**")
}
