package bot

import (
	"fmt"
	"testing"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
)

func (p player) saveDeck(name, lists string) screen {
	r := p.using(p.press(p.run("clue deck"), "New deck").Form.ID)
	r.Kind, r.Options = chat.Submit, chat.Options{"name": name, "lists": lists}
	return p.do(r)
}

func TestAHintForARoomThatComesFirst(t *testing.T) {
	ann := newWorld(t).player("Ann").inDM()
	ann.saveDeck("d", "Rooms: Attic, Cellar, Porch\nWeapons: Saw, Vase, Brick\nSuspects: Cook, Maid, Vicar")
	ann.run("clue new", "players", "me, Bo, Cy", "edition", "d")
	ann.run("clue hand", "cards", "cook saw")
	ann.run("clue hint", "room", "attic").has("**Attic, ")
	if got := fmt.Sprint(ann.complete("clue hint", "room")); got != "[Attic Cellar Porch]" {
		t.Errorf("the rooms are %s", got)
	}
}

func TestAStrayWordIsAskedAbout(t *testing.T) {
	_, ann, _ := classicTable(t)
	asked := ann.run("clue suggest", "cards", "Victor Plum rope study", "shown_by", "2").has("“Victor” is not a card", "/clue deck")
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

func TestEveryEditionAndSavedDeckFitsOneMenu(t *testing.T) {
	ann := newWorld(t).player("Ann")
	const lists, perShelf = "Who: Al, Bea\nWhere: Attic, Barn", 8
	for i := range perShelf {
		saved := ann.saveDeck(fmt.Sprint("ours", i), lists)
		ann.press(saved, "Save for this server")
		ann.press(saved, "Delete")
	}
	for i := range perShelf {
		ann.saveDeck(fmt.Sprint("mine", i), lists)
	}
	ann.saveDeck("more", lists).has("at most 8")
	if got, want := len(ann.complete("clue new", "edition")), len(clue.Editions())+2*perShelf; got != want || want > chat.MaxChoices {
		t.Errorf("%d of %d boxes are offered", got, want)
	}
}
