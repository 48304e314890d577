package bot

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// The turns are random, so many contradict each other, come out of order or raise a question.
func TestTheReplyToATurnIsTenLinesAndTwoRows(t *testing.T) {
	t.Parallel()
	for seed, edition := range []string{"classic", "2023", "master-detective"} {
		w := newWorld(t)
		ann, rng := w.player("Ann"), rand.New(rand.NewPCG(uint64(seed), 15))
		ann.run("clue new", "players", "me, Bo, Cy, Di", "edition",
			edition, "rule", []string{"first", "all", "first"}[seed])
		g := w.game()
		for range 12 {
			var cards clue.CardSet
			for _, group := range g.Clue.Deck.Groups() {
				cards |= solvertest.Pick(rng, group).Set()
			}
			by := rng.IntN(4)
			who := pick(rng, ann, ann.inDM())
			reply := who.run("clue suggest", "cards", g.names(cards), "by", g.Clue.Players[by].Name,
				"shown_by", pick(rng, "nobody", g.Clue.Players[(by+1+rng.IntN(3))%4].Name))
			lines := strings.FieldsFunc(reply.has("Recorded").text(), func(r rune) bool { return r == '\n' })
			if len(reply.Messages) != 1 || len(lines) > 10 || len(reply.Messages[0].Rows) > 2 {
				t.Fatalf("%d lines:\n%s", len(lines), reply)
			}
		}
	}
}

func TestEachUserChoosesPictureGridOrLists(t *testing.T) {
	w, ann, bo := classicTable(t)
	ann.run("clue notebook", "dm", "true")
	ann.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy", "card", "knife")
	for choice, want := range map[string]string{
		"Table as a grid":                     "grid true, lists false, pictures 0",
		"Table as a picture":                  "grid false, lists false, pictures 1",
		"Table as lists, for a screen reader": "grid false, lists true, pictures 0",
	} {
		ann.choose(ann.press(w.board(), "More"), choice)
		w.restart()
		for _, on := range []screen{ann.run("clue notebook"), w.find(ann.dm(), "Next to play")} {
			got := fmt.Sprintf(
				"grid %v, lists %v, pictures %d",
				strings.Contains(on.Messages[0].Embeds[0].Description, "```"),
				strings.Contains(on.Messages[0].Embeds[0].Description, "Cy has Knife."),
				len(on.Messages[0].Files),
			)
			if got != want {
				t.Errorf("%s gives %s:\n%s", choice, got, on)
			}
		}
		if len(bo.run("clue notebook").Messages[0].Files) != 1 {
			t.Error("Bo does not get the default, a picture")
		}
	}
}

func TestANewBoardHasNoTableOfBlanks(t *testing.T) {
	w, ann, _ := classicTable(t)
	w.board().lacks("?", "```")
	ann.run("clue suggest", "cards", "plum knife hall", "shown_by", "Cy")
	w.board().has("Knife          ?  ·  ?  ?").lacks("Rope   ")
}

func TestAGridOrTheCluesTooLongForAMessageIsPaged(t *testing.T) {
	t.Parallel()
	_, data := largest(t, 12)
	w := newWorld(t)
	ann := w.player("Ann")
	ann.importing(data)
	ann.choose(ann.press(w.board(), "More"), "Table as a grid")
	second := action.PageArgs{Page: 2}
	for _, id := range []chat.ControlID{
		action.Notebook.With(w.game(), action.NotebookArgs{PageArgs: second}), action.Clues.With(w.game(), second),
	} {
		ann.do(ann.using(id)).has("page 2 of", "[Page 1]")
	}
}
