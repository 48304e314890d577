package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"cluebot/bot/chat"
)

// Error codes that discordgo does not name, or names at length.
const (
	codeCommandCap        = 30034
	codeEditQuota         = 30046
	codeDMsTooFast        = 40003
	codeUploadsRestricted = 400001
	codeAnswered          = 40060
	codeNoSharedGuild     = 50278
	codeThreadArchived    = 50083
	codeAutoMod           = 200000
	codeThreadLocked      = 160005
)

// The waits after a rate limit that states none.
const (
	defaultPause    = 5 * time.Second
	commandCapPause = time.Hour
)

var errBadToken = errors.New(
	"the bot token was refused: reset it on the Bot page of Discord's Developer Portal and use the new one")

// A refusal is an HTTP error from Discord. It unwraps to the chat error that fits.
type refusal struct {
	status     int
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after"`
	Global     bool    `json:"global"`
	// fields says which parts of a body were refused.
	fields string
}

func newRefusal(resp *http.Response, body []byte) *refusal {
	r := &refusal{status: resp.StatusCode}
	_ = json.Unmarshal(body, r) // proxies answer in HTML, and then the status says it all
	var detail struct{ Errors json.RawMessage }
	_ = json.Unmarshal(body, &detail)
	fields := refusedFields("body", detail.Errors)
	r.fields = strings.Join(fields[:min(len(fields), maxRefusedFields)], ", ")
	if r.RetryAfter <= 0 {
		r.RetryAfter, _ = strconv.ParseFloat(resp.Header.Get("Retry-After"), 64)
	}
	return r
}

const maxRefusedFields = 10

// refusedFields lists the paths and codes in a tree of errors. It leaves out
// their messages, which can quote what was sent, and so a card.
func refusedFields(path string, tree json.RawMessage) (fields []string) {
	var branches map[string]json.RawMessage
	_ = json.Unmarshal(tree, &branches) // any other shape names no field
	for _, key := range slices.Sorted(maps.Keys(branches)) {
		if key != "_errors" {
			fields = append(fields, refusedFields(path+"."+key, branches[key])...)
			continue
		}
		var leaves []struct{ Code string }
		_ = json.Unmarshal(branches[key], &leaves)
		for _, leaf := range leaves {
			fields = append(fields, path+" "+leaf.Code)
		}
	}
	return fields
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("HTTP %d from Discord, code %d: %s",
		r.status, r.Code, cmp.Or(r.Message, http.StatusText(r.status)))
	if r.fields != "" {
		text += ": " + r.fields
	}
	if meaning := r.Unwrap(); meaning != nil {
		return fmt.Sprintf("%v (%s)", meaning, text)
	}
	return text
}

func (r *refusal) Unwrap() error {
	switch r.Code {
	case discordgo.ErrCodeUnknownMessage:
		return chat.ErrMessageGone
	case discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownGuild:
		return chat.ErrChannelGone
	case discordgo.ErrCodeCannotSendMessagesToThisUser, codeNoSharedGuild:
		return chat.ErrDMClosed
	case codeEditQuota, codeThreadArchived:
		return chat.ErrUneditable
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions, codeThreadLocked, codeUploadsRestricted:
		return chat.ErrForbidden
	case codeCommandCap:
		return chat.RateLimitError{Wait: cmp.Or(seconds(r.RetryAfter), commandCapPause)}
	}
	switch {
	case r.status == http.StatusTooManyRequests, r.Code == codeDMsTooFast:
		return chat.RateLimitError{Wait: cmp.Or(seconds(r.RetryAfter), defaultPause)}
	case r.status == http.StatusForbidden:
		return chat.ErrForbidden
	case r.status >= http.StatusInternalServerError:
		return chat.ErrUnavailable
	}
	return nil
}

func seconds(s float64) time.Duration { return time.Duration(max(s, 0) * float64(time.Second)) }

// refusalIn returns the refusal behind err, or the zero one.
func refusalIn(err error) refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return *r
	}
	return refusal{}
}

// retryIn says whether another attempt may succeed, and how long to wait: as
// long as Discord asked, or else the usual time.
func retryIn(err error, usual time.Duration) (time.Duration, bool) {
	if limit, ok := errors.AsType[chat.RateLimitError](err); ok {
		return limit.Wait, true
	}
	return usual, errors.Is(err, chat.ErrUnavailable)
}
