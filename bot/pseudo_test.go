package bot

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/internal/testkit/pseudo"
)

// Random play under a pseudo-language, which has no ASCII letters, must leave none but in names.
func TestNoSentenceGoesRoundThePrinter(t *testing.T) {
	t.Parallel()
	openings := [][]string{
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
	for seed, opening := range openings {
		t.Run(strings.Join(opening, " "), func(t *testing.T) {
			t.Parallel()
			w, f := newWorld(t), newFuzzer(t, uint64(seed), 0)
			w.printer = pseudo.Printer(t)
			w.restart()
			commands := slices.DeleteFunc(w.bot.Commands(), func(c chat.Command) bool {
				return strings.HasPrefix(c.Name, "pentago") != strings.HasPrefix(opening[0], "pentago") || c.Name == "pentago hint"
			})
			on := w.player("Ann").run(opening[0], opening[1:]...)
			for step := range map[bool]int{false: 200, true: 20}[isQuickRun()] {
				checkPrinted(t, on)
				who := w.player(pick(f.rng, "Ann", "Ann", "Ann", "Bo", "Sue"))
				if f.rng.IntN(5) == 0 {
					on = pick(f.rng, w.visible(tableChannel)...)
				}
				if request, found := f.control(on); found && f.rng.IntN(3) > 0 {
					on = who.do(request(who))
				} else if command := f.command(commands); step > 150 || !endsSomething(command) {
					on = who.do(who.command(command.Name, f.options(command)))
				}
			}
			w.runTimersAfter(turnTimeout)
			w.cleanUpAfter(11 * day)
			w.cleanUpAfter(11 * day)
			for _, c := range w.channels {
				for _, s := range c.traffic {
					checkPrinted(t, screen{t, chat.Reply{Messages: []chat.Message{s.Message}}})
				}
			}
			for _, c := range commands {
				checkWords(t, c.Description)
				for _, o := range c.Options {
					checkWords(t, o.Description)
				}
			}
		})
	}
}

func checkPrinted(t *testing.T, on screen) {
	checkWords(t, on.String())
	for _, menu := range on.menus() {
		for _, choice := range menu.Choices {
			checkWords(t, choice.Label)
		}
	}
	for _, m := range on.Messages {
		for _, file := range m.Files {
			checkWords(t, file.Alt)
		}
	}
	if on.Form != nil {
		checkWords(t, on.Form.Title)
		for _, field := range on.Form.Fields {
			checkWords(t, field.Label+" "+field.Placeholder)
		}
	}
}

// givenNames are those of the boxes, and what the fuzzer types.
var givenNames = sync.OnceValue(func() []string {
	names := strings.Fields("Ann Ada Bo Cy Di Ed Flo Sue Cluebot Home Away Who What Where Al Bea Axe Bat Cup Dart Attic Barn xyzzy mrs")
	names = append(names, "Player 1", "Player 2", "Player 3", `shown\_by`) // a save string is read into numbered seats
	names = append(names, "tl", "tr", "bl", "br", "cw", "ccw", "by", "shown_by", "passed", "card", "correct", "envelope", "face_down", "face_up")
	for _, box := range clue.Editions() {
		names = append(names, box.Name, box.ID)
		for card := range box.Deck.Cards().All() {
			category := box.Deck.Categories()[box.Deck.CategoryOf(card)].Name
			names = append(names, box.Deck.Name(card), box.Deck.Short(card), category, strings.ToLower(category))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
})

func checkWords(t *testing.T, shown string) {
	if leaks := pseudo.Leaks(shown, givenNames()...); len(leaks) > 0 {
		t.Fatalf("%q went round the printer in:\n%s", leaks, shown)
	}
}
