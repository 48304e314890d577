package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/clue"
	"cluebot/solver/solvertest"
)

// A shape is a kind of game that is slow to solve.
type shape struct {
	deck           []int
	players, turns int
	// noPasses keeps only the cards shown, which rules out least.
	noPasses bool
}

var (
	largest  = []int{13, 13, 13, 13, 12}
	noPasses = shape{largest, 10, 100, true}
)

func (s shape) play(seed uint64) solvertest.Position {
	setup := solvertest.Counted(solvertest.Setup(solvertest.Deck(s.deck...), s.players, clue.FirstAnswers))
	return solvertest.Play(rand.New(rand.NewPCG(seed, 14)), setup, s.turns)
}

// file is such a game as its first player knows it. Each seed gives another, so no cache helps.
func (s shape) file(b *testing.B, seed uint64) []byte {
	p := s.play(seed)
	if s.noPasses {
		bare, err := clue.NewGame(p.Game.Setup)
		for _, e := range p.View(clue.Nobody).Entries {
			e.Passes = 0
			if err == nil && e.Shows != 0 {
				_, err = bare.Record(e.Event)
			}
		}
		p.Game = bare
		if err != nil {
			b.Fatal(err)
		}
	}
	data, err := p.View(0).File()
	if err != nil {
		b.Fatal(err)
	}
	return data
}

func testdata(b *testing.B, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		b.Fatal(err)
	}
	return data
}

func patientService(b *testing.B) *service {
	s := newService(b, discordtest.Options{Load: true, Patience: 2 * time.Minute}, monitored)
	s.start()
	return s
}

func (s *service) tryImport(ctx context.Context, by *discordtest.User, in *discordtest.Channel, file []byte) error {
	reply, err := by.TryRun(ctx, in, "clue import", chat.Options{"file": s.discord.Upload("game.json", file)})
	if err == nil && !reply.Has("mported") {
		return fmt.Errorf("an import failed:\n%s", reply.Message)
	}
	return err
}

// BenchmarkBeside plays at classic tables while others make heavy work.
func BenchmarkBeside(b *testing.B) {
	imports := func(of shape) func(context.Context, *testing.B, *service, *sync.WaitGroup) {
		return func(ctx context.Context, b *testing.B, s *service, heavy *sync.WaitGroup) {
			user := s.discord.User("Max")
			for i := range 8 {
				file := of.file(b, uint64(i))
				if i == 0 && slices.Equal(of.deck, largest) {
					file = testdata(b, "large-no-passes.json")
				}
				heavy.Go(func() { reportUnlessStopped(ctx, b, s.tryImport(ctx, user, s.discord.Channel(), file)) })
			}
		}
	}
	b.Run("imports", beside(imports(noPasses)))
	b.Run("small imports", beside(imports(shape{[]int{6, 6, 9}, 6, 150, true})))
	b.Run("notebooks", beside(tenNotebooks))
	b.Run("hints", beside(func(ctx context.Context, b *testing.B, s *service, heavy *sync.WaitGroup) {
		for i := range 40 {
			user, channel, file := s.discord.User("Max"), s.discord.Channel(),
				shape{largest, 4 + i%7, 10 + 2*i, false}.file(b, uint64(i))
			heavy.Go(func() {
				err := s.tryImport(ctx, user, channel, file)
				for err == nil {
					var reply discordtest.Reply
					reply, err = user.TryRun(ctx, channel, "clue hint", nil)
					if err == nil && !reply.Has("Hint") {
						err = fmt.Errorf("a hint failed:\n%s", reply.Message)
					}
				}
				reportUnlessStopped(ctx, b, err)
			})
		}
	}))
}

