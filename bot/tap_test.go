package bot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func (p player) tapTurn(from screen, labels ...string) screen {
	p.w.t.Helper()
	draft := p.press(from, "Record turn")
	for _, label := range labels {
		draft = p.choose(draft, label)
	}
	return draft
}

func TestPressingRecordTwiceRecordsOnce(t *testing.T) {
	w, ann, _ := classicTable(t)
	draft := ann.tapTurn(w.board(), "Professor Plum", "Rope", "Hall", "Cy")
	w.restart()
	ann.press(draft, "Record").has("Recorded", "Bo passed. Cy showed a card.")
	ann.press(draft, "Record").has("already recorded")
	confirm := ann.press(ann.press(w.board(), "More"), "Undo")
	if n := len(w.publicLog()); n != 1 {
		t.Fatalf("%d entries, want 1", n)
	}
	ann.press(confirm, "Void it")
	ann.press(confirm, "Void it").has("already void")
}

func TestOneButtonServesBothWitnessesAndNobodyElse(t *testing.T) {
	w, ann, bo := classicTable(t)
	cy := w.player("Cy")
	cy.run("clue join")
	cy.run("clue suggest", "cards", "mustard candlestick hall", "by", "Ann", "shown_by", "Bo").lacks("Which card")
	cy.run("clue suggest", "cards", "plum knife study", "by", "Bo", "shown_by", "nobody")
	ann.press(ann.press(w.board(), "Card shown").has("Which card did Bo show you?"), "Candlestick").
		has("Bo showed Candlestick")
	bo.press(bo.press(w.board(), "Card shown").has("Which card did you show Ann?"), "Candlestick")
	bo.run("clue notebook").has("have seen**\nAnn: Candlestick")
	cy.press(w.board(), "Card shown").has("no shown card left")
}

func TestTheBoardComesBackWhenDeletedAndMovesDownWhenOld(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue notebook", "dm", "true")
	w.in(tableChannel).messages[0], w.in(ann.dm()).messages[0] = nil, nil
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy")
	w.find(ann.dm(), "Next to play: **Bo**")
	ann.run("clue odds", "public", "true")
	w.wait(time.Hour)
	ann.run("clue suggest", "cards", "green rope hall", "shown_by", "Cy")

	messages := w.visible(tableChannel)
	if len(messages) != 2 {
		t.Fatalf("%d messages, want the odds and one board", len(messages))
	}
	messages[1].has("Clue board", "Green, Rope, Hall")
	if !slices.ContainsFunc(w.in(tableChannel).traffic, func(s sent) bool { return s.Verb == "pin" && s.ID == "4" }) {
		t.Error("the new board was not pinned")
	}
}

func TestNotebookAndOddsCarryPicturesWithAltText(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy")
	ann.choose(ann.press(w.board(), "More"), "Table as a picture")
	for command, want := range map[string]int{"clue notebook": 1, "clue odds": 1} {
		files := ann.run(command).Messages[0].Files
		if len(files) != want ||
			slices.ContainsFunc(files, func(f chat.File) bool { return f.Alt == "" || string(f.Data[1:4]) != "PNG" }) {
			t.Errorf("%s has %d files, want %d pictures with alt text", command, len(files), want)
		}
	}
}

// largest is a game at every limit, with names that double in length when escaped.
func largest(t *testing.T, turns int) (solvertest.Position, []byte) {
	long := func(prefix string, i int) string {
		name := fmt.Sprintf("%s%d😀", prefix, i)
		return name + strings.Repeat("_*", 20)[:clue.MaxNameLength-len([]rune(name))]
	}
	categories := make([]clue.Category, clue.MaxCategories)
	for i := range clue.MaxCards {
		categories[i%5].Name = long("kind", i%5)
		categories[i%5].Cards = append(categories[i%5].Cards, long("card", i))
	}
	deck, err := clue.NewDeck(categories)
	if err != nil {
		t.Fatal(err)
	}
	setup := solvertest.Setup(deck, clue.MaxSeats, clue.AllAnswer)
	for seat := range setup.Players {
		setup.Players[seat].Name = long("seat", seat)
	}
	p := solvertest.Play(rand.New(rand.NewPCG(5, 5)), setup, turns)
	data, err := p.View(0).File()
	if err != nil {
		t.Fatal(err)
	}
	return p, data
}

// The harness checks every message here against Discord's limits.
func TestTheLargestGameStaysInsideDiscordsLimits(t *testing.T) {
	t.Parallel()
	p, data := largest(t, clue.MaxEntries-1)
	w := newWorld(t)
	ann := w.player("Ann")
	ann.importing(data).has("Game imported")

	draft := ann.press(w.board(), "Record turn")
	for _, category := range p.Game.Deck.Categories() {
		draft = ann.choose(draft, category.Cards[0])
	}
	ann.press(ann.choose(draft, "Nobody"), "Record").has("**500**")
	ann.run("clue note", "holder", "envelope", "fact", "lacks", "cards", p.Game.Deck.Name(0), "public", "true").
		has("full at 500")
	ann.run("clue undo")

	ann.choose(ann.press(ann.press(w.board(), "More"), "My hand"), p.Game.Deck.Name(0)).
		has("(" + p.Game.Deck.Name(0) + ")")
	if notebook := ann.run("clue notebook"); strings.Contains(notebook.text(), "page 1 of") {
		ann.press(notebook, "Page 2")
	}

	ann.run("clue history").has("**500**", "[Page ")
	if odds := ann.run("clue simulate", "deals", "100"); !strings.Contains(odds.text(), "100 sampled deals") {
		t.Errorf("the end of a long reply is missing:\n%s", odds)
	}
}

func TestALongHistoryIsPagedAndNothingIsCut(t *testing.T) {
	setup := solvertest.Setup(clue.Editions()[0].Deck, clue.MaxSeats, clue.FirstAnswers)
	data, err := solvertest.Play(rand.New(rand.NewPCG(6, 6)), setup, clue.MaxEntries).View(0).File()
	if err != nil {
		t.Fatal(err)
	}
	ann := newWorld(t).player("Ann")
	ann.importing(data)
	text := ann.allPages(ann.run("clue history").has("(page 1 of")).text()
	for id := 1; id <= clue.MaxEntries; id++ {
		if !strings.Contains(text, fmt.Sprintf("**%d** ·", id)) {
			t.Fatalf("entry %d is on no page", id)
		}
	}
}
