package bot

import (
	goflag "flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/stored"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/internal/longrun"
)

var secrecyGames = goflag.Int("secrecy-games", 12, "how many games the long secrecy test plays")

// Two worlds get the same random requests, except that one player, the keeper,
// makes different private entries in each, and has a different language.
// Nobody else may be sent a different byte, in words or pictures.
func TestPrivateEntriesChangeNothingThatOthersReceive(t *testing.T) {
	var seen coverage
	games := runs(1, 3, *secrecyGames)
	t.Run("games", func(t *testing.T) {
		for seed := range uint64(games) {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				t.Parallel()
				trial := newTrial(t, seed, &seen)
				if seed == 1 || seed == 2 || seed == 3 {
					trial.explore()
				}
				for range 100 {
					trial.step()
				}
				trial.both("Ann", func(p player) chat.Request { return p.command("clue end", nil) })
				trial.both("Cy", func(p player) chat.Request {
					return p.using(action.Publish.With(p.w.game(), ui.Agreed))
				})
				trial.both("Ann", func(p player) chat.Request {
					return p.using(action.Review.With(p.w.game(),
						action.OddsArgs{Public: true}))
				})
				for range 20 {
					trial.step()
				}
				trial.both("Ann", func(p player) chat.Request { return p.command("stats", nil) })
				trial.both("Ann", func(p player) chat.Request { return p.using(action.Rematch.On(p.w.game())) })
			})
		}
	})
	if !longrun.On() {
		return // a few games cannot reach everything
	}
	// A dealt game has no private entries to vary. TestRandomDealtGames covers its secrets.
	for _, name := range trackedActions(newWorld(t)) {
		if _, ran := seen.actions.Load(name); !ran && !t.Failed() {
			t.Errorf("%q never ran without being refused, so it is not covered", name)
		}
	}
	for _, medium := range []string{"button", "menu", "form", "autocomplete", "picture"} {
		if _, compared := seen.media.Load(medium); !compared && !t.Failed() {
			t.Errorf("no %s was compared", medium)
		}
	}
	plain := 0 // where languages differ, all the keeper's replies do
	for seed := range uint64(games) {
		if !isPolyglot(seed) {
			plain++
		}
	}
	if n := int(seen.differences.Load()); n < 10*plain {
		t.Errorf("the keeper's own replies differed only %d times, so the worlds were much alike", n)
	}
}

func trackedActions(w *world) []ui.ActionName {
	return slices.DeleteFunc(w.bot.Actions("clue"), func(name ui.ActionName) bool {
		return slices.Contains([]ui.ActionName{
			"computers", "move", "resume", "character", "shuffle", "map", "seal", "pause", "delegate",
		}, name)
	})
}

type coverage struct {
	actions     sync.Map
	media       sync.Map
	differences atomic.Int64
}

func (c *coverage) note(r chat.Request, reply screen) {
	for medium, used := range map[string]bool{
		"button":       r.Kind == chat.Press && len(r.Values) == 0,
		"menu":         len(r.Values) > 0,
		"form":         r.Kind == chat.Submit,
		"autocomplete": len(reply.Choices) > 0,
		"picture":      len(reply.Messages) > 0 && len(reply.Messages[0].Files) > 0,
	} {
		if used {
			c.media.Store(medium, true)
		}
	}
}

const keeper = "Bo"

type trial struct {
	t      *testing.T
	worlds [2]*world
	fuzz   *fuzzer
	// secrets makes the keeper's private entries, differently in each world.
	secrets [2]*fuzzer
	// replies holds each player's latest reply in the first world.
	replies  map[string]screen
	seen     *coverage
	polyglot bool
	// done is the action that the first world last ran.
	done    ui.ActionName
	wasDone bool
}

