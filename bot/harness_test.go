package bot

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/cluegame"
	"cluebot/bot/engine"
	"cluebot/bot/ui"
	"cluebot/clue"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/internal/longrun"
	"cluebot/storage"
)

const (
	tableChannel ident.Channel = "table"
	testGuild    ident.Guild   = "guild"
	day                        = 24 * time.Hour
	turnTimeout                = 2 * time.Minute
)

// runs picks how many random cases a test plays: with -short, by default, and in CI.
func runs(short, usual, long int) int {
	if testing.Short() {
		return short
	}
	return longrun.Count(usual, long)
}

// A world is a bot with its database, a clock that tests move, and a chat service in memory.
type world struct {
	t     testing.TB
	path  string
	bot   *Bot
	store *storage.Store
	// These may be changed before a restart.
	printer  *i18n.Printer
	games    func(Options) []engine.Offering
	throttle bool
	pace     time.Duration
	observe  func(action, outcome string, took time.Duration)
	// random is read under mu.
	random *rand.ChaCha8

	mu       sync.Mutex
	now      time.Time
	logs     bytes.Buffer
	channels map[ident.Channel]*channel
	// faults is the error that sending to a channel gives.
	faults map[ident.Channel]error
	// once is the error that the next call of a kind gives.
	once map[string]error
}

type channel struct {
	// messages has nil for each that was deleted. A message's id is its position from 1.
	messages []*chat.Message
	// traffic is every call made, with its whole body.
	traffic []sent
}

type sent struct {
	Verb    string
	ID      chat.MessageID
	Message chat.Message
}

func newWorld(t testing.TB) *world {
	w := &world{
		t: t, path: filepath.Join(t.TempDir(), "cluebot.db"), now: time.Date(2026, 1, 2, 20, 0, 0, 0, time.UTC),
		channels: map[ident.Channel]*channel{}, faults: map[ident.Channel]error{}, random: rand.NewChaCha8([32]byte{}),
	}
	w.printer, w.games = i18n.InEnglish, games
	w.start()
	t.Cleanup(func() {
		w.stop()
		if logs := w.logs.String(); strings.Contains(logs, "level=ERROR") {
			t.Errorf("the bot logged errors:\n%s", logs)
		}
	})
	return w
}

func (w *world) start() {
	var err error
	w.store, err = storage.Open(w.path)
	if err != nil {
		w.t.Fatal(err)
	}
	env := engine.Env{Log: slog.New(slog.NewTextHandler(w, nil)), Now: w.clock, Random: w, TurnTimeout: turnTimeout}
	env.ComputerPace = w.pace
	o := Options{CleanupCron: "@hourly", Options: engine.Options{
		Env: env, Store: w.store, Sender: w, Serves: func(ident.Channel) bool { return true },
		StaleAfter: 14 * day, KeepFor: 30 * day, Throttle: w.throttle, Observe: w.observe,
	}}
	w.bot = newBot(o, w.printer, w.games(o))
}

func (w *world) stop() {
	if err := w.bot.Close(context.Background()); err != nil {
		w.t.Error(err)
	}
	if err := w.store.Close(); err != nil {
		w.t.Error(err)
	}
}

func (w *world) restart() {
	w.stop()
	w.start()
	w.bot.CatchUp(context.Background())
	w.flush()
}

func (w *world) flush() {
	if err := w.bot.Flush(context.Background()); err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) clock() time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.now
}

func (w *world) wait(d time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.now = w.now.Add(d)
}

func (w *world) Read(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.random.Read(p)
}

func (w *world) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.logs.Write(p)
}

// takeLogs returns what was logged, which then no longer fails the test.
func (w *world) takeLogs() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.logs.Reset()
	return w.logs.String()
}

func (w *world) fail(in ident.Channel, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults[in] = err
}

func (w *world) in(id ident.Channel) *channel {
	if w.channels[id] == nil {
		w.channels[id] = &channel{}
	}
	return w.channels[id]
}

func (w *world) send(verb string, in ident.Channel, id chat.MessageID, m chat.Message) (chat.MessageID, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.faults[in]; err != nil {
		return "", err
	}
	if err := w.once[verb]; err != nil {
		delete(w.once, verb)
		return "", err
	}
	c := w.in(in)
	if verb == "post" {
		c.messages = append(c.messages, &m)
		id = chat.MessageID(fmt.Sprint(len(c.messages)))
	}
	var position int
	if _, err := fmt.Sscan(string(id), &position); err != nil ||
		position > len(c.messages) || c.messages[position-1] == nil {
		return "", chat.ErrMessageGone
	}
	switch verb {
	case "post", "edit":
		w.checkLimits(m)
		c.messages[position-1] = &m
	case "delete":
		c.messages[position-1] = nil
	}
	c.traffic = append(c.traffic, sent{verb, id, m})
	return id, nil
}

