package config_test

import (
	"fmt"
	"os"
	"time"

	"cluebot/config"
)

func ExampleLoad() {
	variables := map[string]string{"CLUEBOT_DB": "games.db", "CLUEBOT_TURN_TIMEOUT": "90s", "CLUEBOT_BACKUP_KEEP": ""}
	for name, value := range variables {
		os.Setenv(name, value)
		defer os.Unsetenv(name)
	}
	settings, err := config.Load()
	fmt.Println(time.Duration(settings.TurnTimeout), settings.BackupKeep, err)
	// Output: 1m30s 7 <nil>
}
