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
)

// Each error in this file reads on from a variable's name, and quotes no value.

// A Token is a bot's token, without a "Bot " prefix.
type Token string

var botPrefix = regexp.MustCompile(`(?i)^bot(\s+|$)`)

// UnmarshalText drops the prefix.
func (t *Token) UnmarshalText(text []byte) error {
	token := botPrefix.ReplaceAllString(string(text), "")
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("has a space or a stray character in it: " +
			"copy the token again from the Bot page of Discord's developer portal")
	}
	*t = Token(token)
	return nil
}

// A GuildID is a server's id.
type GuildID string

// UnmarshalText accepts digits.
func (g *GuildID) UnmarshalText(text []byte) error {
	if _, err := strconv.ParseUint(string(text), 10, 64); err != nil {
		return errors.New("must be a server's id, all digits: " +
			"turn on Developer Mode in Discord, right-click the server and choose Copy Server ID")
	}
	*g = GuildID(text)
	return nil
}

// An Origin is a scheme and host, with no slash after.
type Origin string

// UnmarshalText drops a final slash.
func (o *Origin) UnmarshalText(text []byte) error {
	u, ok := parseWebAddress(strings.TrimRight(string(text), "/"))
	if !ok || u.String() != u.Scheme+"://"+u.Host {
		return errors.New("must be a scheme and host alone, like http://localhost:8080, or unset for Discord itself")
	}
	*o = Origin(u.String())
	return nil
}

// A Link is a web address that can stand in a message.
type Link string

// UnmarshalText accepts http and https.
func (l *Link) UnmarshalText(text []byte) error {
	_, ok := parseWebAddress(string(text))
	if !ok || strings.ContainsAny(string(text), " <>") {
		return errors.New("must be a web address, like https://example.com/privacy")
	}
	*l = Link(text)
	return nil
}

func parseWebAddress(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

// A Count is zero or more.
type Count int

// UnmarshalText accepts digits.
func (c *Count) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 16)
	if err != nil {
		return errors.New("must be a whole number like 7, or 0 for none")
	}
	*c = Count(n)
	return nil
}

// A Path names a file or a folder.
type Path string

// UnmarshalText expands a leading ~, since no shell has seen a value from .env.
func (p *Path) UnmarshalText(text []byte) error {
	rest, fromHome := strings.CutPrefix(string(text), "~/")
	if !fromHome {
		*p = Path(text)
		return nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return errors.New("starts with ~, but there is no home folder: give the whole path")
	}
	*p = Path(filepath.Join(home, rest))
	return nil
}

// A Duration is positive.
type Duration time.Duration

// UnmarshalText allows spaces, as in "1h 30m".
func (d *Duration) UnmarshalText(text []byte) error {
	length, err := time.ParseDuration(strings.Join(strings.Fields(string(text)), ""))
	if err != nil || length <= 0 {
		return errors.New("must be a positive duration in hours, minutes or seconds, like 336h for 14 days, or 90m")
	}
	*d = Duration(length)
	return nil
}

// An Address is a host and port to listen on, or empty for none.
type Address string

// UnmarshalText reads "off" as none.
func (a *Address) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), "off") {
		*a = ""
		return nil
	}
	_, port, err := net.SplitHostPort(string(text))
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return errors.New("must be a host and port like 127.0.0.1:9090, or off")
	}
	*a = Address(text)
	return nil
}
