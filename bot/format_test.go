package bot

import (
	"bytes"
	"encoding/json"
	"errors"
	goflag "flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/storage"
)

var newFixture = goflag.String("fixture", "", "write a database of the current format to this new file")

// TestWriteFixture is run once for each format. Never write over a fixture that a release has made.
func TestWriteFixture(t *testing.T) {
	if *newFixture == "" {
		t.Skip("no -fixture was given")
	}
	w, ann, bo := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue notebook", "dm", "true")
	ann.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy", "card", "knife")
	bo.run("clue suggest", "cards", "plum rope study", "shown_by", "Ann")
	bo.run("clue undo")
	bo.run("clue note", "holder", "Cy", "fact", "lacks", "cards", "kitchen")
	bo.run("clue suggest", "cards", "mrs rope hall", "shown_by", "Cy").has("Which card")
	ann.run("pentago play", "opponent", "<@Bo>")
	bo.press(w.find(tableChannel, "challenges"), "Accept")
	ann.run("pentago move", "move", "a1 tl cw")
	ann.in("lobby").sees("clue new", "computers", "2", "edition", "uk")
	ann.in("dealt").run("clue new", "mode", "dealt", "players", "me <@Bo>", "assistance", "deductions")
	ann.in("dealt").run("clue suggest", "cards", "plum rope hall")
	ann.in("ended").run("clue new", "players", "me, Bo, Cy")
	ann.in("ended").run("clue hand", "cards", annsHand)
	ann.in("ended").run("clue accuse", "cards", "plum knife hall", "correct", "true")
	ann.press(ann.press(ann.in("ended").run("clue review"), "Publish my notebook"), "Publish")
	ann.saveDeck("Home", "Who: Al, Bea", "What: Axe, Bat, Cup, Dart", "")
	bo.inDM().run("clue new", "players", "me, Red, Blue")
	mishaps := ann.in("mishaps")
	mishaps.run("clue new", "players", "me, <@Bo>, Cy, Di")
	mishaps.press(w.find("mishaps", "Clue board"), "No suggestion")
	bo.in("mishaps").press(bo.in("mishaps").run("clue leave"), "Out")
	mishaps.choose(mishaps.press(w.find("mishaps", "Clue board"), "More"), "Table as lists, for a screen reader")
	ann.in("mansion").run("clue new", "mode", "mansion", "players", "me <@Bo>", "computers", "1")
	ann.press(w.offeringIn("mansion", "Roll"), "Roll")
	ann.managing().in("news").run("daily", "post", "true")
	ann.solveDaily(1)
	bo.press(bo.answer(bo.run("daily"), answerOf(w.todaysCase(), 1)), "Show a step")
	ann.in("draw").run("pentago play", "opponent", "<@Bo>", "colour", "black")
	bo.press(w.find("draw", "challenges"), "Accept")
	bo.in("draw").run("pentago draw")
	if _, err := os.Stat(*newFixture); err == nil {
		t.Fatal("that file exists")
	}
	if err := w.store.Backup(*newFixture); err != nil {
		t.Fatal(err)
	}
}

func worldFrom(t *testing.T, fixture string) *world {
	w := newWorld(t)
	w.stop()
	data, err := os.ReadFile(fixture)
	if err == nil {
		err = os.WriteFile(w.path, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	w.start()
	return w
}

func TestFormat1OpensWhole(t *testing.T) { openWhole(t, "testdata/format1.bolt", 6) }

func TestFormat2OpensWhole(t *testing.T) {
	w := openWhole(t, "testdata/format2.bolt", 11)
	w.player("Ann").run("stats").has("Clue at a real board · 1 game", "Daily case · 1 day", "Ann: won 1 of 1")
	w.player("Bo").run("daily").has("Cy passed on Knife in entry 7", "2 tries")
	w.player("Ann").in("draw").run("pentago draw")
	w.player("Bo").in("mansion").run("clue notebook").has("Your notebook", "Y")
	w.publishAfter(day)
	w.find("news", "Ann: 2 tries")
	ann := w.player("Ann").in("mishaps")
	ann.run("stats").has("Pentago · 1 game")
	ann.run("clue history").has("Ann made no suggestion", "Bo left")
	ann.run("clue suggest", "cards", "plum rope hall", "by", "Cy", "shown_by", "Ann").lacks("was next")
	ann.run("clue notebook").has("Di does not have").lacks("```")
}

func TestAnOlderDatabaseWithEveryKindOfGameOpensWhole(t *testing.T) {
	w := worldFrom(t, "testdata/controls1.bolt")
	for id := range storage.GameID(14) {
		if w.aim(id+1).Game != id+1 {
			t.Errorf("game %d did not load", id+1)
		}
	}
}

// openWhole checks the games that every fixture holds.
func openWhole(t *testing.T, fixture string, games storage.GameID) *world {
	w := worldFrom(t, fixture)
	for id := storage.GameID(1); id <= games; id++ {
		g, err := w.bot.Load(id)
		if err != nil {
			t.Fatal(err)
		}
		var stored, again map[string]json.RawMessage
		err = w.store.View(func(tx *storage.Tx) error {
			record, err := tx.Game(id)
			saved, failed := json.Marshal(g)
			return errors.Join(err, failed, json.Unmarshal(record.State, &stored), json.Unmarshal(saved, &again))
		})
		if err != nil {
			t.Fatal(err)
		}
		// Whether people met in a game now follows from its seats.
		if stored["dealt"] != nil {
			stored["dealt"] = bytes.ReplaceAll(stored["dealt"], []byte(`,"company":true`), nil)
		}
		if diff := cmp.Diff(stored, again); diff != "" {
			t.Errorf("game %d would be saved differently:\n%s", id, diff)
		}
	}
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue history").has("Ann holds exactly", "Cy showed Knife in turn 1", "voided by Bo").lacks("Kitchen")
	bo.do(bo.using("1/answer/a=0&q=1")).has("**3** · Bo suggested Mrs.")
	bo.run("clue history").has("Cy does not have Kitchen")
	bo.run("pentago move", "move", "c1 br cw").has("already a marble")
	ann.in("lobby").
		andLatest(ann.do(ann.in("lobby").using("3/start/"))).
		has("Ann 6, Byte 6, Chip 6", "Cluedo")
	w.runOutTheClock()
	bo.in("dealt").run("clue notebook").has("Time ran out", " Y ").lacks("%")
	bo.in("ended").run("clue review").has("Ann solved the case", "Could only guess: Ann")
	ann.in("new").sees("clue new", "players", "me, Bo", "edition", "Home").has("6 cards")
	bo.inDM().run("clue notebook").has("Your notebook")
	bo.inDM().run("clue history").has("Bo, Red, Blue")
	return w
}
