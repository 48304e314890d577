package bot

import (
	"slices"
	"strings"
	"testing"

	"cluebot/clue"
)

func tableOf(t *testing.T, players string, options ...string) (*world, player) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.run("clue new", append([]string{"players", players}, options...)...)
	return w, ann
}

// picking makes one choice in a form for each "Field: Label", and submits it.
func (p player) picking(on screen, picks ...string) screen {
	p.w.t.Helper()
	for _, pick := range picks {
		name, label, _ := strings.Cut(pick, ": ")
		found := false
		for _, field := range on.Form.Fields {
			for i := range field.Choices {
				if strings.HasPrefix(field.Label, name) {
					field.Choices[i].Selected = field.Choices[i].Label == label
					found = found || field.Choices[i].Selected
				}
			}
		}
		if !found {
			p.w.t.Fatalf("nothing offers %q on:\n%s", pick, on)
		}
	}
	return p.fill(on)
}

func (p player) wantLogged(want string) {
	p.w.t.Helper()
	if got := p.logged(); got != want {
		p.w.t.Errorf("%s has logged\n got %s\nwant %s", p.name(), got, want)
	}
}

var plumRevolverLibrary = []string{"Suspect: Professor Plum", "Weapon: Revolver", "Room: Library"}

func withCards(picks ...string) []string { return slices.Concat(plumRevolverLibrary, picks) }

func TestTheFormAsksWhoSuggestedFirst(t *testing.T) {
	w, ann := tableOf(t, "me, Bo, Cy, Di")
	ann.turn("sc kn ha bo")
	form := ann.press(w.board(), "Record turn")
	if first := form.Form.Fields[0]; first.Label != "Whose turn?" || !slices.Equal(selectedIn(first), []string{"1"}) {
		t.Errorf("the form begins with %+v", first)
	}
	named := ann.picking(form, withCards("Whose turn: Di", "Who showed: Ann")...)
	named.lacks("was next", "Give it to")
	ann.turn("cy gr le ba me").lacks("was next", "Give it to")
	ann.run("clue suggest", "cards", "plum rope hall", "shown_by", "Bo").has("**Di was next**", "[Give it to Di]")
}

func TestAnAccusationNeverFallsToTheNextPlayer(t *testing.T) {
	w, ann := tableOf(t, "me, Bo, Cy, Di")
	ann.turn("pl kn li bo")
	own := ann.press(w.board(), "Accuse")
	if first := own.Form.Fields[0]; len(selectedIn(first)) > 0 || !first.Required {
		t.Errorf("the accuser is preset, or may be left out: %+v", first)
	}
	ann.picking(own, withCards("Who accuses: Bo", "Was it right: Wrong")...).has("Bo accused", "was wrong")

	asked := ann.picking(ann.press(w.board(), "Record turn"), withCards("Who showed: Accusation: right")...)
	asked.has("Who accused").lacks("[Bo]")
	if w.game().IsOver() {
		t.Fatal("the accusation went to the next player")
	}
	ann.press(asked, "Ann").has("Ann accused", "was right", "[Rematch]")
}

func TestOneTurnOnTwoPhonesIsOneEntry(t *testing.T) {
	ways := map[string]func(p player, shower string) screen{
		"form": func(p player, shower string) screen {
			return p.picking(p.press(p.w.board(), "Record turn"), withCards("Who showed: "+shower)...)
		},
		"line": func(p player, shower string) screen { return p.turn("pl re li " + shower) },
		"command": func(p player, shower string) screen {
			return p.run("clue suggest", "cards", "pl re li", "by", "Ann", "shown_by", shower)
		},
	}
	for firstWay, first := range ways {
		for secondWay, second := range ways {
			for _, shower := range []string{"Nobody", "Bo", "Di"} {
				w, ann := tableOf(t, "me, <@Bo>, Cy, Di")
				first(w.player("Bo"), shower)
				again := second(ann, shower)
				if len(w.publicLog()) != 1 || !strings.Contains(again.text(), "already recorded") {
					t.Errorf("%s, then %s, with %s showing: %s\n%s", firstWay, secondWay, shower, ann.logged(), again)
				}
			}
		}
	}
}

func TestStartAsksAboutTheOrderAndInferredPassesFollowIt(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	ann.fill(ann.press(ann.press(ann.sees("clue new"), "Guests"), "Type names"), "names", "Bo, Cy, Di")
	started := ann.press(w.board(), "Start").has("Do you sit in this order?", "Ann → Bo → Cy → Di")
	ann.turn("pl kn ha di")
	ann.turn("ann gr ro st, bo passed, cy passed, di showed")
	ann.turn("ann wh wr lo cy")
	ann.run("clue undo")
	ann.choose(ann.choose(ann.choose(ann.press(started, "No, change the order"), "Ann"), "Di"), "Bo")
	w.find(tableChannel, "The passes in 2 turns were worked out again")
	const (
		first = "1 Ann suggestion [Professor Plum Knife Hall] "
		typed = "; 2 Ann suggestion [Mr. Green Rope Study] passed [Bo Cy] showed [Di]"
	)
	ann.wantLogged(first + "passed [] showed [Di]" + typed)

	ann.press(ann.run("clue fix", "entry", "3"), "Restore")
	ann.choose(ann.run("clue settings"), "Everyone answers")
	ann.wantLogged(first + "passed [Bo Cy] showed [Di]" + typed +
		"; 3 Ann suggestion [Mrs. White Wrench Lounge] passed [Di Bo] showed [Cy]")
}

