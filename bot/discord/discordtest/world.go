package discordtest

import (
	"context"
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
)

// A Guild is a Discord server that the bot has joined.
type Guild struct {
	ID ident.Guild
	// Locale is en-US if it is empty. Set it before anyone acts.
	Locale i18n.Locale

	server                     *Server
	botGone, uploadsRestricted bool
	// commandsAlone is set if the server has the commands although the bot is gone.
	commandsAlone bool
	withheld      []chat.Permission
	managers      map[*User]bool
	nicks         map[*User]string
}

// A Channel is a server's channel, a thread, a user's direct messages with the bot, or a group DM without it.
type Channel struct {
	ID ident.Channel

	server    *Server
	guild     *Guild // nil in a DM
	recipient *User  // nil in a server and in a group DM
	thread    bool
	// A private thread is closed to the bot until it is added.
	private, botAdded bool

	deleted, archived, locked bool
	withheld                  []chat.Permission
	messages                  []*stored
}

// A User is a person who is in every server. Set the fields before the user first acts.
type User struct {
	ID ident.User
	// Name is the global name, and may be empty.
	Name     string
	Username string
	Bot      bool
	// Locale is en-US if it is empty.
	Locale i18n.Locale

	server    *Server
	dm        *Channel
	dmsClosed bool
}

// Guild makes a server, and invites the bot.
func (s *Server) Guild() *Guild {
	g := s.GuildWithoutBot()
	g.InviteBot()
	return g
}

// GuildWithoutBot makes a server in which only the users' own accounts have the bot.
func (s *Server) GuildWithoutBot() *Guild {
	g := &Guild{
		ID: ident.Guild(s.newID()), server: s, botGone: true, managers: map[*User]bool{}, nicks: map[*User]string{},
	}
	s.change(func() { s.guilds[g.ID] = g })
	return g
}

// AddCommandsAlone installs the commands in a server without the bot, which hears nothing of it.
func (g *Guild) AddCommandsAlone() { g.server.change(func() { g.commandsAlone = true }) }

func (g *Guild) hasCommands() bool { return g != nil && (!g.botGone || g.commandsAlone) }

// GroupDM makes one that every user is in.
func (s *Server) GroupDM() *Channel { return s.addChannel(&Channel{}) }

func (c *Channel) isGroupDM() bool { return c.guild == nil && c.recipient == nil }

// needsAccountInstall is true where commands come only from the users' own accounts.
func (c *Channel) needsAccountInstall() bool { return c.lacksBot() && !c.guild.hasCommands() }

func (c *Channel) lacksBot() bool { return c.isGroupDM() || c.guild != nil && c.guild.botGone }

// Channel makes a text channel in a server of its own.
func (s *Server) Channel() *Channel { return s.Guild().Channel() }

// User makes a user.
func (s *Server) User(name string) *User {
	u := &User{ID: ident.User(s.newID()), Name: name, Username: strings.ToLower(name), server: s}
	u.dm = s.addChannel(&Channel{recipient: u})
	s.change(func() { s.users[u.ID] = u })
	return u
}

// Upload stores a file, and returns the value for an option that attaches it.
func (s *Server) Upload(name string, data []byte) string {
	id := s.newID()
	s.change(func() { s.uploads[id] = chat.File{Name: name, Data: data} })
	return id
}

func (s *Server) addChannel(c *Channel) *Channel {
	c.ID, c.server = ident.Channel(s.newID()), s
	s.change(func() { s.channels[c.ID] = c })
	return c
}

// Channel makes a text channel.
func (g *Guild) Channel() *Channel { return g.server.addChannel(&Channel{guild: g}) }

// Thread makes a thread.
func (g *Guild) Thread() *Channel { return g.server.addChannel(&Channel{guild: g, thread: true}) }

// PrivateThread makes a thread that the bot is not in. Commands reach it from
// there with every permission, and its own calls are refused.
func (g *Guild) PrivateThread() *Channel {
	return g.server.addChannel(&Channel{guild: g, thread: true, private: true})
}

// AddBot adds the bot to a private thread, as mentioning it there does.
func (c *Channel) AddBot() { c.server.change(func() { c.botAdded = true }) }

