package bot

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/i18n/i18ntest"
)

var openings = [][]string{
	{"clue new"},
	{"clue new", "players", "me, <@Bo>, Cy, Di"},
	{"clue new", "players", "me, <@Bo>, Cy, Di", "rule", "all", "face_down", "2"},
	{"clue new", "mode", "dealt"},
	{"clue new", "players", "me, <@Bo>", "computers", "1"},
	{"pentago play", "level", "easy"},
	{"pentago play", "opponent", "<@Bo>"},
	{"clue new", "mode", "mansion"},
	{"clue new", "mode", "mansion", "players", "me", "computers", "2", "assistance", "sheet"},
}

// wander plays at random from an opening, and checks every text that anyone is sent.
func wander(w *world, f *fuzzer, opening []string, steps int, named func(string) player, check func(string)) {
	commands := slices.DeleteFunc(w.bot.Commands(), func(c chat.Command) bool {
		return strings.HasPrefix(c.Name, "pentago") != strings.HasPrefix(opening[0], "pentago") ||
			c.Name == "pentago hint"
	})
	steps = runs(steps/10, steps/4, steps)
	on := named("Ann").run(opening[0], opening[1:]...)
	for step := range steps {
		eachText(on, check)
		who := named(pick(f.rng, "Ann", "Ann", "Ann", "Bo", "Sue"))
		if f.rng.IntN(5) == 0 {
			on = pick(f.rng, w.visible(tableChannel)...)
		}
		if request, found := f.control(on); found && f.rng.IntN(3) > 0 {
			on = who.do(request(who))
		} else if command := f.command(commands); step > steps*3/4 || !endsSomething(command) {
			on = who.do(who.command(command.Name, f.options(command)))
		}
	}
	w.runOutTheClock()
	w.cleanUpAfter(11 * day)
	w.cleanUpAfter(11 * day)
	for _, c := range w.channels {
		for _, s := range c.traffic {
			eachText(screen{w.t, chat.Reply{Messages: []chat.Message{s.Message}}}, check)
		}
	}
}

// Random play under a pseudo-language, which has no ASCII letters, must leave none but in names.
func TestNoSentenceGoesRoundThePrinter(t *testing.T) {
	t.Parallel()
	for seed, opening := range openings {
		t.Run(strings.Join(opening, " "), func(t *testing.T) {
			t.Parallel()
			w, check := newWorld(t), wentThroughThePrinter(t)
			w.printer = i18ntest.Printer(t)
			w.restart()
			wander(w, newFuzzer(t, uint64(seed), 0), opening, 200, w.player, check)
			for _, c := range w.bot.Commands() {
				check(c.Description)
				for _, o := range c.Options {
					check(o.Description)
				}
			}
		})
	}
}

func wentThroughThePrinter(t *testing.T) func(shown string) {
	names := slices.Concat(boxNames(), typedNames)
	return func(shown string) {
		if leaks := i18ntest.Leaks(shown, names...); len(leaks) > 0 {
			t.Fatalf("%q went round the printer in:\n%s", leaks, shown)
		}
	}
}

func checkPrinted(t *testing.T, on screen) { eachText(on, wentThroughThePrinter(t)) }

func eachText(on screen, check func(string)) {
	check(on.String())
	for _, menu := range on.menus() {
		for _, choice := range menu.Choices {
			check(choice.Label)
		}
	}
	for _, m := range on.Messages {
		for _, file := range m.Files {
			check(file.Alt)
		}
	}
	if on.Form != nil {
		for _, field := range on.Form.Fields {
			check(field.Placeholder)
			for _, choice := range field.Choices {
				check(choice.Label)
			}
		}
	}
}

// typedNames are what the tests type, and the names of options and moves, which no language changes.
var typedNames = slices.Concat(
	strings.Fields(
		"Byte Chip Gizmo Nano Volt Zeta Echo Turbo Quark Watt "+
			"Ann Ada Bo Cy Di Ed Flo Sue Cluebot Home Away Who What Where Al Bea "+
			"Axe Bat Cup Dart Greed Love Why Attic Barn xyzzy mrs"),
	[]string{"Player 1", "Player 2", "Player 3", `shown\_by`}, // a save string is read into numbered seats
	strings.Fields("tl tr bl br cw ccw by shown_by passed card correct"))

// boxNames are those of the boxes and their cards, and what the languages call themselves.
var boxNames = sync.OnceValue(func() (names []string) {
	for _, tag := range i18n.Languages() {
		names = append(names, tag.Name())
	}
	for _, box := range clue.Editions() {
		names = append(names, box.ID)
		if !strings.Contains(box.Name, "Cluedo") && box.ID != "classic" && box.ID != "2012" {
			names = append(names, box.Name) // a title
		}
		for card := range box.Deck.Cards().All() {
			names = append(names, box.Deck.Name(card), box.Deck.Short(card))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
})
