package bot

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"cluebot/bot/engine"
	"cluebot/internal/ident"
)

func (w *world) fileHolds(text string) bool {
	w.t.Helper()
	if err := w.store.Compact(); err != nil {
		w.t.Fatal(err)
	}
	data, err := os.ReadFile(w.path)
	if err != nil {
		w.t.Fatal(err)
	}
	return bytes.Contains(data, []byte(text))
}

func (p player) in(channel ident.Channel) player {
	p.base.Channel = channel
	return p
}

func TestForgettingLeavesNoTraceAndTheGamesGoOn(t *testing.T) {
	w := newWorld(t)
	// Her id is her name, so one search of the file finds either.
	ann, bo, zelda := w.player("Ann"), w.player("Bo"), w.player("Zelda")
	zelda.run("clue new", "players", "me, <@Ann>, <@Bo>")
	zelda.run("clue hand", "cards", bosHand)
	zelda.run("clue notebook", "dm", "true")
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo")
	zelda.run("clue undo")
	zelda.run("clue suggest", "cards", "plum knife hall", "shown_by", "Bo", "card", "knife")
	ann.run("clue suggest", "cards", "mrs rope hall", "by", "zelda").has("Which card")

	ann.in("left").run("clue new", "players", "me, <@Zelda>, Cy")
	zelda.in("left").run("clue leave")
	bo.in("left").run("clue join", "seat", "Zelda")
	bo.in("left").run("clue suggest", "cards", "plum rope hall", "shown_by", "Cy")
	bo.in("left").run("clue undo")
	ann.in("lobby").sees("clue new")
	zelda.in("lobby").run("clue join")
	bo.in("asked").run("clue new", "players", "me, Cy")
	bo.in("asked").run("clue new", "players", "me, <@Zelda>").has("still going")
	zelda.in("dealt").run("clue new", "mode", "dealt", "players", "me <@Ann>")
	zelda.in("ended").run("clue new", "players", "me, Cy")
	zelda.in("ended").run("clue end")
	ended := zelda.in("ended")
	ended.press(ended.press(ended.run("clue review"), "Publish my notebook"), "Publish")
	zelda.inDM().run("clue new", "players", "me, Solo friend")
	deck := zelda.saveDeck("Home", "Who: Al, Bea", "What: Axe, Bat, Cup, Dart", "")
	zelda.base.ManagesChannel = true
	zelda.press(deck, "Save for this server")

	asked := zelda.run("clue forget")
	if !w.fileHolds("Zelda") || !w.fileHolds("Solo friend") {
		t.Fatal("her data went before she confirmed")
	}
	zelda.press(asked, "Delete my data").has("deleted")
	if w.fileHolds("Zelda") || w.fileHolds("zelda") || w.fileHolds("Solo friend") {
		t.Error("the file still holds her id, her name or her solo game")
	}
	w.board().has("Former player: Plum, Knife, Hall").lacks("Zelda")
	ann.run("clue history").has("Ann holds exactly", "voided by Former player")
	ann.run("clue suggest", "cards", "plum rope study", "shown_by", "nobody").has("Recorded")
	ann.run("clue end").has("has ended")
	w.runTimersAfter(0)
	w.find("dealt", "Clue board").has("**Ann**").lacks("Zelda")
	ann.in("new").run("clue new", "players", "me, Cy", "edition", "Home").has("New game")
}

func TestADayAfterLeavingAServerItsGamesAreDeletedAndNoOthers(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.inDM().run("clue new", "players", "me, Solo friend")
	w.bot.LeftGuild(testGuild)
	w.cleanUpAfter(day)
	if w.fileHolds(`"Bo"`) || w.fileHolds(`"`+string(testGuild)+`"`) || !w.fileHolds("Solo friend") {
		t.Error("the server's game is still there, or the solo game is not")
	}
}

func TestHeavyCommandsAreLimitedForEachUser(t *testing.T) {
	w, ann, bo := classicTable(t)
	w.throttle = true
	w.restart()
	ann.run("clue simulate", "deals", "100000000").has("1 to 20,000,000")
	allowed := 0
	for ; !strings.Contains(ann.run("clue simulate", "deals", "20").text(), "try again in 5 seconds"); allowed++ {
		if allowed > engine.Allowance {
			t.Fatal("there is no limit")
		}
	}
	if allowed != engine.Allowance/5 {
		t.Errorf("%d simulations were allowed", allowed)
	}
	ann.run("clue hint").has("slow down")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo").has("Recorded")
	bo.run("clue hint").has("Suggest")
	w.wait(5 * time.Second)
	ann.run("clue simulate", "deals", "20").has("Your simulation")
}

func TestForgettingSparesOtherPeoplesGamesAndNames(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.inDM().run("clue new", "players", "me, <@Bo>, Di")
	ann.inDM().run("clue hand", "cards", annsHand)
	ann.run("clue new", "players", "me, Bo, Cy")
	bo.run("clue join", "seat", "Cy")
	bo.run("clue join", "seat", "Bo")
	w.player("Cy").run("clue join")
	bo.press(bo.run("clue forget"), "Delete my data")
	ann.inDM().run("clue history").has("Solo game · Ann, Former player, Di", "Ann holds exactly")
	w.board().has("Ann 6, Former player 6, Cy 6")
}

func TestAnotherApplicationIsToldOfNoServers(t *testing.T) {
	w, _, _ := classicTable(t)
	if own, other := w.bot.KnownGuilds("1"), w.bot.KnownGuilds("2"); len(own) != 1 || len(other) != 0 {
		t.Errorf("the first application knows %v, and the second %v", own, other)
	}
}
