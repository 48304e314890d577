package bot

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/cluegame"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/engine"
	"cluebot/bot/live"
	"cluebot/clue"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// runTimersAfter moves the clock, and does what the timer loop would.
func (w *world) runTimersAfter(d time.Duration) {
	w.wait(d)
	var due []storage.GameID
	if err := w.store.View(func(tx *storage.Tx) error { due = tx.Waking(w.clock()); return nil }); err != nil {
		w.t.Fatal(err)
	}
	for _, id := range due {
		w.bot.Wake(context.Background(), id)
	}
	w.flush()
}

// runOutTheClock lets the time for a move pass, which takes the reminder and then the timeout.
func (w *world) runOutTheClock() {
	w.runTimersAfter(turnTimeout * 3 / 4)
	w.runTimersAfter(turnTimeout / 4)
}

// trueDeal opens a copy of the envelope and the hands.
func (g *game) trueDeal() clue.Deal {
	d := *g.Dealt.Dealer
	d.Stop()
	reveal, _ := d.Reveal(g.Setup())
	return reveal.Deal
}

func (g *game) names(cards clue.CardSet) string { return strings.Join(g.Clue.Deck.Names(cards), ", ") }

// askFor is a suggestion with one card of a seat's hand, and the rest from the envelope.
func (g *game) askFor(seat clue.Holder) (suggestion, card string) {
	deal := g.trueDeal()
	held := deal[seat].First()
	return g.names(deal[clue.Envelope]&^g.Clue.Deck.Groups()[g.Clue.Deck.CategoryOf(held)] | held.Set()),
		g.names(held.Set())
}

// dealtTable starts a game with odds, which Ann hosts and Bo has accepted.
func dealtTable(t *testing.T, options ...string) (w *world, ann, bo player) {
	w = newWorld(t)
	ann, bo = w.player("Ann"), w.player("Bo")
	usual := []string{"mode", "dealt", "players", "me <@Bo>", "computers", "1", "assistance", "odds"}
	ann.run("clue new", append(usual, options...)...).has("Your hand")
	bo.press(w.board(), "Accept").has("Your hand")
	return w, ann, bo
}

// leaves gives up a seat in a dealt game, which is asked about first.
func (p player) leaves() screen { return p.press(p.run("clue leave"), "Leave") }

func (w *world) lastPing() []ident.User {
	messages := w.visible(tableChannel)
	return messages[len(messages)-1].Messages[0].Ping
}

func TestALoneMatchIsStillShownByATap(t *testing.T) {
	w, ann, bo := dealtTable(t)
	if got := w.in(tableChannel).traffic[0].Message.Ping; !slices.Equal(got, []ident.User{"Ann", "Bo"}) {
		t.Errorf("at the start the ping is for %v", got)
	}
	suggestion, card := w.game().askFor(1)
	bo.run("clue suggest", "cards", suggestion).has("It is Ann's turn")
	ann.run("clue suggest", "cards", suggestion).has("Waiting for **Bo** to show").lacks("showed")
	bo.run("clue accuse", "cards", suggestion).has("Ann is waiting for a card from you")
	if got := w.lastPing(); !slices.Equal(got, []ident.User{"Bo"}) {
		t.Errorf("the ping for a card is for %v", got)
	}
	ann.press(w.latest(), "Show a card").has("Nobody is waiting for a card from you")
	bo.press(bo.press(w.latest(), "Show a card"), "Show "+card)
	seen := ann.press(w.latest(), "See the card").has("Bo showed you **" + card)
	ann.press(seen, "End turn").has("Next to play: **Bo**")
	ann.press(seen, "End turn").has("It is Bo's turn")
}

