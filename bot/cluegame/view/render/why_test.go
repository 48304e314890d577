package render

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cluebot/clue"
	"cluebot/reasoning/explain"
	"cluebot/reasoning/odds"
	"cluebot/solver"
	"cluebot/solver/solvertest"
)

func whyText(v clue.View, e explain.Explanation) string {
	var lines []string
	for _, section := range english.Why(v, e) {
		lines = append(lines, section.Lines...)
	}
	return strings.Join(lines, "\n")
}

func explainCell(t *testing.T, v clue.View, card clue.Card, h clue.Holder) (explain.Explanation, string) {
	t.Helper()
	table, err := solver.Solve(t.Context(), v)
	if err != nil {
		t.Fatal(err)
	}
	e, err := explain.Cell(t.Context(), odds.NewService(0), v, table, card, h)
	if err != nil {
		t.Fatal(err)
	}
	return e, whyText(v, e)
}

func TestWhyWording(t *testing.T) {
	const ann, bo, cy, di = 0, 1, 2, 3
	const suspectA, suspectB, weaponA, roomA = 1 << 0, 1 << 1, 1 << 6, 1 << 12
	for name, c := range map[string]struct {
		events []clue.Event
		holder clue.Holder
		want   string
	}{
		"passes merge": {[]clue.Event{
			{Kind: clue.Suggestion, Holder: ann, Cards: suspectA | weaponA | roomA, Passes: 1<<bo | 1<<cy | 1<<di},
			{Kind: clue.Lacks, Holder: ann, Cards: suspectA},
		}, clue.Envelope, `**The envelope has Suspect A.**
• Ann does not have Suspect A (entry 2).
• \*Bo\*, Cy and Di passed on Suspect A in entry 1.
• There is no other place left for Suspect A, so the envelope has Suspect A.`},
		"shared cards": {[]clue.Event{
			{Kind: clue.OneOf, Holder: cy, Cards: suspectA | suspectB},
			{Kind: clue.OneOf, Holder: di, Cards: suspectA | suspectB},
		}, ann, `**Ann does not have Suspect A.**
• Cy must have Suspect A or Suspect B (entry 1). Di must have Suspect A or Suspect B (entry 2). ` +
			`Between them they hold Suspect A and Suspect B, so those cards are nowhere else.`},
		"wrong accusation": {[]clue.Event{
			{Kind: clue.Has, Holder: clue.Envelope, Cards: weaponA | roomA},
			{Kind: clue.Accusation, Holder: di, Cards: suspectA | weaponA | roomA},
		}, clue.Envelope, `**The envelope does not have Suspect A.**
• The envelope has Weapon A and Room A (entry 1).
• The accusation in entry 2 was wrong, yet right about Weapon A and Room A, so the envelope does not have Suspect A.`},
		"odds": {[]clue.Event{{Kind: clue.Lacks, Holder: clue.Envelope, Cards: suspectB}}, clue.Envelope,
			`**The envelope may have Suspect A: 20%.**
**1** · The envelope does not have Suspect B.
→ Without it: 17%.`},
	} {
		v := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 4, clue.FirstAnswers)}
		v.Players[bo].Name = "*Bo*"
		for i, event := range c.events {
			v.Entries = append(v.Entries, clue.Entry{ID: clue.EntryID(i + 1), Event: event})
		}
		if _, got := explainCell(t, v, 0, c.holder); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestWhyCitesEveryEntry(t *testing.T) {
	for seed := range 8 {
		setup := solvertest.Setup(solvertest.Deck(6, 6, 9), 3+seed%4, clue.FirstAnswers)
		v := solvertest.Play(rand.New(rand.NewPCG(uint64(seed), 2)), setup, 24).View(0)
		for card := range v.Deck.Cards().All() {
			e, text := explainCell(t, v, card, clue.Envelope)
			words := " " + strings.NewReplacer(",", " ", ".", " ", ")", " ", "*", " ").Replace(text)
			for _, id := range e.Entries() {
				if !strings.Contains(words, " "+id.String()+" ") {
					t.Errorf("entry %s is missing from\n%s", id, text)
				}
			}
		}
	}
}

func TestWhySaysWhatIsUnsure(t *testing.T) {
	v := clue.View{Setup: solvertest.Setup(solvertest.Deck(6, 6, 9), 3, clue.FirstAnswers)}
	text := whyText(v, explain.Explanation{Odds: 0.001, Sampled: true, Margin: 0.004, Unsettled: true, Partial: true})
	for _, want := range []string{"under 1%", "±0.4 points", "could not rule", "compared only"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
}
