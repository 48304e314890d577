package host

import (
	"slices"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
)

// brief puts what the caller should know above their reply.
func (r *request) brief(reply *chat.Reply) {
	if r.game == nil || len(reply.Messages) == 0 {
		return
	}
	p := r.host.options.Printer
	lines, err := r.host.courier.Briefing(r.ctx, p, r.game, r.User.ID)
	if err != nil {
		r.host.options.Log.Warn("could not note a warning as given", "error", err)
	}
	if len(r.Missing) > 0 && r.Channel == r.game.game().Channel {
		names := make([]string, len(r.Missing))
		for i, permission := range r.Missing {
			names[i] = p.Say(permission.Name())
		}
		lines = slices.Insert(lines, 0, p.Say("⚠️ The bot lacks {permissions} here, so the board may not show. Ask an admin to allow that.", p.And(names)))
	} else {
		lines = slices.Insert(lines, 0, r.host.courier.Undelivered(p, r.game, r.User.ID))
	}
	lines = slices.DeleteFunc(append(lines, reply.Messages[0].Content), func(line string) bool { return line == "" })
	reply.Messages[0].Content = render.Clip(strings.Join(lines, "\n"), chat.MaxContent)
}
