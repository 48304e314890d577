// Package config reads Cluebot's settings from the environment and from .env.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const dotEnv = ".env"

var emptyWithComment = regexp.MustCompile(`(?m)^([\w \t]+=)[ \t]*#.*`)

// A Config holds checked settings, with defaults filled in.
type Config struct {
	// Token is the bot token, without a "Bot " prefix. It may be empty.
	Token string `env:"DISCORD_TOKEN"`
	// GuildID, when set, is the only server in which commands are registered.
	GuildID string `env:"DISCORD_GUILD_ID"`
	// APIURL, when set, is the scheme and host of every REST call, with no slash after.
	APIURL string `env:"DISCORD_API_URL"`
	// DB is the path of the database file.
	DB string `env:"CLUEBOT_DB"`
	// StaleAfter is how long a game may go without a public entry before it is ended.
	StaleAfter time.Duration `env:"CLUEBOT_STALE_AFTER" envDefault:"336h"`
	// KeepFor is how long an ended game is kept.
	KeepFor time.Duration `env:"CLUEBOT_KEEP_FOR" envDefault:"720h"`
	// CleanupCron says when cleanup runs, in robfig/cron's standard syntax.
	CleanupCron string `env:"CLUEBOT_CLEANUP_CRON" envDefault:"@hourly"`
	// TurnTimeout is how long a dealt game waits for a person's move.
	TurnTimeout time.Duration `env:"CLUEBOT_TURN_TIMEOUT" envDefault:"2m"`
	// BackupCron says when the database is backed up and compacted.
	BackupCron string `env:"CLUEBOT_BACKUP_CRON" envDefault:"@daily"`
	// BackupDir holds the backups, of which BackupKeep are kept.
	BackupDir  string `env:"CLUEBOT_BACKUP_DIR"`
	BackupKeep int    `env:"CLUEBOT_BACKUP_KEEP" envDefault:"7"`
	// PrivacyURL, when set, is the operator's privacy policy.
	PrivacyURL string `env:"CLUEBOT_PRIVACY_URL"`
	// HTTPAddr, when set, is where health, metrics and pprof are served.
	HTTPAddr string `env:"CLUEBOT_HTTP_ADDR"`
}

// Load reads the environment, and .env in the current folder for variables that
// the environment lacks. An empty value means the default. The error names every
// variable that is wrong, and never quotes a value, which could be a misplaced token.
func Load() (Config, error) {
	vars, err := readDotEnv()
	if err != nil {
		return Config{}, err
	}
	for name, value := range env.ToMap(os.Environ()) {
		vars[name] = value
	}
	var problems []error
	for _, v := range variables() {
		value := unquote(strings.TrimSpace(vars[v.name]))
		if value != "" {
			if value, err = v.clean(value); err != nil {
				problems = append(problems, fmt.Errorf("%s %w", v.name, err))
			}
		}
		vars[v.name] = value
	}
	if len(problems) > 0 {
		return Config{}, errors.Join(problems...)
	}
	c, err := env.ParseAsWithOptions[Config](env.Options{Environment: vars})
	if err == nil && c.DB == "" {
		c.DB, err = defaultDB()
	}
	c.BackupDir = cmp.Or(c.BackupDir, filepath.Join(filepath.Dir(c.DB), "backups"))
	return c, err
}

func readDotEnv() (map[string]string, error) {
	data, err := os.ReadFile(dotEnv)
	if info, statErr := os.Stat(dotEnv); errors.Is(err, fs.ErrNotExist) || statErr == nil && info.IsDir() {
		return map[string]string{}, nil // a folder of that name is a Python environment
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the settings: %w", err)
	}
	vars, ok := parse(data)
	if !ok {
		return nil, fmt.Errorf("line %d of %s cannot be read: write NAME=value, close any quote, and start a comment with #", badLine(data), dotEnv)
	}
	return vars, nil
}

// parse drops godotenv's error, which quotes the rest of the file, token and all.
func parse(data []byte) (vars map[string]string, ok bool) {
	// godotenv would take a comment after an empty value for the value.
	data = emptyWithComment.ReplaceAll(data, []byte("$1"))
	vars, err := godotenv.UnmarshalBytes(append(data, '\n'))
	return vars, err == nil
}

// badLine returns the line after the longest start of data that parses.
func badLine(data []byte) int {
	lines := bytes.SplitAfter(data, []byte("\n"))
	for n := len(lines) - 1; n > 0; n-- {
		if _, ok := parse(bytes.Join(lines[:n], nil)); ok {
			return n + 1
		}
	}
	return 1
}

// unquote drops the quotes that docker's --env-file and cmd's set leave on a value.
func unquote(value string) string {
	if n := len(value); n >= 2 && value[0] == value[n-1] && (value[0] == '"' || value[0] == '\'') {
		return strings.TrimSpace(value[1 : n-1])
	}
	return value
}

func defaultDB() (string, error) {
	dir, err := dataDir()
	if err != nil {
		return "", errors.New("there is no home folder to keep games in: set CLUEBOT_DB to a file's path")
	}
	return filepath.Join(dir, "cluebot", "cluebot.db"), nil
}

func dataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
