package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

func (s *service) backups() []string {
	found, _ := filepath.Glob(filepath.Join(s.folder, "backups", "cluebot-*.db"))
	return found
}

func (s *service) waitForUpkeep() {
	eventually(s.t, "the upkeep is done", func() bool { return strings.Contains(s.logged(), "upkeep is done") })
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoCommandBeginsANewDatabaseBesideBackups(t *testing.T) {
	t.Parallel()
	s := newService(t, discordtest.Options{})
	run := func(input string, args ...string) outcome { return runIn(t, s.folder, input, s.settings, args...) }
	run("/clue new players:me, Zebedee, Cy", "console")
	s.start()
	s.waitForUpkeep()
	s.kill()
	backup := s.backups()[0]
	for _, lose := range []func(){
		func() { must(t, os.Truncate(s.database(), 0)) },
		func() {
			blank, err := bolt.Open(s.database(), 0o600, nil)
			must(t, err)
			must(t, blank.Close())
		},
		func() { must(t, os.Remove(s.database())) },
	} {
		lose()
		for _, command := range []string{"console", "compact", "doctor", "serve"} {
			o := run("", command)
			said := o.out + o.err
			if o.status != 1 || !strings.Contains(said, "copy "+backup) || !strings.Contains(said, "begin afresh") {
				t.Fatalf("%s ends with %+v", command, o)
			}
		}
	}
	if o := run("", "console", "--example"); o.status != 0 {
		t.Errorf("the example, which has a database of its own, ends with %+v", o)
	}

	saved, err := os.ReadFile(backup)
	must(t, err)
	writeFile(t, s.folder, "cluebot.db", saved)
	if o := run("/clue board", "console", "--full"); !strings.Contains(o.out, "Zebedee") {
		t.Errorf("after a restore: %+v", o)
	}
	must(t, os.Remove(s.database()))
	must(t, os.Rename(backup, filepath.Join(s.folder, "kept.db")))
	if o := run("", "console"); o.status != 0 {
		t.Errorf("beginning afresh ends with %+v", o)
	}
}

func TestBackupsGoOnBesideAnEmptyOneFromTheFuture(t *testing.T) {
	t.Parallel()
	s := newService(t, discordtest.Options{})
	must(t, os.Mkdir(filepath.Join(s.folder, "backups"), 0o700))
	writeFile(t, s.folder, "backups/cluebot-29990101T000000Z.db", nil)
	s.start()
	s.waitForUpkeep()
	if found := s.backups(); len(found) != 2 {
		t.Errorf("the backups are %q", found)
	}
}

func TestAQuietGameIsWarnedAfterDowntime(t *testing.T) {
	t.Parallel()
	s := serve(t)
	channel, ann, bo := s.discord.Channel(), s.discord.User("Ann"), s.discord.User("Bo")
	ann.Run(channel, "clue new", chat.Options{"mode": "dealt", "players": "me " + bo.Mention(), "computers": "1"})
	s.kill()
	s.settings = append(s.settings, "CLUEBOT_STALE_AFTER=1ms", "CLUEBOT_CLEANUP_CRON=@every 1s")
	s.start()
	channel.WaitForText("gone quiet", "Keep")
}
