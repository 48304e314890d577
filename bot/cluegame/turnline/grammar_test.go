package turnline

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/view/render"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/longrun"
)

// outright gives the reading that would be recorded without a question.
func outright(s *clue.Setup, typed string, next clue.Holder) (_ Reading, found bool) {
	readings, _ := readTurn(s, typed, next) // a refusal has none
	if len(readings) != 1 || readings[0].Guessed || !readings[0].Answered {
		return Reading{}, false
	}
	return readings[0], true
}

// Each line is typed by Ann when Bo is next. X stands for the usual cards, and "" for a question or a refusal.
//
//nolint:misspell // other languages
func TestEveryWordHasAPlace(t *testing.T) {
	for rule, lines := range map[clue.Rule]map[string]string{
		clue.FirstAnswers: {
			"X cy passed di showed":                   "Bo: X > Cy passed, Di",
			"X, cy and di passed, I showed the knife": "Bo: X > Cy passed, Di passed, Ann: Knife",
			"X cy di passed me":                       "Bo: X > Cy passed, Di passed, Ann",
			"X di cy passed":                          "",
			"X cy passed":                             "",
			"X cy passed ?":                           "Bo: X > Cy passed, ?",
			"X cy, di, nora and ann passed":           "Bo: X > -",
			"X, nobody showed":                        "Bo: X > -",
			"X nobody passed":                         "",
			"X everyone passed":                       "Bo: X > -",
			"X someone showed":                        "Bo: X > ?",
			"X cy showed nothing":                     "",
			"X cy showed di":                          "Di: X > Cy",
			"X cy showed me the knife":                "Ann: X > Cy: Knife",
			"X cy showed the knife to di":             "Di: X > Cy: Knife",
			"bo X cy showed di":                       "",
			"X showed cy":                             "",
			"X shown by cy":                           "Bo: X > Cy",
			"X by cy":                                 "",
			"X suggested by cy, di showed":            "Cy: X > Di",
			"X suggested by cy":                       "",
			"cy's turn: X - di had it":                "Cy: X > Di",
			"X - di":                                  "",
			"X di?":                                   "",
			"X no":                                    "",
			"X not di":                                "",
			"X di i think":                            "",
			"maybe X di":                              "",
			"plum or green knife hall di":             "",
			"plum rope hall di nope":                  "",
			"X di and":                                "",
			"Prof. Plum, lead-pipe, Hall! Di.":        "Bo: Professor Plum, Lead Pipe, Hall > Di",
			"4 · Cy: Plum, Knife, Hall → Di":          "Cy: X > Di",
			"2 · Cy: Plum, Knife, Hall → nobody":      "Cy: X > -",
			"**14** · Cy: Plum, Knife, Hall → ?":      "Cy: X > ?",
			"cy accuses X, wrong":                     "Cy accuses: X > wrong",
			"I accuse X and was right":                "Ann accuses: X > right",
			"cy accuses X":                            "",
			"cy accuses X -":                          "",
			"accuse X wrong":                          "",
			"cy skip":                                 "Cy: no suggestion",
			"no suggestion":                           "Bo: no suggestion",
			"cy passed":                               "",
			"cy has hall":                             "Cy has: Hall",
			"cy has the hall, everyone saw":           "Cy has: Hall (public)",
			"cy showed everyone the hall":             "Cy has: Hall (public)",
			"cy has hall not public":                  "",
			"cy has hall or rope":                     "Cy has one of: Rope, Hall",
			"cy has plum and hall or rope":            "",
			"cy doesn't have hall or rope":            "Cy lacks: Rope, Hall",
			"cy hat die Halle nicht":                  "Cy lacks: Hall",
			"cy has hall not rope":                    "",
			"cy has hall nope":                        "",
			"cy has hall maybe":                       "",
			"i think cy has hall":                     "",
			"envelope has plum":                       "envelope has: Professor Plum",

			"Ann suggested Professor Plum with the Knife in the Hall. " +
				"Bo passed. Cy showed a card.": "Ann: X > Bo passed, Cy",
			"Ann verdächtigt Plum mit dem Messer in der Halle. " +
				"Bo passt. Cy zeigt eine Karte.": "Ann: X > Bo passed, Cy",
			"Ann sugirió a Plum con el cuchillo en el Hall. " +
				"Bo pasó. Cy mostró una carta.": "Ann: X > Bo passed, Cy",
			"Ann suggère Plum avec le poignard dans l'Hall. " +
				"Bo passe. Cy montre une carte.": "Ann: X > Bo passed, Cy",
			"X, Cy hat mir das Messer gezeigt":  "Ann: X > Cy: Knife",
			"sugiero X, Cy me mostró una carta": "Ann: X > Cy",
		},
		clue.AllAnswer: {
			"X cy and di":                        "Bo: X > Cy, Di",
			"X cy or di":                         "",
			"X cy di passed":                     "",
			"X cy plum di hall":                  "Bo: X > Cy: Professor Plum, Di: Hall",
			"X cy showed plum, di showed":        "Bo: X > Cy: Professor Plum, Di",
			"X cy plum di plum":                  "",
			"X cy plum di rope":                  "",
			"X cy showed di":                     "Di: X > Cy",
			"4 · Cy: Plum, Knife, Hall → Di, Bo": "Cy: X > Bo, Di",
		},
	} {
		s := seated(clue.Editions()[0].Deck, rule, "Ann", "Bo", "Cy", "Di", "Nora")
		for typed, want := range lines {
			var got string
			if r, found := outright(s, strings.ReplaceAll(typed, "X", "plum knife hall"), 1); found {
				got = strings.ReplaceAll(r.Written(i18n.InEnglish, s), "Professor Plum, Knife, Hall", "X")
			}
			if got != want {
				t.Errorf("%q is recorded as %q, want %q", typed, got, want)
			}
		}
	}
}

