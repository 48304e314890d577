package bot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cluebot/bot/chat"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// A fuzzer makes the requests of a careless player, mostly valid.
type fuzzer struct {
	t    testing.TB
	rng  *rand.Rand
	deck *clue.Deck
}

func newFuzzer(t testing.TB, seed, stream uint64) *fuzzer {
	return &fuzzer{t, rand.New(rand.NewPCG(seed, stream)), clue.Editions()[0].Deck}
}

func (f *fuzzer) player() string { return pick(f.rng, "Ann", "Bo", "Cy", "Di", "me", "<@Cy>") }

func (f *fuzzer) cards(n int) string {
	var cards clue.CardSet
	for range n {
		cards |= solvertest.Pick(f.rng, f.deck.Cards()&^cards).Set()
	}
	return strings.Join(f.deck.Names(cards), ", ")
}

func (f *fuzzer) oneOfEach() string {
	var cards clue.CardSet
	for _, group := range f.deck.Groups() {
		cards |= solvertest.Pick(f.rng, group).Set()
	}
	return strings.Join(f.deck.Names(cards), ", ")
}

// line has one turn or two, at times with a doubt or a slip.
func (f *fuzzer) line() string {
	turns := make([]string, 1+f.rng.IntN(2))
	for i := range turns {
		cards := pick(f.rng, f.oneOfEach(), f.oneOfEach(), f.oneOfEach(), f.oneOfEach(), "mrs Rope Hall", "xyzzy")
		turns[i] = pick(f.rng, "", "", f.player()+": ") + cards + pick(f.rng,
			" > "+f.player(), " > "+f.player(), " > Bo, Cy", " -", " ?", "")
	}
	return strings.Join(turns, "; ")
}

// withCardsSeen adds a card to each turn of a line that names its cards in full, and who showed.
func (f *fuzzer) withCardsSeen(line string) string {
	turns := strings.Split(line, "; ")
	for i, turn := range turns {
		if cards, _, shown := strings.Cut(turn[strings.Index(turn, ":")+1:],
			" > "); shown && strings.Contains(cards, ", ") {
			turns[i] += ": " + pick(f.rng, strings.Split(cards, ", ")...)
		}
	}
	return strings.Join(turns, "; ")
}

// isClean reports whether the option "cards" is a list of full names.
func (f *fuzzer) isClean(options chat.Options) bool { return strings.Contains(options["cards"], ", ") }

func endsSomething(c chat.Command) bool {
	return slices.Contains([]string{"clue new", "clue end", "clue leave", "clue forget"}, c.Name)
}

// command favours turns, and spares the game most of the commands that end it.
func (f *fuzzer) command(table []chat.Command) chat.Command {
	wantTurn := f.rng.IntN(4) == 0 && table[0].Name == "clue new"
	for {
		c := pick(f.rng, table...)
		if wantTurn && c.Name == "clue suggest" || !wantTurn && (!endsSomething(c) || f.rng.IntN(3) == 0) {
			return c
		}
	}
}

func (f *fuzzer) options(c chat.Command) chat.Options {
	options := chat.Options{}
	for _, o := range c.Options {
		if o.Type == chat.FileOption {
			continue // the option "text" takes the same path
		}
		if o.Required || f.rng.Float64() < f.chanceOf(o.Name) {
			options[o.Name] = f.value(c.Name, o, options)
		}
	}
	return options
}

func (f *fuzzer) chanceOf(option string) float64 {
	switch option {
	case "deals":
		return 1
	case "cards", "shown_by", "players":
		return 0.85
	case "passed", "edition", "hands", "face_up", "face_down", "mode", "computers", "level", "assistance", "character":
		return 0.1
	}
	return 0.5
}

