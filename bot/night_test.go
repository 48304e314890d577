package bot

import (
	"slices"
	"testing"
	"time"

	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/clue"
	"cluebot/internal/ident"
)

// friends starts a mansion game with the defaults, for Ann, Bo and two computers.
func friends(t *testing.T, options ...string) (w *world, ann, bo player) {
	w = newWorld(t)
	ann, bo = w.player("Ann"), w.player("Bo")
	ann.run("clue new", append([]string{"mode", "mansion", "players", "me <@Bo>", "computers", "2"}, options...)...)
	return w, ann, bo
}

func TestFriendsDoTheirOwnThinkingAndALonePlayerIsHelped(t *testing.T) {
	w, ann, _ := friends(t, "mode", "dealt")
	ann.run("clue suggest", "cards", w.game().names(w.game().trueDeal()[clue.Envelope])).lacks("envelope holds")
	ann.run("clue hint").has("without that help")

	ann.in("alone").run("clue new", "mode", "dealt", "players", "me", "computers", "2")
	ann.in("alone").run("clue hint").has("Suggest **")
}

func TestAccuseOpensFilledInOnlyWhereTheNotebookProvesIt(t *testing.T) {
	for assistance, want := range map[string]int{"odds": 3, "deductions": 3, "sheet": 0} {
		ann := newWorld(t).player("Ann")
		welcome := ann.run("clue new", "mode", "dealt", "players", "me", "computers", "2", "hands", "18,0,0",
			"assistance", assistance)
		var picked []string
		for _, field := range ann.press(welcome, "Accuse").Form.Fields {
			picked = append(picked, selectedIn(field)...)
		}
		if len(picked) != want {
			t.Errorf("with %s, %v are picked", assistance, picked)
		}
	}
}

func TestARecordWithoutHelpEndsOnceHelpWasGiven(t *testing.T) {
	w, ann, bo := friends(t, "mode", "dealt")
	bo.run("clue join")
	ann.run("clue suggest", "cards", w.game().names(w.game().trueDeal()[clue.Envelope]))
	ann.choose(ann.run("clue settings"), "Everyone gets deductions")
	level := action.Set.WithSeats(w.game(), action.SetArgs{Which: action.LevelSetting})
	ann.do(ann.using(level, string(stored.PlainSheet)))
	ann.run("clue hint").has("without that help")
	ann.accuse(w.game().trueDeal()[clue.Envelope])
	ann.run("stats").has("Quick Clue · 1 game").lacks("without help")
}

func TestTheChannelSeesEachStepOfATurn(t *testing.T) {
	w, ann, _ := mansionTable(t)
	ann.press(w.board(), "Roll")
	w.board().has("**Ann** rolled")
}

func TestComputersTakeTheirTurnsOneAtATime(t *testing.T) {
	w := newWorld(t)
	w.pace = 3 * time.Second
	w.restart()
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue new", "mode", "dealt", "players", "<@Bo> me", "computers", "2")
	for _, p := range []player{bo, ann} {
		p.run("clue join")
		p.choose(p.press(w.board(), "More"), "The bot shows my cards")
	}
	for _, p := range []player{bo, ann} {
		p.press(p.run("clue suggest", "cards", "plum rope hall"), "End turn")
	}
	for _, name := range []string{"Byte", "Chip"} {
		w.runTimersAfter(w.pace - time.Second)
		w.board().lacks(name + " suggested")
		w.runTimersAfter(time.Second)
		w.board().has(name + " suggested")
	}
	w.runTimersAfter(w.pace)
	w.latest().has("<@Bo>, your move")
}

func TestNoClockRunsUntilAMentionedFriendAccepts(t *testing.T) {
	w, _, bo := friends(t, "players", "<@Bo> me")
	w.runTimersAfter(day)
	w.runTimersAfter(day)
	bo.press(w.board().has("No clock runs until Bo accepts"), "Accept")
	w.runTimersAfter(0)
	w.board().has("Due ").lacks("Time ran out", "[Accept]")
	w.runOutTheClock()
	w.find(tableChannel, "Bo did not move")
}

func TestColumnsAreHeadedByTheComputersOwnNames(t *testing.T) {
	_, ann, _ := friends(t, "character", "plum")
	ann.run("clue notebook").has("An Bo By Ch")
}

func TestALeaverIsAskedFirstAndCanComeBack(t *testing.T) {
	w, ann, _ := friends(t)
	hand := w.game().names(w.game().trueDeal()[w.game().SeatOf("Ann")])
	question := ann.run("clue leave")
	if w.game().SeatOf("Ann") == clue.Nobody {
		t.Fatal("she left before she had confirmed")
	}
	ann.press(question, "Leave")
	ann.run("clue join", "seat", "Byte").has("You have seen the hand in Ann's seat")
	ann.run("clue join").has("Your hand: " + hand)
	w.find(tableChannel, "Ann takes over from a computer")
}

