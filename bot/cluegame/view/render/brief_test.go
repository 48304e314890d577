package render

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

func deduced(t *testing.T, v clue.View) *solver.Table {
	t.Helper()
	table, err := solver.Solve(t.Context(), v)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func joined(sections []ui.Section) string {
	var lines []string
	for _, section := range sections {
		lines = append(lines, section.Lines...)
		if section.Key != "" {
			lines = append(lines, section.Key)
		}
	}
	return strings.Join(lines, "\n")
}

// threeAtATable seats Ann, Bo and Cy with two cards each, of Plum, Green, White; Rope, Knife, Axe; Hall, Spa, Den.
func threeAtATable(t *testing.T, events ...clue.Event) clue.View {
	t.Helper()
	deck, _, err := clue.DeckForm{
		Suspects: "Who: Plum, Green, White", Weapons: "How: Rope, Knife, Axe", Rooms: "Where: Hall, Spa, Den",
	}.Read()
	if err != nil {
		t.Fatal(err)
	}
	v := clue.View{Setup: solvertest.Setup(deck, 3, clue.FirstAnswers)}
	for i, e := range events {
		v.Entries = append(v.Entries, clue.Entry{ID: clue.EntryID(i + 1), Event: e})
	}
	return v
}

const (
	plum clue.CardSet = 1 << iota
	green
	white
	rope
	knife
	axe
	hall
	spa
)

var (
	annsHand  = clue.Event{Kind: clue.Hand, Cards: plum | rope}
	boPasses  = clue.Event{Kind: clue.Suggestion, Cards: plum | knife | hall, Passes: 1 << 1, Shows: 1 << 2}
	cyShowsIt = clue.Event{Kind: clue.Shown, Holder: 2, Cards: knife}
)

func TestHeadsTellPlayersApartAndNeverMislead(t *testing.T) {
	for names, want := range map[string]string{
		"Max,Computer 1,Computer 2,Computer 3": "Ma,C1,C2,C3",
		"Ann,美玲,Олег,🦊":                        "An,美,Ол,4",
		"Max,Mary,Mia,Enid":                    "Mx,Mr,Mi,Ei",
		"Ann Lee,Ann Roy,Bo":                   "AL,AR,Bo",
		"Computer 2,🦊,🐼":                       "C2,B,3",
		"Bo,Cat 1,Cat  1":                      "Bo,D,F",
		"100,Bo":                               "A,Bo",
	} {
		var players []clue.Player
		for name := range strings.SplitSeq(names, ",") {
			players = append(players, clue.Player{Name: name})
		}
		heads := english.ColumnHeads(players)
		if got := strings.Join(heads[:len(players)], ","); got != want {
			t.Errorf("%s are headed %s, want %s", names, got, want)
		}
	}
}

func TestAnyTableFitsAPhone(t *testing.T) {
	names := []string{
		"Ann", "ann b", "Anna", "Enid", "Dn", "美咲", "美玲", "🦊", "🐼 2",
		"מרים", "`x`", "1", "10", "100", "A", "Computer 1", "Computer 2",
		"Computer 10", "Carl 1", "*_~", strings.Repeat("W", 32),
	}
	long := strings.Repeat("Long ", 7)
	for seed := range 300 {
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		categories := make([]clue.Category, 2+seed%4)
		for i := range categories {
			categories[i].Name = fmt.Sprint([]string{"K", long}[rng.IntN(2)], i)
			for c := range 7 + rng.IntN(6) {
				categories[i].Cards = append(categories[i].Cards,
					fmt.Sprint([]string{"c", long, "長い名前の", "🔥*"}[rng.IntN(4)], i, "x", c))
			}
		}
		deck, err := clue.NewDeck(categories)
		if err != nil {
			t.Fatal(err)
		}
		v := clue.View{Setup: solvertest.Setup(deck, 2+seed%9, clue.FirstAnswers)}
		v.FaceDown = rng.IntN(2)
		for seat, name := range rng.Perm(len(names))[:len(v.Players)] {
			v.Players[seat].Name = names[name]
		}
		blank, table := SheetTable(v), SheetTable(v)
		for c := range deck.Cards().All() {
			table.Possible[c] &= v.Holders()&clue.HolderSet(
				rng.Uint64(),
			) | clue.Envelope.Set()*clue.HolderSet(
				min(1, rng.IntN(9)),
			)
			for h := range table.Possible[c].All() {
				table.Odds[c][h] = rng.Float64()
			}
		}
		for _, section := range slices.Concat(english.Marks(v, table),
			english.Odds(v, table), english.Known(v, table), english.Proof(long, long)) {
			if section.Code && slices.ContainsFunc(section.Lines,
				func(line string) bool { return screenWidth(line) > 26 }) {
				t.Fatalf("seed %d: over 26 columns:\n%s", seed, joined([]ui.Section{section}))
			}
		}
		heads := english.ColumnHeads(v.Players)
		for h := range v.Holders().All() {
			if heads[h] == "" || slices.Index(heads[:], heads[h]) != int(h) {
				t.Fatalf("seed %d: %v are headed %q", seed, v.Players, heads)
			}
		}
		lines := english.EnvelopeLines(v, table, seed%3 > 0)
		if len(lines) > 4 || slices.ContainsFunc(lines, func(line string) bool { return shownLength(line) > 103 }) {
			t.Fatalf("seed %d: the envelope takes %q", seed, lines)
		}
		if line := english.NewsLine(v, blank, table, 0, clue.Event{}); line == "" || shownLength(line) > 160 {
			t.Fatalf("seed %d: the news is %q", seed, line)
		}
	}
}

func TestKnownShowsOnlyWhatIsKnown(t *testing.T) {
	v := threeAtATable(t)
	if got := slices.Concat(english.Known(v, deduced(t, v)), english.Lists(v, deduced(t, v), false)); got != nil {
		t.Errorf("a new game shows:\n%s", joined(got))
	}
	v = threeAtATable(t, clue.Event{Kind: clue.Lacks, Holder: 1, Cards: plum | hall})
	want := `              An Bo Cy En
Plum           ?  ·  ?  ?

Hall           ?  ·  ?  ?
` + "`Y` has it, `·` does not. `En` the envelope."
	if got := joined(english.Known(v, deduced(t, v))); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestListsSayEachThingOnce(t *testing.T) {
	v := threeAtATable(t, annsHand, boPasses, cyShowsIt)
	want := `The envelope has Axe.
Ann has Plum and Rope, and nothing else.
Bo does not have Hall.
Cy has Knife.`
	if got := joined(english.Lists(v, deduced(t, v), false)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	got := joined(english.Lists(v, deduced(t, v), true))
	if !strings.Contains(got, "\nHall: 60% with the envelope and 40% with Cy.") ||
		strings.Contains(got, "Knife:") || strings.Contains(got, "not have") {
		t.Errorf("with odds:\n%s", got)
	}
}

func TestTheSheetHasOnlyWhatPaperWould(t *testing.T) {
	note := func(kind clue.Kind, cards clue.CardSet) clue.Event {
		return clue.Event{Kind: kind, Holder: 1, Cards: cards}
	}
	v := threeAtATable(t, boPasses, note(clue.OneOf, green|spa),
		note(clue.Lacks, axe|white), note(clue.Has, white), cyShowsIt)
	all, sheet := v.Deck.Cards(), SheetTable(v)
	if sheet.Held(1) != white || sheet.Held(2) != knife ||
		sheet.May(1) != all&^axe&^knife&^boPasses.Cards || sheet.May(0) != all&^white&^knife {
		t.Errorf("before the hand:\n%s", joined(english.Marks(v, sheet)))
	}
	v.Entries = append(v.Entries, clue.Entry{ID: -1, Event: annsHand})
	sheet = SheetTable(v)
	if sheet.May(0) != plum|rope || sheet.Held(0) != plum|rope || sheet.Held(clue.Envelope) != 0 {
		t.Errorf("after the hand:\n%s", joined(english.Marks(v, sheet)))
	}
}

func TestNewsLeavesOutWhatGoesWithoutSaying(t *testing.T) {
	events := []clue.Event{annsHand, boPasses, cyShowsIt}
	for i, want := range []string{"", "", "The envelope holds **Axe**."} {
		v, known := threeAtATable(t, events[:i+1]...), events[i].Cards
		if events[i].IsTurn() {
			known = 0
		}
		if got := english.NewsLine(v, deduced(t, v.With(v.Entries[:i])), deduced(t, v), known, events[i]); got != want {
			t.Errorf("entry %d: got %q, want %q", i+1, got, want)
		}
	}
	v := threeAtATable(t, events...)
	want := "The envelope holds **Axe**. Ann has Plum and Rope. Cy has Knife. And 2 more facts."
	if got := english.NewsLine(v, deduced(t, v.With(nil)), deduced(t, v), 0, clue.Event{}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := english.NewsLine(v, deduced(t, v), &solver.Table{}, 0, clue.Event{}); got != "" {
		t.Errorf("a contradiction is told as %q", got)
	}
}

func TestCutLinesCountWhatTheyLeaveOut(t *testing.T) {
	v := clue.View{Setup: solvertest.Setup(solvertest.Deck(20, 20), 4, clue.FirstAnswers)}
	count := func(line string) int {
		more := regexp.MustCompile(`(\d+).more`).FindStringSubmatch(line)
		if more == nil {
			t.Fatalf("%q is not cut", line)
		}
		n, _ := strconv.Atoi(more[1])
		return n + len(regexp.MustCompile(`Suspect[ \x{a0}][A-Z]\b`).FindAllString(line, -1))
	}
	blank := SheetTable(v)
	v.Entries = []clue.Entry{{ID: 1, Event: clue.Event{Kind: clue.Lacks, Holder: 1, Cards: v.Deck.Groups()[0]}}}
	table := SheetTable(v)
	table.Odds[19][clue.Envelope] = 0.5
	likeliest, plain := english.EnvelopeLines(v, table, true)[1], english.EnvelopeLines(v, table, false)[1]
	for _, line := range []string{english.NewsLine(v, blank, table, 0, clue.Event{}), likeliest} {
		if count(line) != 20 {
			t.Errorf("%q does not add up to 20", line)
		}
	}
	if !strings.Contains(likeliest, ": Suspect\u00a0T\u00a050%") || plain != "👤 Suspect: any of the 20" {
		t.Errorf("with odds %q, and without %q", likeliest, plain)
	}
	table.Possible[0] &^= clue.Envelope.Set()
	plain = english.EnvelopeLines(v, table, false)[1]
	if count(plain) != 19 || strings.Contains(plain, "Suspect T") {
		t.Errorf("without odds, and one card ruled out: %q", plain)
	}
}

func TestEnvelopeLines(t *testing.T) {
	v := threeAtATable(t, annsHand, cyShowsIt)
	got := english.EnvelopeLines(v, deduced(t, v), false)
	want := []string{"**In the envelope:**", "👤 Who: Green, White", "🔪 How: **Axe**", "🚪 Where: Hall, Spa, Den"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	v = threeAtATable(t, clue.Event{Kind: clue.Has, Holder: clue.Envelope, Cards: green | axe | spa})
	if got, want := english.EnvelopeLines(v, deduced(t, v),
		true), []string{"The envelope holds **Green, Axe, Spa**."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
