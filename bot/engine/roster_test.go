package engine

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for list, want := range map[string]string{
		"ich, Opa und Jürgen": "ich|Opa|Jürgen", "moi et Zoé": "moi|Zoé", "yo, Ana, y Luis": "yo|Ana|Luis",
		"<@1> y <@2> and <@3> et Bo": "<@1>|<@2>|<@3>|Bo",
		"Bo und <@1>":                "Bo|<@1>", "Ann and Bo, Cy & Di": "Ann and Bo|Cy|Di",
		"x, y, z": "x|y|z", "x y z": "x y z", "Al, Jo Y Chen": "Al|Jo Y Chen", "Al, ET": "Al|ET",
	} {
		if got := strings.Join(SplitNames(list), "|"); got != want {
			t.Errorf("%q is cut into %q, want %q", list, got, want)
		}
	}
}

func TestNamesThatMayShareASeat(t *testing.T) {
	for list, asks := range map[string]bool{
		"me & <@2>": true, "me & <@2>, <@3> & <@4>": true, "me and <@2>, Cy": true, "Al, <@2>+<@3>": true,
		"Al & Bo, Cy & Di": true, "me/Bo, Cy": true,
		"me and <@2>": false, "me, <@2> & <@3>": false, "me, Mum & Dad, Sam": false, "me, Bo, and Cy": false,
		"me, AC/DC": false, "x y z": false,
	} {
		if err := CheckTeams(Caller{}, list); (err != nil) != asks {
			t.Errorf("%q: %v", list, err)
		}
	}
}
