package bot

import (
	"bytes"
	"context"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/bot/daily"
	"cluebot/internal/i18n"
)

func (w *world) todaysCase() daily.Case { return daily.On(daily.DateOf(w.clock())) }

// answerOf is the right answer for 0, and a different wrong one for each small number above it.
func answerOf(c daily.Case, wrong int) []string {
	deck, cards := c.View.Deck, c.Envelope
	if suspects := deck.Groups()[0]; wrong > 0 {
		others := suspects &^ cards
		for range wrong - 1 {
			others &^= others.First().Set()
		}
		cards = cards&^suspects | others.First().Set()
	}
	return deck.Names(cards)
}

func (p player) answer(on screen, cards []string) screen {
	p.w.t.Helper()
	form := p.press(on, "Answer")
	for _, card := range cards {
		p.choose(form, card)
	}
	return p.fill(form)
}

func (p player) solveDaily(wrongTries int) screen {
	p.w.t.Helper()
	on, c := p.run("daily"), p.w.todaysCase()
	for n := range min(wrongTries+1, 3) {
		on = p.answer(on, answerOf(c, (n+1)%(wrongTries+1)))
	}
	return on
}

func (w *world) publishAfter(d time.Duration) {
	w.wait(d)
	w.bot.Publish()
	w.flush()
}

func TestACaseTakesThreeTriesInAllChatsTogether(t *testing.T) {
	w := newWorld(t)
	ann, c := w.player("Ann"), w.todaysCase()
	steps := render.CaseSteps(i18n.InEnglish, c.View, c.Proof)
	first := ann.run("daily").has("2026-01-02", "3 tries")
	first.lacks(steps[0])
	if other := w.player("Bo").inServer("far").run("daily"); other.text() != first.text() {
		t.Errorf("Bo's case differs:\n%s", other)
	}
	w.player("Bo").press(first, "Answer").has("someone else's")

	ann.press(first, "Show a step")
	ann.press(first, "Show a step").has(steps[0]).lacks(steps[1])
	ann.answer(first, answerOf(c, 1)).has("❌", "2 tries")
	ann.answer(first, answerOf(c, 1)).has("2 tries")
	ann.fill(ann.press(first, "Answer")).has("cost no try", "[Try again]")
	w.restart()
	ann.inDM().answer(ann.inDM().run("daily").has("2 tries", steps[0]), answerOf(c, 2)).has("1 try")
	form := ann.press(first, "Answer")
	lost := ann.answer(first, answerOf(c, 3)).has("No tries are left")
	lost.lacks("[Answer]", "[Share]")
	ann.allPages(ann.press(lost, "The proof")).has(steps...)
	for _, card := range answerOf(c, 0) {
		ann.choose(form, card)
	}
	ann.fill(form).has("No tries are left")
	ann.run("stats").has("Ann: won 0 of 1")

	w.cleanUpAfter(11 * day)
	w.cleanUpAfter(11 * day)
	if len(w.channels) > 0 {
		t.Errorf("the case was sent to a channel: %v", w.channels)
	}
}

func TestACaseStaysOpenForAnHourAfterMidnight(t *testing.T) {
	w := newWorld(t)
	ann, bo, c := w.player("Ann"), w.player("Bo"), w.todaysCase()
	anns, bos := ann.run("daily"), bo.run("daily")
	w.wait(4*time.Hour + 59*time.Minute)
	ann.press(ann.answer(anns, answerOf(c, 0)).has("You solved it"), "Today's case").has("2026-01-03", "3 tries")
	w.wait(2 * time.Minute)
	bo.answer(bos, answerOf(c, 0)).has("You solved it", "just for practice")
	ann.solveDaily(1).has("2 days in a row")
	ann.run("stats").has("Daily case · 2 days", "Group streak: 2 days").lacks("Bo")
}

func TestACaseDoesNotGoStaleOnItsOwnDay(t *testing.T) {
	w := newWorld(t)
	o := w.bot.options
	o.StaleAfter = time.Minute
	w.bot = New(o)
	w.player("Ann").run("daily")
	w.cleanUpAfter(time.Hour)
	w.player("Ann").run("daily").has("3 tries")
}

