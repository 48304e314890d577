package bot

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/clue/mansion"
	"cluebot/internal/ident"
	"cluebot/internal/longrun"
	"cluebot/solver/solvertest"
)

func TestRandomDealtGames(t *testing.T) {
	t.Parallel()
	playEvenings(t, "dealt", "peek")
}

// Every message of every game is checked against the true deal, and against what its reader has been shown.
func playEvenings(t *testing.T, mode string, events ...string) {
	games := uint64(runs(2, 6, 200))
	var happened sync.Map
	t.Run("games", func(t *testing.T) {
		for seed := range games {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				t.Parallel()
				newEvening(t, mode, seed, &happened).playOut()
			})
		}
	})
	events = append(events, "illegal", "old button", "timeout", "restart", "leave", "won", "unsolved", "wrong", "mark",
		"return", "late friend", "delegated", "reminder", "pause")
	for _, event := range slices.AppendSeq(events, maps.Keys(claimPatterns)) {
		if _, seen := happened.Load(event); !seen && !t.Failed() && longrun.On() {
			t.Errorf("no game had a %q", event)
		}
	}
}

// An evening is one dealt game among careless people.
type evening struct {
	*world
	rng      *rand.Rand
	people   []string
	deal     clue.Deal
	happened *sync.Map
	// seats has the one seat whose hand each person has seen.
	seats map[ident.User]clue.Holder
	// moves holds each control that has made a move, with who used it.
	moves []chat.Request
	read  *game
	// seal is as the game began, and rolls has those seen, by their step.
	seal  string
	rolls map[int]string
}

// game decodes the stored game only when it has changed.
func (e *evening) game() *game {
	if e.read == nil || !bytes.Equal(e.record().State, e.read.State) {
		e.read = e.world.game()
	}
	return e.read
}

func newEvening(t *testing.T, mode string, seed uint64, happened *sync.Map) *evening {
	e := &evening{world: newWorld(t), rng: rand.New(rand.NewPCG(seed, 7)), happened: happened, rolls: map[int]string{}}
	e.random.Seed([32]byte{byte(seed), byte(seed >> 8)})
	e.people = slices.Clip([]string{"Ann", "Bo", "Cy", "Di"}[:1+e.rng.IntN(4)])
	computers := max(e.rng.IntN(3), clue.MinSeats-len(e.people))
	edition, level := pick(e.rng, "classic", "classic", "uk",
		"2016", "2023"), pick(e.rng, "paper", "logician", "logician")
	switch seed % 25 {
	case 0:
		computers, level = clue.MaxSeats-len(e.people), "paper"
	case 1, 2:
		edition, level = "master-detective", "paper"
	case 3, 4:
		level = "advisor"
	}
	if mode == "mansion" {
		computers, edition = min(computers, mansion.MaxPawns-len(e.people)), strings.Replace(edition,
			"master-detective", "discover-the-secrets", 1)
	}
	assistance := pick(e.rng, "sheet", "deductions", "deductions", "odds")
	if computers > 3 || edition == "master-detective" {
		assistance = "sheet" // counting these is slow, and is tested elsewhere
	}
	e.player("Ann").run("clue new", "mode", mode, "players",
		"<@"+strings.Join(e.people, "> <@")+">", "computers", fmt.Sprint(computers),
		"level", level, "edition", edition, "rule", pick(e.rng,
			"first", "all"), "assistance", assistance).has("New game")
	e.deal, e.seal = e.game().trueDeal(), e.game().Dealt.Seal
	e.seats = map[ident.User]clue.Holder{}
	for _, name := range e.people {
		e.seats[ident.User(name)] = e.game().SeatOf(ident.User(name))
	}
	if assistance != "odds" || seed%8 == 0 {
		e.player("Ann").run("clue notebook", "dm", "true")
	}
	return e
}

func (e *evening) note(event string) { e.happened.Store(event, true) }

