package bot_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"cluebot/bot"
	"cluebot/clue"
	"cluebot/internal/plumbing/chat"
	"cluebot/storage"
)

const guild chat.GuildID = "console"

func person(name string) chat.User {
	return chat.User{ID: chat.UserID("console:" + strings.ToLower(name)), Name: name}
}

// A scene is a bot on a fresh copy of the release's database, at the moment when that was written.
type scene struct {
	*testing.T
	bot   *bot.Bot
	store *storage.Store
	sent  postbox

	user    chat.User
	game    storage.GameID
	channel chat.ChannelID
	reply   chat.Reply
	outcome string
}

// A postbox notes where messages were posted, and whether any was edited.
type postbox struct {
	sync.Mutex
	posts []chat.ChannelID
	edits int
}

func (p *postbox) Post(_ context.Context, to chat.ChannelID, _ chat.Message) (chat.MessageID, error) {
	p.Lock()
	defer p.Unlock()
	p.posts = append(p.posts, to)
	return chat.MessageID(strconv.Itoa(len(p.posts))), nil
}

func (p *postbox) Edit(context.Context, chat.ChannelID, chat.MessageID, chat.Message) error {
	p.Lock()
	defer p.Unlock()
	p.edits++
	return nil
}

func (*postbox) Delete(context.Context, chat.ChannelID, chat.MessageID) error { return nil }
func (*postbox) Pin(context.Context, chat.ChannelID, chat.MessageID) error    { return nil }

func (*postbox) OpenDM(_ context.Context, with chat.UserID) (chat.ChannelID, error) {
	return "console-dm:" + chat.ChannelID(with), nil
}

func newScene(t *testing.T) *scene {
	s := &scene{T: t, channel: "console-channel:elsewhere"}
	path := filepath.Join(t.TempDir(), "games.db")
	data, err := os.ReadFile("testdata/controls1.bolt")
	s.must(err)
	s.must(os.WriteFile(path, data, 0o600))
	s.store, err = storage.Open(path)
	s.must(err)
	s.bot = bot.New(bot.Options{
		Store: s.store, Sender: &s.sent, Serves: func(chat.ChannelID) bool { return true },
		Logger:     slog.New(slog.NewTextHandler(t.Output(), nil)),
		Now:        func() time.Time { return time.Date(2026, 3, 1, 19, 12, 0, 0, time.UTC) },
		Random:     rand.NewChaCha8([32]byte{}),
		StaleAfter: 336 * time.Hour, KeepFor: 720 * time.Hour, CleanupCron: "@hourly", TurnTimeout: 2 * time.Minute,
		Observe: func(_, outcome string, _ time.Duration) { s.outcome = outcome },
	})
	t.Cleanup(func() {
		s.must(s.bot.Close(context.Background()))
		s.must(s.store.Close())
	})
	return s
}

// openScene uses a control in the channel of its game.
func openScene(t *testing.T, u use) *scene {
	s := newScene(t)
	number, _, _ := strings.Cut(string(u.control), "/")
	id, err := strconv.Atoi(number)
	s.must(err)
	if s.user, s.game = person(u.by), storage.GameID(id); id != 0 {
		s.channel = s.record(s.game).Channel
	}
	request := chat.Request{Kind: chat.Press, Control: u.control, Values: u.values, Options: u.fields}
	if u.fields != nil {
		request.Kind = chat.Submit
	}
	s.reply = s.do(request)
	return s
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) do(r chat.Request) chat.Reply {
	r.User, r.Channel, r.Guild, s.outcome = s.user, s.channel, guild, ""
	reply := s.bot.Handle(s.Context(), r)
	s.must(s.bot.Flush(s.Context()))
	if s.outcome != "done" {
		s.Fatalf("%s was %s: %s", cmp.Or(r.Command, string(r.Control)), s.outcome, wording(reply))
	}
	return reply
}

func (s *scene) record(id storage.GameID) (g storage.Game) {
	s.must(s.store.View(func(tx *storage.Tx) (err error) {
		g, err = tx.Game(id)
		return err
	}))
	return g
}

func wording(r chat.Reply) (text string) {
	if r.Form != nil {
		return r.Form.Title
	}
	for _, m := range r.Messages {
		text += m.Content + "\n"
		for _, e := range m.Embeds {
			text += e.Title + "\n" + e.Description + "\n"
		}
	}
	return text
}

func rowsOf(r chat.Reply) (rows []chat.Row) {
	for _, m := range r.Messages {
		rows = append(rows, m.Rows...)
	}
	return rows
}

func labels(r chat.Reply) (text string) {
	if r.Form != nil {
		for _, field := range r.Form.Fields {
			for _, c := range field.Choices {
				text += c.Label + "\n"
			}
		}
	}
	for _, row := range rowsOf(r) {
		for _, b := range row.Buttons {
			text += b.Label + "\n"
		}
		if row.Menu != nil {
			for _, c := range row.Menu.Choices {
				text += c.Label + "\n"
			}
		}
	}
	return text
}

// knowledge exports the channel's game, and spells it out in words that are this test's own.
func (s *scene) knowledge() string {
	file, err := clue.ReadFile(s.do(chat.Request{Kind: chat.Run, Command: "clue export"}).Messages[0].Files[0].Data)
	s.must(err)
	v := file.View()
	seats, hands := "seats", "hands"
	for _, p := range v.Players {
		seats, hands = seats+" "+p.Name, fmt.Sprint(hands, " ", p.HandSize)
	}
	lines := []string{"", seats, hands, "edition " + v.Edition, "rule " + string(v.Rule)}
	for _, e := range v.Entries {
		var cards []string
		for card := range e.Cards.All() {
			cards = append(cards, v.Deck.Short(card))
		}
		line := fmt.Sprint(e.Kind, " ", v.HolderName(e.Holder), " ", strings.Join(cards, "+"))
		for _, answer := range []struct {
			lead  string
			seats clue.HolderSet
		}{{" passed ", e.Passes}, {" showed ", e.Shows}} {
			for seat := range answer.seats.All() {
				line, answer.lead = line+answer.lead+v.HolderName(seat), "+"
			}
		}
		if e.Correct {
			line += " correct"
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, ""), "\n")
}

