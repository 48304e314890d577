package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// A Finding is the outcome of one check, in words for the operator.
type Finding struct {
	Subject string
	// Detail says what was found and, for a fault, how to mend it.
	Detail  string
	Verdict Verdict
}

// A Verdict says whether a finding needs the operator.
type Verdict string

// The verdicts. A note is worth acting on, but the bot works without that.
const (
	Sound Verdict = "ok"
	Note  Verdict = "note"
	Fault Verdict = "MEND"
)

// An examination reports each finding as it is made.
type examination struct {
	client *Client
	report func(Finding)
}

func (e examination) pass(subject, format string, args ...any) {
	e.report(Finding{subject, e.client.redact(fmt.Sprintf(format, args...), ""), Sound})
}

func (e examination) fail(subject, format string, args ...any) {
	e.report(Finding{subject, e.client.redact(fmt.Sprintf(format, args...), ""), Fault})
}

// Examine checks the token, the registration of some commands and the bot's
// permissions. Given a channel, it also posts, edits and deletes a message of
// each kind there. It changes nothing else and never opens the gateway, so it
// can run beside the bot.
func (c *Client) Examine(ctx context.Context, commands []chat.Command, in ident.Channel, report func(Finding)) {
	defer c.rest.CloseIdleConnections()
	e := examination{c, report}
	app, err := c.application(ctx, c.insist)
	switch {
	case refusalIn(err).status == http.StatusUnauthorized:
		e.fail("token", "%v", errBadToken)
		return
	case err != nil:
		e.fail("token", "could not be checked, so check the network and DISCORD_API_URL: %v", err)
		return
	}
	e.pass("token", "belongs to %q (%s)", app.Name, app.ID)
	e.gateway(ctx, app)
	e.installSettings(app)
	e.privacy(app)
	e.registration(ctx, app.ID, commands)
	e.permissions(ctx, app.ID)
	if in != "" {
		e.rehearse(ctx, in)
	}
}

func (e examination) gateway(ctx context.Context, app application) {
	const subject = "gateway"
	var plan gatewayPlan
	err := e.client.insist(ctx, "", call{method: http.MethodGet, url: discordgo.EndpointGatewayBot, into: &plan})
	switch limit := plan.Limit; {
	case app.InteractionsURL != "":
		e.fail(subject, interactionsURLAdvice)
	case err != nil:
		e.fail(subject, "could not be checked, so try again: %v", err)
	case plan.spent():
		e.fail(subject, "only %d of the day's connections are left, so the bot will wait %s: "+
			"find what keeps restarting it, or shares its token",
			limit.Remaining, (time.Duration(limit.ResetAfter) * time.Millisecond).Round(time.Minute))
	default:
		e.pass(subject, "%d of the day's %d connections are left", limit.Remaining, limit.Total)
	}
}

func (e examination) registration(ctx context.Context, app string, commands []chat.Command) {
	const subject = "commands"
	c := e.client
	found, err := registered(ctx, c.insist, app, c.guild)
	switch {
	case c.guild != "" && isNotInstalled(err):
		e.fail(subject, "the bot is not in server %s: check DISCORD_GUILD_ID, or invite it with %s",
			c.guild, inviteLink(app))
		return
	case err != nil:
		e.fail(subject, "could not be checked, so try again: %v", err)
		return
	case len(found.own) == 0:
		e.fail(subject, "none are registered %s: start the bot, which registers them", scopeName(c.guild))
	case !sameCommands(found.own, commands):
		e.fail(subject, "those registered %s are not this version's: restart the bot, which replaces them",
			scopeName(c.guild))
	default:
		e.pass(subject, "all %d are registered %s", len(commands), scopeName(c.guild))
	}
	e.doubles(ctx, app)
}

