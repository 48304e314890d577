package config_test

import (
	"fmt"
	"os"

	"cluebot/config"
)

func ExampleLoad() {
	for name, value := range map[string]string{"CLUEBOT_DB": "games.db", "CLUEBOT_TURN_TIMEOUT": "90s", "CLUEBOT_BACKUP_KEEP": ""} {
		os.Setenv(name, value)
		defer os.Unsetenv(name)
	}
	settings, err := config.Load()
	fmt.Println(settings.TurnTimeout, settings.BackupKeep, err)
	// Output: 1m30s 7 <nil>
}
