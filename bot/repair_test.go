package bot

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func TestAnAmbiguousWordIsAskedAbout(t *testing.T) {
	w, ann, _ := classicTable(t)
	asked := ann.run("clue suggest", "cards", "mrs rope b room", "shown_by", "<@Bo>").
		has("“mrs”", "[Mrs. White]", "[Mrs. Peacock]")
	w.restart()
	again := ann.press(asked, "Mrs. Peacock").has("[Ballroom]", "[Billiard Room]")
	if len(w.publicLog()) != 0 {
		t.Fatal("a turn was recorded on a guess")
	}
	ann.press(again, "Ballroom").has("Ann suggested Mrs. Peacock, Rope, Ballroom. Bo showed")
	ann.press(again, "Billiard Room").has("already answered")
}

func TestEditingATurnIsAnnouncedAndSetsAsideItsCard(t *testing.T) {
	w, ann, bo := classicTable(t)
	bo.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy", "card", "knife")
	completed := ann.complete("clue fix", "entry", "entry", "plum")[0]
	draft := ann.choose(ann.press(ann.run("clue fix", "entry", completed), "Edit"), "Rope")
	ann.press(draft, "Record").has("Corrected", "Professor Plum, Rope, Hall")
	ann.press(draft, "Record").has("already says that")
	w.find(tableChannel, "Ann edited an entry").has("It was: Bo suggested Professor Plum, Knife, Hall")

	bo.run("clue notebook").has("sets aside your private entry P1").lacks(cyHasKnife)
	ann.press(ann.choose(ann.press(ann.run("clue fix", "entry", "1"), "Edit"), "Knife"), "Record").has("Corrected")
	bo.press(bo.run("clue fix", "entry", "p1"), "Restore").has("Cy showed Knife")
	bo.run("clue notebook").has(cyHasKnife)
	ann.run("clue fix", "entry", "P1").has("no entry P1")
}

func TestAMissedTurnAndANoteAreInserted(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy")
	ann.run("clue suggest", "cards", "green rope study", "by", "Cy", "shown_by", "Ann")
	draft := ann.press(ann.run("clue fix", "entry", "#2"), "Insert a turn before").has("Whose turn? (Bo)")
	for _, label := range []string{"Mrs. White", "Wrench", "Lounge", "Ann"} {
		draft = ann.choose(draft, label)
	}
	ann.press(draft, "Record").has("**3** · Bo suggested")
	ann.fill(ann.press(ann.run("clue fix", "entry", "1"), "Insert a note before"),
		"holder", "envelope", "fact", "Lacks", "cards", "kitchen")
	ann.fill(ann.press(ann.run("clue fix", "entry", "4"), "Edit"), "cards", "library").has("does not have Library")

	var order []string
	for _, e := range w.publicLog() {
		order = append(order, e.ID.String())
	}
	if got := strings.Join(order, " "); got != "4 1 3 2" {
		t.Errorf("the log runs %s", got)
	}
	w.board().has("Next to play: **Ann**")
}

func TestTwoPeopleRecordingOneTurnAreAsked(t *testing.T) {
	w, ann, bo := classicTable(t)
	turn := []string{"cards", "plum knife hall", "by", "Cy", "shown_by", "Bo"}
	ann.run("clue suggest", turn...)
	asked := bo.run("clue suggest", turn...).has("already recorded", "Which card did you show Cy?")
	bo.press(asked, "It happened twice: add it").has("**2**")
	bo.press(asked, "It happened twice: add it").has("already recorded")

	differing := ann.run("clue suggest", "cards", "plum knife hall", "by", "Cy", "shown_by", "nobody").
		has("You have it differently")
	ann.press(differing, "Mine is right: replace it").has("Corrected", "**2**", "Nobody showed")
	w.wait(5 * time.Minute)
	ann.run("clue suggest", turn...).has("**3**")
}

func TestAConflictIsNamedAndOneTapMendsIt(t *testing.T) {
	w, ann, bo := classicTable(t)
	bo.run("clue hand", "cards", bosHand)
	ann.run("clue suggest", "cards", "green wrench study", "by", "Cy", "shown_by", "Ann")
	bo.run("clue suggest", "cards", "plum knife hall", "shown_by", "Ann", "card", "knife")
	conflict := bo.run("clue note", "holder", "Cy", "fact", "has", "cards", "knife").
		has("does not fit", "**P3** · Cy has Knife")
	w.board().lacks("is wrong")

	all := bo.press(conflict, "All fixes").has("No deal fits entries 2 and P3", "[Fix 1]")
	for !strings.Contains(all.text(), "Entry 2: Cy showed a card.") {
		all = bo.press(all, "More fixes")
	}
	line, _, _ := strings.Cut(all.text(), "` Entry 2: Cy showed a card.")
	bo.press(all, line[strings.LastIndexByte(line, '`')+1:]).has("Corrected").lacks("is wrong", "sets aside")
	bo.run("clue history").has("Cy showed Knife in turn 2", "edited by Bo")
}

