package e2e

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/discord/discordtest"
)

const monitored = "CLUEBOT_HTTP_ADDR=127.0.0.1:0"

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

// get asks the latest process's own HTTP server.
func (s *service) get(path string) (status int, body string) {
	s.t.Helper()
	var found [][]string
	eventually(s.t, "the address is logged", func() bool {
		found = regexp.MustCompile(`address=(127\.0\.0\.1:\d+)`).FindAllStringSubmatch(s.logged(), -1)
		return len(found) > 0
	})
	response, err := http.Get("http://" + found[len(found)-1][1] + path)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func (s *service) metric(name string) float64 {
	s.t.Helper()
	_, all := s.get("/metrics")
	_, rest, _ := strings.Cut(all, "\n"+name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(line, 64)
	if err != nil {
		s.t.Fatalf("no metric %s in:\n%s", name, all)
	}
	return value
}

func (s *service) database() string { return filepath.Join(s.folder, "cluebot.db") }

func TestHealthFollowsTheGatewayAndMetricsHoldNoCards(t *testing.T) {
	t.Parallel()
	s := serve(t, monitored)
	health := func(want int) func() bool {
		return func() bool { status, _ := s.get("/healthz"); return status == want }
	}
	eventually(t, "the bot is healthy", health(http.StatusOK))
	channel, ann := s.discord.Channel(), s.discord.User("Ann")
	ann.Run(channel, "clue new", chat.Options{"players": "me, Bo, Cy"})
	ann.Run(channel, "clue suggest", chat.Options{"cards": "plum rope hall", "shown_by": "Bo", "card": "rope"})
	ann.Run(channel, "clue suggest", chat.Options{"cards": "plum"})
	for _, outcome := range []string{"done", "refused"} {
		if n := s.metric(`cluebot_requests_total{action="clue suggest",outcome="` + outcome + `"}`); n != 1 {
			t.Errorf("%v suggestions are counted as %s", n, outcome)
		}
	}
	if _, all := s.get("/metrics"); regexp.MustCompile(`(?i)\b(plum|rope|hall|ann)\b|` +
		string(ann.ID) + "|" + discordtest.Token).MatchString(all) {
		t.Errorf("the metrics hold a card, a user or the token:\n%s", all)
	}
	if status, profile := s.get("/debug/pprof/goroutine?debug=1"); status != http.StatusOK ||
		!strings.Contains(profile, "RunTimers") {
		t.Errorf("pprof answers %d:\n%s", status, profile)
	}
	restore := s.discord.Interrupt()
	eventually(t, "the drop shows", health(http.StatusServiceUnavailable))
	restore()
	eventually(t, "the bot is healthy again", health(http.StatusOK))
}

func TestAHotBackupRestoresADamagedDatabase(t *testing.T) {
	t.Parallel()
	s := serve(t, monitored, "CLUEBOT_BACKUP_CRON=@every 1s", "CLUEBOT_BACKUP_KEEP=2")
	channel, ann := s.discord.Channel(), s.discord.User("Ann")
	ann.Run(channel, "clue new", chat.Options{"players": "me, Bo, Cy"})
	ann.Run(channel, "clue suggest", chat.Options{"cards": "plum rope hall", "shown_by": "Bo", "card": "rope"})
	recorded := float64(time.Now().Unix())
	eventually(t, "there is a newer backup", func() bool {
		return s.metric("cluebot_last_backup_timestamp_seconds") > recorded
	})
	if o := runIn(t, s.folder, "", nil, "compact"); o.status != 1 || !strings.Contains(o.err, "another process") {
		t.Errorf("a second process on the file ends with %+v", o)
	}
	s.kill()

	damage := strings.Repeat("not a database ", 3000)
	writeFile(t, s.folder, "cluebot.db", []byte(damage))
	o := runIn(t, s.folder, "", s.settings, "serve")
	if left, _ := os.ReadFile(s.database()); o.status != 1 ||
		!strings.Contains(o.err, "restore a backup") || string(left) != damage {
		t.Fatalf("a damaged file was changed, or ends with %+v", o)
	}

	backups, _ := filepath.Glob(filepath.Join(s.folder, "backups", "cluebot-*.db"))
	newest, err := os.ReadFile(backups[len(backups)-1])
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, s.folder, "cluebot.db", newest)
	if o := runIn(t, s.folder, "", nil, "compact"); o.status != 0 {
		t.Errorf("compact ends with %+v", o)
	}
	s.start()
	want(t, ann.Run(channel, "clue history", nil), "Bo showed Rope in turn 1")
}
