package bot

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// tickAfter moves the clock, and does one round of the timer loop.
func (w *world) tickAfter(d time.Duration) {
	w.wait(d)
	for _, id := range w.bot.DueTimers(context.Background()) {
		w.bot.Wake(context.Background(), id)
	}
	w.flush()
}

func TestTimersWaitForABotThatCannotHear(t *testing.T) {
	for name, outage := range map[string]func(*world){
		"gateway": func(w *world) {
			w.bot.Deafened(w.clock())
			w.tickAfter(time.Hour)
			w.bot.Hearing()
		},
		"restart": func(w *world) {
			w.wait(time.Hour)
			w.restart()
		},
		"kick": func(w *world) {
			w.bot.LeftGuild(testGuild)
			w.tickAfter(time.Hour)
			w.bot.JoinedGuild(testGuild)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, _, _ := dealtTable(t)
			w.tickAfter(0)
			w.tickAfter(turnTimeout / 2)
			outage(w)
			w.tickAfter(0)
			w.tickAfter(turnTimeout / 4)
			w.tickAfter(turnTimeout/4 - time.Second)
			w.board().has("<@Ann>, your move.").lacks("Time ran out", "Next to play")
			w.tickAfter(time.Second)
			w.board().has("Time ran out for Ann")
		})
	}
}

func TestRaceOddsStartWithWhoeverPlaysAfterATimeout(t *testing.T) {
	w, ann, _ := dealtTable(t)
	w.runOutTheClock()
	if race := ann.run("clue simulate", "deals", "50").
		text(); !regexp.MustCompile(`Bo: \S+ \(plays next\)`).MatchString(race) {
		t.Error(race)
	}
}

func TestAServerThatInvitesTheBotBackLosesNothing(t *testing.T) {
	w, ann, _ := classicTable(t)
	w.bot.LeftGuild(testGuild)
	w.fail(tableChannel, chat.ErrChannelGone)
	ann.inDM().run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo")
	w.cleanUpAfter(day - time.Minute)
	w.fail(tableChannel, nil)
	w.bot.JoinedGuild(testGuild)
	w.cleanUpAfter(2 * day)
	w.board().has("Ann: Plum", "Next to play")
}

func TestTheNextReplySaysWhyAMessageDidNotArrive(t *testing.T) {
	for why, want := range map[error]string{
		chat.ErrForbidden: "private thread", errors.New("blocked"): "AutoMod", chat.ErrChannelGone: "cannot find",
	} {
		w := newWorld(t)
		ann := w.player("Ann")
		w.fail(tableChannel, why)
		ann.run("clue new", "players", "me, Bo, Cy")
		ann.run("clue history").has(want)
		w.fail(tableChannel, nil)
		w.restart()
		ann.run("clue history").lacks("⚠️")

		w.once = map[string]error{"post": why}
		ann.run("clue odds", "public", "true")
		ann.run("clue history").has(want)
		w.wait(time.Hour)
		ann.run("clue history").lacks("⚠️")
	}
	w := newWorld(t)
	solo := w.player("Ann").inDM()
	w.fail(solo.dm(), chat.ErrDMClosed)
	solo.run("clue new", "players", "me, Bo, Cy")
	solo.run("clue history").has("DMs are closed", "Replies still work")
}

func (w *world) calls(verb string) (n int) {
	for _, s := range w.in(tableChannel).traffic {
		if s.Verb == verb {
			n++
		}
	}
	return n
}

func TestPinsAndDeletesAreRetriedAndEndedBoardsUnpinned(t *testing.T) {
	w, ann, _ := classicTable(t)
	w.once = map[string]error{"pin": chat.ErrUnavailable, "delete": chat.RateLimitError{}}
	ann.run("clue board")
	if w.calls("pin") != 2 || len(w.visible(tableChannel)) != 1 {
		t.Errorf("%d pins and %d boards, want a pin for each of two boards, and one left",
			w.calls("pin"), len(w.visible(tableChannel)))
	}
	ann.press(ann.run("clue end"), "Reopen")
	if w.calls("unpin") != 1 || w.calls("pin") != 3 {
		t.Errorf("ending and reopening made %d unpins, and %d pins in all", w.calls("unpin"), w.calls("pin"))
	}
}

func TestACommandRepeatedAfterALostAnswerAsksFirst(t *testing.T) {
	w, ann, _ := classicTable(t)
	for _, room := range []string{"hall", "study", "lounge"} {
		ann.run("clue suggest", "cards", "plum rope "+room, "shown_by", "Bo")
	}
	ann.run("clue suggest", "cards", "Plum, Rope, Lounge", "shown_by", "bo").has("already recorded")
	undo := ann.command("clue undo", nil)
	ann.do(undo)
	w.bot.AnswerLost(undo)
	asked := ann.do(undo).has("probably done already")
	if n := len(w.publicLog()); n != 2 {
		t.Fatalf("%d entries are in force, want 2", n)
	}
	ann.press(asked, "Do it again").has("Voided")
}

