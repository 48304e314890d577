package bot

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// row returns the cells of a card in a grid.
func (s screen) row(card string) string {
	s.t.Helper()
	found := regexp.MustCompile(`(?m)^` + card + ` +(.*)$`).FindStringSubmatch(s.text())
	if found == nil {
		s.t.Fatalf("no row for %s in:\n%s", card, s)
	}
	return strings.Join(strings.Fields(found[1]), " ")
}

func (p player) mark(on screen, picks ...string) screen {
	form := p.press(on, "Mark")
	for _, label := range picks {
		form = p.choose(form, strings.Split(label, ", ")...)
	}
	return p.fill(form)
}

func TestMarksArePrivateAndAreNoFacts(t *testing.T) {
	for _, mode := range []string{"dealt", "mansion", "table"} {
		w := newWorld(t)
		ann, bo := w.player("Ann"), w.player("Bo")
		if mode == "table" {
			ann.run("clue new", "players", "me <@Bo> <@Cy>")
			ann.choose(ann.press(ann.run("clue settings"), "How much help"), "Everyone gets a plain sheet")
		} else {
			ann.run("clue new", "mode", mode, "players", "me <@Bo> <@Cy>", "assistance", "sheet")
		}
		g := w.game()
		hand, _ := g.Clue.View("Ann").Hand()
		card := (g.Clue.Deck.Groups()[1] &^ hand).First()
		name, own := g.Clue.Deck.Name(card), map[bool]string{true: "?", false: "·"}[mode == "table"]
		log, others := g.Clue.View("Ann").History, bo.run("clue notebook").String()
		w.in(tableChannel).traffic = nil

		sheet := ann.mark(ann.run("clue notebook"), "Bo, Cy", name)
		sheet = ann.mark(sheet, "Cy", "Has", name)
		w.restart()
		if got := ann.run("clue notebook").has("Your own marks").row(name); got != own+" x + ?" {
			t.Errorf("%s: the row is %q", mode, got)
		}
		if got := ann.mark(sheet, "Bo", "Rub out", name).row(name); got != own+" ? + ?" {
			t.Errorf("%s: after rubbing out, the row is %q", mode, got)
		}
		ann.mark(sheet, "Bo").has("at least one column and one card", "[Mark]")
		if !slices.Equal(w.game().Clue.View("Ann").History, log) ||
			bo.run("clue notebook").String() != others || len(w.in(tableChannel).traffic) > 0 {
			t.Errorf("%s: a mark changed the log, the channel or another's notebook", mode)
		}
		ann.choose(ann.press(sheet, "More"), "Table as lists, for a screen reader").
			has("You marked that Cy has " + name)
		ann.press(ann.run("clue forget"), "Delete my data")
		if len(w.game().Marks) > 0 {
			t.Errorf("%s: the marks outlive their user", mode)
		}
	}
}

func TestANoteOnADealtSheetIsAMark(t *testing.T) {
	w := newWorld(t)
	player := w.player("Max")
	player.run("clue new", "mode", "dealt", "players", "me", "computers", "3", "assistance", "sheet")
	g := w.game()
	hand, _ := g.Clue.View("Max").Hand()
	name := g.Clue.Deck.Name((g.Clue.Deck.Groups()[1] &^ hand).First())
	if got := player.run("clue note", "holder", "Byte", "fact", "lacks", "cards", name).has("Ma By Ch Gi En").
		row(name); got != "· x ? ? ?" {
		t.Errorf("the row is %q", got)
	}
	player.run("clue note", "holder", "Byte", "fact", "lacks", "cards", name, "public", "true").
		has("keeps its record")
}

func TestMarksFollowAPlayerToAnotherSeat(t *testing.T) {
	_, ann, _ := classicTable(t)
	ann.choose(ann.press(ann.run("clue settings"), "How much help"), "Everyone gets a plain sheet")
	ann.mark(ann.run("clue notebook"), "Cy", "Perhaps has", "Rope")
	ann.choose(ann.choose(ann.press(ann.run("clue settings"), "Seat order"), "Cy"), "Ann")
	if got := ann.run("clue notebook").has("Cy An Bo").row("Rope"); got != "! ? ? ?" {
		t.Errorf("the row is %q", got)
	}
}