func (w *world) Post(_ context.Context, to ident.Channel, m chat.Message) (chat.MessageID, error) {
	return w.send("post", to, "", m)
}

func (w *world) Edit(_ context.Context, in ident.Channel, id chat.MessageID, m chat.Message) error {
	_, err := w.send("edit", in, id, m)
	return err
}

func (w *world) Delete(_ context.Context, in ident.Channel, id chat.MessageID) error {
	_, err := w.send("delete", in, id, chat.Message{})
	return err
}

func (w *world) Pin(_ context.Context, in ident.Channel, id chat.MessageID) error {
	_, err := w.send("pin", in, id, chat.Message{})
	return err
}

func (w *world) Unpin(_ context.Context, in ident.Channel, id chat.MessageID) error {
	_, err := w.send("unpin", in, id, chat.Message{})
	return err
}

func (w *world) OpenDM(_ context.Context, with ident.User) (ident.Channel, error) {
	return dmOf(with), nil
}

func dmOf(user ident.User) ident.Channel { return ident.Channel("dm-" + user) }

// visible returns the messages now in a channel, oldest first.
func (w *world) visible(in ident.Channel) (screens []screen) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, m := range w.in(in).messages {
		if m != nil {
			screens = append(screens, screen{w.t, chat.Reply{Messages: []chat.Message{*m}}})
		}
	}
	return screens
}

// shown returns a message by its id.
func (w *world) shown(in ident.Channel, id chat.MessageID) screen {
	w.t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	position, _ := strconv.Atoi(string(id))
	if position == 0 || w.in(in).messages[position-1] == nil {
		w.t.Fatalf("%s has no message %q", in, id)
	}
	return screen{w.t, chat.Reply{Messages: []chat.Message{*w.in(in).messages[position-1]}}}
}

// find returns the newest message in a channel that holds some text.
func (w *world) find(in ident.Channel, piece string) screen {
	w.t.Helper()
	for _, s := range slices.Backward(w.visible(in)) {
		if strings.Contains(s.text(), piece) {
			return s
		}
	}
	w.t.Fatalf("no message in %s holds %q: %v", in, piece, w.visible(in))
	return screen{}
}

func (w *world) board() screen {
	w.t.Helper()
	return w.shown(tableChannel, w.game().Board.ID)
}

// latest is the newest message at the table.
func (w *world) latest() screen {
	w.t.Helper()
	return w.find(tableChannel, "")
}

// offering is the newest message at the table that has a button.
func (w *world) offering(label string) screen {
	w.t.Helper()
	return w.offeringIn(tableChannel, label)
}

func (w *world) offeringIn(in ident.Channel, label string) screen {
	w.t.Helper()
	for _, s := range slices.Backward(w.visible(in)) {
		if strings.Contains(s.String(), "["+label+"]") {
			return s
		}
	}
	w.t.Fatalf("no message offers %q: %v", label, w.visible(in))
	return screen{}
}

// game reads the table's game straight from storage.
func (w *world) game() *game {
	w.t.Helper()
	return w.gameIn(tableChannel)
}

func (w *world) gameIn(in ident.Channel) *game {
	w.t.Helper()
	return w.gameNumbered(int(w.recordIn(in).ID))
}

func (w *world) gameNumbered(n int) *game {
	w.t.Helper()
	g, err := w.bot.Load(storage.GameID(n))
	if err != nil {
		w.t.Fatal(err)
	}
	return &game{g.(*cluegame.Game)}
}

func (w *world) record() storage.Game {
	w.t.Helper()
	return w.recordIn(tableChannel)
}

func (w *world) recordIn(in ident.Channel) (record storage.Game) {
	w.t.Helper()
	err := w.store.View(func(tx *storage.Tx) (err error) {
		record, err = tx.Current(in, "clue")
		return err
	})
	if err != nil {
		w.t.Fatal(err)
	}
	return record
}

type game struct{ *cluegame.Game }

// aim is the target of a stored game of any kind.
func (w *world) aim(id storage.GameID) ui.Target {
	w.t.Helper()
	g, err := w.bot.Load(id)
	if err != nil {
		w.t.Fatal(err)
	}
	return g.(ui.Aimer).Aim()
}

// bare is a control without arguments.
func bare(game ui.Aimer, name ui.ActionName) chat.ControlID {
	return ui.Action[ui.None](name).On(game)
}

// publicLog returns the entries in force at the table.
func (w *world) publicLog() []clue.Entry { return w.game().Clue.PublicView().Entries }
