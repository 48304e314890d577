package turnline

import (
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/bot/engine"
	"cluebot/clue"
)

func TestWordsInPlaceOfAName(t *testing.T) {
	for words, want := range map[string][3]bool{
		"me|I|Ich|moi|yo":                                  {true, false, false},
		"-|No-one.|niemand|keiner|personne|nadie":          {false, true, false},
		"?|??|don’t know|dunno|weiss nicht|no se|sais pas": {false, false, true},
		"| |Bo|no|🦊":                                       {},
	} {
		for word := range strings.SplitSeq(words, "|") {
			if got := [3]bool{IsMe(word), IsNobody(word), IsUnknown(word)}; got != want {
				t.Errorf("%q: me, nobody and unknown are %v", word, got)
			}
		}
	}
}

func TestANameWinsOverAWord(t *testing.T) {
	caller := engine.Caller{User: chat.User{ID: "1"}}
	s := &clue.Setup{
		Players: []clue.Player{
			{Name: "Ann", User: "1"}, {Name: "Moi"}, {Name: "Nadie"}, {Name: "Yolanda"}, {Name: "Meg"},
		},
	}
	for list, want := range map[string]clue.HolderSet{
		"ich": 1, "me": 1, "moi": 2, "nadie": 4, "niemand": 0, "ich und 4": 9, "2 3": 6,
	} {
		if got, err := Seats(caller, s, list); err != nil || got != want {
			t.Errorf("%q is %b (%v), want %b", list, got, err, want)
		}
	}
	if seat, err := Holder(caller, s, "yo"); err != nil || seat != 3 {
		t.Errorf("yo gives seat %d and %v, want Yolanda, as in the release", seat, err)
	}
}
