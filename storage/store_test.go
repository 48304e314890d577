package storage

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"cluebot/internal/ident"
)

func wantErr(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func newStore(t testing.TB) *Store { return openAt(t, filepath.Join(t.TempDir(), "new", "games.db")) }

// openAt runs bbolt's own check when the test ends, unless the test has closed the store.
func openAt(t testing.TB, path string) *Store {
	t.Helper()
	s, err := Open(path)
	wantErr(t, err, nil)
	t.Cleanup(func() {
		_ = s.db.View(func(tx *bolt.Tx) error {
			for err := range tx.Check() {
				t.Error(err)
			}
			return nil
		})
		s.Close()
	})
	return s
}

func reopen(t *testing.T, s *Store) *Store { return openAt(t, closed(t, s)) }

func closed(t *testing.T, s *Store) (path string) {
	path = s.path
	wantErr(t, s.Close(), nil)
	return path
}

func update(t testing.TB, s *Store, fn func(*Tx) error) {
	t.Helper()
	wantErr(t, s.Update(fn), nil)
}

func view(t *testing.T, s *Store, fn func(*Tx)) {
	t.Helper()
	wantErr(t, s.View(func(tx *Tx) error { fn(tx); return nil }), nil)
}

func sample(state string) *Game {
	return &Game{
		Kind: "clue", Channel: "c", Guild: "g", Members: []ident.User{"ann", "bo"},
		Stage: Live, Since: times[2], State: []byte(state),
	}
}

func add(t *testing.T, s *Store, state string) *Game {
	g := sample(state)
	update(t, s, func(tx *Tx) error { return tx.Put(g) })
	return g
}

func wantNoGames(t *testing.T, s *Store) {
	t.Helper()
	view(t, s, func(tx *Tx) {
		for _, b := range []bucket{gamesBucket, indexBucket, visitsBucket, visitorsBucket} {
			same(t, "left in "+string(b), tx.keys(b, ""), nil)
		}
	})
}

func rewrite(t *testing.T, path string, change func([]byte) []byte) {
	data, err := os.ReadFile(path)
	wantErr(t, err, nil)
	wantErr(t, os.WriteFile(path, change(data), 0o600), nil)
}

func TestFileIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	info, err := os.Stat(newStore(t).db.Path())
	wantErr(t, err, nil)
	same(t, "mode", info.Mode().Perm(), 0o600)
}

