package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/clue"
)

// serveDiscreetly starts a bot whose log must end up with no token and no card.
func serveDiscreetly(t *testing.T, o discordtest.Options) *service {
	s := newService(t, o)
	t.Cleanup(func() {
		s.kill()
		deck := clue.Editions()[0].Deck
		secrets := []string{regexp.QuoteMeta(discordtest.Token), `secret-\d+`, "plum"}
		for _, name := range deck.Names(deck.Cards()) {
			secrets = append(secrets, regexp.QuoteMeta(name))
		}
		logs := s.logged()
		if leak := regexp.MustCompile(`(?i)\b(` + strings.Join(secrets, "|") + `)\b`).FindString(logs); leak != "" {
			t.Errorf("the log holds %q", leak)
		}
	})
	s.start()
	// The stand-in knows of the connection a moment before the bot logs it.
	for deadline := time.Now().Add(time.Minute); !strings.Contains(s.logged(),
		"connected to Discord"); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the log was not captured")
		}
	}
	return s
}

// A liveTable is a game of Ann's whose board is up and pinned.
type liveTable struct {
	*service
	channel *discordtest.Channel
	ann     *discordtest.User
	board   discordtest.Message
}

func openLiveTable(t testing.TB, s *service) *liveTable {
	t.Helper()
	return openLiveTableIn(t, s, s.discord.Channel())
}

func openLiveTableIn(t testing.TB, s *service, channel *discordtest.Channel) *liveTable {
	t.Helper()
	ann := s.discord.User("Ann")
	want(t, ann.Run(channel, "clue new", chat.Options{"players": "me, Bo, Cy"}), "New game")
	ann.Run(channel, "clue hand", chat.Options{"cards": "green white mustard knife wrench ballroom"})
	return &liveTable{s, channel, ann, channel.WaitFor(func(m discordtest.Message) bool { return m.Pinned })}
}

func (l *liveTable) turn(room string) discordtest.Reply { return l.turnFrom(l.channel, room) }

func (l *liveTable) turnFrom(channel *discordtest.Channel, room string) discordtest.Reply {
	l.t.Helper()
	reply := l.ann.Run(channel, "clue suggest",
		chat.Options{"cards": "plum rope " + room, "shown_by": "Cy", "card": "rope"})
	want(l.t, reply, "Recorded")
	return reply
}

func turnsTo(heading string, rooms []string) []string {
	pieces := []string{heading}
	for _, room := range rooms {
		pieces = append(pieces, "Ann: Plum, Rope, "+room)
	}
	return pieces
}

func (l *liveTable) boardShows(rooms ...string) discordtest.Message {
	l.t.Helper()
	return l.channel.WaitForText(turnsTo("Clue board", rooms)...)
}

func (l *liveTable) notebookShows(rooms ...string) discordtest.Message {
	l.t.Helper()
	return l.ann.DM().WaitForText(turnsTo("Your notebook", rooms[max(0, len(rooms)-1):])...)
}

// askUntil repeats a command that only reads, until its reply holds a text.
func (l *liveTable) askUntil(command, text string) {
	l.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		if reply := l.ann.Run(l.channel, command, nil); reply.Has(text) || time.Now().After(deadline) {
			want(l.t, reply, text)
			return
		}
	}
}

// awaitFailures waits until the log tells of n undelivered messages.
func (l *liveTable) awaitFailures(n int) {
	l.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); strings.Count(l.logged(),
		"not delivered") < n; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.t.Fatalf("fewer than %d failures were logged", n)
		}
	}
}

func (l *liveTable) refusals(status int) (n int) {
	for _, call := range l.discord.History() {
		if call.Refused == status && strings.Contains(call.Path, string(l.channel.ID)) {
			n++
		}
	}
	return n
}

func (l *liveTable) wantBoards(n int) {
	l.t.Helper()
	boards := 0
	for _, m := range l.channel.Messages() {
		if m.Has("Clue board") {
			boards++
		}
	}
	if boards != n {
		l.t.Errorf("%d boards, want %d", boards, n)
	}
}

