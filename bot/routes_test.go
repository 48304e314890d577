package bot

import (
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/dealer"
)

func TestFollowingTheHintsPlaysAWholeGameInTheMansion(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue new", "mode", "mansion", "players", "me", "computers", "2", "level", "paper")
	// Each button that follows a hint, with what the hint must have said.
	says := map[string]string{
		"Roll": "**Roll**", "Passage to": "**Take the secret passage",
		"Enter the": "**Go into the", "Toward the": "turn.",
		"Suggest that": "Suggest **", "End turn": "**End your turn.**", "Accuse them": "ccuse ", "Show": "Next turn",
	}
	pressed := map[string]bool{}
	for range 400 {
		before := w.game().Progress()
		if before.Phase == dealer.Over {
			break
		}
		hint := ann.run("clue hint")
		first, known := hint.buttons()[0], false
		for label, piece := range says {
			if strings.HasPrefix(first.Label, label) {
				pressed[label], known = true, true
				if !strings.Contains(hint.text(), "It is certain") {
					hint.has(piece)
				}
			}
		}
		if !known || first.Style != chat.Primary {
			t.Fatalf("in phase %s no button follows:\n%s", before.Phase, hint)
		}
		next := ann.press(hint, first.Label)
		if first.Label == "Accuse them" {
			ann.press(next, "Yes, accuse")
			break
		}
		if next.Form != nil && strings.Contains(hint.text(), "uggest **") && len(selectedIn(next.Form.Fields[0])) == 0 {
			t.Fatalf("the form does not hold the suggestion of:\n%s", hint)
		}
		if w.game().Progress().Step == before.Step {
			t.Fatalf("%q made no move:\n%s", first.Label, hint)
		}
	}
	for _, label := range []string{"Roll", "Enter the", "Suggest that", "End turn", "Accuse them"} {
		if !pressed[label] {
			t.Errorf("no hint led to %q", label)
		}
	}
}

func TestAHintInTheMansionStartsFromWhereYouStand(t *testing.T) {
	w, ann, bo := mansionTable(t, "computers", "0")
	ann.run("clue hint", "room", "kitchen").has("You are not in the Kitchen", "**Roll**", "[Roll]")
	bo.run("clue hint").has("Next turn, head for the").lacks("[Roll]")
	enterLounge(w, ann)
	here := w.game().names(w.game().Dealt.Dealer.Board.Here(0))
	ann.run("clue hint", "room", here).has(here+"**.", "[Suggest that]").lacks("You are not in")
}

func TestAHintAtAPhysicalBoardSaysWhereToHeadNext(t *testing.T) {
	_, ann, _ := classicTable(t)
	ann.run("clue hand", "cards", annsHand)
	ann.run("clue hint").lacks("Next turn")
	ann.run("clue hint", "room", "lounge").has("Next turn, take the secret passage to the Conservatory.")
	ann.run("clue hint", "room", "ballroom").has("Next turn, head for the")

	_, ann, _ = dealtTable(t)
	ann.run("clue hint", "room", "lounge").has("Lounge**.").lacks("Next turn")
}

func TestOnlyAMansionsRaceCountsTheWalking(t *testing.T) {
	_, ann, _ := mansionTable(t)
	ann.run("clue simulate", "deals", "100").has("Who solves it first", "walks")
	_, ann, _ = dealtTable(t)
	ann.run("clue simulate", "deals", "100").has("Who solves it first").lacks("walks")
}
