package bot

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"cluebot/bot/cluegame/action"
	"cluebot/bot/engine"
	"cluebot/clue"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// begunTable has one public entry, so a newcomer must ask.
func begunTable(t *testing.T) (w *world, ann, bo, mal player) {
	w, ann, bo = classicTable(t)
	ann.run("turn", "line", "pl kn ha cy kn").has("Recorded")
	return w, ann, bo, w.player("Mal")
}

// restore puts back the database that a backup holds, as an operator would an hour later.
func (w *world) restore(backup string) {
	w.stop()
	if err := os.Rename(backup, w.path); err != nil {
		w.t.Fatal(err)
	}
	w.wait(time.Hour)
	w.start()
}

func (w *world) backUp() string {
	path := filepath.Join(w.t.TempDir(), "backup.db")
	if err := w.store.Backup(path); err != nil {
		w.t.Fatal(err)
	}
	return path
}

func TestAfterARestoreAButtonActsOnNoOtherGame(t *testing.T) {
	for _, where := range []ident.Guild{"", "other"} {
		w := newWorld(t)
		ann, bo := w.player("Ann"), w.player("Bo")
		backup := w.backUp()
		ann.sees("clue new")
		lobby := w.offering("Join")
		ann.in("second").run("clue new", "players", "me, X, Y")
		board := w.offeringIn("second", "Notebook")
		w.restore(backup)
		if where != "" {
			bo = bo.inServer(where)
		}
		bo.sees("clue new")
		w.player("Cy").inDM().run("clue new", "players", "me, Secret Sue, Private Pete")
		ann.press(lobby, "Join").has("deleted")
		ann.in("second").press(board, "Notebook").has("deleted").lacks("Secret Sue")
		if seats := w.gameNumbered(1).Seats(); len(seats) != 1 {
			t.Errorf("Bo's lobby seats %v", seats)
		}
	}
}

func TestASpectatorReachesNothingFromADM(t *testing.T) {
	w, ann, _, mal := begunTable(t)
	notebook := mal.run("clue notebook").has("Plum")
	mal.run("clue notebook", "dm", "true").has("no seat")
	for _, command := range []string{"clue odds", "clue join", "clue undo", "clue history"} {
		mal.inDM().run(command).has("no game here")
	}
	mal.inDM().do(mal.inDM().using(notebook.buttons()[0].ID)).has("another channel").lacks("Plum")
	ann.inDM().run("clue history").has("Plum")
	ann.run("clue end")
	mal.inDM().run("clue review").has("No game has ended")
	if sent := w.visible(mal.dm()); len(sent) > 0 {
		t.Errorf("Mal was sent %v", sent)
	}
}

func TestANewcomerAsksAndAnyoneSeatedLetsThemIn(t *testing.T) {
	w, _, bo, mal := begunTable(t)
	mal.run("clue join", "seat", "Cy").has("asked to join")
	mal.run("clue accuse", "cards", "plum rope hall", "correct", "true").has("Only the players")
	mal.run("clue new", "players", "me, X").has("Only its host")
	request := w.latest().has("Mal asks to join, in Cy's seat")
	mal.press(request, "Let in").has("Only the players")
	w.restart()
	bo.press(request, "Let in").has("Mal is seated")
	w.find(tableChannel, "Bo let Mal in")
	bo.press(request, "Let in").has("answered already")
	mal.inDM().run("clue history").has("Plum")
}

func TestRemovingAPlayerIsConfirmedSignedAndLasts(t *testing.T) {
	for _, mode := range []string{"table", "mansion"} {
		w := newWorld(t)
		ann, bo := w.player("Ann"), w.player("Bo")
		ann.run("clue new", "mode", mode, "players", "me <@Bo> <@Cy>")
		bo.run("clue notebook", "dm", "true")
		question := ann.run("clue leave", "seat", "Bo").has("Remove Bo")
		if w.game().SeatOf("Bo") == clue.Nobody {
			t.Fatal("Bo was removed before the answer")
		}
		ann.press(question, "Remove")
		w.find(tableChannel, "Ann removed Bo")
		copies := len(w.in(bo.dm()).traffic)
		bo.inDM().run("clue notebook").has("no game here")
		bo.run("clue join")
		ann.run("turn", "line", "pl kn ha cy")
		if w.game().SeatOf("Bo") != clue.Nobody || len(w.in(bo.dm()).traffic) != copies {
			t.Errorf("in mode %s Bo is back, or still gets DMs", mode)
		}
	}
}

