package bot

import (
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/bot/pentago"
	"cluebot/bot/ui"
	"cluebot/internal/ident"
	"cluebot/storage"
)

func (w *world) pentagoBoard() screen {
	w.t.Helper()
	return w.find(tableChannel, "a  b  c")
}

func TestAChallengeIsAcceptedAndPlayedBesideClue(t *testing.T) {
	w, ann, bo := classicTable(t)
	sue := w.player("Sue")
	sue.sees("pentago board").has("no Pentago game")
	ann.sees("pentago play", "opponent", "<@Ann>").has("another person")
	ann.sees("pentago play", "opponent", "<@Bo>")
	challenge := w.find(tableChannel, "<@Bo>").has("<@Bo>, **Ann** challenges you")
	ann.run("pentago move", "move", "a1 br cw").has("yet to press Accept")
	ann.press(challenge, "Accept").has("for Bo to answer")
	sue.press(challenge, "Decline").has("not playing")
	bo.press(challenge, "Accept")
	bo.press(challenge, "Decline").has("already been accepted")
	if !slices.Equal(w.lastPing(), []ident.User{"Ann"}) {
		t.Errorf("the ping is for %v", w.lastPing())
	}

	bo.run("pentago move", "move", "a1 br cw").has("It is Ann's move")
	first := ann.choose(w.pentagoBoard(), "a1").has("[O]")
	ann.andLatest(ann.press(first, "↻ bottom right")).has("Ann played **a1 br cw**")
	bo.run("pentago move", "move", "a1 br cw").has("already a marble on a1")
	bo.run("pentago move", "move", "g1 br cw").has("no cell g1")
	bo.run("pentago move", "move", "A3, bottom left, anticlockwise")
	ann.press(first, "↺ bottom right").has("moved on")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo").has("Recorded")
	for _, column := range []string{"b", "c", "d"} {
		ann.run("pentago move", "move", column+"1 br cw")
		bo.run("pentago move", "move", column+"3 br cw")
	}
	ann.run("pentago hint").has("**e1**", "wins at once")
	ann.run("pentago move", "move", "e1").has("**Ann** wins")
	w.pentagoBoard().has("1  O  O  O |  O [O] ·", "3  X  X  X |  X  ·  ·")
	bo.sees("pentago resign").has("has ended")
	w.board().has("Next to play: **Bo**")
}

func TestTheBotAnswersAtOnceAndAfterACrash(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann").inDM()
	ann.sees("pentago play", "opponent", "<@Bo>").has("Nobody else can see")
	ann.sees("pentago play", "level", "easy").has("**Ann** to move")
	ann.sees("pentago move", "move", "b2 tl cw").has("2 · Cluebot played", "**Ann** to move")
	_, err := w.bot.Update(1, engine.Apply(func(g *pentago.Game) error {
		g.Match.Moves = append(g.Match.Moves, g.Match.Position().Moves()[0])
		return nil
	}))
	if err != nil {
		t.Fatal(err)
	}
	w.restart()
	w.runTimersAfter(0)
	w.find(ann.dm(), "4 · Cluebot played")
	ann.andLatest(ann.press(ann.run("pentago play"), "End it and start anew")).has("medium")
	ann.sees("pentago resign").has("**Cluebot** wins")
}

func TestNoButtonOfOneGameRunsOnTheOther(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.sees("pentago play")
	for kind, other := range map[storage.Kind]ui.Target{"clue": w.aim(2), "pentago": w.aim(1)} {
		for _, name := range w.bot.Actions(kind) {
			if name != "keep" && name != "language" { // any game has these
				ann.do(ann.using(bare(other, name))).has("out of date")
			}
		}
	}
	w.pentagoBoard().has("**Ann** to move")
}

func TestPentagoSharesCleanupAndForgetting(t *testing.T) {
	w := newWorld(t)
	ann, zelda := w.player("Ann"), w.player("Zelda")
	zelda.sees("pentago play", "opponent", "<@Bo>")
	ann.sees("pentago play").has("A game is going on")
	w.wait(time.Hour)
	ann.run("pentago play", "opponent", "<@Zelda>")
	zelda.press(w.offering("Accept"), "Accept")
	ann.run("pentago move", "move", "b2 tl cw")
	zelda.press(zelda.run("clue forget"), "Delete my data")
	w.runTimersAfter(0)
	if w.fileHolds("Zelda") {
		t.Error("the file still holds her")
	}
	w.find(tableChannel, "2 · Former player played")
	if got := w.lastPing(); len(got) > 0 {
		t.Errorf("a prompt for %v is left", got)
	}

	w.cleanUpAfter(11 * day)
	ann.press(w.find(tableChannel, "gone quiet"), "Keep").has("goes on")
	w.cleanUpAfter(15 * day)
	ann.run("pentago move", "move", "e5 tl cw").has("has ended")
	w.cleanUpAfter(31 * day)
	ann.sees("pentago board").has("no Pentago game")
}

func TestEveryLevelOfferedIsOne(t *testing.T) {
	w := newWorld(t)
	commands := w.bot.Commands()
	play := commands[slices.IndexFunc(commands, func(c chat.Command) bool { return c.Name == "pentago play" })]
	for _, name := range play.Options[1].Choices {
		w.player("Ann").in(ident.Channel(name)).sees("pentago play", "level", name).has("at the " + name + " level")
	}
	if reply := newWorld(t).player("Ann").sees("pentago play", "level",
		"godlike"); !strings.Contains(reply.text(), "easy, medium or hard") {
		t.Error(reply)
	}
}
