package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame/action"
	"cluebot/bot/cluegame/dealer"
	"cluebot/bot/ui"
	"cluebot/clue"
)

// A phone counts what its player does, and takes revisions of the reply on its screen.
type phone struct {
	player
	on   screen
	taps int
}

func (p *phone) send(r chat.Request) {
	r.Revise = func(_ context.Context, m chat.Message) error {
		p.w.checkLimits(m)
		p.on.Messages = []chat.Message{m}
		return nil
	}
	p.taps, p.on = p.taps+1, p.do(r)
}

// tapOn does the first thing that the screen offers.
func (p *phone) tapOn() {
	switch {
	case p.on.Form != nil:
		for i, field := range p.on.Form.Fields {
			field.Choices[(p.w.game().Progress().Step+i)%len(field.Choices)].Selected = true
		}
		p.send(p.submitting(p.on))
	case p.on.buttons()[0].Label == "Notebook" && len(p.on.menus()) > 0: // no room is in reach
		p.send(p.using(p.on.menus()[0].ID, p.on.menus()[0].Choices[0].Value))
	default:
		p.send(p.using(p.on.buttons()[0].ID))
	}
}

func TestATurnTakesFourInteractionsAndSixRequests(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		mode, players, rule string
		computers           int
		delay               time.Duration
	}{
		{"mansion", "me <@Bo> <@Cy>", "first", 0, 0},
		{"mansion", "me <@Bo> <@Cy> <@Di>", "all", 0, time.Minute},
		{"mansion", "me <@Bo>", "first", 1, 0},
		{"dealt", "me <@Bo> <@Cy>", "first", 0, time.Minute},
		{"dealt", "me <@Bo> <@Cy> <@Di>", "all", 1, 0},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			w := newWorld(t)
			w.player("Ann").run("clue new", "mode", c.mode, "players", c.players, "rule", c.rule,
				"computers", fmt.Sprint(c.computers), "level", "paper", "assistance", "sheet")
			seated := func(seat clue.Holder) *phone {
				return &phone{player: w.player(string(w.game().Clue.Players[seat].User))}
			}
			for seat := range w.game().PeopleSeated().All() {
				seated(seat).run("clue join")
			}
			answered := 0
			for turn := 0; turn < 15 && !w.game().IsOver(); turn++ {
				w.in(tableChannel).traffic = nil
				began := w.game().Progress()
				own := seated(began.Turn)
				own.on = w.board()
				for p := began; p.Opened == began.Opened && p.Phase != dealer.Over; p = w.game().Progress() {
					if p.Phase != dealer.Answering {
						if p.Phase == dealer.Closing && p.Asked.Shows != 0 {
							own.on.has(" showed you **")
						}
						own.tapOn()
						continue
					}
					w.wait(c.delay)
					shower := seated(p.Owing.First())
					shower.on = w.latest()
					shower.tapOn()
					shower.tapOn()
					answered++
				}
				if traffic := w.in(tableChannel).traffic; own.taps > 4 || len(traffic) > 6 {
					t.Fatalf("turn %d took %d interactions, and the requests %v", turn, own.taps, traffic)
				}
			}
			if answered < 5 {
				t.Errorf("people showed only %d cards", answered)
			}
			isStory := func(s screen) bool { return strings.Contains(s.text(), " suggested ") && len(s.buttons()) < 2 }
			left := slices.DeleteFunc(w.visible(tableChannel), isStory)
			if len(left) > 1 {
				t.Errorf("besides its story, the channel is left with %v", left)
			}
		})
	}
}

func mansionTable(t *testing.T, options ...string) (w *world, ann, bo player) {
	return dealtTable(t, append([]string{"mode", "mansion"}, options...)...)
}

// enterLounge plays on until Ann is in that room, and returns the form that opens.
func enterLounge(w *world, ann player) screen {
	for {
		rolled := ann.press(w.board(), "Roll")
		if strings.Contains(rolled.String(), "[Lounge]") {
			return ann.press(rolled, "Lounge")
		}
		far := rolled.menus()[0].Choices
		ann.choose(rolled,
			far[slices.IndexFunc(far, func(c chat.Choice) bool { return strings.HasPrefix(c.Label, "Lounge") })].Label)
		for w.runOutTheClock(); w.game().Progress().Turn != 0 ||
			w.game().Progress().Phase != dealer.Opening; {
			w.runOutTheClock()
		}
	}
}

