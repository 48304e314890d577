package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"cluebot/internal/ident"
	"cluebot/storage"
)

// users lists everyone of whom a game holds anything, which is how forgetting finds it.
func users(s State) []ident.User {
	g := s.game()
	all := slices.AppendSeq(append(s.OtherUsers(), g.Host), maps.Keys(g.Names))
	for user, p := range g.People {
		all = append(all, user)
		for _, q := range p.Questions {
			all = slices.AppendSeq(all, maps.Keys(q.Mentioned))
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(user ident.User) bool { return user == "" })
}

// FormerName stands in for a forgotten user's.
func (g *Game) FormerName() string { return g.Printer().Say("Former player") }

// Disown takes a name from those who sat under it, so that forgetting them leaves it alone.
func (g *Game) Disown(name string) {
	for user, names := range g.Names {
		g.Names[user] = slices.DeleteFunc(names, func(held string) bool { return held == name })
	}
}

// ForgetCaller deletes all that the bot keeps of the caller, in every game of every kind.
// Each game is a commit of its own, so that others' turns get in between.
func (c *Call[G]) ForgetCaller() error {
	e, user := c.request.engine, c.User.ID
	for done := false; !done; {
		err := e.transact(func(t *transaction) error {
			ids := t.GamesOf(user)
			done = len(ids) == 0
			if done {
				return errors.Join(t.ForgetResults(user), t.ForgetDecks(user),
					t.ForgetVisits(user), t.SetPreference(user, ""))
			}
			return e.forgetIn(t, ids[0], user)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) forgetIn(t *transaction, id storage.GameID, user ident.User) error {
	g, err := e.read(t.Tx, id)
	switch {
	case errors.Is(err, storage.ErrUnreadable):
		return t.Delete(id) // a damaged record cannot be edited
	case err != nil:
		return err
	case g.Place().Solo != user:
		return t.change(g, func(g State) error { return forget(g, user) })
	}
	waiter, until := waitOf(user, g.game().Kind), g.SpentUntil()
	if until.After(e.options.Now()) && until.After(t.Wait(waiter)) {
		err = t.SetWait(waiter, until)
	}
	return errors.Join(err, t.Delete(id))
}

func waitOf(user ident.User, kind storage.Kind) storage.Waiter {
	return storage.Waiter(string(kind) + "/" + string(FingerprintOf(user)))
}

// WaitsUntil is when the caller may next start a game of this kind, after having a spent one forgotten.
func (c *Call[G]) WaitsUntil() (until time.Time, err error) {
	err = c.request.engine.options.Store.View(func(tx *storage.Tx) error {
		until = tx.Wait(waitOf(c.User.ID, c.request.action.kind))
		return nil
	})
	return until, err
}

func (e *Engine) dropPastWaits() {
	err := e.options.Store.Update(func(tx *storage.Tx) error { return tx.DropWaits(e.options.Now()) })
	if err != nil {
		e.options.Log.Error("could not delete waits that are over", "error", err)
	}
}

// forget leaves nothing of a user in a game, and the game fit to go on or ended.
func forget(s State, user ident.User) error {
	g := s.game()
	names := g.Names[user]
	if !s.Forget(user, names) {
		finish(s, ByHand)
	}
	g.TakePart(user)
	delete(g.People, user)
	delete(g.Names, user)
	for _, name := range names {
		g.Disown(name)
	}
	for _, p := range g.People {
		p.Questions = slices.DeleteFunc(p.Questions, func(q storedQuestion) bool { return q.names(user, names) })
	}
	if g.Host == user {
		g.PassHost()
	}
	if slices.Contains(users(s), user) {
		return fmt.Errorf("a game of %s did not forget a user", g.Kind)
	}
	return nil
}

// PassHost makes the first person seated the host, or nobody.
func (g *Game) PassHost() {
	g.Payer = cmp.Or(g.Payer, FingerprintOf(g.Host))
	g.Host = ""
	for _, seat := range g.state.Seats() {
		g.Host = cmp.Or(g.Host, seat.User)
	}
}

// names reports whether a stored question holds a user's id or, as a whole word, one of their names.
func (q storedQuestion) names(user ident.User, names []string) bool {
	words := []string{regexp.QuoteMeta(string(user))}
	for _, name := range names {
		inJSON, _ := json.Marshal(name) // as an imported game has it
		words = append(words, regexp.QuoteMeta(name), regexp.QuoteMeta(strings.Trim(string(inJSON), `"`)))
	}
	pattern := regexp.MustCompile(`(?i)(^|[^\pL\pN])(` + strings.Join(words, "|") + `)($|[^\pL\pN])`)
	_, found := q.Mentioned[user]
	for _, answer := range q.Answers {
		for _, value := range answer {
			found = found || pattern.MatchString(value)
		}
	}
	return found
}