func TestAnswersFlowThroughARateLimitAndTheNewestBoardWins(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	for _, global := range []bool{false, true} {
		table := openLiveTable(t, s)
		lift := s.discord.Throttle(300*time.Millisecond, global)
		table.turn("Hall")
		s.discord.WaitForRefusal(string(table.channel.ID), http.StatusTooManyRequests)
		for _, room := range []string{"Study", "Lounge", "Kitchen", "Library"} {
			table.turn(room)
		}
		if early := lift(); early != 0 {
			t.Errorf("global %t: %d calls did not wait", global, early)
		}
		// One edit may have been drawn before the last turn.
		if board := table.boardShows("Library"); board.ID != table.board.ID || board.Edits > 2 {
			t.Errorf("global %t: five turns took %d edits", global, board.Edits)
		}
	}
}

func TestMoreBoardsThanTheGlobalLimitAllArrive(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	var tables []*liveTable
	for range 40 { // a post, a pin and usually an edit each
		table := &liveTable{service: s, channel: s.discord.Channel(), ann: s.discord.User("Ann")}
		want(t, table.ann.Run(table.channel, "clue new", chat.Options{"players": "me, Bo, Cy"}), "New game")
		table.turn("Hall")
		tables = append(tables, table)
	}
	for _, table := range tables {
		table.boardShows("Hall")
		table.wantBoards(1)
	}
}

func TestABoardThatCannotBeEditedIsPostedAgain(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	for name, spoil := range map[string]func(*liveTable){
		"deleted":         func(l *liveTable) { l.channel.DeleteMessage(l.board.ID) },
		"archived thread": func(l *liveTable) { l.channel.Archive() },
		"edit quota": func(l *liveTable) {
			s.discord.FailNext(discordtest.Fault{
				Method: "PATCH", Path: string(l.board.ID), Status: 429, Code: 30046, RetryAfter: time.Hour,
			})
		},
		"deleted, and the new post seems to fail": func(l *liveTable) {
			l.channel.DeleteMessage(l.board.ID)
			s.discord.FailNext(discordtest.Fault{
				Method: "POST", Path: string(l.channel.ID), Status: 502, Applied: true,
			})
		},
	} {
		table := openLiveTableIn(t, s, s.discord.Guild().Thread())
		spoil(table)
		table.turnFrom(table.ann.DM(), "Hall") // an archived thread takes no commands
		second := table.channel.WaitFor(func(m discordtest.Message) bool { return m.Pinned && m.ID != table.board.ID })
		table.turn("Study")
		if table.boardShows("Hall", "Study").ID != second.ID {
			t.Errorf("%s: the new board is not the one that is edited", name)
		}
		table.wantBoards(1)
	}
}

func TestALockedThreadCatchesUpOnceReopened(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	table := openLiveTableIn(t, s, s.discord.Guild().Thread())
	table.channel.Lock()
	table.turnFrom(table.ann.DM(), "Hall")
	table.awaitFailures(1)
	table.channel.Unlock()
	table.turn("Study")
	table.boardShows("Hall", "Study")
	table.wantBoards(1)
}

func TestADeletedChannelEndsItsGame(t *testing.T) {
	t.Parallel()
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	table.ann.Run(table.channel, "clue notebook", chat.Options{"dm": "true"})
	table.channel.Delete()
	table.turnFrom(table.ann.DM(), "Hall")
	table.ann.DM().WaitForText("Your notebook", "The game has ended")
}

func TestAMissingPermissionIsNamedAndNotHammered(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	for missing, channel := range map[chat.Permission]*discordtest.Channel{
		chat.ViewChannel: s.discord.Channel(), chat.SendMessages: s.discord.Channel(),
		chat.EmbedLinks: s.discord.Channel(), chat.SendInThreads: s.discord.Guild().Thread(),
	} {
		table := &liveTable{service: s, channel: channel, ann: s.discord.User("Ann")}
		channel.Withhold(missing)
		want(t, table.ann.Run(channel, "clue new", chat.Options{"players": "me, Bo, Cy"}),
			"lacks "+string(missing)+" here")
		s.discord.WaitForRefusal(string(channel.ID), http.StatusForbidden)
		for _, room := range []string{"Hall", "Study", "Lounge"} {
			want(t, table.turn(room), "lacks "+string(missing)+" here")
		}
		channel.Withhold()
		if reply := table.turn("Kitchen"); reply.Has("The bot lacks") {
			t.Errorf("%s is still said to be missing", missing)
		}
		table.boardShows("Lounge", "Kitchen")
		if n := table.refusals(http.StatusForbidden); n != 1 {
			t.Errorf("without %s, %d calls were forbidden", missing, n)
		}
	}
}

