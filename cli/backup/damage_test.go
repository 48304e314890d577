package backup

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"cluebot/internal/ident"
	"cluebot/internal/longrun"
	"cluebot/storage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// A specimen is a sound database, and a backup that lacks only its last game.
type specimen struct {
	games        []storage.Game
	file, backup []byte
	pageSize     int
	// pages lists the offsets of the pages in use, by bbolt's name for their type.
	pages map[string][]int
	// gamesRoot is the offset of the branch page above the games.
	gamesRoot int
}

func newSpecimen(t *testing.T) specimen {
	path := filepath.Join(t.TempDir(), "games.db")
	store, err := storage.Open(path)
	must(t, err)
	s := specimen{pageSize: os.Getpagesize(), pages: map[string][]int{}}
	for i := range 60 {
		if i == 59 {
			must(t, store.Backup(path+".backup"))
		}
		user := ident.User(fmt.Sprint("user", i))
		g := storage.Game{
			Kind: "clue", Channel: ident.Channel(fmt.Sprint("channel", i)), Guild: "guild", Members: []ident.User{user},
			Stage: storage.Live, Since: time.Unix(int64(i), 0).
				UTC(), State: bytes.Repeat([]byte{'a' + byte(i%26)}, 200+i*i%7*i*20),
		}
		must(t, store.Update(func(tx *storage.Tx) error { return errors.Join(tx.Put(&g), tx.Visit(user, g.ID)) }))
		s.games = append(s.games, g)
	}
	must(t, store.Close())

	db, err := bolt.Open(path, 0o600, nil)
	must(t, err)
	defer db.Close()
	must(t, db.View(func(tx *bolt.Tx) error {
		s.file, s.backup = readFile(t, path)[:tx.Size()], readFile(t, path+".backup")
		s.gamesRoot = int(tx.Bucket([]byte("games")).Root()) * s.pageSize
		for id := 0; id < len(s.file)/s.pageSize; id++ {
			page, err := tx.Page(id)
			must(t, err)
			if page.Type != "free" {
				s.pages[page.Type] = append(s.pages[page.Type], id*s.pageSize)
				id += page.OverflowCount
			}
		}
		return nil
	}))
	return s
}

// damage spoils a copy of the file in the nth way.
func (s specimen) damage(n int) (how string, file []byte) {
	rng, native := rand.New(rand.NewPCG(uint64(n), 0)), binary.NativeEndian
	file = bytes.Clone(s.file)
	page := func(types ...string) []byte {
		of := s.pages[types[rng.IntN(len(types))]]
		return file[of[rng.IntN(len(of))]:]
	}
	anyPage := func() []byte { return page("leaf", "leaf", "leaf", "branch", "freelist", "meta")[:s.pageSize] }
	flip := func(b []byte) { b[rng.IntN(len(b))] ^= 1 << rng.IntN(8) }
	count := func(p []byte) int { return int(native.Uint16(p[10:])) }
	element := func(p []byte) []byte { return p[16+16*rng.IntN(count(p)):] }
	field := func(e []byte, i int) uint32 { return native.Uint32(e[4*i:]) }
	switch root := file[s.gamesRoot:]; n {
	case 0:
		top := 1
		for top*2 <= count(root) {
			top *= 2
		}
		native.PutUint16(root[10:], uint16(count(root)-top))
		return "top bit of a branch's count", file
	case 1:
		clear(root[:s.pageSize])
		return "zeroed branch", file
	}
	ways := []struct {
		how string
		do  func()
	}{
		{"header", func() { flip(anyPage()[:16]) }},
		{"count", func() { flip(page("leaf", "branch", "freelist")[10:12]) }},
		{"lower count", func() { p := page("leaf", "branch"); native.PutUint16(p[10:], uint16(rng.IntN(count(p)))) }},
		{"element", func() { flip(element(page("leaf", "branch"))[:16]) }},
		{"key", func() { e := element(page("leaf")); flip(e[field(e, 1):][:field(e, 2)]) }},
		{"branch key", func() { e := element(page("branch")); flip(e[field(e, 0):][:field(e, 1)]) }},
		{"value", func() {
			e := element(page("leaf"))
			for field(e, 3) == 0 {
				e = element(page("leaf"))
			}
			flip(e[field(e, 1)+field(e, 2):][:field(e, 3)])
		}},
		{"loop", func() { p := page("branch"); copy(element(p)[8:], p[:8]) }},
		{"freelist", func() { p := page("freelist"); flip(p[16:][:8*count(p)]) }},
		{"meta", func() { flip(page("meta")[16:80]) }},
		{"zeroed", func() { clear(anyPage()) }},
		{"swapped", func() {
			a, b := anyPage(), anyPage()
			held := bytes.Clone(a)
			copy(a, b)
			copy(b, held)
		}},
		{"truncated", func() { file = file[:1+rng.IntN(len(file)-1)] }},
	}
	way := ways[n%len(ways)]
	way.do()
	return way.how, file
}

