package console

import "testing"

func TestAScriptTakesManageChannelsAwayAndGivesItBack(t *testing.T) {
	for script, want := range map[string]bool{
		"":                                true,
		"manage off":                      false,
		"Manage NO\nchannel games":        false,
		"manage off\nmanage on":           true,
		"manage off\nas Bo":               true,
		"as Bo\nmanage off\nas Cy\nas bo": false,
		"manage off\ndm":                  true,
		"manage off\ndm\nchannel":         false,
	} {
		equal(t, script, newPuppet(t).last(t, script+"\n/clue board").ManagesChannel, want)
	}
	for _, line := range []string{"manage", "manage Bo"} {
		newPuppet(t).wantRefusal(t, line, "manage on or manage off")
	}
}
