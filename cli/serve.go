package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"golang.org/x/sync/errgroup"

	"cluebot/bot"
	"cluebot/bot/console"
	"cluebot/bot/discord"
	"cluebot/cli/monitor"
	"cluebot/config"
	"cluebot/internal/ident"
	"cluebot/storage"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, env Env) error {
	settings, err := config.Load()
	if err != nil {
		return err
	}
	s := server{settings: settings, logger: slog.New(slog.NewTextHandler(env.Err, nil)), monitor: monitor.New()}
	s.client, err = newClient(settings, s.logger)
	if err != nil {
		return err
	}
	return host(ctx, settings, s.logger, frontEnd{
		pace:       time.Duration(settings.ComputerPace),
		sender:     s.client,
		serves:     func(channel ident.Channel) bool { return !console.Owns(channel) },
		throttle:   true,
		startsDeaf: true,
		observe:    s.monitor.Observe,
		run:        s.run,
	})
}

func newClient(settings config.Config, logger *slog.Logger) (*discord.Client, error) {
	if settings.Token == "" {
		return nil, errors.New(
			"DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env, or run cluebot console")
	}
	return discord.New(discord.Options{
		Token: settings.Token, GuildID: settings.GuildID, APIURL: settings.APIURL, Logger: logger,
	}), nil
}

// A server is what runs beside the bot when it serves Discord.
type server struct {
	settings config.Config
	logger   *slog.Logger
	client   *discord.Client
	monitor  *monitor.Monitor
}

func (s server) run(ctx context.Context, b *bot.Bot, store *storage.Store) error {
	schedule, err := s.settings.BackupCron.Parse()
	if err != nil {
		return err
	}
	keeper := keeperOf(s.settings)
	keeper.Store, keeper.Schedule, keeper.Logger = store, schedule, s.logger
	group, ctx := errgroup.WithContext(ctx)
	if s.settings.HTTPAddr != "" {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", string(s.settings.HTTPAddr))
		if err != nil {
			return fmt.Errorf("CLUEBOT_HTTP_ADDR cannot be served, so choose another or unset it: %w", err)
		}
		s.logger.Info("serving health, metrics and pprof", "address", listener.Addr().String())
		probes := monitor.Probes{
			Connected: s.client.Connected, Outbox: b.Outbox().Stats,
			Database: store.Size, Writable: store.Writable, LastBackup: keeper.Latest,
		}
		group.Go(func() error { return s.monitor.Serve(ctx, listener, probes) })
	}
	group.Go(func() error {
		keeper.Run(ctx)
		return nil
	})
	group.Go(func() error { return s.client.Run(ctx, b) })
	return group.Wait()
}
