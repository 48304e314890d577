package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cluebot/bot/engine"
	"cluebot/bot/pentago"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// pentagoTable has Ann to open against Bo.
func pentagoTable(t *testing.T) (w *world, ann, bo player) {
	w = newWorld(t)
	ann, bo = w.player("Ann"), w.player("Bo")
	ann.sees("pentago play", "opponent", "<@Bo>")
	bo.press(w.latest(), "Accept")
	return w, ann, bo
}

func (w *world) pentagoGame(id storage.GameID) *pentago.Game {
	w.t.Helper()
	g, err := w.bot.Load(id)
	if err != nil {
		w.t.Fatal(err)
	}
	return g.(*pentago.Game)
}

func (w *world) wantPing(users ...ident.User) {
	w.t.Helper()
	if got := w.lastPing(); !slices.Equal(got, users) {
		w.t.Errorf("the ping is for %v, want %v", got, users)
	}
}

func (w *world) wantAgreedDraw(id storage.GameID) {
	w.t.Helper()
	g := w.pentagoGame(id)
	if result, decided := g.Result(); !decided || len(result.Winners) > 0 || g.Ending != engine.ByPlay {
		w.t.Errorf("the result is %v, %v, and the ending %q", result, decided, g.Ending)
	}
}

func TestPentagoColours(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.sees("pentago play", "colour", "green").has("white, black or random")
	ann.inDM().sees("pentago play", "colour", "black").has("1 · Cluebot played", "**Ann** to move, as Black")
	ann.sees("pentago play", "opponent", "<@Bo>", "colour", "black")
	challenge := w.latest().has("**Ann** challenges you", "**Bo** plays White")
	w.wantPing("Bo")
	w.restart()
	ann.press(challenge, "Accept").has("for Bo to answer")
	bo.run("pentago move", "move", "a1 tl cw").has("Bo has yet to press Accept")
	bo.press(challenge, "Accept").has("**Bo** to move, as White")
	bo.sees("pentago move", "move", "1/5 2R").has("Bo played **b2 tr cw**")

	seen := map[bool]int{}
	for i := range 12 {
		seen[strings.Contains(ann.in(ident.Channel(fmt.Sprint(i))).sees("pentago play", "colour", "random").
			has("**Ann** to move").text(), "as White")]++
	}
	if len(seen) != 2 {
		t.Errorf("a random colour was White: %v", seen)
	}
}

func TestPentagoRematchAgainstTheBot(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.sees("pentago play", "level", "easy").lacks("Rematch")
	ann.do(ann.using(bare(w.aim(1), "pentago-rematch"))).has("out of date")
	end := ann.sees("pentago resign")
	w.restart()
	w.player("Sue").press(w.pentagoBoard(), "Rematch").has("not playing")
	ann.andLatest(ann.press(end, "Rematch")).has("1 · Cluebot played", "**Ann** to move, as Black", "easy level")
	ann.press(ann.press(end, "Rematch").has("started here since"), "See the board").has("as Black")
	second := ann.sees("pentago resign")
	ann.press(end, "Rematch").has("another game here since")
	ann.inDM().press(second, "Rematch")
	w.pentagoBoard().has("**Ann** to move, as White")
}

func TestPentagoRematchBetweenPeople(t *testing.T) {
	w, ann, bo := pentagoTable(t)
	ann.sees("pentago resign")
	end := w.latest()
	ann.andLatest(ann.press(end, "Rematch")).has("**Ann** challenges **Bo**", "**Bo** plays White")
	w.wantPing("Bo")
	ann.press(end, "Rematch").has("for Bo to answer")
	w.restart()
	w.wait(time.Hour)
	bo.press(end, "Rematch").has("**Bo** to move, as White")
	ann.press(end, "Rematch").has("started here since")

	end = bo.sees("pentago resign")
	ann.andLatest(ann.press(end, "Rematch")).has("**Ann** plays White")
	bo.press(w.latest(), "Decline").has("challenge is off").lacks("Rematch")
	w.latest().lacks("Rematch")
	bo.press(end, "Rematch").has("has ended")
}

func TestPentagoRematchPressedByBothAtOnce(t *testing.T) {
	w, ann, bo := pentagoTable(t)
	id := ann.sees("pentago resign").buttons()[0].ID
	var presses sync.WaitGroup
	for _, p := range []player{ann, bo} {
		presses.Go(func() { w.bot.Handle(context.Background(), p.using(id)) })
	}
	presses.Wait()
	ann.sees("pentago board").has("**Bo** to move, as White")
}