func (e *evening) playOut() {
	const enough = 2000
	e.checkTraffic()
	for step := 0; !e.game().IsOver(); step++ {
		if step > enough {
			e.t.Fatalf("the game does not end:\n%s", e.board())
		}
		switch roll := e.rng.IntN(100); {
		case roll < 12:
			e.moveIllegally()
		case roll < 18 && len(e.moves) > 0:
			e.note("old button")
			e.expectRefusal(pick(e.rng, e.moves...))
		case roll < 26:
			e.letTimeRun()
		case roll < 28:
			e.note("restart")
			e.restart()
		case roll < 33:
			pick(e.rng, e.leave, e.join, e.join, e.delegate, e.pause)()
		case roll < 39:
			e.do(e.anyone().command(pick(e.rng, "clue notebook", "clue history", "clue history", "clue export"), nil))
		default:
			e.moveLegally(step)
		}
		e.checkTraffic()
	}
	g := e.game()
	e.checkSeal(e.board().has(g.Clue.Deck.Names(e.deal[clue.Envelope])...))
	if winner := g.Clue.PublicView().Winner(); winner != clue.Nobody {
		e.note("won")
		return
	}
	e.note("unsolved")
	if g.Progress().Out != g.Clue.Seats() {
		e.t.Errorf("the game ended unsolved with players left:\n%s", e.board())
	}
}

func (e *evening) anyone() player { return e.player(pick(e.rng, append(e.people, "Sue")...)) }

// do makes a request, and checks the reply.
func (e *evening) do(r chat.Request) screen {
	reply := e.player(r.User.Name).do(r)
	g := e.game()
	for _, m := range reply.Messages {
		e.checkMessage(g, r.User.ID, m)
	}
	return reply
}

func (e *evening) letTimeRun() {
	before := e.game()
	e.runTimersAfter(pick(e.rng, time.Second, turnTimeout))
	due := !before.Due().IsZero() && !before.Due().After(e.clock())
	if due && before.Dealt.WillRemind {
		e.note("reminder")
		due = false
	}
	if moved := e.game().Progress() != before.Progress(); moved != due {
		e.t.Fatalf("the timer was due: %v, and the game moved: %v", due, moved)
	}
	if due {
		e.note("timeout")
	}
	if due && before.Progress().Phase == dealer.Moving {
		e.note("rolled out of time")
		e.checkWalk(before.Progress())
	}
}

func (e *evening) guess(g *game) (cards clue.CardSet) {
	for _, group := range g.Clue.Deck.Groups() {
		cards |= solvertest.Pick(e.rng, pick(e.rng, group, group&e.deal[clue.Envelope])).Set()
	}
	return cards
}

// moveLegally has an awaited person move by command or by taps. Accusations get likelier as the game goes on.
func (e *evening) moveLegally(step int) {
	g := e.game()
	p := g.Progress()
	seat := pick(e.rng, slices.Collect(p.Awaited().All())...)
	who := e.player(string(g.Clue.Players[seat].User))
	var last chat.Request
	press := func(on screen, prefix string) screen {
		fitting := slices.DeleteFunc(on.buttons(), func(b chat.Button) bool {
			return !strings.HasPrefix(b.Label, prefix) || b.Disabled
		})
		if len(fitting) == 0 {
			e.t.Fatalf("no button %q for %s on:\n%s", prefix, who.base.User.Name, on)
		}
		last = who.using(pick(e.rng, fitting...).ID)
		return e.do(last)
	}
	// own has this moment's buttons, where the board has the turn's first.
	own := func() screen { return e.do(who.using(action.Move.With(g, action.MoveArgs{Act: action.Look}))) }
	name := func(opener, command string) screen {
		cards, on := e.guess(g), e.board
		if opener == "Suggest" && p.Board.Exists() {
			cards, on = cards&^g.Clue.Deck.Rooms(), own
		}
		if e.rng.IntN(3) > 0 {
			return e.do(who.command(command, chat.Options{"cards": g.names(cards)}))
		}
		form := press(on(), opener)
		for _, card := range g.Clue.Deck.Names(cards) {
			form = who.choose(form, card)
		}
		last = who.submitting(form)
		return e.do(last)
	}
	switch {
	case p.Phase == dealer.Answering:
		press(press(e.offering("Show a card"), "Show a card"), "Show ")
	case e.rng.IntN(100) < step && p.Phase != dealer.Moving:
		press(name("Accuse", "clue accuse"), "Yes")
		if e.game().Progress().Out.Has(seat) {
			e.note("wrong")
		}
	case p.Phase == dealer.Closing:
		press(own(), "End turn")
	case p.Board.Exists() && e.walkLegally(who, p):
	default:
		name("Suggest", "clue suggest")
	}
	if e.game().Progress() == p {
		e.t.Fatalf("a legal move by %s changed nothing:\n%s", who.base.User.Name, e.board())
	}
	if last.Control != "" {
		e.moves = append(e.moves, last)
	}
}