func TestTheBoardOffersCorrectionsForAPublicConflict(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue note", "holder", "Bo", "fact", "has", "cards", "rope", "public", "true")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy")
	asked := ann.press(w.board().has("An entry is wrong"), "Find the mistake")
	fixes := ann.press(asked, "All fixes").has("[Fix 1]", "[Fix 5]")
	w.player("Sue").press(fixes, "Fix 1").has("Only the players")
	ann.press(fixes, "Fix 1")
	w.board().lacks("is wrong")
}

func TestWhyCitesEntries(t *testing.T) {
	_, ann, bo := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue suggest", "cards", "plum rope study", "shown_by", "nobody")
	ann.run("clue why", "card", "plum").has("envelope has Professor Plum", "P1", "entry 1")
	bo.run("clue why", "card", "plum").has("%").lacks("P1")
}

func TestSettingsChangeSeatsSizesAndWhatTheChannelSees(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue new", "players", "me, <@Bo>, Cy, Di")
	bo.run("clue suggest", "cards", "plum knife hall", "shown_by", "Di", "card", "knife")
	oldDraft := ann.press(w.board(), "Record turn")
	bo.run("clue settings").has("Only the host")

	panel := ann.choose(ann.run("clue settings"), "Bo", "Di").has("Ann 4, Bo 5, Cy 4, Di 5")
	panel = ann.choose(ann.choose(ann.choose(ann.press(panel, "Seat order"), "Di"), "Cy"), "Bo").
		has("Di 5, Cy 4, Bo 5, Ann 4")
	ann.fill(oldDraft).has("out of date")
	bo.run("clue history").has("Bo: Plum, Knife, Hall → Di showed", "Di showed Knife")
	ann.fill(ann.press(panel, "Hand sizes"), "hands", "4 4 4 4").has("add up to 16")
	panel = ann.fill(ann.press(panel, "Hand sizes"), "hands", "4 4 4 4", "face_down", "2").has("2 cards face down")

	panel = ann.choose(panel, "The channel sees deductions")
	w.board().has("Suspect: ", "```").lacks("%")
	ann.run("clue odds", "public", "true").has("keeps odds out")
	ann.choose(panel, "The channel sees the log only")
	w.board().has("Bo: Plum").lacks("Suspect: ", "```")
	bo.run("clue odds").has("Likeliest solutions")
}

func TestEditionsBringTheirRuleAndLeftovers(t *testing.T) {
	for edition, want := range map[string][]string{
		"Master Detective":     {"me, Bo, Cy", "30 cards. Everyone answers"},
		"discover the secrets": {"me, Bo, Cy, Di", "Ann 5, Bo 5, Cy 5, Di 5", "1 card face down"},
		"classic":              {"me, Bo", "Ann 7, Bo 7", "4 cards face down"},
	} {
		newWorld(t).player("Ann").sees("clue new", "edition", edition, "players", want[0]).has(want[1:]...)
	}
	newWorld(
		t,
	).player("Ann").
		sees("clue new", "players", "me, Bo", "hands", "9,9").
		has("Ann 9, Bo 9").
		lacks("face down")
}

func (p player) importing(data []byte) screen {
	r := p.command("clue import", chat.Options{"file": "game.json"})
	r.Fetch = func(context.Context, int) ([]byte, error) { return data, nil }
	return p.do(r)
}

func TestExportThenImportGivesTheSameNotebook(t *testing.T) {
	for seed := range uint64(12) {
		rng := rand.New(rand.NewPCG(seed, 4))
		edition := pick(rng, clue.Editions()...)
		setup := edition.Setup(solvertest.Setup(edition.Deck, 2+rng.IntN(5), edition.Rule).Players)
		data, err := solvertest.Play(rng, setup, rng.IntN(15)).View(0).File()
		if err != nil {
			t.Fatal(err)
		}
		w := newWorld(t)
		ann := w.player("Ann")
		ann.importing(data).has("Game imported")
		ann.run("clue note", "holder", "Bo", "fact", "one_of", "cards",
			strings.Join(edition.Deck.Names(edition.Deck.Groups()[0]), ","))
		notebook, board := ann.run("clue notebook").text(), w.board().text()

		exported := ann.run("clue export").Messages[0].Files[0].Data
		ann.press(ann.importing(exported).has("still going"), "End it and start anew").has("Game imported")
		if again := ann.run("clue notebook").text(); again != notebook {
			t.Errorf("seed %d: the notebook was\n%s\nand is\n%s", seed, notebook, again)
		}
		if again := w.board().text(); again != board {
			t.Errorf("seed %d: the board was\n%s\nand is\n%s", seed, board, again)
		}
		if other := string(w.player("Sue").run("clue export").Messages[0].Files[0].Data); strings.Contains(other,
			`"hand"`) || strings.Contains(other, `"card"`) {
			t.Errorf("seed %d: a spectator's export holds secrets:\n%s", seed, other)
		}
	}
}

func TestASaveStringGoesToThePrivateLog(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue import", "text", "3garbage").lacks("Game imported")
	ann.fill(ann.run("clue import"), "text", "36A-.6-A-BHM.6-A.3-A.").has("Game imported")
	ann.run("clue history").has("Player 1 has Professor Plum")
	if len(w.publicLog()) != 0 {
		t.Error("the string reached the public log")
	}
}
