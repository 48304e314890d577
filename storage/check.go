package storage

import (
	"cmp"
	"fmt"
	"slices"
)

// Check reads the whole file while updates go on. It returns [ErrDamaged] if the
// file cannot be trusted, after which the store refuses everything. With
// [ErrUnreadable] or [ErrRolledBack] the store stays in use.
func (s *Store) Check() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	if err := s.read(nil, nil); err != nil {
		return fmt.Errorf("checking %s: %w", s.path, err)
	}
	_, err := s.Size()
	return err
}

// CheckFile is [Store.Check] for a file that is not open, like a backup. It changes nothing.
func CheckFile(path string) error {
	found := newFlaws()
	err := inspect(path, migrations(), found)
	if err == nil {
		err = found.lesser()
	}
	if err != nil {
		return fmt.Errorf("checking %s: %w", path, err)
	}
	return nil
}

// read checks a snapshot of the open file, and copies it if there is a filler.
// If there is a journal, it is told of every later write. The caller holds upkeep.
func (s *Store) read(into *filler, later *journal) error {
	release := s.holdUpdates()
	pin, err := s.begin(false)
	if err != nil {
		release()
		return err
	}
	defer func() { _ = pin.Rollback() }()
	from, err := s.db.newest()
	s.journal = later
	release()
	if err == nil {
		err = from.check(s.flaws, into)
	}
	return s.flaws.note(err)
}

// check vets every page and record of a file in the current format, and notes lesser flaws in found.
func (s snapshot) check(found *flaws, into *filler) error {
	a, missing := newAudit(), allBuckets()
	err := s.visitAll(func(name bucket, sequence uint64) (visitor, error) {
		missing = slices.DeleteFunc(missing, func(b bucket) bool { return b == name })
		visit := func(k, v []byte) error {
			if err := a.item(name, sequence, key(k), v); err != nil || into == nil {
				return err
			}
			return into.put(name, k, v)
		}
		if into == nil {
			return visit, nil
		}
		return visit, into.setSequence(name, sequence)
	})
	if err != nil {
		return err
	}
	if len(missing) > 0 {
		return damaged("it has no bucket of %s", missing[0])
	}
	if err := a.finish(); err != nil {
		return err
	}
	for at := range a.unreadable {
		found.noteUnreadable(at)
	}
	return nil
}

func (s snapshot) visitAll(enter func(bucket, uint64) (visitor, error)) error {
	w, err := s.walk()
	if err == nil {
		err = w.buckets(enter)
	}
	if err == nil {
		err = w.finish()
	}
	return err
}

// vet checks a file of any format as far as this program understands it.
func (s snapshot) vet(formats history, found *flaws) error {
	w, err := s.walk()
	if err != nil {
		return err
	}
	blank, stamp := true, ""
	err = w.buckets(func(name bucket, _ uint64) (visitor, error) {
		blank = false
		if name != metaBucket {
			return nil, nil
		}
		return func(k, v []byte) error {
			if string(k) == formatKey {
				stamp = string(v)
			}
			return nil
		}, nil
	})
	if err != nil {
		return err
	}
	if blank {
		return cmp.Or(w.finish(), ErrEmpty)
	}
	format, err := formats.parse(stamp)
	if err != nil {
		return err
	}
	if format == formats.format() {
		return s.check(found, nil)
	}
	// Only the migrations know what an older format's records mean.
	return s.visitAll(func(bucket, uint64) (visitor, error) { return func(_, _ []byte) error { return nil }, nil })
}