func newTrial(t *testing.T, seed uint64, seen *coverage) *trial {
	tr := &trial{
		t: t, seen: seen, polyglot: isPolyglot(seed), fuzz: newFuzzer(t, seed, 0), replies: map[string]screen{},
	}
	for i := range tr.worlds {
		tr.worlds[i], tr.secrets[i] = newWorld(t), newFuzzer(t, seed, uint64(i+1))
	}
	tr.worlds[0].observe = func(name, outcome string, _ time.Duration) {
		tr.done = ui.ActionName(name)
		tr.wasDone = outcome == "done"
	}
	tr.worlds[0].restart()
	opening := chat.Options{"players": "me, <@Bo>, <@Cy>, Di", "rule": pick(tr.fuzz.rng, "first", "all")}
	if seed%4 == 3 {
		opening = nil
	}
	tr.both("Ann", func(p player) chat.Request { return p.command("clue new", opening) })
	for _, name := range []string{"Ann", keeper, "Cy"} {
		tr.both(name, func(p player) chat.Request { return p.command("clue join", nil) })
		tr.both(name, func(p player) chat.Request { return p.command("clue notebook", chat.Options{"dm": "true"}) })
	}
	for _, name := range []string{"Ann", keeper} {
		tr.both(name, func(p player) chat.Request {
			return p.inGroupDM().command("clue new", chat.Options{"players": "<@Ann>, <@Bo>, <@Cy>, Di"})
		})
		tr.both(name, func(p player) chat.Request { return p.command("clue history", nil) })
	}
	if seed%4 == 2 {
		for _, fact := range []string{"has", "lacks"} {
			clash := chat.Options{"holder": "Di", "fact": fact, "cards": "rope, hall", "public": "true"}
			tr.both("Ann", func(p player) chat.Request { return p.command("clue note", clash) })
		}
		for _, name := range []ui.ActionName{"corrections", "slip"} {
			tr.keepSecrets()
			tr.both("Cy", func(p player) chat.Request { return p.using(bare(p.w.game(), name)) })
		}
	}
	return tr
}

// isPolyglot spares the games that explore every control, which go by the English labels.
func isPolyglot(seed uint64) bool { return seed == 0 || seed > 3 && seed%3 != 0 }

// player gives everyone a language in most games. Only the keeper's differs between the worlds.
func (tr *trial) player(w *world, name string) player {
	p := w.player(name)
	if !tr.polyglot {
		return p
	}
	locales := map[string]i18n.Locale{"Ann": "de", keeper: "fr", "Cy": "es-ES"}
	if w == tr.worlds[1] {
		locales[keeper] = "de"
	}
	return p.at("es").speaking(locales[name])
}

// commands leaves out Pentago's. Its games hold no secrets, and its actions are refused on any other.
func (tr *trial) commands() []chat.Command {
	return slices.DeleteFunc(tr.worlds[0].bot.Commands(), func(c chat.Command) bool {
		return strings.HasPrefix(c.Name, "pentago")
	})
}

// explore runs every command twice, and tries each kind of control behind it, since random steps seldom reach far.
func (tr *trial) explore() {
	// These come first, since the commands may end the game.
	tr.typeLines()
	tr.letIn()
	tr.suppose()
	tr.seePictures()
	tr.pencil()
	tr.shareDeck()
	for _, name := range []ui.ActionName{"clues", "keep"} {
		tr.both("Ann", func(p player) chat.Request { return p.using(bare(p.w.game(), name)) })
	}
	tried := map[string]bool{"Start": true, "Leave": true, "Delete": true}
	tr.tryAll(tr.worlds[0].visible(tableChannel)[0], tried)
	for _, command := range slices.Repeat(tr.commands(), 2) {
		if endsSomething(command) {
			continue
		}
		options := chat.Options{}
		for _, o := range command.Options {
			if o.Required {
				options[o.Name] = tr.fuzz.value(command.Name, o, options)
			}
		}
		tr.both("Ann", func(p player) chat.Request { return p.command(command.Name, maps.Clone(options)) })
		tr.tryAll(tr.replies["Ann"], tried)
		tried["Delete"] = tried["Delete"] && command.Name != "clue deck"
	}
}

// letIn has a newcomer ask for a seat and get it, with the keeper making private entries in between.
func (tr *trial) letIn() {
	tr.keepSecrets()
	tr.both("Lou", func(p player) chat.Request { return p.command("clue join", chat.Options{"seat": "Di"}) })
	tr.keepSecrets()
	tr.both(keeper, func(p player) chat.Request {
		return p.using(action.LetIn.WithSeats(p.w.game(), action.LetInArgs{User: "Lou", Seat: 3}))
	})
	tr.both("Lou", func(p player) chat.Request { return p.command("clue leave", nil) })
}

