package bot

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/storage"
)

// An intrusion is a table in play, and someone who was never let in.
type intrusion struct {
	w    *world
	fuzz *fuzzer
	// controls are all that the players were sent, also before a restore.
	controls []screen
}

// tableSecret is a player's name, which only the table's own channel may learn.
const tableSecret = "Zebedee"

func (in *intrusion) startGames(opening ...string) {
	ann, zeb := in.w.player("Ann"), in.w.player(tableSecret)
	ann.run("clue new", append([]string{"players", "me, <@Zebedee>, <@Cy>"}, opening...)...)
	if !in.w.game().IsDealt() {
		ann.press(ann.run("clue leave", "seat", "Cy"), "Remove")
		ann.run("turn", "line", "pl kn ha cy kn")
	}
	ann.run("pentago play", "opponent", "<@Zebedee>")
	zeb.press(in.w.find(tableChannel, "challenges"), "Accept")
	zeb.inDM().run("clue new", "players", "me, Red, Blue")
	for _, command := range []string{
		"clue notebook", "clue history", "clue settings", "clue odds", "clue hint", "clue hand",
	} {
		in.controls = append(in.controls, ann.run(command), zeb.inDM().run(command))
	}
	in.controls = append(in.controls, in.w.visible(tableChannel)...)
}

// standing is all that the players have of their three games.
func (in *intrusion) standing() (facts []string) {
	for id := range storage.GameID(3) {
		g, err := in.w.bot.Load(id + 1)
		if err != nil {
			in.w.t.Fatal(err)
		}
		facts = append(facts, fmt.Sprint(g.Public(), g.Seats(), g.Place(), g.Due()))
	}
	ann := in.w.player("Ann")
	return append(facts, ann.run("clue history").String(), ann.run("stats").String())
}

// try makes a request, and follows the replies for a few steps.
func (in *intrusion) try(mal player, r chat.Request) {
	for range 4 {
		on := mal.do(r)
		if mal.base.Channel != tableChannel || mal.base.RepliesOnly {
			on.lacks(tableSecret)
		}
		next, found := in.fuzz.control(on)
		if !found {
			return
		}
		r = next(mal)
		target, _, _, _ := ui.ParseControl(r.Control)
		if target.Game > 3 {
			return // Mal's own game
		}
	}
}

func (in *intrusion) tryEverything(mal player) {
	for _, command := range in.w.bot.Commands() {
		// A game of Mal's own would hide the others from the commands that follow.
		startsOwn := slices.Contains([]string{"clue new", "clue import", "pentago play"}, command.Name)
		if !startsOwn || mal.base.Channel == tableChannel && !mal.base.RepliesOnly {
			in.try(mal, mal.command(command.Name, in.fuzz.options(command)))
		}
	}
	for id := range storage.GameID(3) {
		for _, name := range slices.Concat(in.w.bot.Actions("clue"), in.w.bot.Actions("pentago")) {
			in.try(mal, mal.using(bare(in.w.aim(id+1), name)))
		}
	}
	for _, on := range in.controls {
		for _, b := range on.buttons() {
			in.try(mal, mal.using(b.ID))
		}
		if request, found := in.fuzz.control(on); found {
			in.try(mal, request(mal))
		}
	}
}

func TestAnOutsiderChangesNothingReadsNothingAndGetsNoResult(t *testing.T) {
	openings := [][]string{{"mode", "table"}, {"mode", "dealt"}, {"mode", "mansion"}}
	for seed, opening := range openings {
		t.Run(opening[1], func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			in := &intrusion{w: w, fuzz: newFuzzer(t, uint64(seed), 0)}
			backup := w.backUp()
			in.startGames(opening...)
			w.restore(backup)
			in.startGames(opening...)
			before := in.standing()
			mal := w.player("Mal")
			for _, from := range []player{
				mal, mal.inDM(), mal.inServer("other").managing(), mal.inGroupDM(), mal.withOwnBot(),
			} {
				mal.run("clue history")
				mal.run("pentago board")
				in.tryEverything(from)
				if diff := cmp.Diff(before, in.standing()); diff != "" {
					t.Fatalf("from %s Mal changed a game:\n%s", from.base.Channel, diff)
				}
			}
			ann := w.player("Ann")
			ann.run("pentago resign")
			if w.game().IsDealt() {
				ann.accuseInDealtGame(true)
			} else {
				ann.run("clue accuse", "cards", "plum rope hall", "correct", "true")
			}
			ann.run("stats").has("Ann: won 1").lacks("Mal")
		})
	}
}
