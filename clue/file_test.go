package clue_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func fixture() string { return string(must(os.ReadFile("testdata/format1.json"))) }

func readText(text string) (*clue.File, error) { return clue.ReadFile([]byte(text)) }

func ids(entries []clue.Entry) string {
	var words []string
	for _, e := range entries {
		words = append(words, e.ID.String())
	}
	return strings.Join(words, " ")
}

func TestFormat1(t *testing.T) {
	f := must(readText(fixture()))
	v, deck := f.View(), f.Deck
	if got := ids(v.Entries); got != "1 2 2 3 4 5 6 7" || v.Viewer != 0 ||
		v.FaceDown != 2 || v.FaceUp != cardsOf(deck, "Ballroom") {
		t.Fatalf("entries %s in %+v", got, v.Setup)
	}
	want := []clue.Entry{
		{
			ID: 2, Event: clue.Event{
				Kind: clue.Suggestion, Cards: cardsOf(deck, "Professor Plum",
					"Knife", "Hall"), Passes: 0b10, Shows: 0b100,
			},
		},
		{ID: 2, After: 2, Event: clue.Event{Kind: clue.Shown, Holder: 2, Cards: cardsOf(deck, "Knife")}},
	}
	if diff := cmp.Diff(want, v.Entries[1:3]); diff != "" {
		t.Error(diff)
	}
	g := must(f.Game("u1"))
	if got := ids(g.View("u1").Entries); got != "P1 1 P2 2 3 P3 4 5" ||
		g.SeatOf("u1") != 0 || f.SeatOf("u1") != clue.Nobody {
		t.Errorf("the importer sits at %d and sees %s", g.SeatOf("u1"), got)
	}
	if diff := cmp.Diff(fixture(), string(must(g.View("u1").File()))); diff != "" {
		t.Error(diff)
	}
	public := string(must(g.PublicView().File()))
	for _, secret := range []string{"hand", `"card"`, "Library", "viewer", "u1"} {
		if strings.Contains(public, secret) {
			t.Errorf("the public export holds %s", secret)
		}
	}
}

func TestFilesReadTheSameHoweverSaved(t *testing.T) {
	clean := fixture()
	want := must(readText(clean)).View().Entries
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16LE":     must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"UTF-16BE":     must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"lower case":   strings.ToLower(clean),
		"upper case":   strings.NewReplacer("TRUE", "true", "FALSE", "false").Replace(strings.ToUpper(clean)),
		"spaces": "\n " + strings.NewReplacer(`: "`, `:  " `, `["`, `[ "  `, `"]`, ` "]`, "Mr. ", "Mr.  ").
			Replace(clean),
		"accents": strings.Replace(strings.Replace(clean, "Zoë", "Zoe\u0308", 1), "Zoë", "zoe", 1),
		"other names": strings.NewReplacer("Professor Plum", "plum", "Knife",
			"dagger", "Revolver", "rev", "one_of", "one of").Replace(clean),
	} {
		if f, err := readText(text); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, f.View().Entries); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	note := `{"type": "lacks", "player": "Bo", "cards": ["Hall"]},`
	for _, c := range []struct{ old, new, want string }{
		{`"format": 1,`, `"future": [], "format": 2,`, "format 2"},
		{`"format": 1,`, ``, `"format": 1`},
		{`"format": 1,`, `"format": "1",`, "Line 2: “format” should be a whole number"},
		{`"edition": "classic",`, ``, "“edition”"},
		{`classic`, `simpsons`, "“simpsons” is unknown"},
		{`"first"`, `"last"`, "first or all"},
		{`"viewer": "Ann"`, `"viewer": "envelope"`, "In “viewer”"},
		{`"viewer": "Ann",`, `"viewer": "Ann"`, "Line 11: This is not valid JSON"},
		{`"viewer": "Ann",`, `"viewer": "Ann", "Viewer": "Bo",`, "twice"},
		{`"cards": 5`, `"cards": -1`, "cannot hold -1"},
		{`"cards": 5`, `"cards": 5.5`, "whole number"},
		{`"cards": 5`, `"cards": 4`, "Entry 1: Ann holds 4 cards"},
		{`{"name": "Bo"}`, `"Bo"`, "Each item of “players” should be an object"},
		{`"Ballroom"`, `"Attic"`, "In “face_up”: “Attic”"},
		{`"face_down": 2`, `"face_down": 0`, "Entry 5: No cards lie face down"},
		{`"passes": ["Bo"]`, `"pases": ["Bo"]`, "Entry 2, line 15: The key “pases”"},
		{`"passes": ["Bo"]`, `"passes": "Bo"`, "Entry 2, line 15: “passes” should be a list"},
		{`"passes": ["Bo"]`, `"passes": ["B"]`, "Entry 2: “B” is not in this game"},
		{`"passes": ["Bo"]`, `"passes": ["Zoë"]`, "both pass and show"},
		{`"card": "Knife"`, `"card": "Rope"`, "Entry 2: Rope was not suggested"},
		{`"card": "Knife"}`, `"card": "Knife"}, {"player": "Zoë"}`, "twice"},
		{`[{"player": "Bo"}]`, `[{}]`, "Entry 7: “player” is missing"},
		{`"Knife", "Hall"`, `"Knife", "Rope"`, "Entry 2: Knife and Rope"},
		{`, "correct": false`, ``, "Entry 3: “correct” is missing"},
		{`"correct": false`, `"correct": null`, "Entry 3: “correct” is missing"},
		{`"correct": false`, `"correct": "no"`, "true or false"},
		{`"type": "lacks"`, `"type": "shown"`, "Entry 4: The type “shown”"},
		{`"type": "lacks", `, ``, "Entry 4: “type” is missing"},
		{`"type": "lacks"`, `"type": "lacks", "correct": true`, "Only an accusation"},
		{`"type": "lacks"`, `"type": "lacks", "passes": ["Bo"]`, "Only a suggestion"},
		{`, "cards": ["Kitchen"]`, ``, "Entry 4: “cards” is missing"},
		{`["Kitchen"]`, `[]`, "Entry 4: No card"},
		{`["Kitchen"]`, `["mrs"]`, "Mrs. White or Mrs. Peacock"},
		{`["Kitchen"]`, `["Kitchen, Hall"]`, "just one card"},
		{"Zoë", "Zo\xeb", "UTF-8"},
		{"\n}\n", "\n}\n{}", "Line 23"},
		{"\n}\n", "", "stops before"},
		{`"events": [`, `"events": [` + strings.Repeat(note, 500), "at most 500"},
		{`"events": [`, `"events": [` + strings.Repeat(" ", clue.MaxFileBytes), "1 MiB"},
		{fixture(), " \n", "empty"},
		{fixture(), "[]", "neither"},
	} {
		refused(t, errOf(readText(strings.Replace(fixture(), c.old, c.new, 1))), c.want)
	}
}