func TestTimersSurviveARestartAndPauseAnEmptyTable(t *testing.T) {
	w, ann, bo := dealtTable(t, "computers", "0")
	suggestion, card := w.game().askFor(1)
	ann.run("clue suggest", "cards", suggestion)
	w.runTimersAfter(turnTimeout * 3 / 4)
	w.runTimersAfter(turnTimeout/4 - time.Second)
	w.latest().has("<@Bo>", "[Show a card]")
	w.restart()
	w.runTimersAfter(time.Second)
	w.latest().has("<@Ann>, your move", "Time ran out for Bo", "**Ann** to accuse")
	ann.run("clue notebook").has("Bo showed you **" + card)

	for range 3 {
		w.runOutTheClock()
	}
	step := w.game().Progress().Step
	w.runTimersAfter(day)
	if w.game().Progress().Step != step || len(w.lastPing()) > 0 {
		t.Error("a paused game went on")
	}
	ann.press(w.board().has("paused"), "Resume")
	bo.press(w.find(tableChannel, "<@Bo>, your move"), "Suggest").has("Your suggestion")
}

func TestAWrongAccuserSeesTheEnvelopeAndTheEndProvesTheDeal(t *testing.T) {
	w, ann, bo := dealtTable(t)
	seal := regexp.MustCompile("[0-9a-f]{64}").FindString(ann.press(ann.press(w.board(), "More"), "Seal").text())
	wrong, _ := w.game().askFor(0)
	envelope := w.game().names(w.game().trueDeal()[clue.Envelope])
	asked := ann.run("clue accuse", "cards", wrong).has("cannot be undone")
	if len(w.publicLog()) > 0 {
		t.Fatal("an accusation was made before it was confirmed")
	}
	ann.press(asked, "Yes, accuse").has("The envelope holds **" + envelope)
	w.board().lacks(envelope)

	suggestion, card := w.game().askFor(0)
	bo.run("clue suggest", "cards", suggestion).has("Ann showed you **" + card) // she is out, and is not called on
	bo.leaves().has("A computer takes over")

	end := w.board().has("solved the case", "Who could have known").has(strings.Split(envelope, ", ")...)
	proof := regexp.MustCompile("`(salt: [^`]*)`").FindStringSubmatch(ann.allPages(ann.press(end, "Seal")).text())[1]
	if fmt.Sprintf("%x", sha256.Sum256([]byte(proof))) != seal || !strings.Contains(proof, "envelope: "+envelope) {
		t.Errorf("the seal %s is not the hash of %q", seal, proof)
	}
	w.player("Sue").press(end, "Rematch").has("You can watch")
	ann.press(end, "Rematch")
	ann.press(ann.press(w.board().has("Ann 6, Byte 6, Chip 6"), "More"), "Seal").has("Seal of").lacks(seal)
	ann.press(end, "Rematch").has("out of date")
}

func TestADealtGameRefusesWhatOnlyATableNeeds(t *testing.T) {
	w, ann, _ := dealtTable(t)
	before := w.game().Clue.SeatView(0)
	for _, refused := range [][]string{
		{"clue hand", "cards", "plum"}, {"clue note", "holder", "Bo", "fact", "has", "cards", "plum"},
		{"clue undo"}, {"clue undo", "private", "true"},
		{"clue fix", "entry", "P1"},
	} {
		ann.run(refused[0], refused[1:]...).has("The bot dealt this game")
	}
	for _, option := range []string{"by", "shown_by", "passed", "card"} {
		ann.run("clue suggest", "cards", "plum rope hall", option, "Bo").has("leave out")
	}
	ann.run("clue accuse", "cards", "plum rope hall", "correct", "true").has("leave out correct")
	ann.do(ann.using(action.Set.WithSeats(w.game(), action.SetArgs{Which: action.RuleSetting}), "all")).
		has("The bot dealt this game")
	ann.do(ann.using(action.Seating.WithSeats(w.game(), action.SeatingArgs{Order: "10"}))).
		has("The bot dealt this game")
	if after := w.game().Clue.SeatView(0); live.StampOf(after) != live.StampOf(before) {
		t.Errorf("the game changed to %+v", after)
	}
	ann.press(ann.run("clue end"), "End the game").lacks("Reopen")
	ann.do(ann.using(bare(w.game(), "keep"))).has("has ended")
	ann.allPages(ann.press(w.board().has("It was **"), "Review")).has("The hands")
}