// An effect checks a scene, or takes it a step further. It looks for names and
// for what is stored, since the wording and layout of replies may change.
type effect func(*scene)

func (s *scene) contains(text string, parts ...string) {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("there is no %q in:\n%s", part, text)
		}
	}
}

func says(names ...string) effect    { return func(s *scene) { s.contains(wording(s.reply), names...) } }
func offers(names ...string) effect  { return func(s *scene) { s.contains(labels(s.reply), names...) } }
func knowsStart(start string) effect { return func(s *scene) { s.contains(s.knowledge(), "\n"+start) } }
func as(name string) effect          { return func(s *scene) { s.user = person(name) } }

func knows(lines ...string) effect {
	return func(s *scene) {
		for _, line := range lines {
			knowsStart(line + "\n")(s)
		}
	}
}

func knowsTimes(want int, line string) effect {
	return func(s *scene) {
		if known := s.knowledge(); strings.Count(known, line+"\n") != want {
			s.Errorf("want %q %d times in:%s", line, want, known)
		}
	}
}

func stores(part string) effect {
	return func(s *scene) { s.contains(string(s.record(s.game).State), part) }
}

func stage(want storage.Stage) effect { return func(s *scene) { stageOf(s.game, want)(s) } }

func stageOf(id storage.GameID, want storage.Stage) effect {
	return func(s *scene) {
		if got := s.record(id).Stage; got != want {
			s.Errorf("game %d is %s, want %s", id, got, want)
		}
	}
}

func timerRuns(s *scene) {
	if s.record(s.game).Wake.IsZero() {
		s.Error("no timer is running")
	}
}

func forgotten(s *scene) {
	if g := s.record(1); strings.Contains(fmt.Sprint(g.Members, string(g.State)), string(s.user.ID)) {
		s.Errorf("the game still names %s", s.user.Name)
	}
}

func decks(owner storage.Owner, want ...string) effect {
	return func(s *scene) {
		var got []string
		s.must(s.store.View(func(tx *storage.Tx) error {
			saved, err := tx.Decks(owner)
			for _, deck := range saved {
				got = append(got, deck.Name)
			}
			return err
		}))
		if slices.Sort(got); !slices.Equal(got, want) {
			s.Errorf("%s has the decks %q, want %q", owner, got, want)
		}
	}
}

func opensForm(holding string) effect {
	return func(s *scene) {
		if s.reply.Form == nil {
			s.Fatal("no form was opened")
		}
		var values string
		for _, f := range s.reply.Form.Fields {
			values += f.Value + "\n"
		}
		s.contains(values, holding)
	}
}

func posts(to chat.ChannelID) effect {
	return func(s *scene) {
		if !slices.Contains(s.sent.posts, to) {
			s.Errorf("nothing was posted in %s", to)
		}
	}
}

func postsInChannel(s *scene) { posts(s.channel)(s) }

func sendsNothing(s *scene) {
	if len(s.sent.posts) > 0 || s.sent.edits > 0 {
		s.Errorf("it posted in %q, and made %d edits", s.sent.posts, s.sent.edits)
	}
}

// differsFrom shows that an option was heeded.
func differsFrom(other chat.ControlID) effect {
	return func(s *scene) {
		if r := s.do(chat.Request{Kind: chat.Press, Control: other}); wording(r)+labels(r) == wording(s.reply)+labels(s.reply) {
			s.Errorf("%s gives the same reply", other)
		}
	}
}

func leadsTo(action string) effect {
	return func(s *scene) {
		if !slices.ContainsFunc(rowsOf(s.reply), func(r chat.Row) bool { return r.Menu != nil && runs(r.Menu.ID, action) }) {
			s.Errorf("the reply has no menu for %s", action)
		}
	}
}

func runs(id chat.ControlID, action string) bool { return strings.Contains(string(id), "/"+action+"/") }

// follow presses the reply's first button that runs an action, or submits its form as it stands.
func follow(action string) effect {
	return func(s *scene) {
		if form := s.reply.Form; form != nil {
			fields := chat.Options{}
			for _, field := range form.Fields {
				for _, c := range field.Choices {
					if c.Selected {
						fields[field.Name] = strings.TrimPrefix(fields[field.Name]+","+c.Value, ",")
					}
				}
			}
			s.reply = s.do(chat.Request{Kind: chat.Submit, Control: form.ID, Options: fields})
			return
		}
		for _, row := range rowsOf(s.reply) {
			for _, b := range row.Buttons {
				if runs(b.ID, action) && !b.Disabled {
					thenPress(s.user.Name, b.ID)(s)
					return
				}
			}
		}
		s.Fatalf("the reply has no button for %s:\n%s", action, wording(s.reply))
	}
}

func thenPress(by string, id chat.ControlID) effect {
	return func(s *scene) {
		s.user = person(by)
		s.reply = s.do(chat.Request{Kind: chat.Press, Control: id})
	}
}

func thenRun(command string, options chat.Options) effect {
	return func(s *scene) { s.reply = s.do(chat.Request{Kind: chat.Run, Command: command, Options: options}) }
}
