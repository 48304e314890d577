package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/cluegame"
	"cluebot/bot/engine"
	"cluebot/clue"
)

func (p player) turn(line string) screen { return p.run("turn", "line", line) }

// wantTurns checks the public log, each turn written as suggester, passes and shows.
func (w *world) wantTurns(want ...string) {
	w.t.Helper()
	initials := func(seats clue.HolderSet) (letters string) {
		for seat := range seats.All() {
			letters += w.game().Setup().HolderName(seat)[:1]
		}
		return letters
	}
	var got []string
	for _, e := range w.publicLog() {
		got = append(got, initials(e.Holder.Set())+"/"+initials(e.Passes)+"/"+initials(e.Shows))
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("the log is %q, want %q", got, want)
	}
}

func (p player) cardsSeen() (names []string) {
	v := p.w.game().Clue.View(p.base.User.ID)
	for _, e := range v.Entries {
		if e.Kind == clue.Shown {
			names = append(names, e.After.String()+" "+v.Deck.Name(e.Cards.First()))
		}
	}
	return names
}

func TestLineRecordsTurnsInOrderOfPlay(t *testing.T) {
	t.Parallel()
	w, ann, bo := classicTable(t)
	ann.turn("mu ca li b ca").has("Colonel Mustard", "Candlestick")
	reply := ann.turn("pl ro ha -; gr kn st ?; bo wh wr ki a wr; sc rev lo b; pea le con c le")
	w.wantTurns("A//B", "B/AC/", "C//", "B/C/A", "C/A/B", "A/B/C")
	isBreak := func(r rune) bool { return r == '\n' }
	if lines := len(strings.FieldsFunc(reply.has("Entries 2 to 4").text(), isBreak)); lines > 10 {
		t.Errorf("the reply has %d lines:\n%s", lines, reply)
	}
	if got := ann.cardsSeen(); !slices.Equal(got, []string{"1 Candlestick", "4 Wrench", "6 Lead Pipe"}) ||
		bo.cardsSeen() != nil {
		t.Errorf("Ann saw %q, and Bo %q", got, bo.cardsSeen())
	}
}

func TestLineIsRecordedAllOrNone(t *testing.T) {
	t.Parallel()
	w, ann, _ := classicTable(t)
	ann.turn("mu ca li b; pl ro ha b").has("Nothing was recorded", "turn 2", "Bo made the suggestion")
	ann.turn("mu ca b; xyzzy").has("Nothing was recorded", "turn 2")
	which := ann.turn("mu ca li b; pl ro b; gr kn st a").has("Turn 2 of 3")
	who := ann.press(which, "Bo: Professor Plum, Rope, Ballroom").has("Who showed")
	w.wantTurns()
	w.restart()
	ann.press(who, "Don't know")
	ann.press(who, "Cy").has("already answered")
	w.wantTurns("A//B", "B//", "C//A")
}

func TestLineSentTwiceIsAskedAbout(t *testing.T) {
	t.Parallel()
	w, ann, bo := classicTable(t)
	ann.turn("mu ca li b")
	bo.press(bo.turn("mu ca li b li").has("already recorded"), "It is the same turn")
	if got := bo.cardsSeen(); !slices.Equal(got, []string{"1 Library"}) {
		t.Errorf("Bo saw %q", got)
	}
	bo.press(bo.turn("mu ca li b; pl ro ha -"), "Add only the rest")
	w.wantTurns("A//B", "B/AC/")
	ann.press(ann.turn("pl ro ha -"), "It happened twice: add it")
	w.wait(3 * time.Minute)
	ann.turn("pl ro ha -")
	w.wantTurns("A//B", "B/AC/", "C/AB/", "A/BC/")
}

func TestLineOvertakenWhileItWaitsAddsNothing(t *testing.T) {
	t.Parallel()
	w, ann, bo := classicTable(t)
	asked := ann.turn("mu ca li b; pl ro ha")
	bo.turn("mu ca li b")
	ann.press(asked, "Cy").has("Nothing was recorded", "entry 1")
	w.wantTurns("A//B")
}

func TestLineWhereEveryoneAnswers(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue new", "players", "me, Bo, Cy, Di", "rule", "all")
	ann.turn("mu ca li bo di mu; pl ro ha -").has("End the line at that turn")
	ann.press(ann.turn("mu ca li bo di mu").has("Who showed you"), "Di")
	w.wantTurns("A/C/BD")
}