// seePictures has someone read their table and its odds as pictures.
func (tr *trial) seePictures() {
	tr.both("Cy", func(p player) chat.Request { return p.using(action.Display.On(p.w.game()), string(stored.Picture)) })
	tr.both("Cy", func(p player) chat.Request { return p.command("clue odds", nil) })
}

// pencil has someone mark their sheet, after the keeper has made private entries.
func (tr *trial) pencil() {
	tr.keepSecrets()
	tr.both("Cy", func(p player) chat.Request { return p.using(action.Mark.On(p.w.game())) })
	if tr.replies["Cy"].Form != nil { // a lobby has no sheet
		tr.both("Cy", tr.fuzz.submit(*tr.replies["Cy"].Form))
	}
}

// shareDeck has someone save a deck, and give it to the server.
func (tr *trial) shareDeck() {
	for _, w := range tr.worlds {
		w.player("Cy").saveDeck("Home", "Cook, Maid", "Saw, Vase", "Attic, Porch")
	}
	tr.keepSecrets()
	tr.both("Cy", func(p player) chat.Request { return p.command("clue deck", nil) })
	tr.both("Cy", tr.fuzz.choose(tr.replies["Cy"].menus()[0]))
	share := tr.replies["Cy"].has("[Save for this server]").buttons()[1]
	tr.both("Cy", func(p player) chat.Request { return p.using(share.ID) })
}

// suppose stacks suppositions and reads the tells, with the keeper making private entries in between.
func (tr *trial) suppose() {
	tr.both("Cy", func(p player) chat.Request { return p.using(action.WhatIf.On(p.w.game())) })
	for range 6 {
		tr.keepSecrets()
		if menus := tr.replies["Cy"].menus(); len(menus) > 0 {
			tr.both("Cy", tr.fuzz.choose(menus[len(menus)-1]))
		}
	}
	for _, name := range []string{keeper, "Cy", "Sue"} {
		tr.both(name, func(p player) chat.Request { return p.using(action.Tells.On(p.w.game())) })
	}
}

func (tr *trial) tryAll(on screen, tried map[string]bool) {
	try := func(name string, request func(player) chat.Request) {
		if !tried[name] {
			tried[name] = true
			tr.keepSecrets()
			tr.both("Ann", request)
			tr.tryAll(tr.replies["Ann"], tried)
		}
	}
	if on.Form != nil {
		try("form "+on.Form.Title, tr.fuzz.submit(*on.Form))
	}
	for _, menu := range on.menus() {
		try(menu.Placeholder, tr.fuzz.choose(menu))
	}
	for _, b := range on.buttons() {
		try(b.Label, func(p player) chat.Request { return p.using(b.ID) })
	}
}

func (tr *trial) step() {
	rng := tr.fuzz.rng
	name := pick(rng, "Ann", "Ann", keeper, "Cy", "Sue")
	switch roll := rng.IntN(100); {
	case roll < 20:
		tr.keepSecrets()
	case roll < 23:
		pause := pick(rng, time.Minute, time.Hour, 11*day)
		for _, w := range tr.worlds {
			w.cleanUpAfter(pause)
		}
	case roll < 24:
		for _, w := range tr.worlds {
			w.restart()
		}
	case roll < 28:
		// Some buttons show only in games too big for this test, so each is also pressed bare.
		controls := slices.DeleteFunc(trackedActions(tr.worlds[0]), func(name ui.ActionName) bool {
			return strings.Contains(string(name), " ")
		})
		id := bare(tr.worlds[0].game(), pick(rng, controls...))
		tr.both(name, func(p player) chat.Request { return p.using(id) })
	case roll < 60:
		tr.command(name)
	default:
		tr.tap(name)
	}
	for id := range maps.Keys(tr.worlds[0].channels) {
		tr.compareTraffic(id)
	}
	for id := range maps.Keys(tr.worlds[1].channels) {
		tr.compareTraffic(id)
	}
}

