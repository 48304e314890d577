package bot

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"cluebot/internal/i18n/i18ntest"
)

func TestHelpIsOneShortScreenWithOneRow(t *testing.T) {
	ann := newWorld(t).player("Ann")
	help := ann.run("clue help")
	if len(help.Messages) != 1 || len(help.Messages[0].Rows) != 1 || len(help.text()) > 300 {
		t.Errorf("the help is too long:\n%s", help)
	}
	rules := ann.allPages(ann.press(help, "Rules")).has("envelope", "Accuse")
	privacy := ann.press(rules, "Privacy").has("/clue forget")
	ann.press(ann.press(privacy, "Back").has("two minutes"), "New game").has("lobby is open")
}

// playGuided gives every wrong answer on its way.
func playGuided(p player) screen {
	on := p.press(p.run("clue help"), "Guided game").has("Plum", "Hall")
	on = p.press(p.press(on, "My hand").has("/turn line: mu ca li b", "one form"), "Record turn")
	on = p.press(on, "Hall").has("Not quite. Ann has Hall.")
	on = p.press(on, "Library").has("Not quite. Bo has Library.")
	on = p.press(on, "Study").has("Right! The envelope has Study.")
	on = p.press(on, "Plum").has("Not quite. Ann has Plum.")
	on = p.press(on, "Study").has("Not quite. The envelope has Study.")
	on = p.press(p.press(on, "Rope").has("Right! Cy has Rope."), "Record turn")
	on = p.press(on, "Scarlet, Rope, Study").has("Not quite. Cy has Rope.")
	on = p.press(on, "Plum, Wrench, Library").has("Not quite. Ann has Plum.")
	return p.press(on, "Scarlet, Wrench, Study").has("You solved the case")
}

func TestTheGuidedGameStoresAndPostsNothing(t *testing.T) {
	w, ann, _ := classicTable(t)
	before, err := os.ReadFile(w.path)
	if err != nil {
		t.Fatal(err)
	}
	sent := len(w.in(tableChannel).traffic)
	end := playGuided(ann)
	if after, _ := os.ReadFile(w.path); !bytes.Equal(before, after) || len(w.in(tableChannel).traffic) != sent {
		t.Error("the guided game changed the database or the channel")
	}
	ann.press(end, "New game").has("This game is still going")
}

func TestTheGuidedGameEndsInARealOne(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo").inDM()
	ann.press(playGuided(ann), "New game").has("lobby is open")
	bo.press(playGuided(bo), "Play two computers").has("Chip")
}

func TestTheGuideGoesThroughThePrinter(t *testing.T) {
	w := newWorld(t)
	w.printer = i18ntest.Printer(t)
	w.restart()
	ann, seen := w.player("Ann"), map[string]bool{}
	var visit func(on screen)
	visit = func(on screen) {
		checkPrinted(t, on)
		for _, b := range on.buttons() {
			if id := string(b.ID); !seen[id] && !strings.Contains(id, "clue new") {
				seen[id] = true
				visit(ann.do(ann.using(b.ID)))
			}
		}
	}
	visit(ann.run("clue help"))
	if len(seen) < 15 {
		t.Errorf("only %d buttons were reached", len(seen))
	}
}
