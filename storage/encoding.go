package storage

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"time"
)

// A key is a run of fields, which sorts as its ids and times do.
type key string

const idSize = 8

func idKey(id GameID) key { return key(binary.BigEndian.AppendUint64(nil, uint64(id))) }

// textKey leads with the length, so that no name is a prefix of another.
func textKey[S ~string](s S) key { return key(binary.AppendUvarint(nil, uint64(len(s)))) + key(s) }

// timeKey flips the sign bit, so that times before 1970 come first.
func timeKey(t time.Time) key {
	seconds := binary.BigEndian.AppendUint64(nil, uint64(t.Unix())^(1<<63))
	return key(binary.BigEndian.AppendUint32(seconds, uint32(t.Nanosecond())))
}

// id returns the game id that ends k.
func (k key) id() GameID { return GameID(binary.BigEndian.Uint64([]byte(k[len(k)-idSize:]))) }

// seal makes a record: a checksum, one line of JSON, and a body that is never
// parsed. bbolt itself checks no values.
func seal[T any](head T, body []byte) ([]byte, error) {
	line, err := json.Marshal(head)
	if err != nil {
		return nil, err
	}
	record := make([]byte, crc32.Size, crc32.Size+len(line)+1+len(body))
	record = append(append(append(record, line...), '\n'), body...)
	binary.BigEndian.PutUint32(record, crc32.ChecksumIEEE(record[crc32.Size:]))
	return record, nil
}

func isSealed(record []byte) bool {
	return len(record) >= crc32.Size && binary.BigEndian.Uint32(record) == crc32.ChecksumIEEE(record[crc32.Size:])
}

// unseal reverses seal. The body is part of record.
func unseal[T any](record []byte) (head T, body []byte, ok bool) {
	if !isSealed(record) {
		return head, nil, false
	}
	line, body, _ := bytes.Cut(record[crc32.Size:], []byte{'\n'})
	ok = json.Unmarshal(line, &head) == nil
	return head, body, ok
}
