package bot

import (
	"fmt"
	"slices"
	"testing"

	"cluebot/bot/chat"
	"cluebot/clue"
)

func TestAHintForARoomThatComesFirst(t *testing.T) {
	ann := newWorld(t).player("Ann").inDM()
	ann.importing([]byte(`{"format": 1, "players": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}], "deck": [
		{"name": "Room", "cards": ["Attic", "Cellar", "Porch"]}, {"name": "Weapon", "cards": ["Saw", "Vase", "Brick"]},
		{"name": "Suspect", "cards": ["Cook", "Maid", "Vicar"]}]}`))
	ann.run("clue join")
	ann.run("clue hand", "cards", "cook saw")
	ann.run("clue hint", "room", "attic").has(", Attic**")
	if got := fmt.Sprint(ann.complete("clue hint", "room")); got != "[Attic Cellar Porch]" {
		t.Errorf("the rooms are %s", got)
	}
}

func TestAStrayWordIsAskedAbout(t *testing.T) {
	_, ann, _ := classicTable(t)
	asked := ann.run("clue suggest", "cards", "Victor Plum rope study", "shown_by", "2").
		has("“Victor” is not a card", "/clue deck")
	ann.press(asked, "Professor Plum · Rope · Study")
	ann.run("clue history").has("Plum", "Rope", "Study", "Bo showed")
}

func TestATableThatTypesGerman(t *testing.T) {
	oma := newWorld(t).player("Oma")
	oma.run("clue new", "players", "ich, Opa und Jürgen", "edition", "german")
	oma.run("clue suggest", "cards", "Weiß Leuchter Bibliothek", "by", "Opa", "shown_by", "niemand")
	oma.run("clue suggest", "cards", "Porz Seil Küche", "by", "Jürgen", "shown_by", "ich")
	oma.run("clue history").has("Leuchter", "Oma showed")
}

func TestEveryEditionAndSavedDeckIsOffered(t *testing.T) {
	ann := newWorld(t).player("Ann")
	const suspects, rooms, perShelf = "Al, Bea", "Attic, Barn", 8
	for i := range perShelf {
		saved := ann.saveDeck(fmt.Sprint("ours", i), suspects, "", rooms)
		ann.press(saved, "Save for this server")
		ann.press(saved, "Delete")
	}
	for i := range perShelf {
		ann.saveDeck(fmt.Sprint("mine", i), suspects, "", rooms)
	}
	ann.saveDeck("more", suspects, "", rooms).has("at most 8")
	ann.run("clue new")
	settings := ann.run("clue settings")
	more := ann.choose(settings, "More editions")
	boxes := slices.DeleteFunc(slices.Concat(settings.menus()[0].Choices, more.menus()[0].Choices),
		func(c chat.Choice) bool { return c.Label == "More editions" })
	if got, want := len(boxes), len(clue.Editions())+2*perShelf; got != want {
		t.Errorf("%d of %d boxes are offered", got, want)
	}
	for _, box := range boxes {
		if !slices.Contains(ann.complete("clue new", "edition", "edition", box.Value), box.Value) {
			t.Errorf("%s is not completed", box.Value)
		}
	}
	ann.choose(more, "French Cluedo").has("French Cluedo, 21 cards")
}