func TestTheHostGetsBackAGameThatSomeoneEndedAndReplaced(t *testing.T) {
	w, ann, bo, mal := begunTable(t)
	ann.run("clue hand", "cards", annsHand)
	mal.run("clue join", "seat", "Cy")
	bo.press(w.latest(), "Let in")
	mal.run("clue accuse", "cards", "plum rope hall", "correct", "true")
	ending := w.offering("Reopen").has("Recorded by Cy (Mal)")
	mal.run("clue new", "players", "me, X").has("New game")
	bo.press(ending, "Reopen").has("Only the host")
	ann.press(ann.press(ending, "Reopen"), "End it and go back").has("goes on")
	w.find(tableChannel, "Ann reopened the game")
	ann.inDM().run("clue history").has("Ann holds exactly", "voided by Ann")
	ann.run("turn", "line", "mu ca li ann").has("Recorded")
	ann.run("stats").lacks("won")
	mal.press(w.find(tableChannel, "Ann ended the game"), "Reopen").has("Another game is going on")
}

func TestAGameThatAManagerReplacedComesBackOnceTheChannelIsFree(t *testing.T) {
	w, ann, _, _ := begunTable(t)
	mod := w.player("Mod").managing()
	mod.press(mod.run("clue new", "players", "me, X"), "End it and start anew")
	ending := w.find(tableChannel, "Mod ended the game")
	ann.press(ending, "Reopen").has("Another game is going on")
	mod.run("clue end")
	ann.press(ending, "Reopen").has("goes on")
	ann.run("clue history").has("Plum")
}

func TestASpectatorCannotFloodTheChannel(t *testing.T) {
	w, ann, _, mal := begunTable(t)
	ann.run("pentago play")
	before := len(w.in(tableChannel).traffic)
	for range 3 {
		mal.run("clue board").has("Plum")
		mal.run("pentago board").has("Pentago")
		mal.run("clue odds", "public", "true").has("Only the players")
		mal.run("clue simulate", "public", "true").has("Only the players")
		mal.run("clue join", "seat", "Cy")
		mal.press(mal.run("clue forget"), "Delete my data")
	}
	if sent := len(w.in(tableChannel).traffic) - before; sent != 1 {
		t.Errorf("the channel got %d messages, and should have only the request to join", sent)
	}
	ann.run("clue end")
	mal.run("clue review", "public", "true")
	mal.do(mal.using(action.Review.With(w.game(), action.OddsArgs{Public: true}))).
		has("Only the players")
}

func TestAPlayerNamedMeCapturesNoCommand(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue new", "mode", "dealt", "players", "<@Ann> <@Me> <@Bo>")
	bo.leaves().has("takes over from Bo")
	ann.leaves().has("takes over from Ann")
	ann = ann.in("b")
	ann.run("clue new", "players", "<@Ann> <@Me> <@Bo>")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo").has("Ann suggested")
	ann.run("clue accuse", "cards", "plum rope hall").has("**Ann** accuses")
	ann.run("clue suggest", "cards", "plum rope study", "by", "Bo", "shown_by", "me").has("1 for you, 2 for them")
	ann.run("clue suggest", "cards", "plum rope study", "by", "2", "shown_by", "1").has("Me suggested")
}

