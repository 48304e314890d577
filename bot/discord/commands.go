package discord

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"cluebot/internal/plumbing/chat"
)

const (
	permissionPin     = 1 << 51
	invitePermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
		discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles |
		discordgo.PermissionReadMessageHistory | discordgo.PermissionSendMessagesInThreads | permissionPin
)

func inviteLink(app string) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		app, int64(invitePermissions))
}

// encodeCommands groups commands under their first word.
func encodeCommands(commands []chat.Command, global bool) []*discordgo.ApplicationCommand {
	tops := []*discordgo.ApplicationCommand{}
	for _, command := range commands {
		name, sub, grouped := strings.Cut(command.Name, " ")
		i := slices.IndexFunc(tops, func(top *discordgo.ApplicationCommand) bool { return top.Name == name })
		if i < 0 {
			i, tops = len(tops), append(tops, newGroup(name, global))
		}
		top, options := tops[i], encodeOptions(command.Options)
		if !grouped {
			top.Description, top.Options = command.Description, options
			continue
		}
		top.Options = append(top.Options, &discordgo.ApplicationCommandOption{
			Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub, Description: command.Description, Options: options,
		})
	}
	return tops
}

func newGroup(name string, global bool) *discordgo.ApplicationCommand {
	group := &discordgo.ApplicationCommand{Type: discordgo.ChatApplicationCommand, Name: name, Description: "The " + name + " commands"}
	if global {
		group.Contexts = &[]discordgo.InteractionContextType{discordgo.InteractionContextGuild, discordgo.InteractionContextBotDM}
	}
	return group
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
		Type: types[o.Type], Name: o.Name, Description: o.Description, Required: o.Required, Autocomplete: o.Autocomplete,
	}
	for _, text := range o.Choices {
		choice := &discordgo.ApplicationCommandOptionChoice{Name: text, Value: text}
		if o.Type == chat.IntOption {
			choice.Value = json.Number(text)
		}
		option.Choices = append(option.Choices, choice)
	}
	return option
}
