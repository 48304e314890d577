package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
)

const interactionsURLAdvice = "commands go to a web address and never reach the bot: " +
	"clear Interactions Endpoint URL on the Developer Portal's General Information page"

type application struct {
	ID              string `json:"id"`
	Name            string `json:"name"`
	InteractionsURL string `json:"interactions_endpoint_url"`
	// Installs has a key for each kind that the Developer Portal allows.
	Installs   map[string]install `json:"integration_types_config"`
	PrivacyURL string             `json:"privacy_policy_url"`
}

// An install holds the Developer Portal's Default Install Settings, which the Add App button uses.
type install struct {
	Defaults *struct {
		Scopes      []string    `json:"scopes"`
		Permissions json.Number `json:"permissions"`
	} `json:"oauth2_install_params"`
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

// entryPoint is the type of the command that Discord makes when Activities are turned on.
const entryPoint = 4

// A commandList is what a scope holds.
type commandList struct {
	own []commandShape
	// entryPoints are kept whole, because Discord refuses a new list that leaves them out.
	entryPoints []json.RawMessage
}

func registered(ctx context.Context, ask caller, app, scope string) (list commandList, err error) {
	var commands []json.RawMessage
	url := commandsURL(app, scope) + "?with_localizations=true"
	if err := ask(ctx, "read the commands", call{method: http.MethodGet, url: url, into: &commands}); err != nil {
		return list, err
	}
	for _, command := range commands {
		var shape commandShape
		if err := json.Unmarshal(command, &shape); err != nil {
			return list, err
		}
		if shape.Type == entryPoint {
			list.entryPoints = append(list.entryPoints, command)
		} else {
			list.own = append(list.own, shape)
		}
	}
	return list, nil
}

// register replaces the commands of the bot's own scope. Another scope's may be those of another running bot.
func (c *Client) register(ctx context.Context, ask caller, app application, commands []chat.Command) error {
	encoded := encodeCommands(commands)
	if c.guild == "" {
		offerEverywhere(encoded, app.allowsAccounts())
	}
	before, err := registered(ctx, ask, app.ID, c.guild)
	if err == nil {
		body := slices.Concat(each(encoded, asJSONValue), each(before.entryPoints, asJSONValue))
		err = ask(ctx, "register commands", call{method: http.MethodPut, url: commandsURL(app.ID, c.guild), body: body})
	}
	switch {
	case c.guild != "" && isNotInstalled(err):
		return fmt.Errorf("the bot is not in server %s: check the id, or invite it with %s and start it again",
			c.guild, inviteLink(app.ID))
	case err != nil:
		return fmt.Errorf("registering commands with Discord: %w", err)
	}
	c.log.Info("registered commands", "count", len(commands))
	return nil
}

func asJSONValue[T any](value T) any { return value }

// isNotInstalled reports whether a call about a server's commands failed because the server does not have them.
func isNotInstalled(err error) bool {
	code := refusalIn(err).Code
	return code == discordgo.ErrCodeMissingAccess || code == discordgo.ErrCodeUnknownGuild
}
