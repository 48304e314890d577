// Package ident holds the ids that Discord gives to people and places, which every floor passes around.
package ident

type (
	// A User names a person.
	User string
	// A Channel names a channel, a thread or a conversation of direct messages.
	Channel string
	// A Guild names a server.
	Guild string
)
