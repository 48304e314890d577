package bot

import (
	"slices"
	"testing"

	"cluebot/internal/i18n"
)

func TestEachWayOutWorks(t *testing.T) {
	w := newWorld(t)
	ann, bo, sue := w.player("Ann"), w.player("Bo"), w.player("Sue")
	ann.press(ann.run("clue nonsense"), "Help").has("Guided game")
	ann.press(ann.run("pentago hint"), "Play Pentago").has("to move").lacks("There is no")
	ann.press(ann.do(ann.using(bare(w.aim(1), "clue board"))).has("out of date"), "See the board").has("to move")
	ann.press(ann.do(ann.using("0/deckshow/", "gone")).has("no longer saved"), "Decks").has("Paste")

	ann.press(ann.run("clue notebook").has("There is no game here"), "New game").has("lobby is open")
	opened := w.board()
	ann.choose(ann.press(ann.press(opened, "Start"), "Guests"), "Red", "Blue")
	form := ann.press(ann.run("clue settings"), "Hand sizes")
	ann.fill(ann.press(ann.fill(form, "hands", "x").has("hand sizes"), "Hand sizes"), "hands", "6,6,6").has("Settings")
	bo.run("clue notebook").has("has not started").lacks("[Start]")
	ann.press(ann.run("clue notebook"), "Start").has("The game has started")
	ann.press(ann.press(opened, "Start").has("already started"), "Notebook").has("Your notebook")

	bo.press(bo.press(bo.run("clue hand").has("no seat"), "Take a seat"), "Red").has("You are seated")
	ann.press(ann.run("clue fix", "entry", "9"), "History").has("History", "None yet")
	sue.press(sue.sees("clue new").has("A game is going on here"), "Bring board down").has("Clue board")

	ann.run("clue end")
	ann.press(ann.run("clue hand").has("has ended"), "New game").has("lobby is open")
}

func TestACardThatIsNotHeldLeadsToTheHand(t *testing.T) {
	w, ann, bo := classicTable(t)
	bo.run("clue hand", "cards", bosHand)
	ann.run("clue suggest", "cards", "plum rope kitchen", "shown_by", "Bo")
	if on := bo.press(bo.press(w.board(), "Saw Rope").has("not in your hand"), "My hand"); on.Form == nil {
		t.Errorf("no form opened:\n%s", on)
	}
}

func TestAWayOutFromADMCarriesTheChannelsGame(t *testing.T) {
	_, ann, _ := classicTable(t)
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo")
	dm := ann.inDM()
	dm.press(dm.run("clue fix", "entry", "9"), "History").has("Ann: Plum, Rope, Hall")
}

func TestAWayOutOfADeletedGameLeadsToTheGameThatIsThere(t *testing.T) {
	w, ann, bo := classicTable(t)
	old := w.board()
	ann.run("clue end")
	w.cleanUpAfter(31 * day)
	refused := ann.press(old, "Notebook").has("has been deleted")
	refused.lacks("[Bring board down]")
	ann.inDM().press(ann.inDM().press(old, "Notebook"), "New game").has("lobby is open")
	ann.press(refused, "New game").has("lobby is open")

	bo.run("clue join")
	refused = bo.press(old, "Notebook").has("has been deleted")
	refused.lacks("[New game]")
	bo.press(refused, "Bring board down").has("posted again")
	if w.game().Board.Reposts != 1 {
		t.Error("the button did not reach the new game")
	}
}

func TestTypedTextConjuresNoButton(t *testing.T) {
	_, ann, _ := classicTable(t)
	for _, typed := range []string{"/clue end", "/clue forget", "/clue leave", "/clue deck", "” /clue settings “"} {
		if refused := ann.run("clue fix", "entry", typed).has("is not an entry"); len(refused.buttons()) != 1 {
			t.Errorf("only History should be offered:\n%s", refused)
		}
	}
	if refused := ann.run("clue new", "players", "me, /clue end /clue deck", "mode", "dealt").
		has("/clue end"); len(refused.buttons()) != 0 {
		t.Errorf("nothing should be offered:\n%s", refused)
	}
}

func TestEveryWayOutHasButtonsThatExist(t *testing.T) {
	w := newWorld(t)
	actions := slices.Concat(w.bot.Actions("clue"), w.bot.Actions("pentago"), w.bot.Actions("daily"))
	for way := i18n.Wait + 1; way <= i18n.ToDaily; way++ {
		if len(waysOut[way]) == 0 {
			t.Errorf("way out %d has no button", way)
		}
		for _, button := range waysOut[way] {
			if !slices.Contains(actions, button.Action) {
				t.Errorf("there is no action %q", button.Action)
			}
		}
	}
}

func TestARefusalLeavesACardsNameAlone(t *testing.T) {
	ann := newWorld(t).player("Ann").inDM()
	ann.saveDeck("d", "Cook, Maid, Vicar", "Saw, Vase, Brick", "Hall, Attic, “Bed and Breakfast”")
	ann.run("clue new", "players", "me, Bo", "edition", "d", "hands", "3,3")
	ann.speaking("de").run("clue suggest", "cards", "cook saw hall bed", "shown_by", "Bo").
		has("Hall und Bed and Breakfast")
}

func TestARefusalAboutClueDoesNotOfferPentago(t *testing.T) {
	_, ann, bo := classicTable(t)
	ended := ann.run("clue end")
	bo.run("clue new", "players", "me, Cy")
	ann.press(ended, "Reopen").has("ended for good").lacks("Pentago")
}