// tenNotebooks plays on at a 64-card table where everyone has a notebook in their direct messages.
func tenNotebooks(ctx context.Context, b *testing.B, s *service, heavy *sync.WaitGroup) {
	game, host, channel := shape{largest, 10, 0, false}, s.discord.User("Max"), s.discord.Channel()
	tb := &table{
		channel: channel, ann: host, truth: game.play(1),
		rng: rand.New(rand.NewPCG(1, 1)), confirmed: map[clue.EntryID]turn{},
	}
	file := game.file(b, 1)
	heavy.Go(func() {
		err := s.tryImport(ctx, host, channel, file)
		// An entry is stored before its reply is worked out, so nobody waits for one.
		run := func(user *discordtest.User, command string, options chat.Options) {
			heavy.Go(func() {
				_, err := user.TryRun(ctx, channel, command, options)
				reportUnlessStopped(ctx, b, err)
			})
		}
		users := []*discordtest.User{host}
		for _, player := range tb.truth.Game.Players[1:] {
			user := s.discord.User(player.Name)
			_, failed := user.TryRun(ctx, channel, "clue join", chat.Options{"seat": player.Name})
			users, err = append(users, user), errors.Join(err, failed)
		}
		for seat, user := range users {
			run(user, "clue hand", chat.Options{"cards": tb.names(tb.truth.Deal[seat])})
			run(user, "clue notebook", chat.Options{"dm": "true"})
		}
		for err == nil && ctx.Err() == nil {
			second, cancel := context.WithTimeout(ctx, time.Second)
			if _, failed := tb.record(second); second.Err() == nil {
				err = failed
			}
			<-second.Done()
			cancel()
		}
		b.Log(tb.turns, "turns at the large table")
		if tb.turns < 5 {
			b.Error("the large table hardly played, which is no load")
		}
		reportUnlessStopped(ctx, b, err)
	})
}

func reportUnlessStopped(ctx context.Context, b *testing.B, err error) {
	if err != nil && ctx.Err() == nil {
		b.Error(err)
	}
}

func beside(load func(context.Context, *testing.B, *service, *sync.WaitGroup)) func(*testing.B) {
	const tableCount, turns, pace = 10, 200, 75 * time.Millisecond
	return func(b *testing.B) {
		for b.Loop() {
			s := patientService(b)
			var tables []*table
			for i := range tableCount {
				tables = append(tables, newTable(s, uint64(i)))
				if err := tables[i].open(b.Context()); err != nil {
					b.Fatal(err)
				}
				tables[i].channel.WaitForText("Clue board")
			}
			ctx, stop := context.WithCancel(b.Context())
			var heavy sync.WaitGroup
			cpuBefore, began := s.metric("process_cpu_seconds_total"), time.Now()
			load(ctx, b, s, &heavy)
			var replies, boards []time.Duration
			for i := 0; i < turns && time.Since(began) < 2*turns*pace; i++ {
				tb, sent := tables[i%tableCount], time.Now()
				if _, err := tb.record(b.Context()); err != nil {
					b.Fatal(err)
				}
				replies = append(replies, time.Since(sent))
				tb.channel.WaitForText("Clue board", fmt.Sprintf("%d · ", tb.turns))
				boards = append(boards, time.Since(sent))
				time.Sleep(pace - time.Since(sent))
			}
			b.ReportMetric((s.metric("process_cpu_seconds_total")-cpuBefore)/time.Since(began).Seconds(), "cores")
			resident := peakResidentMiB(b, s)
			stop()
			heavy.Wait()
			s.kill()
			reply, board := percentile(replies, 0.99), percentile(boards, 0.99)
			b.ReportMetric(reply, "reply-p99-ms")
			b.ReportMetric(board, "board-p99-ms")
			b.ReportMetric(percentile(boards, 1), "worst-ms")
			b.ReportMetric(resident, "peak-MiB")
			if reply > 250 || board > 250 || resident > 256 {
				b.Errorf("replies %.0f ms and boards %.0f ms at p99, %.0f MiB: over a target", reply, board, resident)
			}
		}
	}
}

