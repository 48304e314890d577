package bot

import (
	"strings"
	"testing"

	"cluebot/clue"
)

func (w *world) lastEntry() clue.Entry {
	log := w.publicLog()
	return log[len(log)-1]
}

func TestAnUnknownShowerRecordsOnlyThePasses(t *testing.T) {
	turn := []string{"by", "Bo", "cards", "plum rope hall", "passed", "Cy"}
	for name, record := range map[string]func(player){
		"?":      func(p player) { p.run("clue suggest", append(turn, "shown_by", "?")...) },
		"a word": func(p player) { p.run("clue suggest", append(turn, "shown_by", "don't know")...) },
		"button": func(p player) { p.press(p.run("clue suggest", turn...), "Don't know") },
	} {
		w, ann, _ := classicTable(t)
		record(ann)
		if w.lastEntry().Passes != clue.Holder(2).Set() || w.lastEntry().Shows != 0 {
			t.Errorf("%s recorded %+v", name, w.lastEntry())
		}
	}
	w, ann, _ := classicTable(t)
	ann.press(ann.tapTurn(w.board(), "Professor Plum", "Rope", "Hall", "Don't know"), "Record").
		lacks("Nobody showed", "passed")
	if e := w.lastEntry(); e.Passes|e.Shows != 0 {
		t.Errorf("the form recorded %+v", e)
	}
}

func TestATurnOutOfOrderSaysSoAndOnePressMendsIt(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue new", "players", "me, Red, Blue, Green")
	ann.run("clue suggest", "cards", "plum knife kitchen", "shown_by", "Blue", "card", "knife").lacks("was next")
	reply := ann.run("clue suggest", "cards", "sc wr bi", "shown_by", "g")
	if !strings.HasPrefix(reply.text(), "**Red was next**") || reply.buttons()[0].Label != "Give it to Red" {
		t.Fatalf("the reply is:\n%s", reply)
	}
	ann.press(reply, "Give it to Red").
		has("Red suggested Miss Scarlet, Wrench, Billiard Room. Blue passed. Green showed")
	w.board().has("Next to play: **Blue**")
}

func TestOnlyCardsInHandAreOfferedAsShown(t *testing.T) {
	w, ann, bo := classicTable(t)
	bo.run("clue hand", "cards", bosHand)
	lone := bo.run("clue suggest", "cards", "scarlet rope hall", "by", "Ann", "shown_by", "Bo")
	lone.lacks("Which card", "[Rope]")
	bo.press(w.board(), "Saw Rope").has("not in your hand")
	bo.run("clue notebook").has("have seen**\nAnn: Miss Scarlet")
	ann.press(w.board(), "No suggestion")
	bo.run("clue suggest", "cards", "mustard rope kitchen", "by", "Cy", "shown_by", "Bo").
		has("[Colonel Mustard] [Kitchen]").lacks("[Rope]")
}

func TestTheBoardNotesACardWithOnePress(t *testing.T) {
	w, ann, bo := classicTable(t)
	cy := w.player("Cy")
	cy.run("clue join")
	cy.press(cy.tapTurn(w.board(), "Professor Plum", "Knife", "Hall", "Cy"), "Record")
	board := w.board()
	bo.press(board, "Saw Knife").has("Only the players who saw")
	ann.press(board, "Saw Knife").has("Cy showed Knife")
	cy.press(board, "Saw Knife").has("Cy showed Knife")
	if w.board().String() != board.String() {
		t.Errorf("the board tells of the presses:\n%s", w.board())
	}
}

func TestATurnWithNoSuggestionMovesPlayOnOnce(t *testing.T) {
	w, ann, bo := classicTable(t)
	board := w.board()
	ann.press(board, "No suggestion")
	bo.press(board, "No suggestion").has("already recorded")
	w.board().has("Next to play: **Bo**")
	ann.run("clue undo")
	w.board().has("Next to play: **Ann**")
}

func TestTheTableIsAskedWhatBecomesOfALeaver(t *testing.T) {
	for fate, next := range map[string]string{"Plays on as a guest": "Bo", "Out": "Cy", "Out, cards face up": "Cy"} {
		w, ann, bo := classicTable(t)
		bo.run("clue hand", "cards", bosHand)
		ann.run("clue suggest", "cards", "plum rope kitchen", "shown_by", "Bo")
		bo.run("clue leave")
		question := w.find(tableChannel, "Bo has left")
		w.player("Sue").press(question, fate).has("Only the players")
		if on := ann.press(question, fate); on.Form != nil {
			on.lacks("(Candlestick)")
			on = ann.choose(ann.choose(on, "Colonel Mustard", "Miss Scarlet"), "Candlestick")
			again := ann.press(ann.fill(on).has("6 cards"), "Try again").has("(Candlestick)")
			ann.fill(ann.choose(again, "Conservatory", "Kitchen", "Ballroom"))
			w.board().has("Candlestick    ·  Y  ·  ·")
		} else {
			w.board().lacks("Candlestick  ")
		}
		ann.press(w.board(), "Record turn").has("Whose turn? (" + next + ")")
	}
}

func TestTheBoardKeepsTheSolutionBackUntilAsked(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue suggest", "cards", "plum knife hall", "by", "Bo", "shown_by", "nobody")
	ann.run("clue suggest", "cards", "plum knife hall", "by", "Cy", "shown_by", "nobody")
	w.board().has("The solution now follows").lacks("envelope holds", "```", "%")
	ann.press(w.board(), "Notebook").has("The envelope holds **Professor Plum, Knife, Hall**")
}

func TestHistoryMendsAndInsertsByTaps(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy")
	ann.run("clue suggest", "cards", "green rope study", "by", "Cy", "shown_by", "Ann")
	entry := func(id string) screen {
		return ann.do(ann.using(ann.press(ann.press(w.board(), "More"), "History").menus()[0].ID, id))
	}
	ann.fill(ann.choose(ann.press(entry("1"), "Edit").has("(Knife)", "Who showed a card? (Cy)"), "Wrench")).
		has("Corrected", "Plum, Wrench, Hall")
	form := ann.press(entry("2"), "Insert a turn before")
	for _, label := range []string{"Mrs. White", "Knife", "Lounge", "Nobody"} {
		form = ann.choose(form, label)
	}
	ann.fill(form)
	if log := w.publicLog(); len(log) != 3 || log[1].ID != 3 || log[1].Holder != 1 {
		t.Errorf("the log is %+v", log)
	}
}

func TestAWordForMeGivesWayToAName(t *testing.T) {
	ann := newWorld(t).player("Ann")
	ann.in("a").sees("clue new", "players", "ich, Bo, Cy").has("Ann 6, Bo 6, Cy 6")
	ann.in("b").sees("clue new", "players", "Yo, me, Ian").has("Yo 6, Ann 6, Ian 6")
	ann.in("b").run("clue suggest", "cards", "plum rope hall", "by", "moi", "shown_by", "i").
		has("Ann suggested", "Ian showed")
}
