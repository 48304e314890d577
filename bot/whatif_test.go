package bot

import (
	"reflect"
	"testing"

	"cluebot/bot/cluegame/action"
	"cluebot/internal/i18n/i18ntest"
)

func (p player) suppose(on screen, card, fact string) screen {
	p.w.t.Helper()
	return p.choose(p.choose(on, card), fact)
}

func TestWhatIfStacksSuppositionsAndRecordsNothing(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue suggest", "cards", "plum knife study", "by", "Bo", "shown_by", "Cy")
	on := ann.press(ann.run("clue notebook"), "What if")
	before := w.record().State

	ann.suppose(on, "Rope", "Ann has Rope.").has("You know that already").lacks("likely", "Take one back")
	ann.suppose(on, "Rope", "Bo has Rope.").has("That cannot be.").lacks("likely", "Take one back")
	one := ann.suppose(on, "Knife", "Cy does not have Knife.").
		has("Only supposed", "It would follow that**\nCy has Professor Plum.\n\n", "%** likely")
	w.restart()
	ann.suppose(one, "Professor Plum", "Bo has Professor Plum.").has("That cannot be, given the above")
	ann.suppose(one, "Professor Plum", "Cy has Professor Plum.").has("That follows from the above")
	two := ann.suppose(one, "Knife", "Bo does not have Knife.").has("Together they are", "The envelope has Knife.")
	if back := ann.press(two, "Take one back"); !reflect.DeepEqual(back.Reply, one.Reply) {
		t.Errorf("taking one back gave:\n%s\nwant:\n%s", back, one)
	}
	full := two
	for _, room := range []string{"Hall", "Kitchen", "Library"} {
		full = ann.suppose(full, room, "Bo has "+room+".")
	}
	full.has("5 things at once")
	if len(full.menus()) > 0 {
		t.Errorf("a full stack offers more:\n%s", full)
	}
	if !reflect.DeepEqual(before, w.record().State) {
		t.Error("supposing changed the stored game")
	}

	ann.do(ann.using(action.Seating.WithSeats(ann.w.game(), action.SeatingArgs{Order: "2"}), "1"))
	ann.press(two, "Take one back").has("out of date")
}

func TestWhatIfStatesThePlainChance(t *testing.T) {
	_, ann, _ := classicTable(t)
	on := ann.press(ann.run("clue notebook"), "What if")
	on = ann.suppose(on, "Rope", "The envelope has Rope.").has("That is **17%** likely.")
	ann.suppose(on, "Hall", "The envelope does not have Hall.").has("Together they are **15%** likely.") // 1/6 of 8/9
}

func TestWhatIfRefusesWhatTheGameDoesNotHave(t *testing.T) {
	w, ann, _ := classicTable(t)
	adds := action.WhatIf.WithSeats(w.game(), action.WhatIfArgs{Adds: true})
	for _, value := range []string{"ff01", "00ff", "0008", "00", "rope", "000100010001000100010001"} {
		ann.do(ann.using(adds, value)).has("out of date")
	}
	ann.do(ann.using(adds)).has("out of date")
	ann.do(ann.using(action.WhatIf.WithSeats(w.game(), action.WhatIfArgs{CardMenu: new(0)}), "63")).has("out of date")
}

func TestTellsAndWhatIfKeepToTheAssistance(t *testing.T) {
	w, ann, _ := dealtTable(t, "assistance", "deductions")
	notebook := ann.run("clue notebook")
	notebook.lacks("Tells")
	ann.do(ann.using(action.Tells.On(w.game()))).has("without that help")
	card := w.game().names(w.game().trueDeal()[1].First().Set())
	ann.suppose(ann.press(notebook, "What if"), card, "The envelope has "+card+".").has("The envelope, if so").
		lacks("%", "likely")

	w, ann, _ = dealtTable(t, "assistance", "sheet")
	ann.run("clue notebook").lacks("Tells", "What if")
	ann.do(ann.using(action.WhatIf.On(w.game()))).has("without that help")
}

func TestTellsReadEachRivalFromThePressersOwnView(t *testing.T) {
	_, ann, bo := classicTable(t)
	ann.run("clue hand", "cards", "green white rope wrench study lounge")
	ann.run("clue note", "holder", "envelope", "fact", "has", "cards", "knife")
	notebook := ann.run("clue notebook")
	notebook.lacks("habits")
	tells := ann.press(notebook, "Tells").has("weighted by habits", "a guess",
		"Too soon to tell: Bo and Cy", "**Knife**, for certain")
	tells.lacks("Ann")
	bo.press(notebook, "Tells").has("Too soon to tell: Ann").lacks("for certain")
	ann.press(ann.press(tells, "Plain odds").has("Your odds"), "Tells").has("weighted by habits")

	ann.run("clue note", "holder", "Bo", "fact", "has", "cards", "knife")
	for _, label := range []string{"Tells", "What if"} {
		ann.press(notebook, label).has("The entries conflict", "P3").lacks("%")
	}
}

func TestTellsAndWhatIfGoThroughThePrinter(t *testing.T) {
	w, ann, _ := classicTable(t)
	w.printer = i18ntest.Printer(t)
	w.restart()
	ann.run("clue suggest", "cards", "plum knife study", "shown_by", "Cy")
	checkPrinted(t, ann.do(ann.using(action.Tells.On(w.game()))))
	f := newFuzzer(t, 1, 0)
	for range 6 {
		on := ann.do(ann.using(action.WhatIf.On(w.game())))
		for step := 0; step < 30 && len(on.menus()) > 0; step++ {
			checkPrinted(t, on)
			on = ann.do(f.choose(on.menus()[len(on.menus())-1])(ann))
		}
		checkPrinted(t, on)
	}
}

// The harness checks every message here against Discord's limits.
func TestWhatIfFitsTheLargestGame(t *testing.T) {
	t.Parallel()
	p, data := largest(t, 200)
	w := newWorld(t)
	ann := w.player("Ann")
	ann.importing(data)
	on := ann.choose(ann.do(ann.using(action.WhatIf.On(w.game()))), p.Game.Deck.Name(63))
	ann.do(newFuzzer(t, 1, 0).choose(on.menus()[3])(ann)).has("Only supposed")
}