func TestBadDealtGamesAreRefused(t *testing.T) {
	ann := newWorld(t).player("Ann")
	for cause, options := range map[string][]string{
		"no guests":          {"mode", "dealt", "players", "me, Bo"},
		"2 seats in all":     {"mode", "dealt", "players", "me"},
		"Ann is named twice": {"players", "me me", "computers", "2"},
		"0 to 9":             {"players", "me", "computers", "10"},
		"choose mode":        {"mode", "table", "computers", "2"},
		"not a level":        {"computers", "2", "level", "hard"},
	} {
		ann.run("clue new", options...).has(cause)
	}
	ann.inDM().run("clue new", "mode", "dealt", "players", "me <@Bo>").has("Nobody else can see")
	ann.sees("clue new", "mode", "dealt", "players", "me and <@Bo> & <@Cy>").has("Ann 6, Bo 6, Cy 6")
}

func TestTheTableChoosesItsAssistance(t *testing.T) {
	w, ann, _ := dealtTable(t, "assistance", "sheet")
	unanswered := w.game().names(w.game().trueDeal()[clue.Envelope])
	ann.run("clue suggest", "cards", unanswered).lacks("The envelope holds", "%", "[Hint]")
	for _, command := range []string{"clue hint", "clue odds", "clue simulate", "clue why"} {
		ann.run(command, "card", "plum").has("without that help")
	}
	ann.choose(ann.run("clue settings"), "Everyone gets deductions")
	ann.run("clue notebook").has("The envelope holds **" + unanswered).lacks("%")
	ann.run("clue odds").has("without that help")
	_, bosCard := w.game().askFor(1)
	ann.run("clue why", "card", bosCard, "holder", "Bo").has("without odds")
	ann.choose(ann.run("clue settings"), "Everyone gets odds and hints")
	ann.press(ann.press(ann.run("clue hint"), "Accuse them"), "Yes, accuse").has("You solved the case")
}

func TestOnePersonPlaysTheComputerInADM(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann").inDM()
	on := ann.press(ann.sees("clue new", "mode", "dealt"), "Computers")
	on = ann.press(ann.choose(ann.choose(on, "2 computers"), "At the paper level"), "Start").has("paper level")
	for moves := 0; !strings.Contains(on.String(), "[Rematch]"); moves++ {
		w.runTimersAfter(time.Hour)
		on = ann.press(on, on.buttons()[0].Label)
		if on.Form != nil {
			on = ann.run("clue hint")
		}
		on.lacks("Time r")
		if moves > 200 {
			t.Fatalf("the game does not end:\n%s", on)
		}
	}
	w.find(ann.dm(), "Who could have known")
}

func TestComputersMoveAfterACrash(t *testing.T) {
	w, _, _ := dealtTable(t)
	_, err := w.bot.Update(w.game().ID, engine.Apply(func(g *cluegame.Game) error {
		return g.Play(dealer.Move{Act: dealer.EndTurn, Seat: 0}, dealer.Move{Act: dealer.EndTurn, Seat: 1})
	}))
	if err != nil {
		t.Fatal(err)
	}
	w.restart()
	w.runTimersAfter(0)
	w.latest().has("Byte suggested")
}

func TestThoseWhoOweACardAreCalledOnce(t *testing.T) {
	w, ann, bo := dealtTable(t, "players", "me <@Bo> <@Cy>", "computers", "0", "rule", "all")
	g := w.game()
	deal, groups := g.trueDeal(), g.Clue.Deck.Groups()
	bos := (deal[1] & groups[2]).First().Set()
	cys := (deal[2] &^ groups[2]).First()
	cards := bos | cys.Set() | deal[clue.Envelope]&groups[1-g.Clue.Deck.CategoryOf(cys)]
	ann.run("clue suggest", "cards", g.names(cards))
	posts := len(w.in(tableChannel).messages)
	prompt := w.find(tableChannel, "<@Bo> <@Cy>, show Ann a card")
	bo.press(bo.press(prompt, "Show a card"), "Show "+g.names(bos)).has("**Cy** must show")
	ann.press(prompt, "See the card").has("Waiting for **Cy**")
	w.latest().lacks("Waiting for")
	if len(w.in(tableChannel).messages) != posts {
		t.Error("Cy was pinged twice")
	}
}
