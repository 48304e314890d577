package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/reasoning/odds"
)

const cyHasKnife = "Knife          ·  ·  Y  ·"

func TestATurnReachesTheBoardAndOnlyItsWitnessLearnsTheCard(t *testing.T) {
	w, ann, bo := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue notebook", "dm", "true")
	ann.run("clue suggest", "cards", "HALL, plum knife", "shown_by", "cy", "card", "knife").
		has("**1** · Ann suggested Professor Plum, Knife, Hall. Bo passed. Cy showed a card.",
			"Cy showed Knife in turn 1.")

	w.board().has("Ann: Plum, Knife, Hall → Cy showed", "Cy: Plum, Knife or Hall (entry 1)", "Next to play: **Bo**").
		lacks("showed Knife", " Y ")
	w.find(ann.dm(), "Your notebook").has(cyHasKnife)
	bo.run("clue notebook").lacks("showed Knife", " Y ")
	if board, dm := len(w.visible(tableChannel)), len(w.visible(ann.dm())); board != 1 || dm != 1 {
		t.Errorf("%d boards and %d notebooks, want one of each, edited in place", board, dm)
	}
}

func TestBadInputNamesItsCauseAndChangesNothing(t *testing.T) {
	w, ann, _ := classicTable(t)
	before := string(w.game().State)
	for _, c := range []struct {
		want, command string
		options       []string
	}{
		{"xyzzy", "clue suggest", []string{"cards", "plum xyzzy hall", "shown_by", "Bo"}},
		{"Zed", "clue suggest", []string{"cards", "plum rope hall", "shown_by", "Zed"}},
		{"Rope and Wrench", "clue suggest", []string{"cards", "plum rope wrench hall", "shown_by", "Bo"}},
		{
			"Knife was not suggested", "clue suggest",
			[]string{"cards", "plum rope hall", "shown_by", "Bo", "card", "knife"},
		},
		{"cannot also answer", "clue suggest", []string{"cards", "plum rope hall", "shown_by", "me"}},
		{"name one player", "clue suggest", []string{"cards", "plum rope hall", "shown_by", "Bo Cy"}},
		{"both pass and show", "clue suggest", []string{"cards", "plum rope hall", "shown_by", "Bo", "passed", "Bo"}},
		{"Nobody showed", "clue suggest", []string{"cards", "plum rope hall", "shown_by", "nobody", "card", "rope"}},
		{"Only players", "clue suggest", []string{"cards", "plum rope hall", "by", "envelope", "shown_by", "Bo"}},
		{"holds 6 cards, and this hand has 2", "clue hand", []string{"cards", "plum rope"}},
		{"not a kind of fact", "clue note", []string{"holder", "Bo", "fact", "maybe", "cards", "rope"}},
		{"20,000,000", "clue simulate", []string{"deals", "20000001"}},
		{"nothing to undo", "clue undo", nil},
		{"add up to 17", "clue new", []string{"players", "A, B, C", "hands", "6,6,5"}},
		{"2 to 10 players", "clue new", []string{"players", "a b c d e f g h i j k"}},
		{"two seats", "clue new", []string{"players", "Zoe, zoe, Al"}},
	} {
		ann.run(c.command, c.options...).has(c.want)
		if after := string(w.game().State); after != before {
			t.Fatalf("%s %v changed the game:\n%s", c.command, c.options, after)
		}
	}
	elsewhere := ann
	elsewhere.base.Channel = "other"
	elsewhere.run("clue odds").has("no game here", "New game")
}

func TestOnlyPlayersWriteAndOnlyTheHostEnds(t *testing.T) {
	w, ann, bo := classicTable(t)
	spectator := w.player("Sue")
	spectator.run("clue suggest", "cards", "plum rope hall", "by", "Bo", "shown_by", "Cy").
		has("Only the players and the host")
	spectator.run("clue note", "holder", "Bo", "fact", "has", "cards", "rope", "public", "true").
		has("Only the players and the host")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy")
	spectator.run("clue undo").has("Only the players and the host")
	spectator.run("clue history").has("Ann: Plum")
	bo.run("clue end").has("Only the host")
	bo.inDM().run("clue end").has("Only the host")
	bo.run("clue new", "players", "X, Y, Z").has("Only its host")

	spectator.base.ManagesChannel = true
	ended := spectator.run("clue end").has("has ended")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy").has("has ended")
	bo.press(ended, "Reopen").has("Only the host")
	ann.press(ended, "Reopen").has("goes on")
	if got := len(w.publicLog()); got != 1 {
		t.Errorf("%d entries, want 1", got)
	}
}

