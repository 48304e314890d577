package bot

import (
	"testing"
)

// slipped has Cy pass on the Knife in turn 2, although it was Cy who showed in it.
func slipped(t *testing.T) (w *world, ann player, asked screen) {
	w, ann = tableOf(t, "me, <@Bo>, Cy, Di")
	ann.run("clue hand", "cards", "green rope study lounge wrench")
	ann.turn("gr kn st cy kn")
	return w, ann, ann.turn("bo pl kn ha di")
}

func TestAConflictBringsOneQuestion(t *testing.T) {
	w, ann, asked := slipped(t)
	asked.has("does not fit", "**Turn 2: who showed?**", "[Cy]", "[Don't remember]", "[All fixes]").lacks("Fix 1")
	next := ann.press(asked, "Don't remember")
	next.has("?**").lacks("Turn 2: who showed")
	ann.press(next, "All fixes").has("[Fix 1]", "Entry 2: Cy showed a card")

	ann.press(asked, "Cy").has("Corrected").lacks("is wrong", "does not fit")
	w.wantTurns("A/B/C", "B//C")
	ann.press(asked, "Don't remember").has("fit together now")
}

func TestEverythingGoesOnThroughAConflict(t *testing.T) {
	w, ann, _ := slipped(t)
	const line = "An entry is wrong. This allows for it."
	ann.turn("cy mu ca li di").has(line, "In the envelope", "%", "[Find the mistake]").lacks("who showed")
	ann.run("clue notebook").has(line, "[Find the mistake]", "%").lacks("Knife          ·  ·  Y")
	ann.run("clue odds").has(line, "%")
	ann.press(ann.run("clue hint").has(line, "Suggest **"), "Find the mistake").has("Turn 2: who showed?")
	w.board().lacks("is wrong")

	ann.run("clue note", "holder", "Cy", "fact", "has", "cards", "hall", "public", "true")
	board := w.board().has(line, "%", "[Find the mistake]")
	if m := board.Messages[0]; len(m.Rows) > 2 || len(m.Files) != 1 {
		t.Errorf("the board has %d rows and %d pictures", len(m.Rows), len(m.Files))
	}
	ann.run("clue note", "holder", "Di", "fact", "has", "cards", "rope")
	ann.run("clue notebook").has("Several entries are wrong", "%")
}

func TestAWrongHandIsAskedAboutBeforeTheTable(t *testing.T) {
	_, ann := tableOf(t, "me, Bo, Cy, Di")
	ann.run("clue hand", "cards", "green rope study library wrench")
	asked := ann.turn("bo pl re lo me").has("Is this your hand?")
	form := ann.press(asked, "My hand").has("(Library)")
	ann.fill(ann.choose(form, "Study", "Lounge")).has("Noted privately").lacks("wrong", "does not fit")
}

func TestAProofSaysWhatItRestsOn(t *testing.T) {
	_, ann := tableOf(t, "me, Bo, Cy, Di")
	ann.run("clue hand", "cards", "green rope study library wrench")
	ann.turn("pl kn ha -").has("The envelope holds **Professor Plum, Knife, Hall**", "Before you accuse, check")
	ann.run("clue hint").has("Before you accuse, check").lacks("It is certain")
	for _, holder := range []string{"envelope", "envelope"} {
		ann.run("clue note", "holder", holder, "fact", "has", "cards", "plum knife hall")
	}
	ann.run("clue notebook").has("That holds even if any one entry is wrong.")
	ann.run("clue hint").has("**Accuse Professor Plum, Knife, Hall**", "That holds even if")
}

func TestTheCardToShowIsOfferedBeforehand(t *testing.T) {
	w, ann := tableOf(t, "me, Bo, Cy", "edition", "2023")
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue note", "holder", "me", "fact", "has", "cards", "rope", "public", "true")
	const advice = "Show Cy **Rope**: everybody knows that you have it."
	form := ann.press(w.board(), "Record turn")
	for _, asked := range []screen{
		ann.picking(form, "Whose turn: Cy", "Suspect: Mayor Green", "Weapon: Rope", "Room: Study"),
		ann.turn("cy green rope study"),
		ann.run("clue suggest", "cards", "green rope study", "by", "Cy"),
	} {
		asked.has(advice, "[Ann]")
	}
	if len(w.publicLog()) != 1 {
		t.Errorf("advice made an entry: %s", ann.logged())
	}
	ann.run("clue suggest", "cards", "green rope study", "by", "Cy", "shown_by", "me")
	ann.run("clue notebook").has(advice)
}