func TestALateFriendIsLetIntoAComputersSeat(t *testing.T) {
	w, ann, _ := friends(t)
	cy := w.player("Cy")
	cy.press(cy.run("clue join").has("[Byte] [Chip]"), "Chip").has("You have asked")
	cy.run("clue notebook").lacks("Your hand")
	ann.press(w.offering("Let in"), "Let in")
	cy.run("clue join").has("Your hand: " + w.game().names(w.game().trueDeal()[3]))
	cy.leaves()
	cy.run("clue join", "seat", "Byte").has("you can have no other")
}

func TestARematchStartsWithTheNextPerson(t *testing.T) {
	w, ann, _ := friends(t, "character", "plum")
	for _, want := range []ident.User{"Bo", "Ann", "Bo"} {
		g := w.game()
		if got := g.Clue.Players[g.Progress().Turn].User; got != want {
			t.Fatalf("%q begins, want %q", got, want)
		}
		ann.press(ann.run("clue end"), "End the game")
		ann.press(w.offering("Rematch"), "Rematch")
	}
}

func TestNobodyIsToldToWaitForThemselves(t *testing.T) {
	ann := newWorld(t).player("Ann")
	ann.run("clue new", "mode", "dealt", "players", "me", "computers", "2")
	ann.run("clue suggest", "cards", "plum rope hall").has("Accuse, or end your turn").lacks("Waiting for")
}

func TestAPlayerIsRemindedOnceAndTheTableCanPause(t *testing.T) {
	w, ann, bo := dealtTable(t, "computers", "0")
	pings := func() (n int) {
		for _, s := range w.in(tableChannel).traffic {
			if s.Verb == "post" && slices.Contains(s.Message.Ping, "Ann") {
				n++
			}
		}
		return n
	}
	before := pings()
	for range 11 {
		w.runTimersAfter(turnTimeout / 12)
	}
	if pings() != before+1 {
		t.Errorf("Ann was reminded %d times", pings()-before)
	}
	bo.press(bo.press(w.board(), "More"), "Pause")
	w.find(tableChannel, "Bo paused the clock")
	w.runTimersAfter(day)
	w.runTimersAfter(day)
	ann.press(w.board().has("Next to play: **Ann**", "paused"), "Resume")
	w.runOutTheClock()
	w.board().has("Time ran out for Ann")
}

func TestTheBotShowsAndEndsForWhoeverAsks(t *testing.T) {
	w, ann, bo := dealtTable(t, "computers", "0")
	for _, p := range []player{ann, bo} {
		p.choose(p.press(w.board(), "More"), "The bot shows my cards and ends my turns")
	}
	suggestion, card := w.game().askFor(1)
	ann.run("clue suggest", "cards", suggestion).has("Bo showed you **"+card, "Next to play: **Bo**")
	bo.run("clue notebook").has("Your turn")

	// Even a suggestion that proves the envelope ends the turn, so that the wait tells nothing.
	bo.run("clue suggest", "cards", w.game().names(w.game().trueDeal()[clue.Envelope])).has("Next to play: **Ann**")
}

func TestAGameOverDaysTakesOneVisitForEachTurn(t *testing.T) {
	w, ann, _ := friends(t, "players", "me <@Bo> <@Cy>", "computers", "1")
	ann.choose(ann.run("clue settings"), "A day for each move")
	for _, name := range []string{"Ann", "Bo", "Cy"} {
		p := w.player(name)
		p.run("clue join")
		p.choose(p.press(w.board(), "More"), "The bot shows my cards and ends my turns")
	}
	visits := 0
	for ; !w.game().IsOver(); visits++ {
		began := w.game().Progress()
		visitor := &phone{player: w.player(string(w.game().Clue.Players[began.Turn].User))}
		w.runTimersAfter(10 * time.Hour)
		w.in(tableChannel).traffic = nil
		for visitor.on = w.board(); w.game().Progress().Opened == began.Opened && !w.game().IsOver(); {
			visitor.tapOn()
		}
		var pinged []ident.User
		for _, s := range w.in(tableChannel).traffic {
			pinged = append(pinged, s.Message.Ping...)
		}
		g := w.game()
		next := []ident.User{g.Clue.Players[g.Progress().Turn].User}
		if !g.IsOver() && (!slices.Equal(pinged, next) || g.Dealt.Late != 0 || visitor.taps > 3 || visits > 300) {
			t.Fatalf("visit %d took %d taps, and called %v, not %v:\n%s", visits, visitor.taps, pinged, next, w.board())
		}
	}
	w.board().has("Byte solved the case")
	t.Logf("%d visits, ten hours apart", visits)
}