// Withhold sets the permissions that the list of servers says the bot's roles lack. Channels have their own.
func (g *Guild) Withhold(permissions ...chat.Permission) {
	g.server.change(func() { g.withheld = permissions })
}

// Promote gives a user Manage Channels.
func (g *Guild) Promote(u *User) { g.server.change(func() { g.managers[u] = true }) }

// Nickname sets a user's name in this server.
func (g *Guild) Nickname(u *User, nick string) { g.server.change(func() { g.nicks[u] = nick }) }

// RemoveBot kicks the bot. Commands still reach it, as from users who installed it themselves.
func (g *Guild) RemoveBot() {
	g.server.change(func() { g.botGone = true })
	_ = g.server.dispatch(g.ID, "GUILD_DELETE", object{"id": g.ID}) // a bot that is away never hears of it
}

// InviteBot undoes RemoveBot.
func (g *Guild) InviteBot() {
	g.server.change(func() { g.botGone = false })
	_ = g.server.dispatch(g.ID, "GUILD_CREATE", object{"id": g.ID})
}

// RestrictUploads refuses files in the server's channels, whatever the permissions.
func (g *Guild) RestrictUploads() { g.server.change(func() { g.uploadsRestricted = true }) }

// Outage tells the bot that the server is unavailable, which is no removal.
func (g *Guild) Outage() {
	_ = g.server.dispatch(g.ID, "GUILD_DELETE", object{"id": g.ID, "unavailable": true})
}

// Mention returns the text that names the user in an option.
func (u *User) Mention() string { return "<@" + string(u.ID) + ">" }

// DM returns the user's direct messages with the bot.
func (u *User) DM() *Channel { return u.dm }

// CloseDMs refuses new direct messages from the bot.
func (u *User) CloseDMs() { u.server.change(func() { u.dmsClosed = true }) }

// OpenDMs undoes CloseDMs.
func (u *User) OpenDMs() { u.server.change(func() { u.dmsClosed = false }) }

// Guild returns the channel's server, or nil for a DM.
func (c *Channel) Guild() *Guild { return c.guild }

func (c *Channel) guildID() ident.Guild {
	if c.guild == nil {
		return ""
	}
	return c.guild.ID
}

// Withhold sets the permissions that the bot lacks here. With none, it has them all again.
func (c *Channel) Withhold(permissions ...chat.Permission) {
	c.server.change(func() { c.withheld = permissions })
}

// Delete deletes the channel.
func (c *Channel) Delete() { c.server.change(func() { c.deleted, c.messages = true, nil }) }

// Archive archives a thread, until the next message is posted there.
func (c *Channel) Archive() { c.server.change(func() { c.archived = true }) }

// Lock archives a thread so that no post reopens it.
func (c *Channel) Lock() { c.server.change(func() { c.archived, c.locked = true, true }) }

// Unlock reopens a locked thread.
func (c *Channel) Unlock() { c.server.change(func() { c.archived, c.locked = false, false }) }

// DeleteMessage deletes one of the channel's messages.
func (c *Channel) DeleteMessage(id chat.MessageID) { c.server.change(func() { c.remove(id) }) }

func (c *Channel) remove(id chat.MessageID) {
	c.messages = slices.DeleteFunc(c.messages, func(m *stored) bool { return m.ID == id })
}

// Messages returns what everyone in the channel sees now, oldest first.
func (c *Channel) Messages() []Message {
	return read(c.server, func() []Message { return snapshots(c.messages) })
}

// WaitFor returns the newest message that satisfies a condition, once there is one.
func (c *Channel) WaitFor(wanted func(Message) bool) Message {
	c.server.t.Helper()
	var found Message
	ok := c.server.until(context.Background(), func() bool {
		for _, found = range slices.Backward(c.Messages()) {
			if wanted(found) {
				return true
			}
		}
		return false
	})
	if !ok {
		c.server.t.Fatalf("discordtest: the awaited message never came; the channel holds:\n%v", c.Messages())
	}
	return found
}

// WaitForText waits for a message whose Text holds all of some pieces.
func (c *Channel) WaitForText(pieces ...string) Message {
	c.server.t.Helper()
	return c.WaitFor(func(m Message) bool { return m.Has(pieces...) })
}