func TestFileDefaults(t *testing.T) {
	f := must(readText(`{"format": 1, "edition": "master-detective", "players": [{"name": "A"}, {"name": "B"}]}`))
	if f.Rule != clue.AllAnswer || f.FaceDown != 0 || f.Viewer != clue.Nobody ||
		f.Players[0].HandSize != clue.UnknownSize {
		t.Errorf("got %+v", f)
	}
}

func TestImportKeepsWhatAGameWouldReplace(t *testing.T) {
	g := must(must(readText(`{"format": 1, "deck": [{"name": "Who", "cards": ["P", "Q"]}, {"name": "How", "cards": ["X", "Y"]}],
		"players": [{"name": "A"}, {"name": "B"}], "events": [
		{"type": "hand", "player": "A", "cards": ["P"]}, {"type": "hand", "player": "A", "cards": ["Q"]},
		{"type": "suggestion", "player": "A", "cards": ["P", "X"], "shows": [{"player": "B", "card": "X"}], "private": true}]}`)).Game("u"))
	if got := ids(g.View("u").Entries); got != "P1 P2 P3 P4" || len(g.PublicView().History) != 0 {
		t.Errorf("the importer sees %s", got)
	}
}

func TestExportAfterHandSizesChange(t *testing.T) {
	g := must(must(readText(fixture())).Game("u"))
	g.Players[0].HandSize = 4
	entries := must(clue.ReadFile(must(g.View("u").File()))).View().Entries
	hand := g.View("u").Entries[0].Cards
	want := []clue.Event{{Kind: clue.Has, Cards: hand}, {Kind: clue.Lacks, Cards: g.Deck.Cards() &^ hand}}
	if diff := cmp.Diff(want, []clue.Event{entries[0].Event, entries[1].Event}); diff != "" {
		t.Error(diff)
	}
}

// facts lists what a view knows, and who else knows it, in a fixed order.
func facts(v clue.View) []string {
	var all []string
	for _, e := range v.Entries {
		all = append(all, fmt.Sprint(e.Event, e.ID.IsPrivate()))
	}
	slices.Sort(all)
	return all
}