func TestRefusedPicturesLeaveTheTables(t *testing.T) {
	t.Parallel()
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	table.turn("Lounge") // which gives the odds a chart
	table.channel.Guild().RestrictUploads()
	table.ann.Run(table.channel, "clue odds", chat.Options{"public": "true"})
	if odds := table.channel.WaitForText("Public odds", "```"); len(odds.Files) != 0 ||
		table.refusals(http.StatusForbidden) == 0 {
		t.Errorf("want a refusal and then no files, got %d files", len(odds.Files))
	}

	table.ann.Choose(table.ann.Press(table.board, "More").Message, "", "Table as a picture")
	table.discord.FailNext(discordtest.Fault{Path: string(table.ann.DM().ID), Status: 413, Code: 40005})
	table.ann.Run(table.channel, "clue notebook", chat.Options{"dm": "true"})
	if notebook := table.notebookShows(); len(notebook.Files) != 0 {
		t.Error("the notebook kept its refused picture")
	}
	table.turn("Hall")
	if notebook := table.notebookShows("Hall"); len(notebook.Files) != 1 {
		t.Error("the picture did not come back")
	}
}

func TestClosedDMsAreExplainedAndCanBeOpened(t *testing.T) {
	t.Parallel()
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	table.ann.CloseDMs()
	if !table.ann.Run(table.channel, "clue notebook", chat.Options{"dm": "true"}).Has("Your DMs are closed") {
		table.askUntil("clue history", "Your DMs are closed")
	}
	table.turn("Hall")
	want(t, table.ann.Press(table.boardShows("Hall"), "Notebook"), cyHasRope)

	table.ann.OpenDMs()
	table.discord.FailNext(discordtest.Fault{
		Path: "/users/@me/channels", Status: 400, Code: 40003, RetryAfter: 100 * time.Millisecond,
	})
	table.ann.Run(table.channel, "clue notebook", chat.Options{"dm": "true"})
	table.notebookShows("Hall")
	table.discord.WaitForRefusal("/users/@me/channels", http.StatusBadRequest)
}

func TestBoardsAndNotebooksCatchUpAfterAKill(t *testing.T) {
	t.Parallel()
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	table.ann.Run(table.channel, "clue notebook", chat.Options{"dm": "true"})
	table.notebookShows()
	table.turn("Hall")
	table.boardShows("Hall")
	notebook := table.notebookShows("Hall")

	lift := table.discord.Throttle(time.Hour, true)
	table.turn("Study")
	table.discord.WaitForRefusal("/channels/", http.StatusTooManyRequests)
	table.kill()
	lift()
	if table.board.Current().Has(turnsTo("Clue board", []string{"Study"})...) {
		t.Fatal("the board had nothing to catch up on")
	}
	table.start()
	if table.boardShows("Study").ID != table.board.ID || table.notebookShows("Study").ID != notebook.ID {
		t.Error("the board or the notebook was not edited in place")
	}
}

func TestFailedRepliesAreLoggedWithoutTheirTokens(t *testing.T) {
	t.Parallel()
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	table.discord.FailNext(discordtest.Fault{Path: "/callback", Status: 400, Code: 200000})
	want(t, table.ann.Run(table.channel, "clue hand", chat.Options{"cards": "green white rope wrench study lounge"}),
		"Discord refused my reply")
	table.kill()
	if !strings.Contains(table.logged(), "code 200000") {
		t.Error("the refusal was not logged")
	}
}