// doubles finds the commands of other scopes that show beside the bot's own.
func (e examination) doubles(ctx context.Context, app string) {
	const subject = "commands"
	scopes := []string{""}
	if e.client.guild == "" {
		guilds, _ := memberships(ctx, e.client.insist) // the check of permissions reports a failure
		scopes = each(guilds, func(g membership) string { return g.ID })
	}
	for _, scope := range scopes {
		found, err := registered(ctx, e.client.insist, app, scope)
		switch {
		case err != nil && !isNotInstalled(err):
			e.fail(subject, "other scopes could not be checked, so try again: %v", err)
			return
		case len(found.own) > 0:
			e.fail(subject, "others are registered %s, so they show twice: "+
				"if no other bot uses them, PUT [] to %s (see docs/operating/discord.md)",
				scopeName(scope), commandsURL(app, scope))
		}
	}
}

func (e examination) installSettings(app application) {
	const subject, where = "install", "under Default Install Settings, on the Developer Portal's Installation page"
	switch defaults := app.Installs[guildInstall].Defaults; {
	case defaults == nil:
		e.pass(subject, "there are no default settings, so invite the bot with %s", inviteLink(app.ID))
	case !slices.Contains(defaults.Scopes, "bot"):
		e.fail(subject, "Add App adds the commands without the bot: add the scope bot and its permissions %s", where)
	case len(lacks(defaults.Permissions)) > 0:
		e.fail(subject, "Add App does not ask for %s: add that %s",
			strings.Join(lacks(defaults.Permissions), ", "), where)
	default:
		e.pass(subject, "Add App adds the bot with all that it needs")
	}
}

func (e examination) privacy(app application) {
	if app.PrivacyURL == "" {
		e.report(Finding{"privacy", "no privacy policy is linked, and Discord requires one: " +
			"set Privacy Policy URL on the Developer Portal's General Information page", Note})
	}
}

func scopeName(scope string) string {
	if scope == "" {
		return "globally"
	}
	return "in server " + scope
}

func sameCommands(found []commandShape, commands []chat.Command) bool {
	var want []commandShape
	encoded, err := json.Marshal(encodeCommands(commands))
	return errors.Join(err, json.Unmarshal(encoded, &want)) == nil &&
		reflect.DeepEqual(normalised(found), normalised(want))
}

// normalised sorts by name, and makes empty lists nil as Discord does by leaving them out.
func normalised(shapes []commandShape) (sorted []commandShape) {
	for _, shape := range shapes {
		shape.Options = normalised(shape.Options)
		if len(shape.Choices) == 0 {
			shape.Choices = nil
		}
		sorted = append(sorted, shape)
	}
	slices.SortFunc(sorted, func(a, b commandShape) int { return cmp.Compare(a.Name, b.Name) })
	return sorted
}

func (e examination) permissions(ctx context.Context, app string) {
	const subject = "permissions"
	guilds, err := memberships(ctx, e.client.insist)
	if only := e.client.guild; only != "" {
		guilds = slices.DeleteFunc(guilds, func(g membership) bool { return g.ID != only })
	}
	switch {
	case err != nil:
		e.fail(subject, "could not be checked, so try again: %v", err)
		return
	case len(guilds) == 0:
		e.fail(subject, "the bot has no server to play in: invite it with %s", inviteLink(app))
		return
	}
	sound := 0
	for _, g := range guilds {
		if lacking := lacks(g.Permissions); len(lacking) > 0 {
			e.fail(subject, "in %q (%s) the bot lacks %s: allow that for its role, or open %s",
				g.Name, g.ID, strings.Join(lacking, ", "), inviteLink(app))
		} else {
			sound++
		}
	}
	if sound > 0 {
		e.pass(subject, "the bot's roles have all it needs in %d of %d servers", sound, len(guilds))
	}
}

// lacks names the permissions of the invitation that a set does not grant.
func lacks(set json.Number) (names []string) {
	for _, p := range []struct {
		name chat.Permission
		bit  int64
	}{
		{chat.ViewChannel, discordgo.PermissionViewChannel},
		{chat.SendMessages, discordgo.PermissionSendMessages},
		{chat.SendInThreads, discordgo.PermissionSendMessagesInThreads},
		{chat.EmbedLinks, discordgo.PermissionEmbedLinks},
		{chat.AttachFiles, discordgo.PermissionAttachFiles},
		{"Read Message History", discordgo.PermissionReadMessageHistory},
		{"Pin Messages", permissionPin},
	} {
		if !allows(set, p.bit) {
			names = append(names, string(p.name))
		}
	}
	return names
}
