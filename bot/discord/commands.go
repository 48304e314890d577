package discord

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

const (
	permissionPin     = 1 << 51
	invitePermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
		discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles |
		discordgo.PermissionReadMessageHistory | discordgo.PermissionSendMessagesInThreads | permissionPin
)

func inviteLink(app string) string {
	return fmt.Sprintf(
		"https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		app, int64(invitePermissions))
}

func accountLink(app string) string {
	return fmt.Sprintf(
		"https://discord.com/oauth2/authorize?client_id=%s&scope=applications.commands&integration_type=%d",
		app, discordgo.ApplicationIntegrationUserInstall)
}

// localised says something in each of Discord's locales that has a translation.
func localised(say func(*i18n.Printer) string) map[discordgo.Locale]string {
	said := map[discordgo.Locale]string{}
	for locale := range discordgo.Locales {
		if t := i18n.LanguageOf(locale); t != i18n.English {
			said[locale] = say(t.Printer())
		}
	}
	return said
}

func translations(english string) map[discordgo.Locale]string {
	return localised(func(p *i18n.Printer) string { return p.Known(english) })
}

// encodeCommands groups commands under their first word.
func encodeCommands(commands []chat.Command) []*discordgo.ApplicationCommand {
	tops := []*discordgo.ApplicationCommand{}
	for _, command := range commands {
		name, sub, grouped := strings.Cut(command.Name, " ")
		i := slices.IndexFunc(tops, func(top *discordgo.ApplicationCommand) bool { return top.Name == name })
		if i < 0 {
			i, tops = len(tops), append(tops, newGroup(name))
		}
		top, options := tops[i], encodeOptions(command.Options)
		if !grouped {
			top.Description, top.DescriptionLocalizations, top.Options = command.Description,
				new(translations(command.Description)), options
			continue
		}
		top.Options = append(top.Options, &discordgo.ApplicationCommandOption{
			Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub,
			Description: command.Description, Options: options,
			DescriptionLocalizations: translations(command.Description),
		})
	}
	return tops
}

func newGroup(name string) *discordgo.ApplicationCommand {
	describe := func(p *i18n.Printer) string { return p.Say("The {name} commands", name) }
	return &discordgo.ApplicationCommand{
		Type: discordgo.ChatApplicationCommand, Name: name, Description: describe(i18n.InEnglish),
		DescriptionLocalizations: new(localised(describe)),
	}
}

// offerEverywhere says where global commands show. A server's own cannot say.
func offerEverywhere(commands []*discordgo.ApplicationCommand, toAccounts bool) {
	contexts := []discordgo.InteractionContextType{discordgo.InteractionContextGuild, discordgo.InteractionContextBotDM}
	installs := []discordgo.ApplicationIntegrationType{discordgo.ApplicationIntegrationGuildInstall}
	if toAccounts {
		contexts, installs = append(contexts, discordgo.InteractionContextPrivateChannel), append(installs,
			discordgo.ApplicationIntegrationUserInstall)
	}
	for _, command := range commands {
		command.Contexts, command.IntegrationTypes = &contexts, &installs
	}
}

// encodeOptions puts the required options first, as Discord demands.
func encodeOptions(options []chat.Option) []*discordgo.ApplicationCommandOption {
	var required, optional []*discordgo.ApplicationCommandOption
	for _, o := range options {
		if o.Required {
			required = append(required, encodeOption(o))
		} else {
			optional = append(optional, encodeOption(o))
		}
	}
	return append(required, optional...)
}

func encodeOption(o chat.Option) *discordgo.ApplicationCommandOption {
	types := [...]discordgo.ApplicationCommandOptionType{
		chat.TextOption: discordgo.ApplicationCommandOptionString,
		chat.IntOption:  discordgo.ApplicationCommandOptionInteger,
		chat.BoolOption: discordgo.ApplicationCommandOptionBoolean,
		chat.UserOption: discordgo.ApplicationCommandOptionUser,
		chat.FileOption: discordgo.ApplicationCommandOptionAttachment,
	}
	option := &discordgo.ApplicationCommandOption{
		Type: types[o.Type], Name: o.Name, Description: o.Description,
		Required: o.Required, Autocomplete: o.Autocomplete,
		DescriptionLocalizations: translations(o.Description),
	}
	for _, value := range o.Choices {
		choice := &discordgo.ApplicationCommandOptionChoice{
			Name: value, NameLocalizations: translations(value), Value: value,
		}
		if o.Type == chat.IntOption {
			choice.Value = json.Number(value)
		}
		option.Choices = append(option.Choices, choice)
	}
	return option
}
