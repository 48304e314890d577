package cluegame

import (
	"slices"
	"testing"

	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/reasoning/odds"
)

// deals lists every deal that fits a view, by trying all places for all cards.
func deals(v clue.View) (fitting []clue.Deal) {
	holders := slices.Collect(v.Holders().All())
	for n := range 1 << (2 * v.Deck.Len()) {
		var deal clue.Deal
		for card := range v.Deck.Cards().All() {
			deal[holders[n>>(2*card)&3]] |= card.Set()
		}
		if deal[ann].Len() == 2 && deal[bo].Len() == 2 && deal[cy].Len() == 2 &&
			!slices.ContainsFunc(v.Deck.Groups(),
				func(g clue.CardSet) bool { return (g & deal[clue.Envelope]).Len() != 1 }) &&
			!slices.ContainsFunc(v.Entries, func(e clue.Entry) bool { return !e.Fits(&deal) }) {
			fitting = append(fitting, deal)
		}
	}
	return fitting
}

func TestEachQuestionHasOneProvableAnswer(t *testing.T) {
	g := Guide{Odds: odds.NewService(8)}
	for at, s := range steps {
		if len(s.choices) == 0 {
			continue
		}
		after, err := g.positionAt(t.Context(), i18n.InEnglish, at+1)
		if err != nil {
			t.Fatal(err)
		}
		// The learner answers from what has been told so far, which for another player's card includes the
		// turn in the story.
		told := at
		if s.holder.IsSeat() {
			told++
		}
		v, _ := viewAt(i18n.InEnglish, told)
		fitting, right := deals(v), 0
		for _, cards := range s.choices {
			proved := len(fitting) > 0 && !slices.ContainsFunc(fitting, func(d clue.Deal) bool {
				return cards&^d[s.holder] != 0
			})
			wrong := cards &^ after.table.Held(s.holder)
			if proved != (wrong == 0) {
				t.Errorf("%s: %v is proved: %v, and the guide judges otherwise", s.title, v.Deck.Names(cards), proved)
			}
			if proved {
				right++
			} else if after.table.Possible[wrong.First()].Len() != 1 {
				t.Errorf("%s: nothing can be said of where %s is", s.title, v.Deck.Name(wrong.First()))
			}
		}
		if right != 1 {
			t.Errorf("%s has %d right answers", s.title, right)
		}
	}
}