func TestLineIsNotStoppedByAFullPrivateLog(t *testing.T) {
	t.Parallel()
	w, ann, _ := classicTable(t)
	_, err := w.bot.Update(w.game().ID, func(s engine.State) (err error) {
		for range clue.MaxEntries {
			_, err = s.(*cluegame.Game).Clue.Note("Ann", clue.Event{Kind: clue.Lacks, Holder: 2, Cards: 1}, 0)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	ann.turn("mu ca li b ca; pl ro ha -; gr kn st ?; wh wr ki c; sc rev lo a").has("The card was not kept.")
	w.wantTurns("A//B", "B/AC/", "C//", "A/B/C", "B/C/A")
}

func TestLineIsEchoed(t *testing.T) {
	t.Parallel()
	w, ann, _ := classicTable(t)
	if got := ann.complete("turn", "line", "line", "mu ca b b"); len(got) != 3 || got[0] != "mu ca b b" {
		t.Errorf("a doubt is echoed as %q", got)
	}
	got := ann.complete("turn", "line", "line", "mu ca li b; pl ro ha c")
	if !slices.Equal(got, []string{"mu ca li b; Bo: Professor Plum, Rope, Hall > Cy"}) {
		t.Fatalf("got %q", got)
	}
	ann.turn(got[0])
	w.wantTurns("A//B", "B//C")
}

func TestLineInADealtGameIsASuggestion(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	ann.run("clue new", "players", "me, <@Bo>, <@Cy>", "mode", "dealt")
	if w.game().Lobby != nil {
		ann.press(w.find(tableChannel, "obby"), "Start")
	}
	ann.turn("mu ca li cy").has("only the cards")
	bo.turn("mu ca li").lacks("Your move is made")
	ann.press(ann.turn("mu ca b"), "Ballroom").has("Colonel Mustard", "Ballroom")
}

// logged lists the entries that a player sees, in words that no reply's wording changes.
func (p player) logged() string {
	v := p.w.game().Clue.View(p.base.User.ID)
	names := func(seats clue.HolderSet) (list []string) {
		for seat := range seats.All() {
			list = append(list, v.HolderName(seat))
		}
		return list
	}
	var entries []string
	for _, e := range v.Entries {
		entry := fmt.Sprint(e.ID, " ", v.HolderName(e.Holder), " ", e.Kind, " ", v.Deck.Names(e.Cards))
		switch e.Kind {
		case clue.Suggestion:
			entry += fmt.Sprint(" passed ", names(e.Passes), " showed ", names(e.Shows))
		case clue.Accusation:
			entry += fmt.Sprint(" ", e.Correct)
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, "; ")
}

func TestLineRecordsWhatHappenedOrAsks(t *testing.T) {
	t.Parallel()
	const (
		family, detectives = "classic", "master-detective"
		inHall             = " [Professor Plum Knife Hall] "
		inKitchen          = " [Professor Plum Knife Kitchen] "
	)
	players := map[string]string{family: "me, Dad, Mum, Sam", detectives: "me, Bo, Cy, Di"}
	for _, c := range []struct{ edition, line, answer, want string }{
		{family, "dad accuses plum knife hall -", "Wrong", "1 Dad accusation" + inHall + "false"},
		{family, "dad accuses plum knife hall, and was right", "", "1 Dad accusation" + inHall + "true"},
		{family, "accuse pl kn ha wrong", "Mum accuses: Professor Plum, Knife, Hall > wrong",
			"1 Mum accusation" + inHall + "false"},
		{family, "dad plum knife hall i think", "Sam", "1 Dad suggestion" + inHall + "passed [Mum] showed [Sam]"},
		{family, "dad plum knife hall maybe sam", "Don't know", "1 Dad suggestion" + inHall + "passed [] showed []"},
		{family, "dad plum knife hall mum passed sam showed", "",
			"1 Dad suggestion" + inHall + "passed [Mum] showed [Sam]"},
		{family, "dad plum knife hall mum passed", "Don't know",
			"1 Dad suggestion" + inHall + "passed [Mum] showed []"},
		{family, "ok dad pl kn ha sam slid one", "Mum", "1 Dad suggestion" + inHall + "passed [] showed [Mum]"},
		{family, "ann skip", "", "1 Ann skipped []"},
		{family, "skip; pl kn ha mum", "", "1 Ann skipped []; 2 Dad suggestion" + inHall + "passed [] showed [Mum]"},
		{family, "plum knife hall suggested by dad", "Mum", "1 Dad suggestion" + inHall + "passed [] showed [Mum]"},
		{family, "sam has hall", "", "P1 Sam has [Hall]"},
		{family, "sam lacks hall, everyone saw", "", "1 Sam lacks [Hall]"},
		{family, "sam has b public", "Sam has: Ballroom (public)", "1 Sam has [Ballroom]"},
		{detectives, "bo plum knife kitchen cy or di", "Don't know",
			"1 Bo suggestion" + inKitchen + "passed [] showed []"},
		{detectives, "plum knife kitchen, bo showed di", "",
			"1 Di suggestion" + inKitchen + "passed [Ann Cy] showed [Bo]"},
		{detectives, "peach horseshoe courtyard bo peach di courtyard", "",
			"1 Ann suggestion [Miss Peach Horseshoe Courtyard] passed [Cy] showed [Bo Di]; " +
				"P1 Bo shown [Miss Peach]; P2 Di shown [Courtyard]"},
	} {
		ann := newWorld(t).player("Ann")
		ann.run("clue new", "players", players[c.edition], "edition", c.edition)
		reply := ann.turn(c.line)
		if c.answer != "" {
			if early := ann.logged(); early != "" {
				t.Errorf("%q is recorded without a question: %s", c.line, early)
			}
			ann.press(reply, c.answer)
		}
		if got := ann.logged(); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.line, got, c.want)
		}
	}
}

func TestAFactInALineStaysPrivate(t *testing.T) {
	t.Parallel()
	w, ann, bo := classicTable(t)
	before := len(w.in(tableChannel).traffic)
	ann.turn("cy has hall")
	ann.turn("mu ca li b; cy has rope").has("Nothing was recorded")
	posted := w.in(tableChannel).traffic[before:]
	if ann.logged() != "P1 Cy has [Hall]" || bo.logged() != "" || len(posted) > 0 {
		t.Errorf("Ann has %q, Bo %q, and the channel %v", ann.logged(), bo.logged(), posted)
	}
}

func TestTeamsAreAskedAbout(t *testing.T) {
	t.Parallel()
	ann := newWorld(t).player("Ann")
	ann.run("clue new", "players", "me & <@Bo>, <@Cy> & <@Di>").has("me & Bo", "one seat or two")
	ann.run("clue board").has("no game")
}