func (tr *trial) compareTraffic(id ident.Channel) {
	a, b := tr.worlds[0].in(id), tr.worlds[1].in(id)
	if tr.isDealt() {
		a.traffic, b.traffic = settled(a.traffic), settled(b.traffic)
	}
	if id != dmOf(keeper) && !reflect.DeepEqual(a.traffic, b.traffic) {
		tr.t.Fatalf("%s was sent something that depends on the keeper's secrets:\n%s",
			id, cmp.Diff(a.traffic, b.traffic))
	}
	a.traffic, b.traffic = nil, nil
}

func (tr *trial) isDealt() bool { return tr.worlds[0].game().IsDealt() }

// settled drops each edit that a later one replaces. While computers move, whether the outbox merges them is a race.
func settled(traffic []sent) (kept []sent) {
	for i, s := range traffic {
		replaces := func(later sent) bool { return later.Verb == "edit" && later.ID == s.ID }
		if s.Verb != "edit" || !slices.ContainsFunc(traffic[i+1:], replaces) {
			kept = append(kept, s)
		}
	}
	return kept
}

// both makes one player's request in each world, and compares the replies.
func (tr *trial) both(name string, request func(player) chat.Request) {
	if name == keeper && strings.Contains(string(request(tr.worlds[0].player(name)).Control), string(action.Publish)) {
		return // publishing is the one way to let secrets out
	}
	var replies [2]screen
	for i, w := range tr.worlds {
		replies[i] = tr.player(w, name).do(request(tr.player(w, name)))
	}
	tr.replies[name] = replies[0]
	if _, pressed, _, _ := ui.ParseControl(request(tr.worlds[0].player(name)).Control); tr.wasDone {
		tr.seen.actions.Store(tr.done, true)
		tr.seen.actions.Store(pressed, true) // an answer is observed as the action that it finishes
	}
	if name != keeper {
		tr.seen.note(request(tr.worlds[0].player(name)), replies[0])
	}
	if reflect.DeepEqual(replies[0].Reply, replies[1].Reply) {
		return
	}
	if name != keeper {
		tr.t.Fatalf("%s's reply to %+v depends on the keeper's secrets:\n%s", name,
			request(tr.worlds[0].player(name)), cmp.Diff(replies[0].Reply, replies[1].Reply))
	}
	// The keeper goes on with the controls that both worlds offer.
	if !tr.polyglot {
		tr.seen.differences.Add(1)
	}
	tr.replies[name] = commonControls(replies[0], replies[1])
}

func commonControls(a, b screen) screen {
	var common chat.Message
	for _, button := range a.buttons() {
		if slices.ContainsFunc(b.buttons(), func(other chat.Button) bool { return other.ID == button.ID }) {
			common.Rows = append(common.Rows, chat.Row{Buttons: []chat.Button{button}})
		}
	}
	return screen{a.t, chat.Reply{Messages: []chat.Message{common}}}
}

// command runs or autocompletes any command of the table, with random options.
func (tr *trial) command(name string) {
	rng := tr.fuzz.rng
	command := tr.fuzz.command(tr.commands())
	options := tr.fuzz.options(command)
	completing, fromDM := len(command.Options) > 0 && rng.IntN(8) == 0, rng.IntN(10) == 0 && command.Name != "clue new"
	fromGroup := rng.IntN(10) == 0
	focused := rng.IntN(max(1, len(command.Options)))
	tr.both(name, func(p player) chat.Request {
		if fromDM {
			p = p.inDM()
		} else if fromGroup {
			p = p.inGroupDM()
		}
		r := p.command(command.Name, maps.Clone(options))
		if completing {
			r.Kind, r.Focused = chat.Complete, command.Options[focused].Name
		}
		if name == keeper && options["card"] != "" && command.Name == "clue suggest" && tr.fuzz.isClean(options) {
			r.Options["card"] = pick(tr.secretsOf(p.w).rng, strings.Split(options["cards"], ", ")...)
		}
		if name == keeper && command.Name == "turn" {
			r.Options["line"] = tr.secretsOf(p.w).withCardsSeen(options["line"])
		}
		return r
	})
}