func TestPentagoRematchReplacesNothing(t *testing.T) {
	w, ann, bo := pentagoTable(t)
	end := ann.sees("pentago resign")
	ann.sees("pentago play", "opponent", "<@Bo>")
	w.wait(time.Hour)
	for _, p := range []player{ann, bo} {
		p.press(end, "Rematch").has("started here since").lacks("End it")
	}
	if g := w.pentagoGame(2); g.IsOver() || !g.Match.Challenge {
		t.Error("the newer challenge was changed")
	}
}

func TestPentagoRematchAfterTheOpponentIsForgotten(t *testing.T) {
	w, ann, _ := pentagoTable(t)
	ann.run("pentago draw")
	ann.press(ann.run("clue forget"), "Delete my data")
	w.runTimersAfter(0)
	w.pentagoBoard().lacks("offers a draw", "Ann")
	bo := w.player("Bo")
	bo.andLatest(bo.press(bo.sees("pentago resign"), "Rematch")).has("**Bo** to move, as White", "The bot plays")
}

func TestPentagoDrawOffers(t *testing.T) {
	w, ann, bo := pentagoTable(t)
	w.player("Sue").run("pentago draw").has("not playing")
	ann.run("pentago draw").has("stands until **Bo**")
	first := w.latest().has("**Ann** offers a draw")
	w.wantPing()
	ann.press(first, "Accept draw").has("stands until Bo")
	ann.run("pentago move", "move", "a1 br cw")
	w.latest().has("offers a draw", "[Accept draw]")
	ann.run("pentago draw").has("stands until Bo")
	bo.run("pentago move", "move", "a3 br cw").lacks("draw")
	bo.press(first, "Accept draw").has("has lapsed")

	ann.run("pentago move", "move", "b1 br cw")
	ann.run("pentago draw")
	bo.press(first, "Accept draw").has("has lapsed")
	bo.run("pentago move", "move", "b3 br cw")
	ann.run("pentago draw").has("Make a move before")

	bo.run("pentago draw")
	w.restart()
	w.player("Sue").press(w.pentagoBoard(), "Accept draw").has("not playing")
	ann.press(w.pentagoBoard(), "Accept draw").has("agreed to a draw")
	w.wantAgreedDraw(1)

	ann.press(w.pentagoBoard(), "Rematch")
	ann.run("pentago draw").has("Bo has yet to press Accept")
	bo.press(w.latest(), "Accept")
	bo.run("pentago draw")
	ann.run("pentago draw").has("agreed to a draw")
	w.wantAgreedDraw(2)
}

func TestPentagoBotTakesADrawUnlessItStandsBetter(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.sees("pentago play")
	end := ann.sees("pentago draw").has("agreed to a draw")
	w.wantAgreedDraw(1)
	ann.press(end, "Rematch")
	ann.sees("pentago move", "move", "a1 br cw").has("3 · Cluebot played")
	ann.run("pentago draw").has("**Cluebot** declines").lacks("Accept draw")
	ann.run("pentago draw").has("Make a move before")
	ann.sees("pentago move", "move", "f1 br cw").has("5 · Cluebot played")
	ann.run("pentago draw").has("declines")
}

func TestPentagoHintAgainstAPersonIsAnnouncedOncePerMove(t *testing.T) {
	w, ann, bo := pentagoTable(t)
	for _, column := range []string{"a", "b", "c", "d"} { // a win in one keeps the searches short
		ann.run("pentago move", "move", column+"1 br cw")
		bo.run("pentago move", "move", column+"3 br cw")
	}
	wantHints := func(want ...string) {
		t.Helper()
		var got []string
		for _, s := range w.visible(tableChannel) {
			if strings.Contains(s.text(), "hint") {
				got = append(got, strings.TrimSpace(s.String()))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("the channel has %q", got)
		}
	}
	bo.run("pentago hint").has("It is Ann's move")
	ann.run("pentago hint").has("**e1**", "channel is told")
	w.wantPing()
	w.restart()
	ann.press(w.pentagoBoard(), "Hint").has("**e1**")
	wantHints("**Ann** asked for a hint on move 9.")
	ann.run("pentago move", "move", "a6 br cw")
	bo.run("pentago hint")
	wantHints("**Ann** asked for a hint on move 9.", "**Bo** asked for a hint on move 10.")

	bo.press(bo.run("clue forget"), "Delete my data")
	_, err := w.bot.Update(1, engine.Apply(func(g *pentago.Game) error {
		g.Match.Moves = g.Match.Moves[:8]
		g.Hinted = 0
		return nil
	}))
	if err != nil {
		t.Fatal(err)
	}
	ann.run("pentago hint").has("**e1**").lacks("channel is told")
	wantHints("**Ann** asked for a hint on move 9.", "**Bo** asked for a hint on move 10.")
}
