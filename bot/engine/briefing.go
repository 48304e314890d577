package engine

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// brief puts what the caller should know above their reply.
func (r *request) brief(reply *chat.Reply) {
	if len(reply.Messages) == 0 {
		return
	}
	m := &reply.Messages[0]
	lines := []string{r.deliveryWarning()}
	if r.game != nil {
		lines = append(lines, r.gameNews(m)...)
	}
	lines = slices.DeleteFunc(append(lines, m.Content), func(line string) bool { return line == "" })
	m.Content = chat.Clip(strings.Join(lines, "\n"), chat.MaxContent)
}

// deliveryWarning says why the bot's messages do not show, if they do not.
func (r *request) deliveryWarning() string {
	p := r.printer()
	switch {
	case r.Uninvited:
		return p.Say("⚠️ The bot is not in this server, so it cannot post a board. "+
			"Ask an admin to add it: <{link}>", r.Invite)
	case r.game == nil:
		return ""
	case len(r.Missing) > 0 && r.Channel == r.game.game().Channel:
		return p.Say("⚠️ The bot lacks {permissions} here, so the board may not show. "+
			"Ask an admin to allow that.", permissionNames(p, r.Missing))
	}
	return r.engine.courier.Undelivered(p, r.game, r.User.ID)
}

// gameNews lists what the caller has not yet been told of their game. It may add a button to m.
func (r *request) gameNews(m *chat.Message) []string {
	lines, err := r.engine.courier.Briefing(r.ctx, r.printer(), r.game, r.User.ID, *m)
	if err != nil {
		r.engine.options.Log.Warn("could not note a warning as given", "error", err)
	}
	if g := r.game.game(); g.Muted && g.Ending == Stale && !g.Superseded && !r.action.personal {
		// A muted game has no post to say that it ended.
		lines = append(lines, r.engine.staleNotice(r.screen(), g))
		if len(m.Rows) < chat.MaxRows {
			m.Rows = slices.Concat(reopenButton(r.screen(), r.game), m.Rows)
		}
	}
	return lines
}

func permissionNames(p *i18n.Printer, permissions []chat.Permission) string {
	names := make([]string, len(permissions))
	for i, permission := range permissions {
		names[i] = p.Say(permission.Name())
	}
	return p.And(names)
}

// Lacks names the permissions that the bot would need to post text where the call was made, and does not
// have. Usually it is "".
func (c *Call[G]) Lacks() string {
	return permissionNames(c.Printer, slices.DeleteFunc(slices.Clone(c.request.Missing), func(p chat.Permission) bool {
		return p == chat.AttachFiles
	}))
}
