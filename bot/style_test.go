package bot

import "testing"

const (
	botDeals   = "The bot deals"
	atABoard   = "We play with our own box"
	plainSheet = "Everyone gets a plain sheet"
	deductions = "Everyone gets deductions"
	fullHelp   = "Everyone gets odds and hints"
)

func lobbyWithGuests(t *testing.T) (w *world, ann player, opened screen) {
	w = newWorld(t)
	ann = w.player("Ann")
	opened = ann.sees("clue new")
	ann.choose(ann.press(opened, "Guests"), "Red", "Blue")
	return w, ann, opened
}

func TestGuestsBecomeComputersOnlyWhenTheHostAgrees(t *testing.T) {
	w, ann, opened := lobbyWithGuests(t)
	lobby := func() screen { return w.find(tableChannel, "Clue lobby") }
	w.player("Bo").choose(lobby(), botDeals).has("Only the host")
	asked := ann.choose(lobby(), botDeals).has("Replace Red and Blue with computers?")
	ann.press(asked, "Keep the guests")
	lobby().has("Red (guest)", "[Guests]")

	ann.choose(opened, deductions)
	ann.press(asked, "Replace them").has("Red and Blue have left", "2 computers join")
	lobby().has("adds 2 computers").lacks("Red")
	ann.press(asked, "Replace them").has("out of date")
	ann.press(lobby(), "Start")
	if g := w.game(); !g.IsDealt() || len(g.Seats()) != 3 || g.Help() != "deductions" {
		t.Errorf("the game has %d seats and help %q, and is dealt: %v", len(g.Seats()), g.Help(), g.IsDealt())
	}
	ann.choose(opened, atABoard).has("already started")
}

func TestGoingBackToABoardSaysWhatIsLost(t *testing.T) {
	w := newWorld(t)
	ann := w.player("Ann")
	opened := ann.sees("clue new", "computers", "2", "hands", "6,6,6", "assistance", "sheet")
	ann.choose(opened, atABoard).has("so 2 have left", "hand sizes that you gave are cleared")
	w.player("Bo").run("clue join")
	ann.press(w.board().has("[Guests]"), "Start")
	if g := w.game(); g.IsDealt() || len(g.Seats()) != 2 || g.Help() != "log" {
		t.Errorf("the game has %d seats and help %q, and is dealt: %v", len(g.Seats()), g.Help(), g.IsDealt())
	}
}

func TestASoloLobbyThatIsDealtCanStartAtOnce(t *testing.T) {
	ann := newWorld(t).player("Ann").inDM()
	lobby := ann.sees("clue new")
	ann.choose(lobby, botDeals)
	ann.press(lobby, "Start").has("The game has started", "Chip")
}

func TestHelpAtABoardIsChosenInTheLobbyAndChangedLater(t *testing.T) {
	w, ann, opened := lobbyWithGuests(t)
	want := func(each, channel string) {
		t.Helper()
		if g := w.game(); string(g.Help()) != each || string(g.ChannelSees) != channel {
			t.Fatalf("players get %q and the channel %q, want %q and %q", g.Help(), g.ChannelSees, each, channel)
		}
	}
	ann.choose(opened, plainSheet)
	ann.press(opened, "Start")
	want("log", "log")
	refused := ann.run("clue odds").has("plays without that help")
	menu := ann.press(ann.press(refused, "Settings"), "How much help")
	settings := ann.choose(menu, deductions)
	want("deductions", "deductions")
	w.find(tableChannel, "Ann changed the settings").has(deductions)

	ann.choose(settings, "The channel sees the log only")
	want("deductions", "log")
	ann.choose(menu, fullHelp)
	want("odds", "log")
	ann.run("clue odds").lacks("plays without that help")
}
