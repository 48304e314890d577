package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cluebot/bot/discord/discordtest"
)

var binary string

func TestMain(m *testing.M) {
	discordtest.OverlapWaits()
	folder, err := os.MkdirTemp("", "cluebot-e2e-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(folder, "cluebot.exe") // Windows needs the suffix, and the rest do not mind
	output, err := exec.Command("go", "build", "-o", binary, "cluebot").CombinedOutput()
	status := 1
	if err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, output)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(folder)
	os.Exit(status)
}

// watchSources shows the binary's sources to go test, which would otherwise
// reuse a cached result after they change. It counts only once tests are running.
var watchSources = sync.OnceFunc(func() {
	_ = filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		_, _ = os.Stat(path)
		return nil
	})
})

// command runs the binary in a folder of its own, with these settings and no others.
func command(folder string, settings []string, args ...string) *exec.Cmd {
	watchSources()
	cmd := exec.Command(binary, args...)
	cmd.Dir = folder
	cmd.Env = append([]string{"CLUEBOT_DB=" + filepath.Join(folder, "cluebot.db"), "TMPDIR=" + folder}, settings...)
	return cmd
}

type outcome struct {
	status   int
	out, err string
}

func runIn(t testing.TB, folder, input string, settings []string, args ...string) outcome {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := command(folder, settings, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), out.String(), errs.String()}
}

// A service is `cluebot serve`, pointed at the stand-in.
type service struct {
	t        testing.TB
	discord  *discordtest.Server
	folder   string
	settings []string
	process  *exec.Cmd

	mu   sync.Mutex
	logs bytes.Buffer
}

func newService(t testing.TB, o discordtest.Options, settings ...string) *service {
	s := &service{t: t, discord: discordtest.New(t, o), folder: t.TempDir()}
	s.settings = append([]string{"DISCORD_TOKEN=" + discordtest.Token, "DISCORD_API_URL=" + s.discord.URL()},
		settings...)
	t.Cleanup(func() {
		s.kill()
		if t.Failed() {
			t.Log(s.logged())
		}
	})
	return s
}

func serve(t testing.TB, settings ...string) *service {
	s := newService(t, discordtest.Options{}, settings...)
	s.start()
	return s
}

func (s *service) start() {
	s.process = command(s.folder, s.settings, "serve")
	s.process.Stderr = s
	if err := s.process.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.discord.WaitForBot()
}

// kill is kill -9.
func (s *service) kill() {
	if s.process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait()
		s.process = nil
	}
}

func (s *service) crashAndRestart() {
	s.kill()
	s.start()
}

func (s *service) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logs.Write(p)
}

func (s *service) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logs.String()
}

func want(t testing.TB, r discordtest.Reply, pieces ...string) {
	t.Helper()
	if !r.Has(pieces...) || !r.Ephemeral {
		t.Fatalf("want a private reply with %q, got:\n%s", pieces, r.Message)
	}
}
