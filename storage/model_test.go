package storage

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"cluebot/clue"
	"cluebot/internal/ident"
)

// Some names are prefixes of others, to catch keys that run together.
var (
	users    = []ident.User{"1", "12", "console:é", "1\x00"}
	channels = []ident.Channel{"7", "7c", "77"}
	guilds   = []ident.Guild{"1", "12"}
	kinds    = []Kind{"clue", "lue"}
	stages   = []Stage{Live, Warned, Ended}
	times    = []time.Time{
		{}, time.Unix(-5, 0).UTC(), time.Unix(1e9, 0).UTC(), time.Unix(1e9, 1).UTC(), time.Unix(1e11, 0).UTC(),
	}
	owners = []Owner{UserOwner("1"), UserOwner("12"), GuildOwner("1"), GuildOwner("12")}
)

// A model is the store as plain maps, searched from end to end.
type model struct {
	last   GameID
	games  map[GameID]Game
	visits map[ident.User][]GameID
	decks  map[Owner][]Deck
}

func (m model) clone() model {
	return model{m.last, maps.Clone(m.games), maps.Clone(m.visits), maps.Clone(m.decks)}
}

func (m model) where(keep func(Game) bool) []GameID {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.games)), func(id GameID) bool { return !keep(m.games[id]) })
}

func (m model) sortedBy(at func(Game) time.Time, ids []GameID) []GameID {
	slices.SortFunc(ids, func(a, b GameID) int {
		return cmp.Or(at(m.games[a]).Compare(at(m.games[b])), cmp.Compare(a, b))
	})
	return ids
}

func without(ids []GameID, id GameID) []GameID {
	return slices.DeleteFunc(slices.Clone(ids), func(other GameID) bool { return other == id })
}

func one[T any](rng *rand.Rand, of []T) T { return of[rng.IntN(len(of))] }

func randomGame(rng *rand.Rand, id GameID) Game {
	g := Game{
		ID: id, Kind: one(rng, kinds), Channel: one(rng, channels), Guild: one(rng, append(guilds, "")),
		Stage: one(rng, stages), Since: one(rng, times), Wake: one(rng, times),
		State: fmt.Appendf(nil, "{ not\nJSON <%d>", rng.Int()),
	}
	for range rng.IntN(4) {
		g.Members = append(g.Members, one(rng, users))
	}
	return g
}

// step does one random thing to both the store and the model.
func (m *model) step(t *testing.T, rng *rand.Rand, tx *Tx) {
	id, user := GameID(1+rng.IntN(int(m.last)+1)), one(rng, users)
	var missing error
	if _, exists := m.games[id]; !exists {
		missing = ErrNotFound
	}
	switch rng.IntN(12) {
	case 0, 1:
		g := randomGame(rng, 0)
		wantErr(t, tx.Put(&g), nil)
		m.last++
		same(t, "new id", g.ID, m.last)
		m.games[g.ID] = g
	case 2, 3, 4:
		g := randomGame(rng, id)
		wantErr(t, tx.Put(&g), missing)
		if missing == nil {
			m.games[id] = g
		}
	case 5:
		wantErr(t, tx.Delete(id), nil)
		delete(m.games, id)
		for u, ids := range m.visits {
			m.visits[u] = without(ids, id)
		}
	case 6, 7, 8, 9:
		wantErr(t, tx.Visit(user, id), missing)
		if missing == nil {
			m.visits[user] = append([]GameID{id}, without(m.visits[user], id)...)
		}
	case 10:
		var decks []Deck
		for range rng.IntN(3) {
			decks = append(decks,
				Deck{fmt.Sprint(rng.Int()), one(rng, users), []clue.Category{{Name: "Who", Cards: []string{"A", "B"}}}})
		}
		owner := one(rng, owners)
		wantErr(t, tx.PutDecks(owner, decks), nil)
		m.decks[owner] = decks
	case 11:
		wantErr(t, errors.Join(tx.ForgetVisits(user), tx.ForgetDecks(user)), nil)
		m.forget(user)
	}
}

func (m *model) forget(user ident.User) {
	delete(m.visits, user)
	delete(m.decks, UserOwner(user))
	for _, guild := range guilds {
		decks := slices.Clone(m.decks[GuildOwner(guild)])
		for i := range decks {
			if decks[i].Author == user {
				decks[i].Author = ""
			}
		}
		m.decks[GuildOwner(guild)] = decks
	}
}

func (m model) compare(t *testing.T, tx *Tx) {
	for id := range m.last + 2 {
		got, err := tx.Game(id)
		want, exists := m.games[id]
		same(t, "game", got, want)
		same(t, "missing", errors.Is(err, ErrNotFound), !exists)
	}
	for _, user := range users {
		sameIDs(t, "GamesOf", tx.GamesOf(user), m.where(func(g Game) bool { return slices.Contains(g.Members, user) }))
		sameIDs(t, "Visited", tx.Visited(user), m.visits[user])
	}
	for _, guild := range guilds {
		sameIDs(t, "GamesIn", tx.GamesIn(guild), m.where(func(g Game) bool { return g.Guild == guild }))
	}
	for _, channel := range channels {
		for _, kind := range kinds {
			want := m.where(func(g Game) bool { return g.Channel == channel && g.Kind == kind })
			sameIDs(t, "GamesAt", tx.GamesAt(channel, kind), want)
			current, err := tx.Current(channel, kind)
			same(t, "Current", current, m.games[slices.Max(append(want, 0))])
			same(t, "no current game", errors.Is(err, ErrNotFound), len(want) == 0)
		}
	}
	for _, at := range times {
		due := m.where(func(g Game) bool { return !g.Wake.IsZero() && !g.Wake.After(at) })
		sameIDs(t, "Waking", tx.Waking(at), m.sortedBy(func(g Game) time.Time { return g.Wake }, due))
		for _, stage := range stages {
			old := m.where(func(g Game) bool { return g.Stage == stage && !g.Since.After(at) })
			sameIDs(t, "Before", tx.Before(stage, at), m.sortedBy(func(g Game) time.Time { return g.Since }, old))
		}
	}
	for _, owner := range owners {
		decks, err := tx.Decks(owner)
		wantErr(t, err, nil)
		same(t, "Decks", decks, m.decks[owner])
	}
}

func TestAgainstModel(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng, s := rand.New(rand.NewPCG(seed, 0)), newStore(t)
			m := model{0, map[GameID]Game{}, map[ident.User][]GameID{}, map[Owner][]Deck{}}
			for range 80 {
				next, outcome := m.clone(), one(rng, []error{nil, nil, nil, errors.New("roll back")})
				wantErr(t, s.Update(func(tx *Tx) error {
					for range 1 + rng.IntN(8) {
						next.step(t, rng, tx)
					}
					return outcome
				}), outcome)
				if outcome == nil {
					m = next
				}
				if rng.IntN(20) == 0 {
					s = reopen(t, s)
				}
				view(t, s, func(tx *Tx) { m.compare(t, tx) })
			}
			update(t, s, func(tx *Tx) error {
				for id := range m.games {
					wantErr(t, tx.Delete(id), nil)
				}
				return nil
			})
			wantNoGames(t, s)
		})
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func sameIDs(t *testing.T, what string, got, want []GameID) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