func TestSimultaneousUpdatesAllSurvive(t *testing.T) {
	s := newStore(t)
	id := add(t, s, "").ID
	var wg sync.WaitGroup
	for range 40 {
		wg.Go(func() {
			err := s.Update(func(tx *Tx) error {
				g, err := tx.Game(id)
				g.State, g.Since = append(g.State, 'x'), g.Since.Add(time.Second)
				return errors.Join(err, tx.Put(&g))
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	view(t, reopen(t, s), func(tx *Tx) {
		g, _ := tx.Game(id)
		same(t, "entries", len(g.State), 40)
		sameIDs(t, "index", tx.Before(Live, g.Since), []GameID{id})
	})
}

func TestPanicRollsBack(t *testing.T) {
	s := newStore(t)
	defer func() {
		same(t, "panic", fmt.Sprint(recover()), "bug")
		wantNoGames(t, s)
		add(t, s, "still writable")
	}()
	update(t, s, func(tx *Tx) error {
		wantErr(t, tx.Put(sample("x")), nil)
		panic("bug")
	})
}

func TestMisuseIsReported(t *testing.T) {
	s := newStore(t)
	if s.Update(func(tx *Tx) error { return tx.Put(&Game{}) }) == nil {
		t.Error("saved a game that cleanup would never find")
	}
	if s.View(func(tx *Tx) error { _ = tx.Put(sample("x")); return nil }) == nil {
		t.Error("a write in View went unreported")
	}
}

func TestOnlyChangesAreWritten(t *testing.T) {
	s := newStore(t)
	g := add(t, s, "x")
	update(t, s, func(tx *Tx) error { return tx.Visit("ann", g.ID) })
	writes := func() int64 { stats := s.db.Stats(); return stats.TxStats.GetWrite() }
	before := writes()
	update(t, s, func(tx *Tx) error { return tx.Visit("ann", g.ID) })
	same(t, "writes after a repeated visit", writes(), before)

	update(t, s, func(tx *Tx) error {
		tx.remove(indexBucket, memberIndex("bo")+idKey(g.ID))
		g.Since = g.Since.Add(time.Hour)
		wantErr(t, tx.Put(g), nil)
		sameIDs(t, "an entry that Put had no cause to touch", tx.GamesOf("bo"), nil)
		return nil
	})
}

func TestUnusableFilesAreLeftAlone(t *testing.T) {
	overwrite := func(change func([]byte) []byte) func(*testing.T, *Store) {
		return func(t *testing.T, s *Store) { rewrite(t, closed(t, s), change) }
	}
	edit := func(change func(*bolt.Tx) error) func(*testing.T, *Store) {
		return func(t *testing.T, s *Store) { wantErr(t, errors.Join(s.db.Update(change), s.Close()), nil) }
	}
	page := os.Getpagesize()
	for name, c := range map[string]struct {
		spoil func(*testing.T, *Store)
		want  error
	}{
		"locked": {func(*testing.T, *Store) {}, ErrLocked},
		"text":   {overwrite(func([]byte) []byte { return []byte("my notes") }), ErrDamaged},
		"long text": {
			overwrite(func([]byte) []byte { return bytes.Repeat([]byte("my notes"), 9999) }), ErrDamaged,
		},
		"one page":        {overwrite(func(b []byte) []byte { return b[:page] }), ErrDamaged},
		"cut short":       {overwrite(func(b []byte) []byte { return b[:3*page] }), ErrDamaged},
		"zeroed pages":    {overwrite(func(b []byte) []byte { clear(b[2*page:]); return b }), ErrDamaged},
		"another program": {edit(func(tx *bolt.Tx) error { return tx.DeleteBucket([]byte(metaBucket)) }), ErrDamaged},
		"newer": {edit(func(tx *bolt.Tx) error {
			return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), []byte("99"))
		}), ErrNewerFormat},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			add(t, s, "x")
			path := s.db.Path()
			c.spoil(t, s)
			before, _ := os.ReadFile(path)
			_, err := Open(path)
			wantErr(t, err, c.want)
			after, _ := os.ReadFile(path)
			same(t, "unchanged", len(before) > 0 && bytes.Equal(before, after), true)
		})
	}
}

func TestUnreadableGameSparesTheOthers(t *testing.T) {
	s := newStore(t)
	good, bad := add(t, s, `"Rope"`), add(t, s, `"Knife"`)
	update(t, s, func(tx *Tx) error { return tx.Visit("cy", bad.ID) })
	path := closed(t, s)
	rewrite(t, path, func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("Knife"), []byte("Knive")) })
	s = openAt(t, path)
	update(t, s, func(tx *Tx) error {
		_, err := tx.Current("c", "clue")
		wantErr(t, err, ErrUnreadable)
		wantErr(t, tx.Delete(bad.ID), nil)
		got, _ := tx.Current("c", "clue")
		same(t, "the other game", got, *good)
		return tx.Delete(good.ID)
	})
	wantNoGames(t, s)
}

func TestDamagedPageIsAnError(t *testing.T) {
	s := newStore(t)
	g := add(t, s, string(make([]byte, 9999)))
	var root int
	view(t, s, func(tx *Tx) { root = int(tx.bolt.Bucket([]byte(gamesBucket)).Root()) * os.Getpagesize() })
	defer s.Close()
	spoil(t, s, root, make([]byte, 64))
	wantErr(t, s.View(func(tx *Tx) error { _, _ = tx.Game(g.ID); return nil }), ErrDamaged)
	wantErr(t, s.Update(func(tx *Tx) error { return tx.Delete(g.ID) }), ErrDamaged)
	_, err := s.Size()
	wantErr(t, err, ErrDamaged)
	_, err = Open(closed(t, s))
	wantErr(t, err, ErrDamaged)
}

