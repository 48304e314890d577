package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"cluebot/internal/longrun"
)

const secret = "a secret hand"

func holdsSecret(t *testing.T, path string) bool {
	t.Helper()
	data, err := os.ReadFile(path)
	wantErr(t, err, nil)
	return bytes.Contains(data, []byte(secret))
}

func TestCopiesDropDeletedDataAndKeepTheRest(t *testing.T) {
	s := newStore(t)
	kept, gone := add(t, s, "kept"), add(t, s, secret)
	update(t, s, func(tx *Tx) error { return tx.Delete(gone.ID) })
	if !holdsSecret(t, s.path) {
		t.Fatal("deleting removed the bytes, so this test shows nothing")
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	wantErr(t, os.WriteFile(s.path+partSuffix, []byte("left by a crash"), 0o600), nil)
	wantErr(t, s.Backup(backup), nil)
	wantErr(t, s.Compact(), nil)
	for _, copied := range []*Store{s, openAt(t, backup)} {
		info, err := os.Stat(copied.path)
		wantErr(t, err, nil)
		if holdsSecret(t, copied.path) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s holds deleted data, or has mode %v", copied.path, info.Mode())
		}
		view(t, copied, func(tx *Tx) {
			got, _ := tx.Current("c", "clue")
			same(t, "the game that was kept", got, *kept)
		})
		same(t, "the next id", add(t, copied, "new").ID, gone.ID+1)
	}
	_, err := Open(s.path)
	wantErr(t, err, ErrLocked)
}

// wantWhole reads every game that a copy's index lists, and returns how many there are.
func wantWhole(t *testing.T, path, state string) (games int) {
	copied, err := Open(path)
	wantErr(t, err, nil)
	defer copied.Close()
	view(t, copied, func(tx *Tx) {
		for _, id := range tx.GamesOf("ann") {
			if g, err := tx.Game(id); err != nil || string(g.State) != state {
				t.Errorf("game %d is not as it was saved: %v", id, err)
			}
			games++
		}
	})
	return games
}

func TestACopyOfSeveralCommitsIsWhole(t *testing.T) {
	s, backup, state := newStore(t), filepath.Join(t.TempDir(), "backup.db"), string(make([]byte, 1<<20))
	for range 9 {
		add(t, s, state)
	}
	wantErr(t, s.Backup(backup), nil)
	same(t, "games", wantWhole(t, backup, state), 9)
}

func TestUpdatesBesideCopiesAllSurvive(t *testing.T) {
	const writers, each = 4, 25
	s, backup := newStore(t), filepath.Join(t.TempDir(), "backup.db")
	var group sync.WaitGroup
	defer group.Wait()
	for range writers {
		group.Go(func() {
			for range each {
				if err := s.Update(func(tx *Tx) error { return tx.Put(sample("x")) }); err != nil {
					t.Error(err)
				}
				if _, err := s.Size(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	for i := range longrun.Count(3, 10) {
		wantErr(t, s.Backup(backup), nil)
		wantWhole(t, backup, "x")
		if i%3 == 2 {
			wantErr(t, s.Compact(), nil)
		}
	}
	group.Wait()
	view(t, reopen(t, s), func(tx *Tx) { same(t, "games", len(tx.GamesOf("ann")), writers*each) })
}

func TestAFailedCompactionKeepsTheFile(t *testing.T) {
	s := newStore(t)
	kept := add(t, s, "kept")
	wantErr(t, os.MkdirAll(filepath.Join(s.path+partSuffix, "in the way"), 0o700), nil)
	if s.Compact() == nil {
		t.Error("no error")
	}
	later := add(t, s, "later")
	view(t, reopen(t, s), func(tx *Tx) { sameIDs(t, "games", tx.GamesOf("ann"), []GameID{kept.ID, later.ID}) })
}

func TestTheFileStaysLockedThroughCompactions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows must close the file to replace it")
	}
	s, opened := newStore(t), make(chan error)
	const rivals = 8
	for range rivals {
		go func() {
			rival, err := Open(s.path)
			if err == nil {
				rival.Close()
			}
			opened <- err
		}()
	}
	for refused := 0; refused < rivals; {
		select {
		case err := <-opened:
			refused++
			if !errors.Is(err, ErrLocked) {
				t.Errorf("a second open gave %v", err)
			}
		default:
			wantErr(t, s.Compact(), nil)
		}
	}
}
