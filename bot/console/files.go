package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"cluebot/bot/chat"
	"cluebot/internal/i18n"
)

// A fileStore writes attachments where only this user can read them: they may show a hand.
type fileStore struct {
	dir   string
	count int
}

// save numbers each file, and never overwrites one.
func (s *fileStore) save(f chat.File) (path string, err error) {
	if s.dir == "" {
		s.dir, err = os.MkdirTemp("", "cluebot-")
	} else {
		err = os.MkdirAll(s.dir, 0o700)
	}
	if err != nil {
		return "", err
	}
	for {
		s.count++
		path = filepath.Join(s.dir, fmt.Sprintf("%d-%s", s.count, filepath.Base(f.Name)))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(f.Data)
		return path, errors.Join(err, file.Close())
	}
}

// attach returns the Fetch of a request whose file option is a local path.
func attach(path string) (func(context.Context, int) ([]byte, error), error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if info.IsDir() {
		return nil, i18n.Refuse("{path} is a folder. Name a file inside it.", path)
	}
	return func(_ context.Context, limit int) ([]byte, error) { return readAtMost(path, limit) }, nil
}

func readAtMost(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	if len(data) > limit {
		return nil, i18n.Refuse("{path} is over the limit of {max} bytes. Check that it is the right file.",
			path, limit)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	if detail, ok := errors.AsType[*fs.PathError](err); ok {
		err = detail.Err
	}
	return i18n.Refuse("{path} cannot be read ({detail}). Check the path, which starts from the current folder.",
		path, err)
}
