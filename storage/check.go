package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// Check examines a snapshot while updates go on, and needs room for that beside
// the file. It returns [ErrDamaged] if the file cannot be trusted, after which the
// store refuses everything. With [ErrUnreadable] or [ErrRolledBack] the store stays in use.
func (s *Store) Check() error {
	s.upkeep.Lock()
	defer s.upkeep.Unlock()
	if err := s.withSnapshot(func(string) error { return nil }); err != nil {
		return fmt.Errorf("checking %s: %w", s.path, s.failed(err))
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

// withSnapshot copies the file page for page, checks the copy, and lends it to use.
// The file itself is locked, so the checker could not open it. The caller holds upkeep.
func (s *Store) withSnapshot(use func(path string) error) error {
	path := s.path + partSuffix
	defer os.Remove(path)
	err := s.View(func(tx *Tx) error { return copyPages(tx.bolt, path) })
	if errors.Is(err, io.EOF) {
		err = damaged("it is cut short")
	}
	if err == nil {
		err = inspect(path, migrations(), s.flaws)
	}
	if err != nil {
		return s.flaws.note(err)
	}
	return use(path)
}

// copyPages avoids bbolt's CopyFile, which would open the copy through the hook in openBolt.
func copyPages(tx *bolt.Tx, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = tx.WriteTo(file)
	return errors.Join(err, file.Close())
}

// inspect checks a file that no process has open for writing, and notes lesser flaws in found.
func inspect(path string, formats history, found *flaws) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return ErrEmpty
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("that is a folder: name a file inside it")
	case info.Size() == 0:
		return ErrEmpty
	}
	r, err := runChecker(path, formats.format())
	switch {
	case err != nil:
		return err
	case r.Locked:
		return ErrLocked
	case r.Failure != "":
		return errors.New(r.Failure)
	case r.Damage != "":
		return damaged("%s", r.Damage)
	case r.Blank:
		return ErrEmpty
	}
	if r.RolledBack {
		found.noteRolledBack()
	}
	for _, record := range r.Unreadable {
		found.noteUnreadable(place{record.Bucket, key(record.Key)})
	}
	_, err = formats.parse(r.Format)
	return err
}

// pageCrash matches Go's last words when bbolt follows a damaged page. Any other
// death, as by a signal or for lack of memory, says nothing about the file.
var pageCrash = regexp.MustCompile(`unexpected fault address|stack overflow|checkptr:`)

// runChecker starts this same program again, as the checker.
func runChecker(path string, format int) (r report, err error) {
	self, err := os.Executable()
	if err != nil {
		return r, fmt.Errorf("the check could not start: %w", err)
	}
	defer os.Remove(path + mendedSuffix)
	var out, crash bytes.Buffer
	checker := exec.Command(self, checkerFlag, path, strconv.Itoa(format))
	checker.Stdout, checker.Stderr = &out, &crash
	err = checker.Run()
	switch {
	case checker.ProcessState.ExitCode() == checkerDone:
		err = json.Unmarshal(out.Bytes(), &r)
		return r, err
	case pageCrash.Match(crash.Bytes()):
		return report{Damage: "a page leads outside the file or back to itself"}, nil
	}
	return r, errors.Join(errors.New("the check did not finish"), err)
}
