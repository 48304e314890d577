package e2e

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"cluebot/bot/chat"
)

// A limit on the size of the bot's files stands in for the disk.
func TestHealthFailsOnAFullDiskAndRecovers(t *testing.T) {
	t.Parallel()
	s := serve(t, monitored)
	s.waitForUpkeep()
	limit := func(bytes uint64) {
		must(t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE,
			&unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	channel, ann := s.discord.Channel(), s.discord.User("Ann")
	players := chat.Options{"players": "me, Bo, Cy"}

	limit(0)
	want(t, ann.Run(channel, "clue new", players), "disk")
	if status, body := s.get("/healthz"); status != http.StatusServiceUnavailable || !strings.Contains(body, "full") {
		t.Errorf("on a full disk, health is %d: %s", status, body)
	}
	limit(unix.RLIM_INFINITY)
	eventually(t, "the bot is healthy with nobody playing", func() bool {
		status, _ := s.get("/healthz")
		return status == http.StatusOK
	})
	ann.Run(channel, "clue new", players)
	channel.WaitForText("Cy")
}