func TestOnlyThoseWhoTookPartGetAResult(t *testing.T) {
	w := newWorld(t)
	mal := w.player("Mal")
	mal.run("clue new", "players", "me, <@Ann>, <@Bo>, <@Cy>")
	w.player("Bo").run("clue join")
	w.player("Cy").run("clue note", "holder", "Ann", "fact", "lacks", "cards", "rope").has("Noted privately")
	mal.run("clue accuse", "cards", "plum rope hall", "correct", "true")
	mal.run("stats").has("Mal: won 1 of 1", "Bo: won 0 of 1").lacks("Ann", "Cy")
}

// accuseInDealtGame names the envelope or, if the accusation is to be wrong, another suspect with it.
func (p player) accuseInDealtGame(right bool) {
	g := p.w.game()
	cards := g.trueDeal()[clue.Envelope]
	if !right {
		suspects := g.Clue.Deck.Suspects()
		cards = cards&^suspects | (suspects &^ cards).First().Set()
	}
	p.accuse(cards)
}

func TestLeavingErasesNoLoss(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue new", "mode", "dealt", "players", "me <@Bo>", "computers", "1")
	ann.accuseInDealtGame(false)
	ann.leaves()
	bo.accuseInDealtGame(true)
	ann.run("stats").has("Ann: won 0 of 1", "Bo: won 1 of 1").lacks("against computers")
}

func TestAWinAgainstPeopleNeedsPeopleAndAFairDeal(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue new", "mode", "dealt", "players", "me <@Bo>", "hands", "18,0")
	bo.run("clue notebook")
	ann.accuseInDealtGame(true)
	ann.run("stats").lacks("Ann")

	ann.sees("clue new", "mode", "dealt")
	bo.run("clue join")
	ann.press(w.offering("Start"), "Start")
	bo.leaves()
	ann.accuseInDealtGame(true)
	ann.run("stats").has("Quick Clue, without help, against computers · 1 game").lacks("Bo", "help · ")
}

func TestForgettingGivesNoNewTries(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Annabel")
	ann.run("daily")
	ann.press(ann.run("clue forget"), "Delete my data")
	ann.answer(ann.run("daily").has("3 tries"), answerOf(w.todaysCase(), 1))
	ann.press(ann.run("clue forget"), "Delete my data")
	w.cleanUpAfter(time.Hour)
	ann.inDM().run("daily").has("before you deleted your data").lacks("[Answer]")
	if w.fileHolds("Annabel") {
		t.Error("the file still names her")
	}
	w.cleanUpAfter(day)
	if w.fileHolds(string(engine.FingerprintOf("Annabel"))) {
		t.Error("her fingerprint outlasted the day")
	}
	ann.run("daily").has("3 tries")
}

func TestNeitherForgettingNorLeavingFreesQuota(t *testing.T) {
	w := newWorld(t)
	mal := w.player("Mal")
	mal.in("left").run("clue new", "players", "me, <@Ann>")
	mal.in("left").run("clue leave")
	mal.in("forgotten").run("clue new", "players", "me, <@Ann>")
	mal.press(mal.run("clue forget"), "Delete my data")
	for _, channel := range []ident.Channel{"left", "forgotten"} {
		record := w.recordIn(channel)
		record.State = append(record.State, bytes.Repeat([]byte(" "), 9<<20)...)
		if err := w.store.Update(func(tx *storage.Tx) error { return tx.Put(&record) }); err != nil {
			t.Fatal(err)
		}
	}
	w.player("Ann").in("hers").run("clue new", "players", "me, X").has("New game")
	mal.run("clue new", "players", "me, X").has("one person's 16 MiB")
}

func TestASheetGameIsExportedOnlyOnceItIsOver(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue new", "mode", "dealt", "players", "me <@Bo>", "computers", "1", "assistance", "sheet")
	if on := ann.run("clue export").has("once it is over"); len(on.Messages[0].Files) > 0 {
		t.Error("the refusal has a file")
	}
	ann.press(ann.run("clue end"), "End the game")
	if len(ann.run("clue export").Messages[0].Files) != 1 {
		t.Error("the ended game has no file")
	}
}
