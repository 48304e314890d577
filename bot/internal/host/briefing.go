package host

import (
	"slices"
	"strings"

	"cluebot/internal/plumbing/chat"
	"cluebot/internal/presentation/render"
	"cluebot/internal/presentation/text"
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
		lines = slices.Insert(lines, 0, p.Say("⚠️ The bot lacks {permissions} here, so the board may not show. Ask an admin to allow that.", r.lacks(p)))
	} else {
		lines = slices.Insert(lines, 0, r.host.courier.Undelivered(p, r.game, r.User.ID))
	}
	lines = slices.DeleteFunc(append(lines, reply.Messages[0].Content), func(line string) bool { return line == "" })
	reply.Messages[0].Content = render.Clip(strings.Join(lines, "\n"), chat.MaxContent)
}

func (r *request) lacks(p *text.Printer) string {
	names := make([]string, len(r.Missing))
	for i, permission := range r.Missing {
		names[i] = p.Say(permission.Name())
	}
	return p.And(names)
}

// Lacks names the permissions that the bot needs and does not have where the call was made, or is "".
func (c *Call[G]) Lacks() string { return c.request.lacks(c.Printer) }