func TestANewGameAsksFirstAndOldButtonsKeepToTheOldGame(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy")
	oldBoard := w.board()
	question := ann.run("clue new", "players", "me <@Di> <@Ed>").has("still going")
	w.restart()
	ann.andLatest(ann.press(question, "End it and start anew")).has("Ann 6, Di 6, Ed 6")
	ann.press(question, "End it and start anew").has("already answered")
	ann.press(ann.press(oldBoard, "More"), "History").has("Ann 6, Bo 6, Cy 6", "Ann: Plum")
	ann.press(oldBoard, "Record turn").has("has ended")
	ann.run("clue history").has("None yet")
}

func TestAClaimedSeatBringsNoPrivateLog(t *testing.T) {
	w, _, bo := classicTable(t)
	bo.run("clue hand", "cards", bosHand)
	sue := w.player("Sue")
	sue.run("clue join", "seat", "Bo").has("seat is taken")
	bo.run("clue leave")
	sue.press(sue.run("clue join").has("Which seat"), "Bo").has("You are seated")
	sue.run("clue history").lacks("Mustard")
	bo.run("clue history").has("Mustard")
}

func TestAConflictWithAHandIsAcceptedAndOnlyItsOwnerIsTold(t *testing.T) {
	w, ann, bo := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	bo.run("clue hand", "cards", bosHand)
	ann.run("clue suggest", "cards", "mustard rope hall", "shown_by", "Cy").has("Recorded").
		lacks("conflict", "is wrong")
	w.board().lacks("is wrong")
	bo.run("clue history").has("conflicts with your private entries")
	if len(w.visible(bo.dm())) > 0 {
		t.Error("Bo was sent a DM without asking for any")
	}
	ann.run("clue undo")
	bo.run("clue notebook", "dm", "true").lacks("conflict")
	ann.run("clue suggest", "cards", "scarlet rope hall", "shown_by", "Cy")
	ann.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy")
	w.find(bo.dm(), "conflicts with your private entries")
	if n := len(w.visible(bo.dm())); n != 2 {
		t.Errorf("%d DMs, want the notebook and one warning", n)
	}
}

func TestRecordingGoesOnAfterAContradiction(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue note", "holder", "Bo", "fact", "has", "cards", "rope", "public", "true")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy").has("does not fit")
	ann.run("clue suggest", "cards", "green knife study", "by", "Bo", "shown_by", "Cy").has("**3**")
	w.board().has("An entry is wrong", "Green, Knife, Study")
	ann.run("clue odds").has("An entry is wrong", "%")
	ann.run("clue simulate").has("An entry is wrong", "%")
}

func TestUndoSetsAsideTheCardShownAndRestoringBringsItBack(t *testing.T) {
	w, ann, bo := classicTable(t)
	bo.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy", "card", "knife")
	voided := ann.run("clue undo").has("(void)")
	w.find(tableChannel, "Ann voided an entry")
	bo.run("clue history").has("sets aside your private entry P1", "(set aside", "voided by Ann")
	bo.run("clue notebook").lacks(cyHasKnife, "sets aside")
	ann.press(voided, "Restore it")
	bo.run("clue notebook").has(cyHasKnife)
	bo.run("clue undo", "private", "true").has("P1")
	bo.run("clue notebook").lacks(cyHasKnife)
}

func TestARightAccusationEndsTheGameUntilItIsUndone(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.press(ann.run("clue accuse", "cards", "plum rope hall", "by", "Bo"), "Wrong")
	w.board().has("Out, but still answering: Bo")
	ann.run("clue suggest", "cards", "green knife study", "shown_by", "Bo")
	w.board().has("Next to play: **Cy**")
	ann.run("clue accuse", "cards", "plum rope study", "correct", "true")
	w.board().has("Ann solved the case")
	ann.run("clue hand", "cards", annsHand).has("has ended")
	ann.run("clue undo")
	ann.run("clue hand", "cards", annsHand).has("Noted privately")
}

func TestEveryoneAnswersUnderTheAllRule(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue new", "players", "Ann Bo Cy Di", "rule", "all", "face_up", "knife, hall", "hands", "4 4 4 4")
	asked := ann.run("clue suggest", "cards", "plum rope study", "shown_by", "Bo and Di", "card", "rope").
		has("Cy passed. Bo and Di each showed a card.", "Who showed you Rope?")
	ann.press(ann.press(asked, "Di").has("Which card did Bo show you?"), "Study").has("Bo showed Study in turn 1")
}