// lost counts the games that do not come back whole by every way of finding them.
func lost(store *storage.Store, games []storage.Game) (n int) {
	for _, want := range games {
		whole, id := false, []storage.GameID{want.ID}
		err := store.View(func(tx *storage.Tx) error {
			got, err := tx.Current(want.Channel, want.Kind)
			whole = reflect.DeepEqual(got, want) && slices.Equal(tx.GamesOf(want.Members[0]), id) &&
				slices.Equal(tx.Visited(want.Members[0]), id) &&
				slices.Contains(tx.GamesIn(want.Guild), want.ID) &&
				slices.Contains(tx.Before(want.Stage, want.Since), want.ID)
			return err
		})
		if err != nil || !whole {
			n++
		}
	}
	return n
}

func (s specimen) hasGoodBackup(t *testing.T, k Keeper) bool {
	taken, err := k.list(time.Now())
	must(t, err)
	return slices.ContainsFunc(taken, func(at time.Time) bool {
		store, err := storage.Open(k.path(at))
		must(t, err)
		defer store.Close()
		return lost(store, s.games[:len(s.games)-1]) == 0
	})
}

// try opens the file damaged in the nth way, runs the upkeep, and says what came of it.
func (s specimen) try(t *testing.T, n int) (outcome string) {
	how, file := s.damage(n)
	path, day := filepath.Join(t.TempDir(), "games.db"), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	must(t, os.WriteFile(path, file, 0o600))
	store, err := storage.Open(path)
	if err != nil {
		if !errors.Is(err, storage.ErrDamaged) && !errors.Is(err, storage.ErrNewerFormat) ||
			!bytes.Equal(readFile(t, path), file) {
			t.Errorf("%s: the file was changed, or refused with %v", how, err)
		}
		return "refused"
	}
	defer store.Close()
	_, health := store.Size()
	outcome, allowed := "harmless", 0
	if health != nil {
		outcome, allowed = "reported", 1
	}
	missing := lost(store, s.games)
	k := Keeper{Store: store, Dir: filepath.Dir(path), Name: "games", Keep: 1}
	must(t, os.WriteFile(k.path(day), s.backup, 0o600))
	if upkeep := k.Once(day.AddDate(0, 0, 1)); (upkeep == nil) != (health == nil) {
		t.Errorf("%s: health says %v, and the upkeep %v", how, health, upkeep)
	}
	if after := lost(store, s.games); missing > allowed || after != missing {
		t.Errorf("%s: %d games are lost, then %d, and health says %v", how, missing, after, health)
	}
	if !s.hasGoodBackup(t, k) {
		t.Errorf("%s: no good backup is left", how)
	}
	return outcome
}

func TestRandomDamageIsHarmlessOrReported(t *testing.T) {
	s, outcomes := newSpecimen(t), make([]string, longrun.Count(41, 500))
	var group sync.WaitGroup
	const workers = 8 // most of the time is spent waiting for the disk
	for first := range workers {
		group.Go(func() {
			for n := first; n < len(outcomes); n += workers {
				t.Run(fmt.Sprint("way ", n), func(t *testing.T) { outcomes[n] = s.try(t, n) })
			}
		})
	}
	group.Wait()
	for _, outcome := range []string{"refused", "reported", "harmless"} {
		if !slices.Contains(outcomes, outcome) {
			t.Errorf("no damage was %s", outcome)
		}
	}
}

func TestTheLastGoodBackupStaysUntilThereIsAnother(t *testing.T) {
	s, k, day := newSpecimen(t), newKeeper(t), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	must(t, k.Once(day))
	path, spoilt := filepath.Join(t.TempDir(), "games.db"), s.games[0]
	must(t, os.WriteFile(path, bytes.ReplaceAll(s.file, []byte(`"channel0"`), []byte(`"channelO"`)), 0o600))
	store, err := storage.Open(path)
	must(t, err)
	defer store.Close()
	k.Store = store
	for i := range 4 {
		if err := k.Once(day.AddDate(0, 0, 1+i)); !errors.Is(err, storage.ErrUnreadable) {
			t.Fatalf("the upkeep says %v", err)
		}
	}
	wantFiles(t, k, "games-20260101T000000Z.db", "games-20260104T000000Z.db", "games-20260105T000000Z.db")
	must(t, store.Update(func(tx *storage.Tx) error { return tx.Delete(spoilt.ID) }))
	must(t, k.Once(day.AddDate(0, 0, 5)))
	wantFiles(t, k, "games-20260105T000000Z.db", "games-20260106T000000Z.db")
}