func untidyGame(rng *rand.Rand) solvertest.Position {
	id := deckIDs()[rng.IntN(len(deckIDs()))]
	setup := solvertest.Setup(deckOf(id), 2+rng.IntN(5), []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[rng.IntN(2)])
	if _, err := clue.FindEdition(id); err == nil {
		setup.Edition = id
	}
	setup.FaceDown, setup.FaceUp = rng.IntN(3), clue.CardSet(rng.IntN(4))
	if rng.IntN(2) == 0 {
		setup = solvertest.Counted(setup)
	}
	p := solvertest.Play(rng, setup, 3+rng.IntN(15))
	p.Accuse(rng, 1)
	for _, kind := range []clue.Kind{clue.Has, clue.Lacks, clue.OneOf} {
		must(p.Game.Record(clue.Event{Kind: kind, Holder: 1, Cards: p.Guess(rng)}))
		must(p.Game.Note("Ann", clue.Event{Kind: kind, Holder: clue.Envelope, Cards: p.Guess(rng)}, 0))
	}
	must(p.Game.Insert(2, clue.Event{Kind: clue.Suggestion, Cards: p.Guess(rng)}))
	return p
}

func TestExportThenImportKeepsTheNotebook(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := untidyGame(rng)
		succeed(t, p.Game.Void("", 1))
		succeed(t, p.Game.Edit("", 3, clue.Event{Kind: clue.Suggestion, Cards: p.Guess(rng), Shows: 0b10}))
		before := p.View([]clue.Holder{0, 1, clue.Nobody}[seed%3])
		file := must(before.File())
		imported := must(must(clue.ReadFile(file)).Game("importer"))
		after := imported.View("importer")
		for _, diff := range []string{
			cmp.Diff(facts(before), facts(after)),
			cmp.Diff(facts(p.Game.PublicView()), facts(imported.PublicView())),
			cmp.Diff(before.Deck.Categories(), after.Deck.Categories()),
			cmp.Diff(setupFacts(before), setupFacts(after)),
		} {
			if diff != "" {
				t.Fatalf("seed %d:\n%s", seed, diff)
			}
		}
		if !bytes.Equal(file, must(after.File())) {
			t.Fatalf("seed %d: a second export differs", seed)
		}
	}
}

func setupFacts(v clue.View) string {
	text := fmt.Sprint(v.Edition, v.Rule, v.FaceUp, v.FaceDown, v.Viewer)
	for _, player := range v.Players {
		text += fmt.Sprint(" ", player.Name, player.HandSize)
	}
	return text
}

func TestSaveString(t *testing.T) {
	for _, text := range []string{"36E-.6-E-BHM.0-E.3-E.", "\ufeff 36e-.6-e-mhb.\r\n0-e.0-e.\r\n"} {
		f := must(readText(text))
		orchid := cardsOf(f.Deck, "Dr. Orchid")
		want := []clue.Entry{
			{ID: 1, Event: clue.Event{Kind: clue.Has, Cards: orchid}},
			{ID: 2, Event: clue.Event{Kind: clue.Lacks, Holder: 1, Cards: orchid}},
			{
				ID: 3, Event: clue.Event{
					Kind: clue.OneOf, Holder: 1, Cards: cardsOf(f.Deck, "Colonel Mustard", "Candlestick", "Hall"),
				},
			},
			{ID: 4, Event: clue.Event{Kind: clue.Lacks, Holder: 2, Cards: orchid}},
			{ID: 5, Event: clue.Event{Kind: clue.Lacks, Holder: clue.Envelope, Cards: orchid}},
		}
		if diff := cmp.Diff(want, f.View().Entries); diff != "" {
			t.Error(diff)
		}
		if f.Players[2] != (clue.Player{Name: "Player 3", HandSize: clue.UnknownSize}) || f.Deck.Name(6) != "Knife" {
			t.Errorf("got %+v", f.Setup)
		}
		if g := must(f.Game("u")); len(g.PublicView().History) != 0 || len(g.View("u").Entries) != len(want) {
			t.Error("a save string belongs in the importer's private log")
		}
	}
	for text, cause := range map[string]string{
		"36A-.6-A.3-A.":   "4 blocks",
		"36A-.6-.6-.3-.x": "nothing after",
		"36V-.6-.6-.3-.":  "Block 1 of the save string: 'V'",
		"36-.6.6-.3-.":    "Block 2",
		"36-.6--.6-.3-.":  "empty",
		"36-.6-.6-.4-.":   "envelope holds 3",
		"36-.6-.5-.3-.":   "add up to 17",
		"10-.3-.":         "2 to 10 players",
		"20-.0-.3-" + strings.Repeat("-A", 501) + ".": "at most 500",
	} {
		refused(t, errOf(readText(text)), cause)
	}
}
