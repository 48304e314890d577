package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cluebot/solver/solvertest"
)

type solved struct {
	Consistent bool
	Method     string
	Deals      float64
	Margin     *float64
	Conflict   []int
	Hint       []string
	Accuse     []string
	Chance     float64
	Tolerant   map[string]map[string]float64
	Likely     map[string]map[string]float64
	Odds       map[string]map[string]float64
	Solutions  []struct {
		Cards       []string
		Probability float64
	}
}

func writeFile(t testing.TB, folder, name string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func parseLines(t *testing.T, o outcome) (lines []solved) {
	t.Helper()
	for line := range strings.Lines(o.out) {
		var s solved
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		lines = append(lines, s)
	}
	return lines
}

func TestSolvePrintsEveryKnownAnswer(t *testing.T) {
	t.Parallel()
	folder, args := t.TempDir(), []string{"solve", "--json"}
	var cases []solvertest.Case
	for _, set := range []string{"classic", "variants", "big", "traps"} {
		cases = append(cases, solvertest.Cases(t, set)...)
	}
	for _, c := range cases {
		args = append(args, writeFile(t, folder, c.Name, c.Game))
	}
	o := runIn(t, folder, "", nil, args...)
	lines := parseLines(t, o)
	if o.status != 0 || len(lines) != len(cases) {
		t.Fatalf("status %d, %d lines for %d files: %s", o.status, len(lines), len(cases), o.err)
	}
	for i, c := range cases {
		got := lines[i]
		if !got.Consistent || got.Method != "exact" || got.Margin != nil ||
			math.Abs(got.Deals/c.Expect.Deals-1) > 1e-9 {
			t.Errorf("%s: %+v", c.Name, got)
		}
		for card, holders := range c.Expect.Odds {
			for holder, p := range holders {
				if q := got.Odds[card][holder]; math.Abs(q-p) > 1e-9 ||
					(p == 1) != (q == 1) || len(got.Odds[card]) != len(holders) {
					t.Errorf("%s: %s with %s is %v, want %v", c.Name, card, holder, got.Odds[card], holders)
				}
			}
		}
	}
}

func TestSolveSimulatesTheSameOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	game := string(solvertest.Cases(t, "traps")[0].Game)
	args := []string{"solve", "--json", "--simulate=50000", "--seed=3", "--solutions=2", "-"}
	first := runIn(t, t.TempDir(), game, []string{"GOMAXPROCS=1"}, args...)
	for _, cores := range []string{"GOMAXPROCS=2", "GOMAXPROCS=8"} {
		if other := runIn(t, t.TempDir(), game, []string{cores}, args...); other != first {
			t.Errorf("%s gives other output", cores)
		}
	}
	got := parseLines(t, first)[0]
	if got.Method != "sampled" || got.Deals != 50000 ||
		math.Abs(got.Odds["Professor Plum"]["envelope"]-0.3337) > 2**got.Margin || len(got.Solutions) != 2 {
		t.Errorf("%+v", got)
	}
}

func TestSolveNamesABadFileAndGoesOn(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	game := func(events string) []byte {
		return []byte(`{"format":1,"edition":"classic","players":[{"name":"A"},{"name":"B"},{"name":"C"}],"events":[` +
			events + `]}`)
	}
	writeFile(t, folder, "bad.json", game(`{"type":"has","player":"A","cards":["Banana"]}`))
	writeFile(t, folder, "clash.json",
		game(`{"type":"has","player":"A","cards":["Rope"]},{"type":"has","player":"B","cards":["Rope"]}`))
	o := runIn(t, folder, "", nil, "solve", "--json", "bad.json", "missing.json", "clash.json")
	if lines := parseLines(t, o); o.status != 1 || len(lines) != 1 ||
		lines[0].Consistent || !slices.Equal(lines[0].Conflict, []int{1, 2}) {
		t.Errorf("%+v", o)
	}
	if slices.ContainsFunc([]string{"bad.json", "1", "Banana", "missing.json"},
		func(piece string) bool { return !strings.Contains(o.err, piece) }) {
		t.Errorf("the causes are not named: %s", o.err)
	}
	if o := runIn(t, folder, "", nil, "solve", "clash.json"); o.status != 0 || !strings.Contains(o.out, "contradict") {
		t.Errorf("a contradiction is an answer: %+v", o)
	}
}

