package live

import (
	"testing"

	"cluebot/clue"
)

func TestEveryFieldOfAModelIsStamped(t *testing.T) {
	type model struct {
		Names  []string
		Skip   bool `json:"-"`
		hidden int
		Deep   *model
		Deck   *clue.Deck
	}
	boxes := clue.Editions()
	seen := map[Stamp]model{}
	for _, m := range []model{
		{}, {Names: []string{"ab"}}, {Names: []string{"a", "b"}}, {Skip: true}, {hidden: 1},
		{Deep: &model{}}, {Deep: &model{hidden: 1}}, {Deck: boxes[0].Deck}, {Deck: boxes[1].Deck},
	} {
		if other, taken := seen[StampOf(m)]; taken {
			t.Errorf("%+v and %+v have one stamp", m, other)
		}
		seen[StampOf(m)] = m
	}
	if _, err := boxes[0].Deck.Read("plum"); err != nil || seen[StampOf(model{Deck: boxes[0].Deck})].Deck == nil {
		t.Errorf("a deck's stamp changed with its use (%v)", err)
	}
}