func TestAManagerIsToldOfAPostThatFails(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann").managing()
	ann.base.Missing = []chat.Permission{chat.AttachFiles}
	ann.run("daily", "post", "true").has("is posted in")
	w.fail(tableChannel, chat.ErrForbidden)
	w.publishAfter(5 * time.Hour)
	ann.run("daily").has("could not be posted in <#table>")
	w.player("Bo").run("daily").lacks("could not")
	w.fail(tableChannel, nil)
	w.publishAfter(time.Hour)
	ann.run("daily").lacks("could not")
}

func TestTheDailyPostIsOffUntilAManagerTurnsItOn(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("daily", "post", "true").has("Manage Channels")
	ann.inDM().run("daily", "post", "true").has("needs a server's channel")
	barred := ann.managing()
	barred.base.Missing = []chat.Permission{chat.SendMessages}
	barred.run("daily", "post", "true").has("lacks Send Messages")
	w.publishAfter(day)
	if len(w.visible(tableChannel)) > 0 {
		t.Fatal("a case was posted unasked")
	}

	ann.managing().run("daily", "post", "true")
	ann.managing().run("daily", "post", "true")
	ann.run("daily", "post", "false").has("Manage Channels")
	w.player("Bo").press(w.latest().has("2026-01-03"), "Today's case").has("3 tries")
	ann.managing().in("other").run("daily", "post", "true")
	w.publishAfter(day)
	ann.managing().run("daily", "post", "false").has("no daily post")
	w.publishAfter(day)
	if here, there := len(w.visible(tableChannel)), len(w.visible("other")); here != 1 || there != 2 {
		t.Errorf("%d posts in the first channel and %d in the second, want 1 and 2", here, there)
	}
}

func TestTheDailyPostTellsHowPeopleDidAndNotWhatTheyAnswered(t *testing.T) {
	var posts [2]string
	for i := range posts {
		w := newWorld(t)
		ann, c := w.player("Ann"), w.todaysCase()
		ann.managing().run("daily", "post", "true")
		ann.answer(ann.press(ann.answer(ann.run("daily"), answerOf(c, 1+i)), "Show a step"), answerOf(c, 0))
		w.player("*Bo*").solveDaily(0)
		w.player("Cy").solveDaily(3)
		w.player("Zelda").inDM().solveDaily(0)
		w.publishAfter(4 * time.Hour)
		post := w.latest().has("2026-01-03",
			"2 of 3 solved it.\n✅ \\*Bo\\*: 1 try\n✅ Ann: 2 tries, 1 step shown", "Group streak: 1 day")
		post.lacks("Zelda", strings.Join(c.View.Deck.Names(c.Envelope), ", "))
		posts[i] = post.String()
	}
	if posts[0] != posts[1] {
		t.Errorf("the post depends on a wrong answer:\n%s\n%s", posts[0], posts[1])
	}
}

func TestTheDailyPostGoesOutOnceAcrossARestartAtMidnight(t *testing.T) {
	// run is a start of the bot, with all that it does by itself before it stops again.
	run := func(w *world) {
		w.restart()
		stopped, stop := context.WithCancel(context.Background())
		stop()
		if err := w.bot.Run(stopped); err != nil {
			w.t.Fatal(err)
		}
		w.flush()
	}
	for name, night := range map[string]func(*world){
		"down over midnight": func(w *world) { w.wait(2 * time.Second) },
		"up again before":    func(w *world) { run(w); w.publishAfter(time.Second) },
		"down just after":    func(w *world) { w.publishAfter(time.Second) },
		"refused, then down": func(w *world) {
			w.fail(tableChannel, chat.ErrForbidden)
			w.publishAfter(time.Second)
			w.fail(tableChannel, nil)
			w.takeLogs()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.player("Ann").managing().run("daily", "post", "true")
			w.wait(4*time.Hour - time.Second)
			night(w)
			run(w)
			w.latest().has("2026-01-03")
			run(w)
			w.publishAfter(time.Hour)
			if posts := w.visible(tableChannel); len(posts) != 2 {
				t.Errorf("%d posts, want one for each day", len(posts))
			}
		})
	}
}

