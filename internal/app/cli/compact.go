package cli

import (
	"errors"
	"fmt"
	"os"

	"cluebot/config"
	"cluebot/storage"
)

type compactCommand struct{}

func (compactCommand) Run(env Env) error {
	settings, err := config.Load()
	if err != nil {
		return err
	}
	if _, err := os.Stat(settings.DB); err != nil {
		return fmt.Errorf("there is no database to compact, so check CLUEBOT_DB: %w", err)
	}
	store, err := storage.Open(settings.DB)
	if err != nil {
		return err
	}
	if err := errors.Join(store.Compact(), store.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintln(env.Out, "Compacted", settings.DB)
	return err
}
