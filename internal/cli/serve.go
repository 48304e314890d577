package cli

import (
	"context"
	"errors"
	"log/slog"

	"cluebot/bot"
	"cluebot/bot/console"
	"cluebot/bot/discord"
	"cluebot/config"
	"cluebot/internal/chat"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, env Env) error {
	settings, err := config.Load()
	if err != nil {
		return err
	}
	if settings.Token == "" {
		return errors.New("DISCORD_TOKEN is not set. Put your bot's token in the environment or in .env, or run cluebot console")
	}
	logger := slog.New(slog.NewTextHandler(env.Err, nil))
	client, err := discord.New(discord.Options{Token: settings.Token, GuildID: settings.GuildID, APIURL: settings.APIURL, Logger: logger})
	if err != nil {
		return err
	}
	return host(ctx, settings, logger, frontEnd{
		sender: client,
		serves: func(channel chat.ChannelID) bool { return !console.Owns(channel) },
		run:    func(ctx context.Context, b *bot.Bot) error { return client.Run(ctx, b) },
	})
}
