package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"cluebot/cli/backup"
	"cluebot/config"
	"cluebot/storage"
)

// keeperOf knows where the backups are. It needs a store, a schedule and a logger to make more.
func keeperOf(settings config.Config) backup.Keeper {
	file := filepath.Base(string(settings.DB))
	return backup.Keeper{
		Dir:  string(settings.BackupDir),
		Name: strings.TrimSuffix(file, filepath.Ext(file)),
		Keep: int(settings.BackupKeep),
	}
}

// openDatabase is the only place where a database is begun, so that no command can hide the loss of one.
func openDatabase(settings config.Config) (*storage.Store, error) {
	path := string(settings.DB)
	store, err := storage.OpenExisting(path)
	if !errors.Is(err, storage.ErrEmpty) {
		return store, err
	}
	if err := keeperOf(settings).AllowNew(path); err != nil {
		return nil, err
	}
	return storage.Open(path)
}

type compactCommand struct{}

func (compactCommand) Run(env Env) error {
	settings, err := config.Load()
	if err != nil {
		return err
	}
	path := string(settings.DB)
	store, err := storage.OpenExisting(path)
	if errors.Is(err, storage.ErrEmpty) {
		none := fmt.Errorf("there is no database to compact at %s, so check CLUEBOT_DB", path)
		return cmp.Or(keeperOf(settings).AllowNew(path), none)
	}
	if err != nil {
		return err
	}
	if _, flaws := store.Size(); flaws != nil {
		fmt.Fprintln(env.Err, "Warning:", flaws)
	}
	if err := errors.Join(store.Compact(), store.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintln(env.Out, "Compacted", path)
	return err
}
