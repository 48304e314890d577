package discordtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"cluebot/bot/chat"
)

// ErrNoAnswer is behind the error of a Try method when the bot is offline,
// misses the deadline or never finishes a deferred reply.
var ErrNoAnswer = errors.New("the bot did not answer")

// A Reply is the bot's final answer: a message, a form or some choices.
type Reply struct {
	Message
	Form    *chat.Form
	Choices []chat.Choice
	// Callback is the type of the first answer, and FirstAnswer how long it took.
	Callback    int
	FirstAnswer time.Duration
	// Progress holds the texts shown between a defer and the message. An edit
	// counts as progress if it mentions neither embeds nor components.
	Progress []string

	in *interaction
}

// Deferred reports whether the bot asked for more time.
func (r Reply) Deferred() bool {
	return r.Callback == callbackDefer || r.Callback == callbackDeferUpdate
}

// FollowUps returns the messages that came after the answer, once there are at least n.
func (r Reply) FollowUps(n int) []Message {
	s := r.in.channel.server
	s.t.Helper()
	var messages []Message
	enough := s.until(context.Background(), func() bool {
		messages = read(s, func() []Message { return snapshots(r.in.followUps) })
		return len(messages) >= n
	})
	if !enough {
		s.t.Fatalf("discordtest: %d of %d follow-ups came", len(messages), n)
	}
	return messages
}

// Redeliver sends the bot the same interaction again, as Discord sometimes does.
func (r Reply) Redeliver() {
	s := r.in.channel.server
	s.t.Helper()
	if err := s.dispatch(r.in.channel.guildID(), "INTERACTION_CREATE", r.in.event); err != nil {
		s.t.Fatalf("discordtest: %v", err)
	}
}

// interact sends an interaction with the data that build, under the lock, returns, and awaits the reply.
func (u *User) interact(ctx context.Context, in *interaction, build func() (object, error)) (Reply, error) {
	s := u.server
	in.id, in.user = s.newTimedID(), u
	in.token, in.reply.in = "secret-"+in.id, in
	in.answered, in.done = make(chan struct{}), make(chan struct{})
	if err := read(s, func() error { return s.open(in, build) }); err != nil {
		return Reply{}, err
	}
	err := s.dispatch(in.channel.guildID(), "INTERACTION_CREATE", in.event)
	if err == nil {
		err = await(ctx, in.answered, s.options.Deadline)
	}
	if err == nil {
		err = await(ctx, in.done, s.options.Patience)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.retire(in)
	if in.final {
		err = nil
	}
	return in.reply, err
}

func await(ctx context.Context, event <-chan struct{}, limit time.Duration) error {
	select {
	case <-event:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", ErrNoAnswer, ctx.Err())
	case <-time.After(limit):
		return fmt.Errorf("%w within %s", ErrNoAnswer, limit)
	}
}

func (s *Server) open(in *interaction, build func() (object, error)) error {
	switch c := in.channel; {
	case c.deleted || c.archived:
		return errors.New("the channel is deleted or archived")
	case c.recipient != nil && c.recipient != in.user,
		in.source != nil && in.source.Ephemeral && in.source.viewer != in.user:
		return fmt.Errorf("%s cannot see what is meant for someone else", in.user.Username)
	}
	data, err := build()
	if err != nil {
		return err
	}
	in.event, in.sent = in.wire(data), s.now()
	s.interactions[in.token] = in
	return nil
}

func (in *interaction) wire(data object) object {
	c := in.channel
	e := object{
		"id": in.id, "application_id": AppID, "token": in.token, "type": in.kind, "version": 1, "data": data,
		"channel_id": c.ID, "context": c.context(), "locale": cmp.Or(in.user.Locale,
			"en-US"), "app_permissions": c.appPermissions(),
	}
	channelType, owners := 1, object{"0": "0"}
	if g := c.guild; g == nil {
		e["user"] = in.user.wire()
	} else {
		member := g.member(in.user)
		member["user"] = in.user.wire()
		e["guild_id"], e["guild_locale"], e["member"] = g.ID, cmp.Or(g.Locale, "en-US"), member
		channelType, owners = 0, object{"0": g.ID}
	}
	if c.needsAccountInstall() {
		owners = object{"1": in.user.ID}
	}
	if c.isGroupDM() {
		channelType = 3
	}
	if c.thread {
		channelType = 11
	}
	if c.private {
		channelType = 12
	}
	e["channel"], e["authorizing_integration_owners"] = object{"id": c.ID, "type": channelType}, owners
	if in.source != nil {
		e["message"] = in.source.wire()
	}
	return e
}
