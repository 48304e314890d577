package clue_test

import (
	"bytes"
	"errors"
	"testing"
	"unicode/utf8"

	"cluebot/clue"
	"cluebot/solver/solvertest"
)

func FuzzRead(f *testing.F) {
	var decks []*clue.Deck
	for i, id := range deckIDs() {
		decks = append(decks, deckOf(id))
		for _, phrase := range []string{"p p p", "mrs b room w/ rev", "malfoy, salón", "张 🔪 c+", "white study"} {
			f.Add(uint8(i), phrase)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, phrase string) {
		deck := decks[int(which)%len(decks)]
		checkCompletions(t, deck, phrase, which >= 128)
		for _, read := range []func(string) (clue.CardSet, error){deck.Read, deck.ReadOneOfEach} {
			cards, err := read(phrase)
			// Each answer settles a word, so the questions run out.
			for asked, question := 0, new(clue.AmbiguousError); errors.As(err, &question) &&
				len(phrase) < 200; asked++ {
				if asked > 2*len(phrase) {
					t.Fatalf("%q is still unclear", question.Word)
				}
				cards, err = read(question.Choices[int(which)%len(question.Choices)].Phrase)
			}
			if err != nil {
				refused(t, err)
			} else if again, err := deck.Read(listed(deck, cards)); err != nil || again != cards {
				t.Errorf("%q is read back as %q (%v)", listed(deck, cards), listed(deck, again), err)
			}
		}
	})
}

func checkCompletions(t *testing.T, deck *clue.Deck, phrase string, oneOfEach bool) {
	t.Helper()
	completions := deck.Complete(phrase, oneOfEach)
	if len(completions) > 25 {
		t.Errorf("%d completions", len(completions))
	}
	for _, completion := range completions {
		if cards, err := deck.Read(completion); err != nil || cards == 0 || utf8.RuneCountInString(completion) > 100 {
			t.Errorf("the completion %q: %v", completion, err)
		}
	}
}

// checkFile wants a refusal, or a file that can be exported and read again.
func checkFile(t *testing.T, data []byte) {
	f, err := clue.ReadFile(data)
	if err != nil {
		refusedTyping(t, string(data), err)
		return
	}
	if _, err := f.Game("u"); err != nil {
		refused(t, err, "500")
	}
	exported := must(f.View().File())
	again, err := clue.ReadFile(exported)
	if err != nil || !bytes.Equal(exported, must(again.View().File())) {
		t.Errorf("the export does not read back (%v):\n%s", err, exported)
	}
}

func FuzzGameFile(f *testing.F) {
	f.Add([]byte(fixture()))
	f.Add([]byte(solvertest.Cases(f, "big")[0].Game))
	f.Fuzz(checkFile)
}

func FuzzSaveString(f *testing.F) {
	f.Add(uint8(3), "6A-.6-A-BHM.6-A.3-A.")
	f.Add(uint8(2), "0-.0U-ab-cd-ef.0-.")
	f.Fuzz(func(t *testing.T, seats uint8, blocks string) {
		checkFile(t, append([]byte{'0' + seats%10}, blocks...))
	})
}

func FuzzDeckForm(f *testing.F) {
	f.Add("Al, Alan, The\r\n", "What:\n- C++\n- 🔪, big", "Where: Ball\nBall Room")
	f.Add("张三、李四", "?, !, rose", "")
	f.Fuzz(func(t *testing.T, suspects, weapons, others string) {
		text := suspects + weapons + others
		deck, _, err := clue.DeckForm{Suspects: suspects, Weapons: weapons, Others: others}.Read()
		if err != nil {
			refusedTyping(t, text, err)
			return
		}
		for c := range deck.Cards().All() {
			if got, err := deck.Read(deck.Name(c)); err != nil || got != c.Set() {
				t.Errorf("%q is read as %q (%v)", deck.Name(c), listed(deck, got), err)
			}
		}
		checkCompletions(t, deck, text[:min(len(text), 20)], true)
	})
}