func TestASuggestionNamesTheRoomEnteredAndSummonsTheSuspect(t *testing.T) {
	w, ann, bo := mansionTable(t, "computers", "0")
	ann.run("clue suggest", "cards", "mustard rope hall").
		has("only in a room that you have just entered", "[Your move]")
	opening := w.board()
	form := enterLounge(w, ann).has("Your suggestion in the Lounge")
	if len(form.Form.Fields) != 2 {
		t.Errorf("the form asks for the room:\n%s", form)
	}
	// The form was closed, and the turn's earlier button leads back to it.
	roll := action.MoveArgs{Act: dealer.Roll, Moment: ui.At(w.game().Progress().Opened)}
	ann.do(ann.using(action.Move.With(w.game(), roll))).has("Your suggestion in the Lounge")
	bo.press(opening, "Roll").has("It is Ann's turn")
	ann.run("clue suggest", "cards", "mustard rope hall").has("You are in the Lounge")
	ann.run("turn", "line", "mu ro").has("Ann: Mustard, Rope, Lounge")
	for w.game().Progress().Turn == 0 {
		w.runOutTheClock()
	}
	bo.run("clue notebook").has("were summoned to the Lounge")
	bo.press(bo.press(w.board().has("[Roll] [Suggest here] [Passage to Conservatory]"), "More"), "Map as text").
		has("Lounge", "Rope", "Bo")
	bo.press(w.board(), "Suggest here").has("Your suggestion in the Lounge")
	bo.run("clue suggest", "cards", "plum knife").has("Bo suggested Professor Plum, Knife, Lounge.")
}

func TestTheLobbyCastsAndShuffles(t *testing.T) {
	w := newWorld(t)
	ann, bo := w.player("Ann"), w.player("Bo")
	lobby := func() screen { return w.find(tableChannel, "Clue lobby") }
	ann.choose(ann.sees("clue new"), "The mansion, with dice and rooms")
	ann.choose(lobby(), "Professor Plum").has("You play Professor Plum")
	bo.choose(lobby(), "Professor Plum").has("Ann has picked Professor Plum")
	bo.choose(lobby(), "Miss Scarlet")
	ann.choose(ann.press(lobby().has("Ann, as Professor Plum", "Bo, as Miss Scarlet"), "Computers"), "4 computers")
	ann.press(lobby(), "Shuffle seats")
	ann.choose(ann.press(lobby().has("to be shuffled"), "Edition and hands"), "A day for each move")
	ann.press(lobby().has("A day for each move"), "Start").has("You play Professor Plum", "Next to play: **Bo**")

	var names []string
	for _, seat := range w.game().Seats() {
		names = append(names, seat.Name)
	}
	if want := []string{
		"Ann", "Bo", "Byte", "Chip", "Gizmo", "Nano",
	}; !slices.Equal(slices.Sorted(slices.Values(names)), want) || slices.Equal(names[:2], want[:2]) {
		t.Errorf("the seats are %q", names)
	}
	w.runTimersAfter(day * 3 / 4)
	w.runTimersAfter(day/4 - time.Second)
	w.board().lacks("Time ran out", "Seal of")
	w.runTimersAfter(time.Second)
	w.board().has("Time ran out for Bo")

	ann.press(ann.run("clue end"), "End the game")
	finale := w.find(tableChannel, "It was **").has("Who could have known", "[Seal]")
	finale.lacks("salt")
	ann.press(finale, "Rematch").has("You play Professor Plum")
	if g := w.game(); g.MoveTime() != day {
		t.Errorf("the rematch gives %v a move", g.MoveTime())
	}
}

func TestWhatDoesNotFitTheMansionIsOfferedTheQuickGame(t *testing.T) {
	for _, c := range [][]string{
		{"edition", "master-detective", "has 12"},
		{"computers", "6", "up to 6 players"},
	} {
		w := newWorld(t)
		ann := w.player("Ann")
		refusal := ann.run("clue new", "mode", "mansion", "players", "me", "computers", "2", c[0], c[1]).has(c[2])
		if len(w.visible(tableChannel)) > 0 {
			t.Errorf("a game was started: %v", w.visible(tableChannel))
		}
		ann.press(refusal, "Play the quick game").has("New game", "[Suggest]")
	}
	w := newWorld(t)
	ann := w.player("Ann")
	lobby := ann.sees("clue new", "mode", "mansion", "computers", "2")
	ann.choose(ann.press(lobby, "Edition and hands"), "Master Detective").has("this deck has 12")
	ann.press(ann.press(lobby, "Start"), "Play the quick game")
	ann.press(lobby, "Start").has("[Suggest]")
}

func TestASoloMansionShowsThePictureInItsReplies(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann").inDM()
	on := ann.run("clue new", "players", "me", "computers", "2", "character", "scarlet")
	for _, s := range []screen{on, ann.press(on, "Roll")} {
		if files := s.Messages[0].Files; len(files) != 1 || !strings.Contains(files[0].Alt, "Ann") {
			t.Errorf("no picture in:\n%s", s)
		}
	}
	ann.choose(ann.press(on, "More"), "Table as lists, for a screen reader")
	if rolled := ann.press(on, "Roll").has("You rolled", "steps from"); len(rolled.Messages[0].Files) > 0 {
		t.Error("a reader of lists is sent the picture")
	}
}

func TestASummonsIsNotOfferedAfterRolling(t *testing.T) {
	w, ann, bo := mansionTable(t, "computers", "0")
	enterLounge(w, ann)
	ann.run("turn", "line", "mu ro")
	for w.game().Progress().Turn == 0 {
		w.runOutTheClock()
	}
	bo.press(bo.run("clue notebook").has("summoned"), "Your move").has("summoned")
	bo.press(w.board(), "Roll").has("You rolled").lacks("summoned", "without rolling")
}
