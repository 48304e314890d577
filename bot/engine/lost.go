package engine

import (
	"maps"
	"sync"
	"time"

	"cluebot/bot/chat"
	"cluebot/bot/ui"
	"cluebot/internal/ident"
)

// lostAnswers remembers each user's latest command whose answer never reached them, for they are likely to
// give it again.
type lostAnswers struct {
	mu     sync.Mutex
	latest map[ident.User]lostAnswer
}

type lostAnswer struct {
	command chat.Request
	at      time.Time
}

const lostAnswerKept = 10 * time.Minute

// AnswerLost has the same command ask before it changes anything again.
func (e *Engine) AnswerLost(r chat.Request) {
	l, now := &e.lost, e.options.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.latest == nil {
		l.latest = map[ident.User]lostAnswer{}
	}
	maps.DeleteFunc(l.latest, func(_ ident.User, a lostAnswer) bool { return now.Sub(a.at) > lostAnswerKept })
	l.latest[r.User.ID] = lostAnswer{confine(r), now}
}

// askIfRepeated asks once.
func (r *request) askIfRepeated() error {
	l := &r.engine.lost
	l.mu.Lock()
	defer l.mu.Unlock()
	a, found := l.latest[r.User.ID]
	if !found || r.Kind != chat.Run || a.command.Channel != r.Channel ||
		a.command.Command != r.Command || !maps.Equal(a.command.Options, r.Options) {
		return nil
	}
	delete(l.latest, r.User.ID)
	if r.engine.options.Now().Sub(a.at) > lostAnswerKept {
		return nil
	}
	s := r.screen()
	q := Ask(s.Say("Your last try reached the bot, though its answer never reached you, " +
		"so this is probably done already. Check the board before you do it twice."))
	q.Offer(s.Label("Do it again"), ui.Encode(ui.Agreed))
	return q
}
