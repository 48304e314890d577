// Package engine runs games of any kind. It routes requests to their actions,
// commits changes, and looks after access, timers, endings, expiry and forgetting.
//
// A handler changes its game only through [Call.Change], which commits before
// the reply is made and then queues whichever live messages are outdated.
package engine

import (
	"context"
	"encoding/binary"
	"io"
	"log/slog"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/singleflight"

	"cluebot/bot/chat"
	"cluebot/bot/live"
	"cluebot/bot/outbox"
	"cluebot/bot/ui"
	"cluebot/internal/i18n"
	"cluebot/internal/ident"
	"cluebot/internal/pool"
	"cluebot/internal/seeded"
	"cluebot/storage"
)

// Env is what a game may use of the world outside it.
type Env struct {
	Now func() time.Time
	// Random supplies deals and seeds, so outside tests it is crypto/rand.
	Random io.Reader
	// English prints for those who have no other language.
	English *i18n.Printer
	Log     *slog.Logger
	// TurnTimeout is how long a dealt game waits for a person.
	TurnTimeout time.Duration
	// ComputerPace is the pause before each step of a computer's turn, where people watch. It may be zero.
	ComputerPace time.Duration
}

// Seed draws a seed.
func (e *Env) Seed() (seed seeded.Seed, err error) {
	err = binary.Read(e.Random, binary.BigEndian, &seed)
	return seed, err
}

// Options are what an engine is made from.
type Options struct {
	Env
	Store  *storage.Store
	Sender chat.Sender
	// Serves says whether the sender can reach a channel. Scheduled work leaves other games to their own front end.
	Serves func(ident.Channel) bool
	// StaleAfter ends a quiet game, and KeepFor deletes an ended one.
	StaleAfter, KeepFor time.Duration
	// Workers is how many heavy tasks run at once, by default one for each core.
	Workers int
	// Throttle limits each user's rate of heavy commands.
	Throttle bool
	// Observe, if set, is told each request's action, whether that was done, refused or failed, and how long it took.
	Observe func(action, outcome string, took time.Duration)
	// Explain words an error that is no refusal as one.
	Explain func(error) error
	// WaysOut has the buttons that go under refusals.
	WaysOut map[i18n.WayOut][]Shortcut
}

// An Engine is safe for concurrent use.
type Engine struct {
	options  Options
	kinds    map[storage.Kind]Offering
	actions  map[ui.ActionName]*action
	commands []*action
	courier  *live.Courier
	pool     *pool.Pool
	// thinking keeps a request and a timer from thinking about the same move.
	thinking  singleflight.Group
	throttle  throttle
	hearing   hearing
	lost      lostAnswers
	revisions revisions
}

// An Offering is a kind of game, ready to be run.
type Offering struct {
	name     storage.Kind
	blank    func() State
	actions  []*action
	personal bool
	// publisher is nil for most kinds.
	publisher Publisher
}

// Offer readies a kind of game.
func Offer[G State](k Kind[G]) Offering {
	o := Offering{name: k.Name(), blank: func() State { return k.Blank() }}
	o.publisher, _ = k.(Publisher)
	_, o.personal = k.(Personal)
	for _, row := range k.Actions() {
		a := row.compile(nil)
		a.kind, a.noGame, a.personal = k.Name(), k.NoGame(), o.personal
		o.actions = append(o.actions, a)
	}
	return o
}

// OfferAlone readies a command that belongs to no game, and reads none.
func OfferAlone(command Action[State]) Offering {
	return Offering{actions: []*action{command.compile(nil)}}
}

// New makes an engine that runs these games.
func New(o Options, games ...Offering) *Engine {
	o.Sender = outbox.Limit(o.Sender)
	e := &Engine{
		options: o, kinds: map[storage.Kind]Offering{}, actions: map[ui.ActionName]*action{}, pool: pool.New(o.Workers),
	}
	e.courier = &live.Courier{
		Games: subjects{e}, Sender: o.Sender, Outbox: outbox.New(outbox.Options{Logger: o.Log}),
		Now: o.Now, Working: e.working, Printer: o.PrinterOf,
	}
	all := []*action{
		Row(answerAction, answer, Exists[State]).compile(nil),
		Row(keepAction, keep, Exists[State]).compile(nil),
		Row(LanguageAction, ChooseLanguage[State], Manager[State]).compile(nil),
	}
	for _, game := range games {
		all = append(all, game.actions...)
		if game.name != "" {
			e.kinds[game.name] = game
		}
	}
	for _, a := range all {
		if e.actions[a.name] != nil {
			panic("two actions are named " + a.name)
		}
		e.actions[a.name] = a
		if a.summary != "" {
			e.commands = append(e.commands, a)
		}
	}
	return e
}

// Outbox is the queue of messages that are not replies.
func (e *Engine) Outbox() *outbox.Queue { return e.courier.Outbox }

// Actions lists the names of a kind's actions, and of those that any game has.
func (e *Engine) Actions(kind storage.Kind) (names []ui.ActionName) {
	for _, name := range slices.Sorted(maps.Keys(e.actions)) {
		if a := e.actions[name]; a.kind == kind || a.kind == "" && a.allow != nil {
			names = append(names, name)
		}
	}
	return names
}

// longestWork is enough for the largest simulation, and well inside a reply token's 15 minutes.
const longestWork = 5 * time.Minute

// working begins a job in the pool, with a deadline, on its channel's account.
func (e *Engine) working(ctx context.Context, channel ident.Channel) (context.Context, context.CancelFunc) {
	return context.WithTimeout(e.pool.Context(ctx, string(channel)), longestWork)
}

// serves reports whether this front end may do a game's scheduled work. Any may for one that sends nothing.
func (e *Engine) serves(g *Game) bool { return g.Muted || e.options.Serves(g.Channel) }
