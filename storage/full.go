package storage

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"syscall"

	bolterrors "go.etcd.io/bbolt/errors"
)

// ErrFull means that an update was not saved for lack of space. Earlier ones are intact.
var ErrFull = errors.New("the disk is full: free some space and try again")

// probeKey holds a trial write for a moment.
const probeKey key = "probe"

// Writable reports why changes cannot be saved, or nil. After a failed write it
// makes a trial one, so it sees the disk recover even when nobody is playing.
func (s *Store) Writable() error {
	if !s.doubted.Load() {
		return nil
	}
	// A small write proves little, since it can fit in a free page of a full disk.
	err := s.Update(func(tx *Tx) error {
		tx.put(metaBucket, probeKey, make([]byte, growthStep))
		return nil
	})
	if err != nil {
		return err
	}
	s.doubted.Store(false)
	return s.Update(func(tx *Tx) error {
		tx.remove(metaBucket, probeKey)
		return nil
	})
}

// failed notes that a write went wrong, and says if the cause was a full disk.
func (s *Store) failed(err error) error {
	s.doubted.Store(true)
	return explainFull(err, runtime.GOOS)
}

// explainFull compares text, because bbolt does not wrap every system error.
func explainFull(err error, system string) error {
	for _, full := range fullErrors(system) {
		if strings.Contains(err.Error(), full.Error()) {
			return fmt.Errorf("%w (%w)", ErrFull, err)
		}
	}
	return err
}

func fullErrors(system string) []error {
	if system == "windows" {
		// Go defines ENOSPC there too, but Windows never returns it.
		const handleDiskFull, diskFull, fileTooLarge, quotaExceeded syscall.Errno = 39, 112, 223, 1295
		return []error{handleDiskFull, diskFull, fileTooLarge, quotaExceeded, bolterrors.ErrMaxSizeReached}
	}
	return []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, bolterrors.ErrMaxSizeReached}
}
