package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"cluebot/bot"
	"cluebot/bot/console"
	"cluebot/config"
	"cluebot/internal/i18n"
	"cluebot/storage"
)

type consoleCommand struct {
	Script   string `arg:"" optional:"" help:"A file of console lines. Without one, standard input is read."`
	Example  bool   `help:"Play the built-in example evening, on a database that is thrown away."`
	Pictures string `placeholder:"DIR" help:"Save pictures and exports here, not in a temporary folder."`
	Full     bool   `help:"Print each edited board or notebook in full, not as one line."`
	Lang     string `default:"en" placeholder:"CODE" help:"The language: ${languages}."`
}

func (c consoleCommand) Run(ctx context.Context, env Env) error {
	settings, err := config.Load()
	if err != nil {
		return err
	}
	in := env.In
	_, known := i18n.FindLanguage(c.Lang)
	switch {
	case !known:
		return fmt.Errorf("there is no language %q: --lang takes %s", c.Lang, languageCodes())
	case c.Example && c.Script != "":
		return errors.New("give a script or --example, not both")
	case c.Example:
		scratch, err := os.MkdirTemp("", "cluebot-example-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		in = strings.NewReader(env.Example)
		settings.DB = config.Path(filepath.Join(scratch, "cluebot.db"))
		settings.BackupDir = config.Path(scratch)
	case c.Script != "" && c.Script != "-":
		script, err := os.Open(c.Script)
		if err != nil {
			return err
		}
		defer script.Close()
		in = script
	}
	terminal := console.New(env.Out, console.Options{PictureDir: c.Pictures, FullEdits: c.Full, Language: c.Lang})
	logger := slog.New(slog.NewTextHandler(env.Err, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return host(ctx, settings, logger, frontEnd{
		sender: terminal,
		serves: console.Owns,
		run:    func(ctx context.Context, b *bot.Bot, _ *storage.Store) error { return terminal.Run(ctx, b, in) },
	})
}

func languageCodes() string {
	var codes []string
	for _, t := range i18n.Languages() {
		codes = append(codes, t.Code())
	}
	return i18n.InEnglish.Or(codes)
}