func TestForgettingReachesUnreadableDecks(t *testing.T) {
	update(t, newStore(t), func(tx *Tx) error {
		tx.put(decksBucket, key(GuildOwner("a")), []byte(`damaged "author":"ann"`))
		tx.put(decksBucket, key(GuildOwner("b")), []byte(`damaged "author":"anna"`))
		wantErr(t, tx.ForgetDecks("ann"), nil)
		same(t, "owners", tx.keys(decksBucket, ""), []key{key(GuildOwner("b"))})
		_, err := tx.Decks(GuildOwner("b"))
		wantErr(t, err, ErrUnreadable)
		return nil
	})
}

// bbolt's size limit stands in for the disk.
func TestFullDiskLosesNothing(t *testing.T) {
	s := newStore(t)
	kept, big := add(t, s, "kept"), sample(string(make([]byte, 1<<20)))
	s.db.MaxSize = 1 << 18
	wantErr(t, s.Update(func(tx *Tx) error { return tx.Put(big) }), ErrFull)
	same(t, "id of the unsaved game", big.ID, 0)
	s.db.MaxSize = 0
	update(t, s, func(tx *Tx) error { return tx.Put(big) })
	view(t, reopen(t, s), func(tx *Tx) {
		sameIDs(t, "games", tx.GamesOf("ann"), []GameID{kept.ID, big.ID})
		got, _ := tx.Game(kept.ID)
		same(t, "earlier game", got, *kept)
	})
}

func TestAFullDiskShowsUntilThereIsRoom(t *testing.T) {
	s := newStore(t)
	wantErr(t, s.Writable(), nil)
	s.db.MaxSize = 1 << 18
	wantErr(t, s.Update(func(tx *Tx) error { return tx.Put(sample(string(make([]byte, 1<<20)))) }), ErrFull)
	wantErr(t, s.Writable(), ErrFull)
	wantErr(t, s.Writable(), ErrFull)
	s.db.MaxSize = 0
	wantErr(t, s.Writable(), nil)
	view(t, s, func(tx *Tx) { same(t, "what is left of the trial", len(tx.get(metaBucket, probeKey)), 0) })
}

func TestEachSystemsFullDiskIsRecognised(t *testing.T) {
	for _, c := range []struct {
		system string
		code   syscall.Errno
		full   bool
	}{
		{"windows", 112, true}, {"windows", 39, true}, {"windows", 1295, true}, {"windows", 5, false},
		{"linux", syscall.ENOSPC, true}, {"linux", syscall.EDQUOT, true}, {"linux", 112, false},
	} {
		err := explainFull(errors.New("file resize error: "+c.code.Error()), c.system)
		same(t, fmt.Sprint(c.system, " error ", int(c.code)), errors.Is(err, ErrFull), c.full)
	}
}

func TestAFailedUpdateKeepsNothingAndFreesItsNumbers(t *testing.T) {
	s, errChanged := newStore(t), errors.New("changed my mind")
	first, second := add(t, s, "first"), sample("second")
	wantErr(t, s.Update(func(tx *Tx) error {
		return errors.Join(tx.Put(second), tx.Visit("cy", second.ID), tx.Delete(first.ID), errChanged)
	}), errChanged)
	same(t, "id of the unsaved game", second.ID, 0)
	view(t, reopen(t, s), func(tx *Tx) {
		sameIDs(t, "games", tx.GamesOf("ann"), []GameID{first.ID})
		sameIDs(t, "visits", tx.Visited("cy"), nil)
	})
}
