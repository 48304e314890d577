package engine

import (
	"errors"
	"strings"

	"cluebot/bot/chat"
	"cluebot/bot/live"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/storage"
)

// Where only the caller's account has the bot, it can reply and do no more. Games there are solo and muted.

// confine moves such a request from a chat that others read to a channel of the caller's own, outside any server.
func confine(in chat.Request) chat.Request {
	if in.RepliesOnly && (in.Guild != "" || in.Group) {
		in.Channel, in.Guild, in.Group, in.Missing = ownChannel(in.User.ID, in.Channel), "", true, nil
	}
	return in
}

// ownChannel is a user's part of a channel or, without one, of them all.
func ownChannel(user ident.User, within ident.Channel) ident.Channel {
	return "@" + ident.Channel(user) + "/" + within
}

// fromOtherInstall finds the caller's live game that began here before the bot was invited, or
// that they host from when it was in the server, if that is newer than the game that is here.
func (r *request) fromOtherInstall(tx *storage.Tx, kind storage.Kind, newerThan storage.GameID) (storage.Game, bool) {
	other, confined := strings.CutPrefix(string(r.Channel), string(ownChannel(r.User.ID, "")))
	if !confined {
		other = string(ownChannel(r.User.ID, r.Channel))
	}
	record, err := tx.Current(ident.Channel(other), kind)
	return record, err == nil && record.ID > newerThan &&
		record.Stage != storage.Ended && headOf(record).Host == r.User.ID
}

// ErrNoBoard refuses what the bot would have to post.
var ErrNoBoard = i18n.Wait.Refuse(
	"That needs a shared board, which the bot can post only in a server that has invited it.")

// NeedsBoard is that refusal where the caller gets only replies, and nil elsewhere.
func (c Caller) NeedsBoard() error {
	if c.RepliesOnly {
		return ErrNoBoard
	}
	return nil
}

// Invitation tells a caller who gets only replies how to play with others. For any other it is "".
func (c *Call[G]) Invitation() string { return c.request.invitation() }

func (r *request) invitation() string {
	if !r.RepliesOnly {
		return ""
	}
	return r.printer().
		Say("Only you see your games here. To play together, add the bot to a server: <{link}>", r.Invite)
}

// invitationAfter goes under the refusals that someone who expected company would meet.
func (r *request) invitationAfter(err error) string {
	if errors.Is(err, ErrNoBoard) ||
		r.game == nil && errors.Is(err, r.action.noGame) && r.action.kind != "" && !r.action.personal {
		return r.invitation()
	}
	return ""
}

// addLastWord follows the reply that ended a muted game with what its channel would have been sent.
func (r *request) addLastWord(reply *chat.Reply) {
	m, has, err := live.Draw(r.ctx, r.printer(), r.game, live.Prompt)
	if err != nil {
		r.engine.options.Log.Warn("could not draw the end of a game", "error", err)
	} else if has && len(reply.Messages) > 0 {
		reply.Messages = append(reply.Messages, m)
	}
}