func TestTheDailyPostEndsWithItsChannelOrItsServer(t *testing.T) {
	for name, end := range map[string]func(*world){
		"channel": func(w *world) {
			w.fail(tableChannel, chat.ErrChannelGone)
			w.publishAfter(day)
			w.fail(tableChannel, nil)
		},
		"server": func(w *world) {
			w.bot.LeftGuild(testGuild)
			w.publishAfter(5 * time.Hour)
			w.cleanUpAfter(day)
		},
	} {
		w := newWorld(t)
		w.player("Ann").managing().run("daily", "post", "true")
		end(w)
		w.publishAfter(day)
		if len(w.visible(tableChannel)) != 1 || w.fileHolds(string(testGuild)) {
			t.Errorf("the post outlasted its %s", name)
		}
	}
}

func TestStepsAndTriesCostPoints(t *testing.T) {
	w := newWorld(t)
	ann, c := w.player("Ann"), w.todaysCase()
	on := ann.run("daily")
	for strings.Contains(on.String(), "[Show a step]") {
		on = ann.press(on, "Show a step")
	}
	ann.answer(on, answerOf(c, 0)).has("**1 point**")
	w.player("Bo").solveDaily(1).has("**7 points**")
	w.player("Cy").solveDaily(0).has("**10 points**")
	ann.run("stats").has("Cy: won 1 of 1 · **10 points**\nBo: won 1 of 1 · **7 points**\nAnn: won 1 of 1 · **1 point**")
}

func TestAResultReachesAServerOnlyWhereItIsEarnedOrShared(t *testing.T) {
	w := newWorld(t)
	ann, c := w.player("Ann"), w.todaysCase()
	ann.inDM().solveDaily(1)
	solved := ann.run("daily").has("You solved it")
	ann.run("stats").lacks("Ann")
	ann.press(solved, "Share").has("is posted")
	ann.press(solved, "Share").has("Ann solved")
	w.latest().has("Ann solved the case of 2026-01-02: 2 tries").lacks(c.View.Deck.Names(c.View.Deck.Cards())...)
	ann.run("stats").has("Ann: won 1 of 1")
	if posts := w.visible(tableChannel); len(posts) != 1 {
		t.Errorf("%d posts, want one", len(posts))
	}
}

func TestAnEarlierCaseIsUnrankedAndLeavesTodaysAlone(t *testing.T) {
	w := newWorld(t)
	ann, yesterday := w.player("Ann"), daily.On(daily.DateOf(w.clock())-1)
	today := ann.answer(ann.run("daily"), answerOf(w.todaysCase(), 1))
	earlier := ann.choose(ann.press(today, "Earlier cases"), "2026-01-01 · Medium").has("3 tries", "just for practice")
	ann.answer(earlier, answerOf(yesterday, 0)).has("You solved it")
	ann.run("stats").lacks("Ann")
	ann.run("daily").has("2026-01-02", "2 tries")
}

func TestAServersDayTurnsInItsOwnZone(t *testing.T) {
	w := newWorld(t)
	ann, c := w.player("Ann"), w.todaysCase()
	ann.run("daily", "zone", "Chicago").has("Manage Channels")
	ann.managing().run("daily", "zone", "Mars").has("not a time zone")
	ann.managing().choose(ann.managing().run("daily", "post", "true"), "America/Los_Angeles")
	ann.inDM().answer(ann.inDM().run("daily"), answerOf(c, 1))
	w.publishAfter(7 * time.Hour)
	w.latest().has("2026-01-02")
	ann.inDM().run("daily").has("2026-01-03", "3 tries")
	ann.answer(ann.run("daily").has("2026-01-02", "2 tries"), answerOf(c, 0)).has("**7 points**")
	w.publishAfter(5 * time.Hour)
	w.latest().has("2026-01-03", "Ann: 2 tries")
}

func TestTheDailySheetKeepsMarks(t *testing.T) {
	w := newWorld(t)
	ann, c := w.player("Ann"), w.todaysCase()
	blank, card := ann.run("daily"), answerOf(c, 0)[0]
	ann.fill(ann.choose(ann.choose(ann.press(blank, "Mark"), "Perhaps has"), card))
	w.restart()
	marked := ann.run("daily").has("You marked that the envelope may have " + card)
	if bytes.Equal(marked.Messages[0].Files[0].Data, blank.Messages[0].Files[0].Data) {
		t.Error("the mark is not drawn")
	}
}
