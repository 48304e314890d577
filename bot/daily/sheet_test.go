package daily

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/i18n/i18ntest"
	"cluebot/internal/longrun"
	"cluebot/reasoning/explain"
)

var firstCase = DateOf(time.Date(2026, time.December, 28, 0, 0, 0, 0, time.UTC))

// thirdPerson finds the solver's seat where a rival's name belongs.
var thirdPerson = regexp.MustCompile(`You (has|does|needs|must|cannot)|You's|[a-z,] You\b`)

func TestEveryCaseReadsWellAndFits(t *testing.T) {
	dates := Date(longrun.Count(140, 1000))
	if testing.Short() {
		dates = 28
	}
	foreign, longestCase, longestWhole, mostSteps := i18ntest.Printer(t), 0, 0, 0
	for n := range dates {
		c := On(firstCase + n)
		lines, steps := render.CaseLines(i18n.InEnglish, c.View), proofSteps(i18n.InEnglish, c)
		whole := strings.Join(slices.Concat(lines, steps), "\n")
		longestCase, longestWhole = max(longestCase,
			chat.Length(strings.Join(lines, "\n"))), max(longestWhole, chat.Length(whole))
		mostSteps = max(mostSteps, len(steps))
		if thirdPerson.MatchString(whole) {
			t.Errorf("date %d speaks of you as a rival:\n%s", c.Date, whole)
		}
		for _, name := range c.View.Deck.Names(c.Envelope) {
			told := func(step string) bool {
				return strings.HasSuffix(step, "the envelope has "+name+".") && !strings.HasPrefix(step, "→")
			}
			if slices.IndexFunc(steps, told) < 1 {
				t.Errorf("date %d gives %s away first, or never:\n%s", c.Date, name, whole)
			}
		}
		if n < 100 {
			told := slices.Concat([]string{gradeName(foreign, c.Grade)},
				render.CaseLines(foreign, c.View), proofSteps(foreign, c))
			names := c.View.Deck.Names(c.View.Deck.Cards())
			for _, player := range c.View.Players {
				names = append(names, player.Name)
			}
			leaks := i18ntest.Leaks(strings.Join(told, "\n"), names...)
			if len(leaks) > 0 {
				t.Errorf("date %d: %q went round the printer", c.Date, leaks)
			}
		}
	}
	t.Logf("at most %d characters, %d with the proof, and %d steps", longestCase, longestWhole, mostSteps)
	// The rest of a message is left to longer languages.
	if longestCase > 1100 || longestWhole > 3000 {
		t.Error("a case is too long")
	}
}

func TestCaseWording(t *testing.T) {
	c := On(firstCase + 1)
	got := strings.Join(slices.Concat([]string{gradeName(i18n.InEnglish, c.Grade)},
		render.CaseLines(i18n.InEnglish, c.View), proofSteps(i18n.InEnglish, c)), "\n")
	const want = `Easy
You play against Ada (6 cards) and Bo (6 cards).
You hold **Colonel Mustard, Knife, Candlestick, Hall, Dining Room and Billiard Room**.
**1** · Ada suggested Professor Plum, Candlestick, Conservatory. Bo passed. You showed a card.
**2** · Bo suggested Mrs. White, Lead Pipe, Conservatory. You passed. Ada showed a card.
**3** · Bo suggested Mrs. White, Wrench, Lounge. Everyone else passed.
**4** · Ada suggested Colonel Mustard, Revolver, Dining Room. Bo showed a card.
**5** · Ada suggested Mrs. White, Knife, Ballroom. Bo passed. You showed a card.
**6** · You suggested Mr. Green, Rope, Lounge. Ada showed you **Rope**.
**7** · Bo suggested Mrs. Peacock, Wrench, Conservatory. Everyone else passed.
You hold Colonel Mustard and Dining Room. So the card that Bo showed in entry 4 was Revolver.
Ada passed on Mrs. White and Conservatory in entries 3 and 7. So the card that Ada showed in entry 2 was Lead Pipe.
Ada and Bo passed on Mrs. White in entries 3 and 5. There is no other place left for Mrs. White, so the envelope has Mrs. White.
Ada and Bo passed on Conservatory in entries 1 and 7. There is no other place left for Conservatory, so the envelope has Conservatory.
Every other weapon is ruled out of the envelope, so the envelope has Wrench.`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSuppositionFailsOnYourOwnCard(t *testing.T) {
	c := On(firstCase)
	const bo, supposed, held = 2, 0, 1
	c.Proof = []explain.Step{
		{Rule: explain.Stated, Fact: explain.Fact{Holder: c.View.Viewer, Card: held, Has: true}},
		{
			Rule: explain.HeldElsewhere, Fact: explain.Fact{Holder: bo, Card: held},
			Holders: c.View.Viewer.Set(), Premises: []int{0},
		},
		{Rule: explain.Suppose, Fact: explain.Fact{Holder: clue.Envelope, Card: supposed, Has: true}, Supposed: true},
		{
			Rule: explain.OnlyPlace, Fact: explain.Fact{Holder: bo, Card: held, Has: true},
			Premises: []int{2}, Supposed: true,
		},
		{Rule: explain.Refuted, Fact: explain.Fact{Holder: clue.Envelope, Card: supposed}, Premises: []int{1, 3}},
	}
	steps := proofSteps(i18n.InEnglish, c)
	want := "But you hold " + c.View.Deck.Name(held) +
		", so the envelope does not have " + c.View.Deck.Name(supposed) + "."
	if got := steps[len(steps)-1]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
