package engine

import (
	"slices"
	"strings"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// brief puts what the caller should know above their reply.
func (r *request) brief(reply *chat.Reply) {
	if r.game == nil || len(reply.Messages) == 0 {
		return
	}
	p := r.printer()
	lines, err := r.host.courier.Briefing(r.ctx, p, r.game, r.User.ID)
	if err != nil {
		r.host.options.Log.Warn("could not note a warning as given", "error", err)
	}
	if len(r.Missing) > 0 && r.Channel == r.game.game().Channel {
		lines = slices.Insert(lines, 0, p.Say("⚠️ The bot lacks {permissions} here, so the board may not show. "+
			"Ask an admin to allow that.", permissionNames(p, r.Missing)))
	} else {
		lines = slices.Insert(lines, 0, r.host.courier.Undelivered(p, r.game, r.User.ID))
	}
	if g, m := r.game.game(), &reply.Messages[0]; g.Muted && g.Ending == Stale && !g.Superseded && !r.action.personal {
		// No post has said so.
		lines = append(lines, r.host.staleNotice(r.screen(), g))
		if len(m.Rows) < chat.MaxRows {
			m.Rows = slices.Concat(reopenButton(r.screen(), r.game), m.Rows)
		}
	}
	lines = slices.DeleteFunc(append(lines, reply.Messages[0].Content), func(line string) bool { return line == "" })
	reply.Messages[0].Content = chat.Clip(strings.Join(lines, "\n"), chat.MaxContent)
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