// BenchmarkReview times /clue review from the command to its answer.
func BenchmarkReview(b *testing.B) {
	for _, game := range []struct {
		name string
		file []byte
	}{
		{"large-review", testdata(b, "large-review.json")},
		{"large-no-passes", testdata(b, "large-no-passes.json")},
		{"64 cards 400 turns", shape{[]int{20, 20, 24}, 6, 400, false}.file(b, 1)},
		{"40 cards no passes", shape{[]int{12, 12, 16}, 8, 200, true}.file(b, 2)},
		{"21 cards no passes", shape{[]int{6, 6, 9}, 6, 150, true}.file(b, 3)},
	} {
		b.Run(game.name, func(b *testing.B) {
			for b.Loop() {
				s := patientService(b)
				user, channel := s.discord.User("Max"), s.discord.Channel()
				if err := s.tryImport(b.Context(), user, channel, game.file); err != nil {
					b.Fatal(err)
				}
				user.Run(channel, "clue end", nil)
				// A channel's heavy tasks take turns, so the board's time is reported apart.
				ended := time.Now()
				channel.WaitForText("has ended")
				b.ReportMetric(time.Since(ended).Seconds(), "board-s")
				cpuBefore, began := s.metric("process_cpu_seconds_total"), time.Now()
				want(b, user.Run(channel, "clue review", nil), "Review", "Chart of")
				took, cpu := time.Since(began).Seconds(), s.metric("process_cpu_seconds_total")-cpuBefore
				b.ReportMetric(cpu, "cpu-s")
				s.kill()
				b.ReportMetric(took, "review-s")
				if took > 3 {
					b.Errorf("the review took %.1f s, and %.1f CPU seconds", took, cpu)
				}
			}
		})
	}
}

// BenchmarkContradictions has 200 tables record, all at once, a pass by a player who is known to hold one of the cards.
func BenchmarkContradictions(b *testing.B) {
	const tableCount, turns = 200, 8
	for b.Loop() {
		s := patientService(b)
		tables := make([]*table, tableCount)
		for i := range tables {
			tables[i] = newTable(s, uint64(i))
		}
		together := func(play func(*table) error, board ...string) {
			var all sync.WaitGroup
			for _, tb := range tables {
				all.Go(func() { reportUnlessStopped(b.Context(), b, play(tb)) })
			}
			all.Wait()
			if b.Failed() {
				b.FailNow()
			}
			for _, tb := range tables {
				tb.channel.WaitForText(board...)
			}
		}
		together(func(tb *table) error {
			err := tb.open(b.Context())
			for err == nil && tb.turns < turns {
				_, err = tb.record(b.Context())
			}
			return err
		}, fmt.Sprintf("%d · ", turns))
		before := s.metric("process_cpu_seconds_total")
		together(func(tb *table) error { return tb.contradict(b.Context()) }, "An entry is wrong")
		cpu := s.metric("process_cpu_seconds_total") - before
		s.kill()
		b.ReportMetric(cpu, "cpu-s")
		if cpu > 2 {
			b.Errorf("%.2f CPU seconds", cpu)
		}
	}
}

// contradict has the next player repeat an answered suggestion, and nobody show.
func (tb *table) contradict(ctx context.Context) error {
	setup := &tb.truth.Game.Setup
	by := clue.Holder(tb.turns % len(setup.Players))
	for _, e := range tb.truth.View(clue.Nobody).Entries {
		if e.Shows == 0 || e.Shows.Has(by) {
			continue
		}
		reply, err := tb.ann.TryRun(ctx, tb.channel, "clue suggest",
			chat.Options{"cards": tb.names(e.Cards), "by": setup.HolderName(by), "shown_by": "nobody"})
		if err == nil && !reply.Has("does not fit the other entries. **") {
			return fmt.Errorf("no question was asked:\n%s", reply.Message)
		}
		return err
	}
	return fmt.Errorf("no suggestion was answered in %d turns", tb.turns)
}