// moveIllegally tries a move for someone who may not make it, or shows a card that is not theirs to show.
func (e *evening) moveIllegally() {
	g, who := e.game(), e.anyone()
	p, seat, act := g.Progress(), g.Clue.SeatOf(who.base.User.ID), pick(e.rng,
		dealer.Suggest, dealer.Show, dealer.Accuse, dealer.EndTurn)
	if p.Board.Exists() {
		e.walkIllegally(g)
	}
	cards := e.guess(g)
	awaited := seat != clue.Nobody && p.Awaited().Has(seat)
	switch {
	case act == dealer.Show && awaited:
		cards = solvertest.Pick(e.rng, g.Clue.Deck.Cards()&^(e.deal[seat]&p.Asked.Cards)).Set()
	case awaited && p.Phase != dealer.Answering && (act != dealer.Suggest || p.YetToSuggest()):
		return
	}
	e.note("illegal")
	e.expectRefusal(who.using(g.Referee().
		MoveID(g, action.MoveArgs{Act: act, Cards: cards, Go: true, Confirmed: ui.Agreed})))
	if act == dealer.Suggest {
		e.expectRefusal(who.command("clue suggest", chat.Options{"cards": g.names(cards)}))
	}
}

func (e *evening) expectRefusal(r chat.Request) {
	e.checkTraffic()
	before := e.game()
	reply := e.do(r)
	if e.game() != before || len(e.in(tableChannel).traffic) > 0 {
		e.t.Fatalf("%+v changed the game, and was answered:\n%s", r, reply)
	}
	reply.lacks("Your move is made", "went wrong")
}

func (e *evening) checkTraffic() {
	g := e.game()
	var pinged []ident.User
	for id, c := range e.channels {
		reader := ident.User(strings.TrimPrefix(string(id), "dm-"))
		for _, s := range c.traffic {
			e.checkMessage(g, reader, s.Message)
			pinged = append(pinged, s.Message.Ping...)
		}
		c.traffic = nil
	}
	if g.Dealt.Mansion {
		e.checkBoard(g)
	}
	if g.IsOver() {
		return
	}
	var awaited []ident.User
	for seat := range g.Progress().Awaited().All() {
		awaited = append(awaited, g.Clue.Players[seat].User)
	}
	if slices.Contains(awaited, "") {
		e.t.Fatalf("the game waits for a computer:\n%s", e.board())
	}
	for _, user := range pinged {
		seat := g.SeatOf(user)
		isSpared := (g.Dealt.Delegated.Shows | g.Progress().Out).Has(seat) && g.Progress().Phase == dealer.Answering
		if g.TakesPart(user) && (isSpared || !slices.Contains(awaited, user)) {
			e.t.Fatalf("%s is pinged, and the game waits for %v", user, awaited)
		}
	}
}
