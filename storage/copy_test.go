package storage

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

func holds(t *testing.T, path, text string) bool {
	t.Helper()
	data, err := os.ReadFile(path)
	wantErr(t, err, nil)
	return bytes.Contains(data, []byte(text))
}

func TestCopiesDropDeletedDataAndKeepTheRest(t *testing.T) {
	s := newStore(t)
	kept, gone := add(t, s, "kept"), add(t, s, "a secret hand")
	update(t, s, func(tx *Tx) error { return tx.Delete(gone.ID) })
	if !holds(t, s.path, "a secret hand") {
		t.Fatal("deleting removed the bytes, so this test shows nothing")
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	wantErr(t, os.WriteFile(s.path+partSuffix, []byte("left by a crash"), 0o600), nil)
	wantErr(t, s.Backup(backup), nil)
	wantErr(t, s.Compact(), nil)
	for _, copied := range []*Store{s, openAt(t, backup)} {
		info, err := os.Stat(copied.path)
		wantErr(t, err, nil)
		if holds(t, copied.path, "a secret hand") || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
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

func TestUpdatesBesideCopiesAllSurvive(t *testing.T) {
	const writers, each = 4, 25
	s, backup := newStore(t), filepath.Join(t.TempDir(), "backup.db")
	var group sync.WaitGroup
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
	for range 10 {
		wantErr(t, s.Backup(backup), nil)
		wantErr(t, s.Compact(), nil)
	}
	group.Wait()
	openAt(t, backup)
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