func TestTheExampleEveningPlaysFromAnyFolder(t *testing.T) {
	t.Parallel()
	o := runIn(t, t.TempDir(), "", nil, "console", "--example")
	if o.status != 0 || o.err != "" || !strings.Contains(o.out,
		"The envelope holds Professor Plum, Revolver, Billiard Room") || strings.Contains(o.out, "⚠") {
		t.Errorf("status %d: %s", o.status, o.err)
	}
}

func TestWithNoTokenTheConsoleRunsAndKeepsItsGames(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	first := runIn(t, folder, "/clue new players: me, Bo, Cy\n/clue suggest cards: plum rope hall shown_by: Cy\n", nil)
	second := runIn(t, folder, "/clue history\n", nil)
	if !strings.Contains(first.out, "DISCORD_TOKEN") ||
		!strings.Contains(second.out, "You: Plum, Rope, Hall") {
		t.Errorf("%+v\n%+v", first, second)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	t.Parallel()
	if o := runIn(t, t.TempDir(), "", nil, "serve"); o.status != 1 || !strings.Contains(o.err, "DISCORD_TOKEN") {
		t.Errorf("%+v", o)
	}
	if o := runIn(t, t.TempDir(), "", []string{"CLUEBOT_STALE_AFTER=soon"}, "console"); o.status != 1 ||
		!strings.Contains(o.err, "CLUEBOT_STALE_AFTER") {
		t.Errorf("%+v", o)
	}
}

const (
	twoSeats     = `{"format":1,"edition":"classic","players":[{"name":"Ann"},{"name":"Bo"}],"viewer":"Ann","events":[%s]}`
	envelopeHas  = `{"type":"has","player":"envelope","cards":["Hall","Rope","Professor Plum"]}`
	envelopeLack = `{"type":"lacks","player":"envelope","cards":["Rope"]}`
)

func TestSolveAccusesOnlyWhenThatIsTheAdvice(t *testing.T) {
	t.Parallel()
	for events, want := range map[string][]string{envelopeLack: nil, envelopeHas: {"Professor Plum", "Rope", "Hall"}} {
		o := runIn(t, t.TempDir(), fmt.Sprintf(twoSeats, events), nil, "solve", "--json", "--hint", "-")
		if lines := parseLines(t, o); len(lines) != 1 || !slices.Equal(lines[0].Accuse, want) ||
			strings.Contains(o.out, `"accuse"`) != (want != nil) || (lines[0].Chance == 1) != (want != nil) {
			t.Errorf("want to accuse %v: %+v", want, o)
		}
	}
}

func TestSolveAllowsForSlips(t *testing.T) {
	t.Parallel()
	solve := func(events string, flags ...string) outcome {
		return runIn(t, t.TempDir(), fmt.Sprintf(twoSeats, events), nil, append([]string{"solve", "-"}, flags...)...)
	}
	clash := envelopeHas + "," + envelopeLack
	got := parseLines(t, solve(clash, "--json", "--slips", "--hint"))[0]
	rope := got.Tolerant["Rope"]["envelope"]
	if got.Consistent || len(got.Odds) > 0 || len(got.Conflict) != 2 || len(got.Hint) != 3 || rope <= 0 || rope >= 1 {
		t.Errorf("in a conflict: %+v", got)
	}
	got = parseLines(t, solve(envelopeHas, "--json", "--slips", "--hint"))[0]
	rope = got.Tolerant["Rope"]["envelope"]
	if got.Odds["Rope"]["envelope"] != 1 || rope >= 1 || got.Chance < 0.95 || got.Chance >= 1 {
		t.Errorf("with a proof: %+v", got)
	}
	if o := solve(clash, "--slips"); !strings.Contains(o.out, "allowing for slips") {
		t.Errorf("%+v", o)
	}
	if o := solve(clash, "--json"); strings.Contains(o.out, "tolerant") {
		t.Errorf("%+v", o)
	}
}

func TestSolveTellsKeepWhatIsCertain(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	files := []string{writeFile(t, folder, "clash", fmt.Appendf(nil, twoSeats, envelopeHas+","+envelopeLack))}
	for _, c := range slices.Concat(solvertest.Cases(t, "traps")[:2], solvertest.Cases(t, "classic")[:6]) {
		files = append(files, writeFile(t, folder, c.Name, c.Game))
	}
	for _, flags := range [][]string{{"solve", "--json", "--tells"}, {"solve", "--json", "--tells", "--simulate=500"}} {
		o := runIn(t, folder, "", nil, append(flags, files...)...)
		lines, moved := parseLines(t, o), false
		if len(lines) != len(files) {
			t.Fatalf("%+v", o)
		}
		for i, got := range lines {
			if got.Likely == nil || len(got.Likely) != len(got.Odds) {
				t.Errorf("%s: likely is %v", files[i], got.Likely)
			}
			for card, holders := range got.Odds {
				for holder, p := range holders {
					q := got.Likely[card][holder]
					moved = moved || p != q
					if q <= 0 || q > 1 || (q == 1) != (p == 1) || len(got.Likely[card]) != len(holders) {
						t.Errorf("%s: %s has odds %v, and likely %v", files[i], card, holders, got.Likely[card])
					}
				}
			}
		}
		if !moved {
			t.Errorf("%v: likely only repeats the odds", flags)
		}
	}
	if o := runIn(t, folder, "", nil, "solve", "--tells", files[1]); !strings.Contains(o.out, "weighted by habits") {
		t.Errorf("%+v", o)
	}
}

func TestSolveHintsAndSelfplayPrintsRates(t *testing.T) {
	t.Parallel()
	traps := solvertest.Cases(t, "traps")
	if o := runIn(t, t.TempDir(), string(traps[1].Game), nil, "solve",
		"--json", "--hint", "-"); len(parseLines(t, o)[0].Hint) != 3 {
		t.Errorf("%+v", o)
	}
	if o := runIn(t, t.TempDir(), string(traps[0].Game), nil, "solve", "--hint", "-"); o.status != 1 ||
		!strings.Contains(o.err, "viewer") {
		t.Errorf("a spectator's hint: %+v", o)
	}
	args := []string{"selfplay", "--games=12", "--players=3", "--against=paper"}
	o := runIn(t, t.TempDir(), "", []string{"GOMAXPROCS=1"}, args...)
	if !strings.Contains(o.out, "95% interval") || o != runIn(t, t.TempDir(), "", []string{"GOMAXPROCS=4"}, args...) {
		t.Errorf("%+v", o)
	}
}

func TestTheConsolePressesButtonsAndSavesPictures(t *testing.T) {
	t.Parallel()
	script := `/clue new
press Guests
press Type names
fill names: Bo, Cy
press Start
press My hand
choose Suspect: green, white
choose Weapon: rope, wrench
choose Room: study, lounge
press Save hand
press Record turn
choose plum
choose knife
choose hall
choose Cy
press Record
press Knife
press More
press Odds
press More
choose Table as a picture
`
	folder := t.TempDir()
	o := runIn(t, folder, script, nil, "console", "--pictures", "out")
	pictures, _ := filepath.Glob(filepath.Join(folder, "out", "*.png"))
	if o.status != 0 || !strings.Contains(o.out, "Cy showed Knife") || len(pictures) != 3 {
		t.Errorf("status %d, pictures %q:\n%s%s", o.status, pictures, o.err, o.out)
	}
}
