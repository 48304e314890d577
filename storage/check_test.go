package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"cluebot/internal/ident"
)

// spoil overwrites part of an open store's file.
func spoil(t *testing.T, s *Store, at int, with []byte) {
	t.Helper()
	_, err := s.db.file.WriteAt(with, int64(at))
	wantErr(t, err, nil)
}

// branchOfGames fills a store, and returns the number and offset of the games' root page.
func branchOfGames(t *testing.T, s *Store) (id uint64, at int) {
	update(t, s, func(tx *Tx) (err error) {
		for range 20 {
			err = errors.Join(err, tx.Put(sample(string(make([]byte, os.Getpagesize()/3)))))
		}
		return err
	})
	view(t, s, func(tx *Tx) { id = uint64(tx.bolt.Bucket([]byte(gamesBucket)).Root()) })
	return id, int(id) * os.Getpagesize()
}

func TestDamageWhileRunningIsFoundAndNeverCopied(t *testing.T) {
	page := os.Getpagesize()
	for name, damage := range map[string]func(t *testing.T, s *Store, root uint64, at int){
		"a lower count": func(t *testing.T, s *Store, _ uint64, at int) {
			spoil(t, s, at+10, binary.NativeEndian.AppendUint16(nil, 2))
		},
		"a loop": func(t *testing.T, s *Store, root uint64, at int) {
			spoil(t, s, at+24, binary.NativeEndian.AppendUint64(nil, root))
		},
		"both metas": func(t *testing.T, s *Store, _ uint64, _ int) { spoil(t, s, 0, make([]byte, 2*page)) },
		"newest meta": func(t *testing.T, s *Store, _ uint64, _ int) {
			spoil(t, s, commits(t, s)%2*page, make([]byte, page))
		},
		"a lost game": func(t *testing.T, s *Store, _ uint64, _ int) {
			update(t, s, func(tx *Tx) error { tx.remove(gamesBucket, idKey(3)); return nil })
		},
		"a lost index entry": func(t *testing.T, s *Store, _ uint64, _ int) {
			update(t, s, func(tx *Tx) error { tx.remove(indexBucket, memberIndex("bo")+idKey(3)); return nil })
		},
	} {
		for finder, find := range map[string]func(*Store) error{
			"Check": (*Store).Check, "Compact": (*Store).Compact,
			"Backup": func(s *Store) error { return s.Backup(s.path + ".copy") },
		} {
			t.Run(name+"/"+finder, func(t *testing.T) {
				s := newStore(t)
				defer s.Close()
				root, at := branchOfGames(t, s)
				damage(t, s, root, at)
				before, _ := os.ReadFile(s.path)
				wantErr(t, find(s), ErrDamaged)
				_, err := s.Size()
				wantErr(t, err, ErrDamaged)
				wantErr(t, s.Update(func(tx *Tx) error { return tx.Put(sample("x")) }), ErrDamaged)
				after, _ := os.ReadFile(s.path)
				files, _ := os.ReadDir(filepath.Dir(s.path))
				same(t, "the file is unchanged, and alone", bytes.Equal(before, after) && len(files) == 1, true)
			})
		}
	}
}

func TestAGameThatCannotBeReachedIsNotCalledAbsent(t *testing.T) {
	s := newStore(t)
	defer s.Close()
	_, at := branchOfGames(t, s)
	spoil(t, s, at+10, binary.NativeEndian.AppendUint16(nil, 2))
	wantErr(t, s.View(func(tx *Tx) error { _, err := tx.Current("c", "clue"); return err }), ErrDamaged)
}

func TestAnUnreadableRecordIsReportedUntilItGoes(t *testing.T) {
	s := newStore(t)
	g := add(t, s, "Knife")
	data, _ := os.ReadFile(s.path)
	spoil(t, s, bytes.Index(data, []byte("Knife")), []byte("W"))
	view(t, s, func(tx *Tx) { _, _ = tx.Game(g.ID) })
	_, err := s.Size()
	wantErr(t, err, ErrUnreadable)
	wantErr(t, s.Compact(), nil)
	s = reopen(t, s)
	wantErr(t, s.Check(), ErrUnreadable)
	update(t, s, func(tx *Tx) error { return tx.Delete(g.ID) })
	wantErr(t, s.Check(), nil)
}

func TestACopyLosesNothingWithEitherMetaPage(t *testing.T) {
	for meta := range 2 {
		s := newStore(t)
		g := add(t, s, "x")
		wantErr(t, s.Compact(), nil)
		spoil(t, s, meta*os.Getpagesize(), make([]byte, 80))
		s = reopen(t, s)
		wantErr(t, s.Check(), ErrRolledBack)
		view(t, s, func(tx *Tx) { sameIDs(t, "games", tx.GamesOf("ann"), []GameID{g.ID}) })
		add(t, s, "y")
		wantErr(t, reopen(t, s).Check(), nil)
	}
}

func TestOddNamesAndExtraKeysAreNotDamage(t *testing.T) {
	s, g := newStore(t), sample("x")
	g.Members = []ident.User{"Zo\xeb", "ann", "ann", ""}
	update(t, s, func(tx *Tx) error { tx.put(metaBucket, "extra", []byte("kept")); return tx.Put(g) })
	wantErr(t, s.Check(), nil)
	update(t, s, func(tx *Tx) error { return tx.Delete(g.ID) })
	wantErr(t, s.Compact(), nil)
	view(t, reopen(t, s), func(tx *Tx) { same(t, "the extra key", string(tx.get(metaBucket, "extra")), "kept") })
}

func commits(t *testing.T, s *Store) (id int) {
	view(t, s, func(tx *Tx) { id = tx.bolt.ID() })
	return id
}

// Nothing indexes decks, so only their pages can show that some are gone.
func TestAPageThatHidesDecksIsDamage(t *testing.T) {
	s := newStore(t)
	update(t, s, func(tx *Tx) error {
		for _, owner := range []key{"a", "b", "c"} {
			record, err := seal([]Deck{}, make([]byte, os.Getpagesize()/4))
			wantErr(t, err, nil)
			tx.put(decksBucket, owner, record)
		}
		return nil
	})
	defer s.Close()
	wantErr(t, s.Check(), nil)
	var at int
	view(t, s, func(tx *Tx) { at = int(tx.bolt.Bucket([]byte(decksBucket)).Root()) * os.Getpagesize() })
	spoil(t, s, at+10, binary.NativeEndian.AppendUint16(nil, 2))
	wantErr(t, s.Check(), ErrDamaged)
}

// An empty bucket is stored inside its parent's page, where bbolt's check does not look.
func TestACheckThatWouldNeverEndIsDamage(t *testing.T) {
	path := closed(t, newStore(t))
	rewrite(t, path, func(file []byte) []byte {
		const bucketHeader, pageID = 16, 8
		file[bytes.LastIndex(file, []byte(visitsBucket))+len(visitsBucket)+bucketHeader+pageID] = 1 // a branch
		return file
	})
	wantErr(t, CheckFile(path), ErrDamaged)
}
