package bot

import (
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func (p player) exported() []byte { return p.run("clue export").Messages[0].Files[0].Data }

func TestAnExportImportsAfterThePileThatItNamesIsGone(t *testing.T) {
	ann := newWorld(t).player("Ann")
	ann.run("clue new", "players", "me, Bo")
	ann.run("clue hand", "cards", annsHand+" kitchen")
	ann.run("clue note", "holder", "face down", "fact", "has", "cards", "knife", "public", "true")
	odds := ann.run("clue odds").has("Likeliest solutions").text()
	resize := func(hands, faceDown string) {
		ann.fill(ann.press(ann.run("clue settings"), "Hand sizes"), "hands", hands, "face_down", faceDown).
			has("Settings")
	}
	resize("9 9", "0")
	ann.press(ann.importing(ann.exported()), "End it and start anew").has("Game imported")
	ann.run("clue notebook").has("entries are wrong")
	resize("7 7", "4")
	if again := ann.run("clue odds").text(); again != odds {
		t.Errorf("the odds were\n%s\nand are\n%s", odds, again)
	}
}

func TestAFullGameWithTheLongestNamesImports(t *testing.T) {
	categories := make([]clue.Category, 3)
	for i := range 21 {
		categories[i%3].Name = string(rune('A' + i%3))
		categories[i%3].Cards = append(categories[i%3].Cards,
			strings.Repeat("𝒜", clue.MaxNameLength-1)+string(rune('a'+i)))
	}
	deck, err := clue.NewDeck(categories)
	if err != nil {
		t.Fatal(err)
	}
	g, err := clue.NewGame(solvertest.Setup(deck, 3, clue.FirstAnswers))
	note := clue.Event{Kind: clue.OneOf, Holder: 1, Cards: deck.Cards() &^ 1}
	for i := 0; i < clue.MaxEntries && err == nil; i++ {
		_, err = g.Record(note)
		if err == nil {
			_, err = g.Note("Ann", note, 0)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	data, err := g.View("Ann").File()
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld(t)
	ann := w.player("Ann")
	ann.importing(data).has("Game imported")
	ann.press(ann.importing(ann.exported()), "End it and start anew").has("Game imported")
	if got := w.game().Clue.View("Ann").Entries; len(got) != 2*clue.MaxEntries || got[len(got)-1].Event != note {
		t.Errorf("got %d entries", len(got))
	}
}
