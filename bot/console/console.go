// Package console plays the part of Discord in a terminal or for a script. One
// keyboard stands for every player, and each message says who would see it.
package console

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// maxLine leaves room for a whole game file pasted as an option.
const maxLine = 2 << 20

// A Handler is the bot behind a console.
type Handler interface {
	chat.Handler
	// Flush waits until the messages that are not replies have been sent.
	Flush(ctx context.Context) error
}

// Options configure a console.
type Options struct {
	// PictureDir receives pictures and other files. If it is empty, a temporary
	// folder is made on first use.
	PictureDir string
	// FullEdits prints an edited message whole, where only its first line would be.
	FullEdits bool
	// Language is every player's and the server's, as a code like "de". One that the bot lacks is English.
	Language string
}

// A Console is a [chat.Sender] whose messages [Console.Run] prints.
type Console struct {
	out       io.Writer
	locale    i18n.Locale
	words     *i18n.Printer
	files     fileStore
	fullEdits bool
	// run keeps message ids apart from those that an earlier run left in storage.
	run     string
	arrived chan struct{}

	mu      sync.Mutex
	posts   int
	changes []change // not yet printed
}

// New returns a console that prints to out.
func New(out io.Writer, opts Options) *Console {
	return &Console{
		out: out, locale: i18n.Locale(opts.Language), words: i18n.LanguageOf(opts.Language).Printer(),
		files: fileStore{dir: opts.PictureDir}, fullEdits: opts.FullEdits,
		run: rand.Text()[:8], arrived: make(chan struct{}, 1),
	}
}

// Run obeys the lines of in until they end, one says quit, or ctx ends. If in
// and out are a terminal it prompts. Otherwise it echoes each line, and returns
// an error at the end if it could not understand them all. Call it once.
func (c *Console) Run(ctx context.Context, h Handler, in io.Reader) error {
	s := newSession(c, h)
	if t := openTerminal(in, c.out); t != nil {
		return s.converse(ctx, t)
	}
	return s.play(ctx, in)
}

// play runs a script.
func (s *session) play(ctx context.Context, in io.Reader) error {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, maxLine)
	var misread []string
	for n := 1; !s.done; n++ {
		if err := s.settle(ctx); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case more := <-inBackground(lines.Scan):
			s.done = !more
		}
		if s.done {
			if err := lines.Err(); err != nil {
				return fmt.Errorf("reading line %d: %w", n, err)
			}
			break
		}
		s.echo(lines.Text())
		if err := s.obey(ctx, lines.Text()); err != nil {
			s.say("Line {line}: {cause}", n, err)
			misread = append(misread, strconv.Itoa(n))
		}
	}
	return errors.Join(s.settle(ctx), misreadError(misread))
}

func misreadError(lines []string) error {
	switch len(lines) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("line %s of the script was not understood", lines[0])
	}
	return fmt.Errorf("lines %s of the script were not understood", strings.Join(lines, ", "))
}

// inBackground lets a read, which cannot be cancelled, be abandoned.
func inBackground[T any](read func() T) <-chan T {
	result := make(chan T, 1)
	go func() { result <- read() }()
	return result
}