func TestTheHostPassesOnWhenTheyLeave(t *testing.T) {
	w := newWorld(t)
	ann, bo, cy := w.player("Ann"), w.player("Bo"), w.player("Cy")
	ann.sees("clue new")
	ann.run("clue leave")
	bo.sees("clue new").has("still going")
	bo.run("clue join")
	cy.run("clue join")
	ann.run("clue join")
	ann.press(w.find(tableChannel, "Clue lobby"), "Start").has("Only the host")
	bo.run("clue leave")
	cy.press(w.find(tableChannel, "Clue lobby"), "Start").has("has started")

	ann.in("left open").sees("clue new")
	bo.in("left open").sees("clue new").has("Only its host")
	w.wait(2 * time.Hour)
	bo.in("left open").sees("clue new").has("lobby is open")
}

func TestACommandInADMStaysWithItsOwnGameJustEnded(t *testing.T) {
	w, ann, _ := classicTable(t)
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo")
	solo := ann.inDM()
	solo.run("clue new", "players", "me, Red, Blue")
	solo.run("clue accuse", "cards", "green knife study", "correct", "true")
	solo.run("clue undo").has("Solo game", "accused")
	w.board().has("Ann: Plum", "Next to play")
}

func TestAFinishedPentagoAsksForNoMove(t *testing.T) {
	w := newWorld(t)
	w.player("Ann").run("pentago play")
	w.player("Ann").run("pentago resign")
	w.pentagoBoard().lacks("Place a marble", "to move", "bot plays")
}

func TestOnlyPeopleAreSeated(t *testing.T) {
	ann := newWorld(t).player("Ann")
	for _, list := range []string{"me, <@&12>", "me <@Bo> <#7>"} {
		ann.run("clue new", "players", list).has("cannot take a seat")
	}
	ann.run("pentago play", "opponent", "<@&12>").has("Name another person")
	var crowd strings.Builder
	for n := range 2000 {
		fmt.Fprintf(&crowd, "<@%d>", n)
	}
	ann.run("clue new", "players", crowd.String()).has("2 to 10 players")
}

func TestForgettingSparesQuestionsThatOnlyContainAName(t *testing.T) {
	w := newWorld(t)
	ann, al := w.player("Ann"), w.player("Al")
	ann.run("clue new", "players", "me, <@Al>, Cy")
	innocent := ann.run("clue suggest", "cards", "mrs rope hall", "shown_by", "Cy")
	naming := ann.run("clue suggest", "cards", "mrs rope study", "shown_by", "al")
	al.press(al.run("clue forget"), "Delete my data")
	ann.press(naming, "Mrs. White").has("out of date")
	ann.press(innocent, "Mrs. White").has("Recorded")
}

func (w *world) bytesStored() (total int) {
	_ = w.store.View(func(tx *storage.Tx) error {
		for _, id := range tx.GamesIn(testGuild) {
			total += tx.SizeOf(id)
		}
		return nil
	})
	return total
}

func TestImportsLeftUnconfirmedTakeLittleRoomAndGoWithTheGame(t *testing.T) {
	w, ann, _ := classicTable(t)
	event := `{"type": "lacks", "player": "A", "cards": ["Rope"]}` + strings.Repeat(" ", 1500)
	file := `{"format": 1, "edition": "classic", "players": [{"name": "A"}, {"name": "B"}], "events": [` +
		strings.Repeat(event+",", 499) + event + `]}`
	for range 3 {
		ann.run("clue import", "text", file).has("still going")
	}
	if n := w.bytesStored(); n > 64<<10 {
		t.Errorf("%d bytes are stored", n)
	}
	ann.run("clue end")
	if n := w.bytesStored(); n > 4<<10 {
		t.Errorf("%d bytes are left", n)
	}
}

func TestWhatIsStoredIsBounded(t *testing.T) {
	fill := func(w *world, host ident.User, in ident.Channel, mib int) {
		state := fmt.Appendf(nil, `{"host":%q,"padding":"%s"}`, host, strings.Repeat("x", mib<<20))
		record := storage.Game{
			Kind: "clue", Channel: in, Guild: testGuild, Members: []ident.User{host, "Bo"},
			Stage: storage.Ended, Since: w.clock(), State: state,
		}
		if err := w.store.Update(func(tx *storage.Tx) error { return tx.Put(&record) }); err != nil {
			t.Fatal(err)
		}
	}
	w := newWorld(t)
	fill(w, "Ann", "full", 17)
	w.player("Ann").sees("clue new").has("one person's 16 MiB", "30 days")
	w.player("Bo").sees("clue new").has("lobby is open")
	fill(w, "Cy", "full", 16)
	w.player("Bo").in("full").sees("clue new").has("its 32 MiB")
	w.cleanUpAfter(31 * day)
	w.player("Ann").in("full").sees("clue new").has("lobby is open")
}
