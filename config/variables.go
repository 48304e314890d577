package config

import (
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // CRON_TZ must work in an image without a zone database

	"github.com/robfig/cron/v3"
)

// A variable's clean returns its value in standard form, or an error that reads on from its name.
type variable struct {
	name  string
	clean func(value string) (string, error)
}

func variables() []variable {
	return []variable{
		{"DISCORD_TOKEN", cleanToken},
		{"DISCORD_GUILD_ID", cleanGuildID},
		{"DISCORD_API_URL", cleanURL},
		{"CLUEBOT_DB", cleanPath},
		{"CLUEBOT_STALE_AFTER", cleanDuration},
		{"CLUEBOT_KEEP_FOR", cleanDuration},
		{"CLUEBOT_CLEANUP_CRON", cleanCron},
		{"CLUEBOT_TURN_TIMEOUT", cleanDuration},
		{"CLUEBOT_BACKUP_CRON", cleanCron},
		{"CLUEBOT_BACKUP_DIR", cleanPath},
		{"CLUEBOT_BACKUP_KEEP", cleanCount},
		{"CLUEBOT_PRIVACY_URL", cleanLink},
		{"CLUEBOT_HTTP_ADDR", cleanAddr},
	}
}

var botPrefix = regexp.MustCompile(`(?i)^bot(\s+|$)`)

func cleanToken(value string) (string, error) {
	token := botPrefix.ReplaceAllString(value, "")
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errors.New("has a space or a stray character in it: copy the token again from the Bot page of Discord's developer portal")
	}
	return token, nil
}

func cleanGuildID(value string) (string, error) {
	if _, err := strconv.ParseUint(value, 10, 64); err != nil {
		return "", errors.New("must be a server's id, all digits: turn on Developer Mode in Discord, right-click the server and choose Copy Server ID")
	}
	return value, nil
}

func cleanURL(value string) (string, error) {
	u, err := url.Parse(strings.TrimRight(value, "/"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.String() != u.Scheme+"://"+u.Host {
		return "", errors.New("must be a scheme and host alone, like http://localhost:8080, or unset for Discord itself")
	}
	return u.String(), nil
}

func cleanLink(value string) (string, error) {
	if u, err := url.Parse(value); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.ContainsAny(value, " <>") {
		return "", errors.New("must be a web address, like https://example.com/privacy")
	}
	return value, nil
}

func cleanCount(value string) (string, error) {
	if _, err := strconv.ParseUint(value, 10, 16); err != nil {
		return "", errors.New("must be a whole number like 7, or 0 for none")
	}
	return value, nil
}

// cleanPath expands a leading ~, since no shell has seen a value from .env.
func cleanPath(value string) (string, error) {
	rest, fromHome := strings.CutPrefix(value, "~/")
	if !fromHome {
		return value, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errors.New("starts with ~, but there is no home folder: give the whole path")
	}
	return filepath.Join(home, rest), nil
}

func cleanDuration(value string) (string, error) {
	value = strings.Join(strings.Fields(value), "")
	if d, err := time.ParseDuration(value); err != nil || d <= 0 {
		return "", errors.New("must be a positive duration in hours, minutes or seconds, like 336h for 14 days, or 90m")
	}
	return value, nil
}

func cleanCron(value string) (string, error) {
	fields := strings.Fields(value)
	spec := strings.Join(fields, " ")
	// The parser panics on a zone with nothing after it.
	if len(fields) == 1 && strings.Contains(spec, "TZ=") {
		return "", errors.New("needs a schedule after its time zone, like CRON_TZ=UTC 0 4 * * *")
	}
	schedule, err := cron.ParseStandard(spec)
	if err != nil {
		return "", errors.New("must be five cron fields like 0 4 * * *, or like @hourly or @every 30m, with an optional zone like CRON_TZ=Europe/Paris first")
	}
	// The parser turns any shorter interval, even a negative one, into a second.
	if _, interval, found := strings.Cut(spec, "@every "); found {
		if _, err := cleanDuration(interval); err != nil {
			return "", errors.New("needs a positive interval, like @every 30m")
		}
	}
	if schedule.Next(time.Now()).IsZero() {
		return "", errors.New("names a date that never comes: check the day and the month")
	}
	return spec, nil
}

func cleanAddr(value string) (string, error) {
	if strings.EqualFold(value, "off") {
		return "", nil
	}
	_, port, err := net.SplitHostPort(value)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", errors.New("must be a host and port like 127.0.0.1:9090, or off")
	}
	return value, nil
}
