package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"math/big"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// An interaction is what the bot needs of INTERACTION_CREATE. discordgo's own
// type lacks the channel, and fails on any component newer than itself.
type interaction struct {
	ID    string                    `json:"id"`
	App   string                    `json:"application_id"`
	Token string                    `json:"token"`
	Type  discordgo.InteractionType `json:"type"`

	Guild     ident.Guild   `json:"guild_id"`
	ChannelID ident.Channel `json:"channel_id"`
	Channel   struct {
		ID   ident.Channel         `json:"id"`
		Type discordgo.ChannelType `json:"type"`
	} `json:"channel"`
	Member         member                           `json:"member"`
	User           user                             `json:"user"`
	AppPermissions json.Number                      `json:"app_permissions"`
	InstalledBy    map[string]string                `json:"authorizing_integration_owners"`
	Context        discordgo.InteractionContextType `json:"context"`
	Locale         i18n.Locale                      `json:"locale"`
	GuildLocale    i18n.Locale                      `json:"guild_locale"`
	Source         struct {
		ID    chat.MessageID         `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	} `json:"message"`

	Data struct {
		Name     string   `json:"name"`
		Options  []option `json:"options"`
		Resolved struct {
			Users       map[ident.User]user   `json:"users"`
			Members     map[ident.User]member `json:"members"`
			Attachments map[string]attachment `json:"attachments"`
		} `json:"resolved"`
		ControlType discordgo.ComponentType `json:"component_type"`
		component
	} `json:"data"`

	// uninvited is set if the server added the commands, and not the bot.
	uninvited bool
}

type user struct {
	ID         ident.User `json:"id"`
	Username   string     `json:"username"`
	GlobalName string     `json:"global_name"`
	Bot        bool       `json:"bot"`
}

type member struct {
	User        user        `json:"user"`
	Nick        string      `json:"nick"`
	Permissions json.Number `json:"permissions"`
}

type option struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []option                               `json:"options"`
}

// A component is a control or a form, or a part of a form: a row, a label, a text box or a menu.
type component struct {
	CustomID   string      `json:"custom_id"`
	Value      string      `json:"value"`
	Values     []string    `json:"values"`
	Components []component `json:"components"`
	Labelled   *component  `json:"component"`
}

// decodeInteraction returns all that could be read, even with an error.
func decodeInteraction(data []byte) (*interaction, error) {
	in := new(interaction)
	if err := json.Unmarshal(data, in); err != nil {
		return in, err
	}
	in.User = cmp.Or(in.Member.User, in.User)
	in.ChannelID = cmp.Or(in.ChannelID, in.Channel.ID)
	if in.kind() == "" || in.User.ID == "" || in.ChannelID == "" || in.Data.Name+in.Data.CustomID == "" {
		return in, errors.New("incomplete interaction")
	}
	return in, nil
}

func (in *interaction) kind() chat.RequestKind {
	switch in.Type {
	case discordgo.InteractionApplicationCommand:
		return chat.Run
	case discordgo.InteractionApplicationCommandAutocomplete:
		return chat.Complete
	case discordgo.InteractionMessageComponent:
		return chat.Press
	case discordgo.InteractionModalSubmit:
		return chat.Submit
	}
	return ""
}

// updatesSource reports whether the reply replaces the message whose control
// was used. Replies hold secrets, so that message must be ephemeral.
func (in *interaction) updatesSource() bool {
	fromControl := in.kind() == chat.Press || in.kind() == chat.Submit
	return fromControl && in.Source.Flags&discordgo.MessageFlagsEphemeral != 0
}

// pickedInPublic reports whether the user picked from a menu that the reply does not replace.
func (in *interaction) pickedInPublic() bool {
	return in.Data.ControlType == discordgo.SelectMenuComponent && !in.updatesSource()
}

func (c *Client) newChatRequest(in *interaction) chat.Request {
	r := chat.Request{
		Kind:           in.kind(),
		User:           in.User.named(in.Member.Nick),
		Channel:        in.ChannelID,
		Guild:          in.Guild,
		Group:          in.isInGroup(),
		RepliesOnly:    in.repliesOnly(),
		Uninvited:      in.uninvited,
		Locale:         in.Locale,
		GuildLocale:    in.GuildLocale,
		ManagesChannel: allows(in.Member.Permissions, discordgo.PermissionManageChannels),
		Missing:        in.missing(),
		Command:        in.Data.Name,
		Options:        chat.Options{},
		Mentioned:      map[ident.User]chat.User{},
		Control:        withoutOpening(in.Data.CustomID),
		Values:         in.Data.Values,
	}
	if r.RepliesOnly || r.Uninvited {
		r.Invite = inviteLink(in.App)
	}
	for id, u := range in.Data.Resolved.Users {
		r.Mentioned[id] = u.named(in.Data.Resolved.Members[id].Nick)
	}
	c.readOptions(&r, in.Data.Options, in.Data.Resolved.Attachments)
	readFields(r.Options, in.Data.Components)
	return r
}

func (u user) named(nick string) chat.User {
	return chat.User{ID: u.ID, Name: cmp.Or(nick, u.GlobalName, u.Username), Bot: u.Bot}
}

func (c *Client) readOptions(r *chat.Request, options []option, attachments map[string]attachment) {
	for _, o := range options {
		if o.Focused {
			r.Focused = o.Name
		}
		switch o.Type {
		case discordgo.ApplicationCommandOptionSubCommand, discordgo.ApplicationCommandOptionSubCommandGroup:
			r.Command += " " + o.Name
			c.readOptions(r, o.Options, attachments)
		case discordgo.ApplicationCommandOptionUser:
			r.Options[o.Name] = "<@" + o.text() + ">"
		case discordgo.ApplicationCommandOptionAttachment:
			file := attachments[o.text()]
			r.Options[o.Name], r.Fetch = file.Filename, c.fetcher(file)
		default:
			r.Options[o.Name] = o.text()
		}
	}
}

// text returns a string's contents, and any other value as it was written.
func (o option) text() string {
	var text string
	if json.Unmarshal(o.Value, &text) != nil {
		return string(o.Value)
	}
	return text
}

// The kinds of install, as keys.
const (
	guildInstall   = "0"
	accountInstall = "1"
)

// isInGroup is true in a group DM, and in a DM between two people.
func (in *interaction) isInGroup() bool {
	return in.Context == discordgo.InteractionContextPrivateChannel || in.Channel.Type == discordgo.ChannelTypeGroupDM
}

// repliesOnly is true where only the user's account has the bot.
func (in *interaction) repliesOnly() bool {
	_, invited := in.InstalledBy[guildInstall]
	return in.isInGroup() || !invited && len(in.InstalledBy) > 0
}

func (in *interaction) printer() *i18n.Printer { return i18n.LanguageOf(in.Locale).Printer() }

// allows reports whether a set of permissions, which may outgrow 64 bits, grants one.
func allows(set json.Number, permission int64) bool {
	bits, ok := new(big.Int).SetString(string(set), 10)
	return ok && bits.And(bits, big.NewInt(permission|discordgo.PermissionAdministrator)).Sign() != 0
}

// missing lists what the bot needs and lacks in a server's channel.
func (in *interaction) missing() []chat.Permission {
	if in.Guild == "" {
		return nil
	}
	if in.repliesOnly() || in.uninvited {
		return []chat.Permission{chat.SendMessages}
	}
	var missing []chat.Permission
	need := func(name chat.Permission, permission int64) {
		if in.AppPermissions != "" && !allows(in.AppPermissions, permission) {
			missing = append(missing, name)
		}
	}
	need(chat.ViewChannel, discordgo.PermissionViewChannel)
	if (&discordgo.Channel{Type: in.Channel.Type}).IsThread() {
		need(chat.SendInThreads, discordgo.PermissionSendMessagesInThreads)
	} else {
		need(chat.SendMessages, discordgo.PermissionSendMessages)
	}
	need(chat.EmbedLinks, discordgo.PermissionEmbedLinks)
	need(chat.AttachFiles, discordgo.PermissionAttachFiles)
	return missing
}
