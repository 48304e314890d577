package storage

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"os"
)

// soundMetas counts how many of the file's two meta pages match their checksums.
// bbolt cannot be asked: with one bad page it silently uses the other, which may
// be a commit older, and with two it panics while holding its locks.
func (db *database) soundMetas() (sound int, err error) {
	const headerSize, metaSize, checksumSize = 16, 56, 8
	for id := range int64(2) {
		var meta [metaSize + checksumSize]byte
		_, err := db.file.ReadAt(meta[:], id*db.pageSize+headerSize)
		if errors.Is(err, os.ErrClosed) {
			return 0, err
		}
		sum := fnv.New64a()
		_, _ = sum.Write(meta[:metaSize])
		if err == nil && sum.Sum64() == binary.NativeEndian.Uint64(meta[metaSize:]) {
			sound++
		}
	}
	if sound == 0 {
		return 0, damaged("neither meta page can be read")
	}
	return sound, nil
}