// typeLines has the keeper record two turns with cards seen, and then the line is sent twice more.
func (tr *trial) typeLines() {
	line := "Bo: " + tr.fuzz.oneOfEach() + " > Di; " + tr.fuzz.oneOfEach() + " > Bo"
	for _, name := range []string{keeper, "Ann", keeper} {
		tr.both(name, func(p player) chat.Request {
			if name == keeper {
				return p.command("turn", chat.Options{"line": tr.secretsOf(p.w).withCardsSeen(line)})
			}
			return p.command("turn", chat.Options{"line": line})
		})
		if buttons := tr.replies[name].buttons(); len(buttons) > 0 {
			tr.both(name, func(p player) chat.Request { return p.using(buttons[0].ID) })
		}
	}
}

func (tr *trial) secretsOf(w *world) *fuzzer { return tr.secrets[slices.Index(tr.worlds[:], w)] }

// tap uses controls for a few steps, starting from a reply or from any message in sight.
func (tr *trial) tap(name string) {
	rng := tr.fuzz.rng
	on := tr.replies[name]
	inSight := tr.worlds[0].visible(tableChannel)
	if name != keeper {
		inSight = append(tr.worlds[0].visible(dmOf(ident.User(name))), inSight...)
	}
	if len(inSight) > 0 && rng.IntN(2) == 0 {
		on = inSight[len(inSight)-1-rng.IntN(min(4, len(inSight)))]
	}
	for range 1 + rng.IntN(7) {
		request, found := tr.fuzz.control(on)
		if !found {
			return
		}
		tr.both(name, request)
		on = tr.replies[name]
	}
}

// keepSecrets has the keeper do something private, true or false, or nothing at all.
func (tr *trial) keepSecrets() {
	for i, w := range tr.worlds {
		p, f := tr.player(w, keeper), tr.secrets[i]
		switch f.rng.IntN(11) {
		case 9:
			if on := p.do(p.using(action.Reveal.On(w.game()))); on.Form != nil {
				request := f.submit(*on.Form)(p)
				request.Options["seen_by"] = pick(f.rng, "me", "0", "2")
				p.do(request)
			}
		case 10:
			p.do(p.using(action.FindSlip.With(w.game(), action.SlipArgs{Passed: uint(f.rng.IntN(2))})))
		case 8:
			p.inGroupDM().run("turn", "line", f.line())
			p.inGroupDM().run("clue hand", "cards", f.cards(4+f.rng.IntN(2)))
		case 0:
			p.run("clue hand", "cards", f.cards(4+f.rng.IntN(2)))
		case 1, 2:
			p.run("clue note", "holder", f.player(), "fact",
				pick(f.rng, "has", "lacks", "one_of"), "cards", f.cards(1+f.rng.IntN(3)))
		case 3:
			p.run("clue undo", "private", "true")
		case 7:
			if on := p.do(p.using(action.Mark.On(w.game()))); on.Form != nil {
				p.do(f.submit(*on.Form)(p))
			}
		case 4:
			p.run("clue notebook", "dm", pick(f.rng, "true", "false"))
		case 6:
			on := p.run("clue fix", "entry", fmt.Sprint("P", 1+f.rng.IntN(4)))
			if request, found := f.control(on); found && strings.Contains(on.text(),
				i18n.LanguageOf(p.base.Locale).Printer().Known("Fix an entry")) {
				on = p.do(request(p))
				if on.Form != nil {
					p.do(f.submit(*on.Form)(p))
				}
			}
		case 5:
			// The way out of a refusal, such as a new game, is nothing private.
			cards := slices.DeleteFunc(p.do(p.using(action.Shown.On(w.game()))).buttons(), func(b chat.Button) bool {
				_, name, _, _ := ui.ParseControl(b.ID)
				return name != ui.ActionName(action.Shown)
			})
			if len(cards) > 0 {
				p.do(p.using(pick(f.rng, cards...).ID))
			}
		}
	}
	// Whatever was done or left undone, the keeper last ran a command in this game.
	tr.both(keeper, func(p player) chat.Request { return p.command("clue history", nil) })
}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }
