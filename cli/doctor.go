package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cluebot/bot"
	"cluebot/bot/discord"
	"cluebot/bot/engine"
	"cluebot/config"
	"cluebot/internal/ident"
	"cluebot/storage"
)

type doctorCommand struct {
	Channel string `placeholder:"ID" help:"Also post, edit and delete a message of each kind in this channel."`
}

// A checkup prints findings and counts the faults.
type checkup struct {
	out    io.Writer
	faults int
}

func (c *checkup) report(f discord.Finding) {
	if f.Verdict == discord.Fault {
		c.faults++
	}
	fmt.Fprintf(c.out, "%-4s  %-11s  %s\n", f.Verdict, f.Subject, strings.ReplaceAll(f.Detail, "\n", "; "))
}

// note reports err if there is one, and otherwise what is well.
func (c *checkup) note(subject, well string, err error) {
	finding := discord.Finding{Subject: subject, Detail: well, Verdict: discord.Sound}
	if err != nil {
		finding.Detail, finding.Verdict = err.Error(), discord.Fault
	}
	c.report(finding)
}

func (d doctorCommand) Run(ctx context.Context, env Env) error {
	if strings.Trim(d.Channel, "0123456789") != "" {
		return errors.New("--channel must be a number: use Copy Channel ID in the channel's menu")
	}
	c := &checkup{out: env.Out}
	settings, err := config.Load()
	c.note("settings", "all are valid", err)
	if err == nil {
		well, err := examineDatabase(settings)
		c.note("database", well, err)
		if settings.BackupKeep > 0 {
			c.note("backups", "can be written to "+string(settings.BackupDir),
				writable(string(settings.BackupDir), "CLUEBOT_BACKUP_DIR"))
		}
		c.examineDiscord(ctx, settings, ident.Channel(d.Channel))
	}
	if c.faults > 0 {
		return fmt.Errorf("%d to mend", c.faults)
	}
	if d.Channel == "" {
		fmt.Fprintln(env.Out, "A channel can override the bot's roles. To try one, add --channel ID.")
	}
	_, err = fmt.Fprintln(env.Out, "Nothing to mend.")
	return err
}

func (c *checkup) examineDiscord(ctx context.Context, settings config.Config, in ident.Channel) {
	if settings.PrivacyURL == "" {
		c.report(discord.Finding{
			Subject: "privacy", Verdict: discord.Note,
			Detail: "the bot links to no privacy policy: publish one, and put its address in CLUEBOT_PRIVACY_URL",
		})
	}
	client, err := newClient(settings, nil)
	if err != nil {
		c.note("token", "", err)
		return
	}
	env := engine.Env{Log: slog.New(slog.DiscardHandler), Now: time.Now, Random: rand.Reader}
	idle := bot.New(bot.Options{Options: engine.Options{Env: env, Sender: client, Workers: 1}})
	defer func() { _ = idle.Close(ctx) }() // it has nothing to send
	client.Examine(ctx, idle.Commands(), in, c.report)
}

func examineDatabase(settings config.Config) (well string, err error) {
	path := string(settings.DB)
	err = storage.CheckFile(path)
	if errors.Is(err, storage.ErrEmpty) {
		if err := keeperOf(settings).AllowNew(path); err != nil {
			return "", err
		}
		return "there is none yet, and the bot will make " + path, writable(filepath.Dir(path), "CLUEBOT_DB")
	}
	if errors.Is(err, storage.ErrLocked) {
		return path + " is in use, so it was left to the running bot's own checks", nil
	}
	if err != nil {
		return "", err
	}
	return path + " is sound", writable(filepath.Dir(path), "CLUEBOT_DB")
}

// writable tries a file in a folder, or in the nearest one above it that exists.
func writable(folder, variable string) error {
	probe, err := os.CreateTemp(folder, ".cluebot-doctor-")
	if above := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && above != folder {
		return writable(above, variable)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written to, so change its owner or %s: %w",
			folder, variable, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