// value fails the test for a text option that it does not know, so that no new command goes uncovered.
func (f *fuzzer) value(command string, o chat.Option, earlier chat.Options) string {
	switch {
	case len(o.Choices) > 0:
		return pick(f.rng, o.Choices...)
	case o.Name == "correct":
		return fmt.Sprint(f.rng.IntN(5) == 0)
	case o.Type == chat.BoolOption:
		return pick(f.rng, "true", "false")
	case o.Name == "deals":
		return "300"
	case o.Type == chat.IntOption:
		return fmt.Sprint(f.rng.IntN(4))
	}
	switch o.Name {
	case "cards":
		if command == "clue hand" || command == "clue note" {
			return f.cards(pick(f.rng, 1, 2, 4, 5))
		}
		return pick(f.rng, f.oneOfEach(), f.oneOfEach(), f.oneOfEach(), f.oneOfEach(), "mrs rope hall", "plum xyzzy")
	case "card":
		if f.isClean(earlier) {
			return pick(f.rng, strings.Split(earlier["cards"], ", ")...)
		}
		return f.cards(1)
	case "line":
		return f.line()
	case "face_up":
		return f.cards(2)
	case "by", "seat", "passed":
		return f.player()
	case "holder":
		return pick(f.rng, f.player(), f.player(), "envelope")
	case "shown_by":
		return pick(f.rng, f.player(), f.player(), f.player(), "nobody", "Bo, Cy")
	case "players":
		return pick(f.rng, "<@Ann>, <@Bo>, <@Cy>, Di", "<@Cy> <@Bo> <@Ann> Di")
	case "edition":
		return pick(f.rng, "classic", "uk", "2023")
	case "hands":
		return pick(f.rng, "5,4,5,4", "6,6,6", "? ? ? ?")
	case "face_down":
		return "0"
	case "fact":
		return pick(f.rng, "has", "lacks", "one_of")
	case "entry":
		return fmt.Sprint(1 + f.rng.IntN(4))
	case "text":
		return pick(f.rng, "36A-.6-A-BHM.6-A.3-A.", "{}")
	case "opponent":
		return "<@Bo>"
	case "move":
		return pick(f.rng, "a1", "b2 tr cw", "c5 bl", "g7", "xyzzy", "4/5 1L", "5/1 2R", "1 2/3 R")
	case "zone":
		return pick(f.rng, "Tokyo", "Mars")
	case "room":
		return pick(f.rng, "hall", "study", "rope")
	case "character":
		return pick(f.rng, "plum", "scarlet", "rope")
	case "names":
		return pick(f.rng, "Di", "Ed, Flo")
	case "name":
		return pick(f.rng, "Home", "Away")
	case "suspects":
		return "Who: Al, Bea"
	case "weapons":
		return "What: Axe, Bat, Cup, Dart"
	case "rooms":
		return "Attic, Barn"
	case "others":
		return pick(f.rng, "", "Why: Greed, Love", "Greed")
	}
	f.t.Fatalf("the fuzzer has no values for the option %s of /%s", o.Name, command)
	return ""
}

// control uses a random form, menu or button of a screen. It fills in menus
// before it presses buttons, as a player would.
func (f *fuzzer) control(on screen) (request func(player) chat.Request, found bool) {
	if on.Form != nil {
		return f.submit(*on.Form), true
	}
	var untouched []chat.Menu
	for _, menu := range on.menus() {
		selected := false
		for _, choice := range menu.Choices {
			selected = selected || choice.Selected
		}
		if !selected || f.rng.IntN(12) == 0 {
			untouched = append(untouched, menu)
		}
	}
	buttons := on.buttons()
	if len(untouched) > 0 && (len(buttons) == 0 || f.rng.IntN(8) != 0) {
		return f.choose(pick(f.rng, untouched...)), true
	}
	if len(buttons) == 0 {
		return nil, false
	}
	b := pick(f.rng, buttons[0], pick(f.rng, buttons...), pick(f.rng, buttons...))
	return func(p player) chat.Request { return p.using(b.ID) }, !b.Disabled
}

func (f *fuzzer) values(choices []chat.Choice, least, most int) (values []string) {
	for _, i := range f.rng.Perm(len(choices))[:least+f.rng.IntN(min(most-least, 2)+1)] {
		values = append(values, choices[i].Value)
	}
	return values
}

func (f *fuzzer) choose(menu chat.Menu) func(player) chat.Request {
	values := f.values(menu.Choices, menu.Min, menu.Max)
	return func(p player) chat.Request { return p.using(menu.ID, values...) }
}

func (f *fuzzer) submit(form chat.Form) func(player) chat.Request {
	fields := chat.Options{}
	for _, field := range form.Fields {
		if len(field.Choices) > 0 {
			values := selectedIn(field)
			if len(values) == 0 || f.rng.IntN(4) == 0 {
				values = f.values(field.Choices, field.Min, field.Max)
			}
			fields[field.Name] = strings.Join(values, ",")
			continue
		}
		fields[field.Name] = field.Value
		if field.Value == "" || f.rng.IntN(3) == 0 {
			fields[field.Name] = f.value("clue note", chat.Option{Name: field.Name}, fields)
		}
	}
	return func(p player) chat.Request {
		r := p.using(form.ID)
		r.Kind, r.Options = chat.Submit, fields
		return r
	}
}
