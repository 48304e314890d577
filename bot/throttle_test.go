package bot

import (
	"strings"
	"testing"

	"cluebot/bot/engine"
)

func TestADebtorStartsNothingHeavyButPlaysOn(t *testing.T) {
	w, ann, _ := classicTable(t)
	w.throttle = true
	w.restart()
	for i := 0; !strings.Contains(ann.run("clue odds").text(), "slow down"); i++ {
		if i > engine.Allowance {
			t.Fatal("there is no limit")
		}
	}
	ann.inDM().run("clue import", "text", "{}").has("slow down", "60 points")
	ann.inDM().run("clue new", "players", "me, Bo, Cy", "edition", "my own deck").has("slow down")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo").has("Recorded")
	ann.inDM().run("clue new", "players", "me, Bo, Cy", "edition", "classic").has("My hand")
}
