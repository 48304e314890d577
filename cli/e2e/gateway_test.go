package e2e

import (
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
	"cluebot/internal/longrun"
)

func TestAGameGoesOnAfterTheGatewayFails(t *testing.T) {
	t.Parallel()
	dropThen := func(way discordtest.Handshake) func(*discordtest.Server) {
		return func(d *discordtest.Server) {
			d.SpoilHandshakes(way)
			d.Drop()
		}
	}
	reconnect := func(d *discordtest.Server) { d.SendFrame(`{"op":7}`) }
	for name, c := range map[string]struct {
		heartbeat  time.Duration
		cut        func(*discordtest.Server)
		logged     string
		identifies int
		// slow cases wait out a timeout. Package discord tests them with shorter ones.
		slow bool
	}{
		"drop":              {0, (*discordtest.Server).Drop, "lost the gateway", 1, false},
		"op 7":              {0, reconnect, "asked for a new one", 1, false},
		"op 9":              {0, (*discordtest.Server).InvalidateSessions, "", 2, false},
		"op 7 for RESUMED":  {0, dropThen(discordtest.ReconnectForReady), "stuck", 2, true},
		"missed heartbeats": {5 * time.Second, (*discordtest.Server).IgnoreHeartbeats, "stopped answering", 1, true},
	} {
		t.Run(name, func(t *testing.T) {
			if c.slow && !longrun.On() {
				t.Skip("a long run")
			}
			t.Parallel()
			table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{Heartbeat: c.heartbeat}))
			table.turn("Hall")
			c.cut(table.discord)
			table.discord.WaitForBot()
			table.turn("Study")
			table.boardShows("Hall", "Study")
			if n := table.discord.Identifies(); n != c.identifies || !strings.Contains(table.logged(), c.logged) {
				t.Errorf("%d identifies, and want %q in the log", n, c.logged)
			}
		})
	}
}

// BenchmarkDropThenStuckOpen times from a cut to the next answered command, when the
// first new connection never gets its RESUMED, or gets an op 7 that deadlocks discordgo.
func BenchmarkDropThenStuckOpen(b *testing.B) {
	for name, c := range map[string]struct {
		way        discordtest.Handshake
		identifies int
	}{"silence": {discordtest.NoReady, 1}, "deadlock": {discordtest.ReconnectForReady, 2}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				table := openLiveTable(b, serve(b))
				table.discord.SpoilHandshakes(c.way)
				b.StartTimer()
				table.discord.Drop()
				table.discord.WaitForBot()
				table.turn("Hall")
				if n := table.discord.Identifies(); n != c.identifies {
					b.Fatalf("%d identifies, want %d", n, c.identifies)
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/recovery")
		})
	}
}

func TestOneProcessServesEveryShard(t *testing.T) {
	t.Parallel()
	const shards = 3
	s := serveDiscreetly(t, discordtest.Options{Shards: shards})
	var guilds []*discordtest.Guild
	for range shards {
		guilds = append(guilds, s.discord.Guild()) // consecutive ids fall on consecutive shards
	}
	for _, guild := range guilds {
		table := openLiveTableIn(t, s, guild.Channel())
		table.turn("Hall")
		table.boardShows("Hall")
	}
	if n := s.discord.Identifies(); n != shards {
		t.Errorf("%d identifies for %d shards", n, shards)
	}
}

func TestABadTokenExitsWithAClearMessage(t *testing.T) {
	t.Parallel()
	const token, advice = "not.the.token", "the bot token was refused: reset it"
	discord := discordtest.New(t, discordtest.Options{})
	o := runIn(t, t.TempDir(), "", []string{"DISCORD_TOKEN=" + token, "DISCORD_API_URL=" + discord.URL()}, "serve")
	if o.status != 1 || !strings.Contains(o.err, advice) ||
		strings.Contains(o.err, token) || len(discord.History()) != 1 {
		t.Errorf("status %d after %d calls, with:\n%s", o.status, len(discord.History()), o.err)
	}

	s := serveDiscreetly(t, discordtest.Options{})
	s.discord.RefuseBot(4004)
	if status := awaitExitStatus(s); status != 1 || !strings.Contains(s.logged(), advice) {
		t.Errorf("a token that is reset while the bot runs gives status %d", status)
	}
}

func TestARedeliveredInteractionIsRecordedOnce(t *testing.T) {
	t.Parallel()
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	table.turn("Hall").Redeliver()
	table.turn("Study")
	table.boardShows("Study")
	if history := table.ann.Run(table.channel, "clue history",
		nil); strings.Count(history.Text(), "Ann: Plum") != 2 {
		t.Errorf("want two turns in:\n%s", history.Message)
	}
}

func TestSIGTERMFinishesASlowCommandAndItsBoard(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send SIGTERM")
	}
	table := openLiveTable(t, serveDiscreetly(t, discordtest.Options{}))
	table.turn("Hall")
	file := table.ann.Run(table.channel, "clue export", nil).Files[0]
	second, upload := table.discord.Channel(), table.discord.Upload(file.Name, file.Data)

	begun, release := table.discord.HoldDownloads()
	var reply discordtest.Reply
	answered := make(chan error, 1)
	go func() {
		var err error
		reply, err = table.ann.TryRun(t.Context(), second, "clue import", chat.Options{"file": upload})
		answered <- err
	}()
	select {
	case <-begun:
	case err := <-answered:
		t.Fatalf("the import never asked for its file: %v", err)
	}
	if err := table.process.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	table.discord.WaitForDisconnect()
	release()

	if err := <-answered; err != nil {
		t.Fatal(err)
	}
	want(t, reply, "Game imported")
	if status := awaitExitStatus(table.service); status != 0 {
		t.Errorf("exit status %d", status)
	}
	second.WaitForText("Clue board", "Ann: Plum")
}

func TestAKickAndAnInvitationKeepAServersGames(t *testing.T) {
	t.Parallel()
	s := serveDiscreetly(t, discordtest.Options{})
	away, kicked := openLiveTable(t, s), openLiveTable(t, s)
	away.turn("Hall")
	kicked.turn("Hall")
	away.channel.Guild().Outage()
	kicked.channel.Guild().RemoveBot()
	kicked.channel.Guild().InviteBot()
	want(t, kicked.ann.Run(kicked.channel, "clue history", nil), "Ann: Plum")

	s.crashAndRestart()
	want(t, away.ann.Run(away.channel, "clue history", nil), "Ann: Plum")
	want(t, kicked.ann.Run(kicked.channel, "clue history", nil), "Ann: Plum")
}

// awaitExitStatus gives -1 for a process that had to be killed.
func awaitExitStatus(s *service) int {
	process := s.process
	defer time.AfterFunc(time.Minute, func() { _ = process.Process.Kill() }).Stop()
	_ = process.Wait()
	s.process = nil
	return process.ProcessState.ExitCode()
}
