// Package config reads Cluebot's settings from the environment and from .env.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"syscall"

	"github.com/caarlos0/env/v11"
	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const dotEnv = ".env"

// A Config holds checked settings, with defaults filled in.
type Config struct {
	// Token may be empty.
	Token Token `env:"DISCORD_TOKEN"`
	// GuildID, when set, is the only server in which commands are registered.
	GuildID GuildID `env:"DISCORD_GUILD_ID"`
	// APIURL, when set, is where every REST call goes.
	APIURL Origin `env:"DISCORD_API_URL"`
	// DB is the database file.
	DB Path `env:"CLUEBOT_DB"`
	// StaleAfter is how long a game may go without a public entry before it is ended.
	StaleAfter Duration `env:"CLUEBOT_STALE_AFTER" envDefault:"336h"`
	// KeepFor is how long an ended game is kept.
	KeepFor Duration `env:"CLUEBOT_KEEP_FOR" envDefault:"720h"`
	// CleanupCron says when games are warned, ended and deleted.
	CleanupCron Schedule `env:"CLUEBOT_CLEANUP_CRON" envDefault:"@hourly"`
	// TurnTimeout is how long a dealt game waits for a person's move.
	TurnTimeout Duration `env:"CLUEBOT_TURN_TIMEOUT" envDefault:"2m"`
	// ComputerPace is the pause before each step of a computer's turn on Discord.
	ComputerPace Duration `env:"CLUEBOT_COMPUTER_PACE" envDefault:"3s"`
	// BackupCron says when the database is backed up and compacted.
	BackupCron Schedule `env:"CLUEBOT_BACKUP_CRON" envDefault:"@daily"`
	// BackupDir holds the backups, of which BackupKeep are kept.
	BackupDir  Path  `env:"CLUEBOT_BACKUP_DIR"`
	BackupKeep Count `env:"CLUEBOT_BACKUP_KEEP" envDefault:"7"`
	// PrivacyURL, when set, is the operator's privacy policy.
	PrivacyURL Link `env:"CLUEBOT_PRIVACY_URL"`
	// HTTPAddr, when set, is where health, metrics and pprof are served.
	HTTPAddr Address `env:"CLUEBOT_HTTP_ADDR"`
}

// Load reads the environment, and .env in the current folder for variables that
// the environment lacks. An empty value means the default. The error names every
// variable that is wrong, and never quotes a value, which could be a misplaced token.
func Load() (Config, error) {
	variables, err := readDotEnv()
	if err != nil {
		return Config{}, err
	}
	maps.Copy(variables, env.ToMap(os.Environ()))
	for name, value := range variables {
		variables[name] = tidy(value)
	}
	c, err := env.ParseAsWithOptions[Config](env.Options{Environment: variables})
	if err != nil {
		return Config{}, nameVariables(err)
	}
	if c.DB == "" {
		dir, err := dataDir()
		if err != nil {
			return Config{}, errors.New("there is no home folder to keep games in: set CLUEBOT_DB to a file's path")
		}
		c.DB = Path(filepath.Join(dir, "cluebot", "cluebot.db"))
	}
	c.BackupDir = cmp.Or(c.BackupDir, Path(filepath.Join(filepath.Dir(string(c.DB)), "backups")))
	return c, nil
}

func readDotEnv() (map[string]string, error) {
	data, err := os.ReadFile(dotEnv)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.EISDIR) {
		return map[string]string{}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the settings: %w", err)
	}
	// Windows editors write a byte order mark, or UTF-16.
	decoder := unicode.BOMOverride(unicode.UTF8.NewDecoder())
	variables, err := godotenv.Parse(transform.NewReader(bytes.NewReader(data), decoder))
	if err != nil {
		// godotenv's error quotes the rest of the file, token and all.
		return nil, errors.New(".env cannot be read: write NAME=value, close any quote, and start a comment with #")
	}
	return variables, nil
}

// tidy drops the quotes that docker's --env-file leaves on a value, and the
// comment that godotenv takes for an empty one. Left in a path, they would name another database.
func tidy(value string) string {
	if strings.HasPrefix(value, "#") {
		return ""
	}
	return strings.Trim(value, " \t\r\n\"'")
}

// nameVariables rewords env's errors, which name Go fields.
func nameVariables(err error) error {
	all, _ := errors.AsType[env.AggregateError](err)
	problems := make([]error, len(all.Errors))
	for i, problem := range all.Errors {
		bad, _ := errors.AsType[env.ParseError](problem)
		field, _ := reflect.TypeFor[Config]().FieldByName(bad.Name)
		problems[i] = fmt.Errorf("%s %w", field.Tag.Get("env"), bad.Err)
	}
	return cmp.Or(errors.Join(problems...), err)
}

func dataDir() (string, error) {
	dir := os.Getenv("XDG_DATA_HOME")
	if filepath.IsAbs(dir) {
		return dir, nil
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
