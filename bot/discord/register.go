package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
)

const (
	// Finding commands left in a server costs a call for each server. A bot in
	// fewGuilds or fewer looks at every start, and any other after a change of scope.
	fewGuilds = 10
	// clearLimit bounds how long clearing may put off connecting.
	clearLimit = 30 * time.Second
)

type application struct {
	ID              string `json:"id"`
	Name            string `json:"name"`
	InteractionsURL string `json:"interactions_endpoint_url"`
	// Installs has a key for each kind that the Developer Portal allows.
	Installs map[string]struct{} `json:"integration_types_config"`
}

// allowsAccounts matters because Discord refuses all the commands if they are offered to accounts without it.
func (a application) allowsAccounts() bool {
	_, allowed := a.Installs[accountInstall]
	return allowed || len(a.Installs) == 0
}

func (c *Client) application(ctx context.Context, ask caller) (application, error) {
	var app application
	err := ask(ctx, "read the application",
		call{method: http.MethodGet, url: discordgo.EndpointApplication("@me"), into: &app})
	if err != nil {
		return app, fmt.Errorf("reading the bot's application: %w", err)
	}
	return app, nil
}

// A membership is a server that the bot is in.
type membership struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	Permissions json.Number `json:"permissions"`
}

// memberships returns the bot's first 200 servers. One that is tried out in a server is in few.
func memberships(ctx context.Context, ask caller) ([]membership, error) {
	var guilds []membership
	err := ask(ctx, "list servers",
		call{method: http.MethodGet, url: discordgo.EndpointUserGuilds("@me"), into: &guilds})
	return guilds, err
}

// commandsURL names a scope: a server's commands, or the global ones for "".
func commandsURL(app, scope string) string {
	if scope == "" {
		return discordgo.EndpointApplicationGlobalCommands(app)
	}
	return discordgo.EndpointApplicationGuildCommands(app, scope)
}

// A commandShape is what users see of a command or an option.
type commandShape struct {
	Name, Description      string
	Type                   int
	Required, Autocomplete bool
	Choices                []struct{ Name string }
	Options                []commandShape
}

func registered(ctx context.Context, ask caller, app, scope string) ([]commandShape, error) {
	var commands []commandShape
	err := ask(ctx, "read the commands", call{method: http.MethodGet, url: commandsURL(app, scope), into: &commands})
	return commands, err
}

// register replaces the application's commands, and then clears those of other scopes.
func (c *Client) register(ctx context.Context, ask caller, a application, commands []chat.Command) error {
	app, encoded := a.ID, encodeCommands(commands)
	if c.guild == "" {
		offerEverywhere(encoded, a.allowsAccounts())
	}
	before, err := registered(ctx, ask, app, c.guild)
	if err == nil {
		err = ask(ctx, "register commands", call{method: http.MethodPut, url: commandsURL(app, c.guild), body: encoded})
	}
	switch {
	case c.outsideGuild(err):
		return fmt.Errorf("the bot is not in server %s: check the id, or invite it with %s and start it again",
			c.guild, inviteLink(app))
	case err != nil:
		return fmt.Errorf("registering commands with Discord: %w", err)
	}
	c.log.Info("registered commands", "count", len(commands))
	if err := c.clearStrays(ctx, app, len(before) == 0); err != nil {
		c.log.Warn("could not clear the commands of other scopes, so some may show twice", "error", err)
	}
	return nil
}

func (c *Client) outsideGuild(err error) bool {
	return c.guild != "" && (errors.Is(err, chat.ErrForbidden) || errors.Is(err, chat.ErrChannelGone))
}

func (c *Client) clearStrays(ctx context.Context, app string, moved bool) error {
	ctx, cancel := context.WithTimeout(ctx, clearLimit)
	defer cancel()
	scopes, err := c.strays(ctx, c.insist, app, moved)
	for _, scope := range scopes {
		if err := c.insist(ctx, "clear commands",
			call{method: http.MethodPut, url: commandsURL(app, scope), body: []commandShape{}}); err != nil {
			return err
		}
		c.log.Info("cleared the commands of another scope", "global", scope == "", "server", scope)
	}
	return err
}

// strays returns the scopes other than the bot's own that hold commands: all
// those found, even with an error.
func (c *Client) strays(ctx context.Context, ask caller, app string, everywhere bool) (scopes []string, err error) {
	guilds, err := memberships(ctx, ask)
	if !everywhere && len(guilds) > fewGuilds {
		guilds = nil
	}
	for _, scope := range append([]membership{{}}, guilds...) {
		if scope.ID == c.guild {
			continue
		}
		found, failure := registered(ctx, ask, app, scope.ID)
		if failure != nil && !errors.Is(failure, chat.ErrForbidden) && !errors.Is(failure, chat.ErrChannelGone) {
			return scopes, failure
		}
		if len(found) > 0 {
			scopes = append(scopes, scope.ID)
		}
	}
	return scopes, err
}
