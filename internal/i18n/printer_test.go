package i18n_test

import (
	"errors"
	"fmt"
	"testing"

	"cluebot/clue"
	"cluebot/internal/i18n"
)

var german = i18n.NewPrinter(i18n.Language{Sentences: map[i18n.Sentence]string{
	"{who} showed {card}.":                  "{card} zeigte {who}.",
	"{n} {n|card lies|cards lie} here.":     "Hier {n|liegt|liegen} {n} {n|Karte|Karten}.",
	"Take the {n|card|cards}.":              "Nimm die {n|Karte|Karten}.",
	"Entry {entry}: {cause}":                "Eintrag {entry}: {cause}",
	"“{typed}” could be {choices}.":         "{choices} passt zu „{typed}“.",
	"That names {names}.":                   "Das nennt {names}.",
	"{chain} are in one category of cards.": "{chain} sind gleicher Art.",
	"{others} and {last}":                   "{others} und {last}",
	"{others} or {last}":                    "{others} oder {last}",
}})

func TestSay(t *testing.T) {
	const lying = "{n} {n|card lies|cards lie} here."
	for _, c := range [][2]string{
		{i18n.InEnglish.Say(lying, 1), "1 card lies here."},
		{i18n.InEnglish.Say(lying, 0), "0 cards lie here."},
		{i18n.InEnglish.Say(lying, i18n.Count(1234567)), "1,234,567 cards lie here."},
		{german.Say(lying, 1), "Hier liegt 1 Karte."},
		{german.Say(lying, 2), "Hier liegen 2 Karten."},
		{german.Say("{who} showed {card}.", "Ann", "Rope"), "Rope zeigte Ann."},
		{german.Say("{who} showed {card}.", "{card}", "{who|a|b}"), "{who|a|b} zeigte {card}."},
		{german.Say("Only {who}.", "Ann"), "Only Ann."},
		{german.Say("{} {, {A} {a b} {a|{n}} {{n}} {n", 7), "{} {, {A} {a b} {a|7} {7} {n"},
		{german.Say("{a} {b}", 1), "1 {b}"},
		{
			german.Say("Entry {entry}: {cause}", clue.EntryID(-2),
				i18n.Later(lying, 1)), "Eintrag P2: Hier liegt 1 Karte.",
		},
		{german.Say("Entry {entry}: {cause}", 1, i18n.Refuse(lying, 3)), "Eintrag 1: Hier liegen 3 Karten."},
		{german.Or([]string{"a", "b", "c"}), "a, b oder c"},
		{german.Chain([]string{"a", "b", "c"}), "a und b und c"},
		{german.And([]string{"a"}) + german.And(nil), "a"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestARefusalIsPrintedFromItsParts(t *testing.T) {
	for want, refusal := range map[string]error{
		"Nimm die Karten.": i18n.Refuse("Take the {n|card|cards}.", 2),
		"A, B oder C or D passt zu „a or b“.": i18n.Refuse("“{typed}” could be {choices}.",
			"a or b", i18n.Any{"A", "B", "C or D"}),
		"Das nennt Rope und Crabbe and Goyle.": i18n.Refuse("That names {names}.",
			i18n.All{"Rope", "Crabbe and Goyle"}),
		"A und B and C sind gleicher Art.": i18n.Refuse("{chain} are in one category of cards.",
			i18n.Chain{"A", "B and C"}),
	} {
		if got, refused := german.Refusal(fmt.Errorf("wrapped: %w", refusal)); got != want || !refused {
			t.Errorf("got %q, %v, want %q", got, refused, want)
		}
	}
}

func TestARefusalKeepsTheWayOutOfItsCause(t *testing.T) {
	refusal := i18n.Refuse("Entry {entry}: {cause}", 2, i18n.ToDecks.Refuse("Take the {n|card|cards}.", 1))
	if got := i18n.WayOutOf(refusal); got != i18n.ToDecks {
		t.Errorf("the way out is %d, want that of the cause", got)
	}
}

func TestOtherErrorsAreNotShown(t *testing.T) {
	if i18n.IsRefusal(errors.New("disk full")) || i18n.IsRefusal(nil) {
		t.Error("a failure passes for a refusal")
	}
}

func BenchmarkSay(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		i18n.InEnglish.Say("{who} suggested {cards}, and {n} {n|player|players} passed.", "Ann", "Plum, Rope, Hall", 2)
	}
}