// told is all that a reading would put into the logs.
func told(s *clue.Setup, d action.TypedTurn) string {
	return fmt.Sprint(d.Final(clue.View{Setup: *s}), d.Seen, d.SeenFrom, d.Public)
}

var markdown = regexp.MustCompile(`\\(.)|\*\*`)

func TestTheBotsOwnSentencesReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range longrun.Count(100, 1000) {
		edition := clue.Editions()[rng.IntN(len(clue.Editions()))]
		s := seated(edition.Deck, edition.Rule, []string{"Ann", "Bo", "Cy", "Mary Lou", "Zoë"}[:2+rng.IntN(4)]...)
		e := randomTurn(rng, s).Final(clue.View{Setup: *s})
		switch rng.IntN(10) {
		case 0:
			e = clue.Event{Kind: clue.Accusation, Holder: e.Holder, Cards: e.Cards, Correct: rng.IntN(2) == 0}
		case 1:
			e = clue.Event{Kind: clue.Skipped, Holder: e.Holder}
		case 2: // only the first pass was noted
			if e.Passes != 0 && e.Shows == 0 {
				e.Passes = e.Passes.First().Set()
			}
		}
		for _, language := range i18n.Languages() {
			entry := render.Words{Printer: language.Printer()}.Entry(s, clue.Entry{ID: 3, Event: e})
			typed := markdown.ReplaceAllString(entry, "$1")
			if r, found := outright(s, typed, 0); !found || r.Final(clue.View{Setup: *s}) != e || r.cardsSeen() != 0 {
				readings, err := readTurn(s, typed, 0)
				t.Fatalf("%q is read as %+v, %v", typed, readings, err)
			}
		}
	}
}

// ordinaryTalk holds no word that would truly change a turn, such as a name, "nobody" or "passed".
//
//nolint:misspell // other languages
var ordinaryTalk = strings.Split("maybe,I think,or,not,no,nope,so,well,ok,oh,lol,then,and then,again,"+
	"I guess,hope so,"+
	"hang on,wait,sorry,oops,actually,definitely,to be fair,as usual,just now,last time,the,and,with,by,it,hello,hell,"+
	"all,call,plus,while,more tea,thanks,he did,she said,be quick,pretty sure,allegedly,?,🙂,"+
	"vielleicht,glaube ich,oder,nicht,nein,ja,also,mal,halt,hallo,dann,wieder,"+
	"na gut,doch,eben,wohl,echt,bitte,und,mit,der,"+
	"quizás,creo,pues,bueno,vale,otra vez,ya,sí,claro,espera,hola,luego,a ver,es que,la verdad,por favor,en fin,"+
	"peut-être,je crois,ou,non,oui,bon,ben,alors,euh,encore,voilà,en fait,pas mal,"+
	"bref,quoi,attends,merci,enfin,et", ",")

func TestPaddedLinesAreNeverAnotherTurn(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	names := strings.Fields("Ann Bo Sophie Nora Theo Andy Orla Malte Jan Benedict Lola Maya Helen Alba Valeria Dan")
	lines, recorded := longrun.Count(1500, 20000), 0
	for range lines {
		edition := clue.Editions()[rng.IntN(len(clue.Editions()))]
		rng.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		s := seated(edition.Deck, []clue.Rule{clue.FirstAnswers, clue.AllAnswer}[rng.IntN(2)], names[:3+rng.IntN(4)]...)
		d, next := randomTurn(rng, s), clue.Holder(rng.IntN(2))
		words := hurriedWords(rng, s, d, next)
		for range 1 + rng.IntN(2) {
			words = slices.Insert(words, rng.IntN(len(words)+1), ordinaryTalk[rng.IntN(len(ordinaryTalk))])
		}
		typed := strings.Join(words, " ")
		r, found := outright(s, typed, next)
		if found {
			recorded++
		}
		if found && told(s, r.TypedTurn) != told(s, reading(d).TypedTurn) {
			t.Errorf("%q is %q, and is recorded as %q",
				typed, reading(d).Written(i18n.InEnglish, s), r.Written(i18n.InEnglish, s))
		}
	}
	t.Logf("of %d lines, %d were recorded without a question", lines, recorded)
}
