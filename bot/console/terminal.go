package console

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/term"
	"golang.org/x/time/rate"
)

type terminal struct {
	*term.Terminal
	in, out int // file descriptors
}

// openTerminal returns nil unless a person is at both ends.
func openTerminal(in io.Reader, out io.Writer) *terminal {
	keys, isFile := in.(*os.File)
	if !isFile || !term.IsTerminal(int(keys.Fd())) {
		return nil
	}
	screen, isFile := out.(*os.File)
	if !isFile || !term.IsTerminal(int(screen.Fd())) {
		return nil
	}
	both := struct {
		io.Reader
		io.Writer
	}{in, out}
	return &terminal{term.NewTerminal(both, ""), int(keys.Fd()), int(screen.Fd())}
}

// converse prompts for lines. Ctrl-C and Ctrl-D are ways to quit, not failures.
func (s *session) converse(ctx context.Context, t *terminal) error {
	s.out = t
	everySecond := rate.Sometimes{Interval: time.Second}
	s.progress = func(text string) {
		everySecond.Do(func() { _, _ = io.WriteString(t, printable(s.plain(text))+"\n") })
	}
	s.say("Type help for what the console understands, and quit to leave.")
	err := s.settle(ctx)
	for err == nil && !s.done {
		var line string
		line, err = s.prompt(ctx, t)
		if err != nil {
			break
		}
		if mistake := s.obey(ctx, line); mistake != nil {
			plain, _ := s.words.Refusal(mistake)
			s.write(cmp.Or(plain, mistake.Error()) + "\n\n")
		}
		err = s.settle(ctx)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		s.write("\n")
		return nil
	}
	return err
}

// prompt reads a line, printing messages that arrive meanwhile. The terminal is
// raw only for that long, so that Ctrl-C can interrupt a slow command.
func (s *session) prompt(ctx context.Context, t *terminal) (string, error) {
	cooked, err := term.MakeRaw(t.in)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(t.in, cooked) }()
	if width, height, err := term.GetSize(t.out); err == nil && width > 0 {
		_ = t.SetSize(width, height) // it fails only as the next write will
	}
	t.SetPrompt(s.promptText())
	// Keys are read on another goroutine, which hands the line over to be completed here.
	toComplete, completed := make(chan string), make(chan string, 1)
	t.AutoCompleteCallback = func(line string, cursor int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		select {
		case toComplete <- line[:cursor]:
			start := <-completed
			return start + line[cursor:], len(start), true
		case <-ctx.Done():
			return "", 0, false
		}
	}
	var line string
	typed := inBackground(func() (err error) {
		line, err = t.ReadLine()
		return err
	})
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-s.console.arrived:
			s.printChanges()
		case start := <-toComplete:
			completed <- s.tab(ctx, start)
		case err := <-typed:
			return line, err
		}
	}
}