func TestASeenCardSurvivesACorrectedShower(t *testing.T) {
	w, ann := tableOf(t, "me, <@Bo>, <@Cy>, Di")
	bo, cy := w.player("Bo"), w.player("Cy")
	ann.turn("wh re li cy wh")
	cy.press(w.board(), "Saw White")
	fix := func(shower string) {
		bo.picking(bo.press(bo.run("clue fix", "entry", "1"), "Edit"), "Who showed: "+shower)
	}
	fix("Bo")
	const turn = "1 Ann suggestion [Mrs. White Revolver Library] "
	ann.wantLogged(turn + "passed [] showed [Bo]; P1 Bo shown [Mrs. White]")
	cy.wantLogged(turn + "passed [] showed [Bo]") // Cy still says that it was Cy

	fix("Don't know")
	fix("Di")
	ann.press(ann.run("clue fix", "entry", "P1"), "Restore").has("Di showed Mrs. White")
}

func TestAFinishedTableOffersAnother(t *testing.T) {
	w, ann := tableOf(t, "me, <@Bo>, Cy, Di", "edition", "uk", "rule", "all", "face_up", "rope, hall")
	ann.run("clue hand", "cards", "green white study lounge")
	ann.run("clue accuse", "cards", "pl re li", "correct", "true")
	old, ended := w.game().Clue.Setup, w.board()
	w.player("Bo").press(ended, "Rematch").has("My hand", "count as face down")
	g := w.game()
	if s := g.Clue.Setup; !slices.Equal(s.Players, old.Players) || s.Edition != "uk" || s.Rule != clue.AllAnswer ||
		s.FaceUp != 0 || s.FaceDown != 2 || g.Host != "Ann" || g.IsOver() || ann.logged() != "" {
		t.Errorf("the rematch has %+v", s)
	}
	ann.press(ended, "Rematch").has("out of date")
}

func TestEachKindOfRevealIsOneEntry(t *testing.T) {
	w, ann := tableOf(t, "me, <@Bo>, Cy, Di", "edition", "2023")
	bo := w.player("Bo")
	reveal := func(picks ...string) screen { return ann.picking(ann.press(w.board(), "Card revealed"), picks...) }
	reveal("Who has: Cy", "Room: Hall", "Who saw: Everyone").has("**1** · Cy has Hall.")
	reveal("Who has: Nobody", "Weapon: Dagger", "Who saw: Everyone").has("Nobody has Dagger.", "Weapon: **Dagger**")
	public := bo.logged()
	reveal("Who has: Di", "Room: Study", "Who saw: Only I").has("**P1** · Di has Study.")
	reveal("Who has: Ann", "Weapon: Rope", "Who saw: I showed it to Bo").has("**P2** · Ann showed Rope to Bo.")
	reveal("Who has: Cy", "Weapon: Wrench", "Who saw: I showed it to Bo").has("only a card of your own", "[Try again]")
	reveal("Who has: Cy", "Who saw: Everyone").has("No card is named", "[Try again]")
	bo.wantLogged(public)
	if v := w.game().Clue.View("Ann"); len(v.Entries) != 4 || w.game().names(v.SeenBy(1)) != "Rope" {
		t.Errorf("Ann has logged %s", ann.logged())
	}
}

func TestANoteTakesSeveralPlayers(t *testing.T) {
	w, ann := tableOf(t, "me, Bo, Cy, Di", "edition", "2023")
	note := func(holder, fact, cards string) screen {
		return ann.run("clue note", "holder", holder, "fact", fact, "cards", cards, "public", "true")
	}
	note("everyone", "lacks", "dagger").has("**1** · Nobody has Dagger.", "Weapon: **Dagger**")
	note("nobody", "has", "plum").has("**2** · Nobody has Professor Plum.")
	note("Bo, Di", "lacks", "hall, study").has("Bo and Di do not have Hall or Study.")
	note("Bo and Cy", "one_of", "rope, lounge").has("Bo and Cy each have at least one of")
	note("Bo, Cy", "has", "wrench").has("only one holder")
	ann.fill(ann.press(ann.run("clue fix", "entry", "3"), "Edit"), "cards", "hall").has("Bo and Di do not have Hall.")
	ann.run("clue why", "card", "dagger").has("entry 1")

	other := ann.in("other")
	other.importing(ann.run("clue export").Messages[0].Files[0].Data)
	got, want := other.run("clue odds").Messages[0].Files, ann.run("clue odds").Messages[0].Files
	if got[0].Text != want[0].Text {
		t.Errorf("an export has the odds\n%s\nand the game\n%s", got[0].Text, want[0].Text)
	}
	ann.press(ann.run("clue fix", "entry", "1"), "Void")
	w.board().lacks("**Dagger**")
}

func TestAnUnansweredSuggestionAsksAboutTheLook(t *testing.T) {
	_, ann := tableOf(t, "me, Bo")
	ann.run("clue hand", "cards", annsHand+" hall")
	asked := ann.turn("plum knife kitchen -").has("Which face-down card did you look at?")
	ann.picking(ann.press(asked, "Pick the card"), "Room: Library").has("The face-down pile has Library.")
	ann.turn("mustard knife kitchen -").lacks("look at") // that was Bo's look
}