func TestADMGoesToTheSoloGameOrElseTheLastOneUsed(t *testing.T) {
	w, _, bo := classicTable(t)
	bo.run("clue history")
	alone := bo.inDM()
	alone.run("clue hand", "cards", bosHand).has("<#table> · Ann, Bo, Cy")
	alone.run("clue new", "players", "me, Red, Blue").has("Solo game · Bo, Red, Blue")
	alone.run("clue suggest", "cards", "plum rope hall", "shown_by", "blue", "card", "rope")
	if live := w.visible(bo.dm()); len(live) != 1 {
		t.Fatalf("a solo game has %d live messages, want 1", len(live))
	}
	w.find(bo.dm(), "Your notebook").has("Rope           ·  ·  Y  ·")
	alone.run("clue end")
	alone.run("clue history").has("<#table>")
}

func TestClosedDMsFallBackToTheButton(t *testing.T) {
	w, ann, _ := classicTable(t)
	w.fail(ann.dm(), chat.ErrDMClosed)
	ann.run("clue notebook", "dm", "true")
	ann.press(w.board(), "Notebook").has("Your DMs are closed", "Your notebook")
	ann.press(w.board(), "Notebook").lacks("Your DMs are closed")
}

func TestSimultaneousEntriesAllSurvive(t *testing.T) {
	w, ann, bo := classicTable(t)
	rooms := []string{"hall", "study", "lounge", "kitchen", "library", "ballroom"}
	var running sync.WaitGroup
	for _, room := range rooms {
		for _, p := range []player{ann, bo} {
			running.Go(func() {
				w.bot.Handle(context.Background(),
					p.command("clue suggest", chat.Options{"cards": "plum rope " + room, "shown_by": "Cy"}))
			})
		}
	}
	running.Wait()
	w.restart()
	if got := len(w.publicLog()); got != 2*len(rooms) {
		t.Errorf("%d entries, want %d", got, 2*len(rooms))
	}
	w.board().has(fmt.Sprintf("%d · ", 2*len(rooms)))
}

// explosive is Clue with one more command.
type explosive struct{ cluegame.Kind }

func (explosive) Actions() []engine.Action[*cluegame.Game] {
	return []engine.Action[*cluegame.Game]{engine.Row("clue boom",
		func(c *cluegame.Call, _ ui.None) (chat.Reply, error) {
			return chat.Reply{}, c.Change(func(g *cluegame.Game) error {
				g.ChannelSees = stored.PlainSheet
				panic("boom")
			})
		}, engine.Exists).Command("Fail halfway")}
}

func TestAPanicCostsOneReply(t *testing.T) {
	w, ann, _ := classicTable(t)
	w.games = func(o Options) []engine.Offering {
		return append(games(o), engine.Offer(explosive{cluegame.Kind{Odds: odds.NewService(0)}}))
	}
	w.restart()
	ann.run("clue boom").has("Something went wrong")
	if !strings.Contains(w.takeLogs(), "panic with a string") || w.game().ChannelSees != stored.Odds {
		t.Error("the panic was not logged, or its change was kept")
	}
	ann.run("clue odds").has("Your odds")
}

func TestNamesStayText(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue new", "players", "me, @everyone, ```x, **b**_[l](http://e.example)")
	escaped := []string{"\\@everyone", "\\`\\`\\`x", `\*\*b\*\*\_\[l\](http\://e.example)`}
	w.board().has(escaped...)
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "nobody").has(escaped...)
	board := w.board().has(escaped[0])
	if fences := strings.Count(board.text(), "```"); fences != 2 {
		t.Errorf("%d code fences, want 2:\n%s", fences, board)
	}
}

func TestASeedRepeatsASimulation(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	first := ann.run("clue simulate", "deals", "5000", "seed", "7").has("5,000 sampled deals", "Seed 7")
	if diff := cmp.Diff(first.Reply, ann.run("clue simulate", "deals", "5000", "seed", "7").Reply); diff != "" {
		t.Error(diff)
	}
	ann.run("clue odds", "public", "true")
	w.find(tableChannel, "Public odds").has("Green         28 28 28 17")
}

func TestAutocomplete(t *testing.T) {
	_, ann, _ := classicTable(t)
	if got := ann.complete("clue suggest", "shown_by", "shown_by", "b"); !slices.Equal(got, []string{"Bo", "nobody"}) {
		t.Errorf("players: %q", got)
	}
	if got := ann.complete("clue suggest", "card", "cards",
		"plum rope hall"); !slices.Equal(got, []string{"Professor Plum", "Rope", "Hall"}) {
		t.Errorf("the card shown: %q", got)
	}
	phrase := ann.complete("clue suggest", "cards", "cards", "plum rope bil")[0]
	ann.run("clue suggest", "cards", phrase, "shown_by", "Bo").has("Professor Plum, Rope, Billiard Room")
}

func TestHelpListsEveryCommand(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	help := ann.allPages(ann.press(ann.run("clue help"), "Commands"))
	for _, command := range w.bot.Commands() {
		help.has("`/" + command.Name)
	}
}
