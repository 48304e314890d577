package discord

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// A bookmark is the place from which a session can be resumed.
type bookmark struct {
	session, url string
	sequence     int64
}

// newBookmark reads READY.
func newBookmark(ready json.RawMessage) bookmark {
	var r struct {
		Session string `json:"session_id"`
		URL     string `json:"resume_gateway_url"`
	}
	_ = json.Unmarshal(ready, &r) // without an id, the session is not resumed
	return bookmark{session: r.Session, url: r.URL}
}

// inPlaceOfIdentify returns a resume for an identify, if there is a session to
// resume, and otherwise the same frame.
func (b bookmark) inPlaceOfIdentify(frame []byte, token string) []byte {
	var f struct{ Op int }
	if b.session == "" || json.Unmarshal(frame, &f) != nil || f.Op != opIdentify {
		return frame
	}
	type resume struct {
		Token    string `json:"token"`
		Session  string `json:"session_id"`
		Sequence int64  `json:"seq"`
	}
	frame, _ = json.Marshal(struct { // strings and numbers always encode
		Op   int    `json:"op"`
		Data resume `json:"d"`
	}{opResume, resume{token, b.session, b.sequence}})
	return frame
}

// A knownGateway answers discordgo's question for the gateway's address, which
// is the only way to give it one.
type knownGateway string

func (url knownGateway) RoundTrip(*http.Request) (*http.Response, error) {
	body, err := json.Marshal(map[string]knownGateway{"url": url})
	if err != nil {
		return nil, err
	}
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(bytes.NewReader(body)),
	}, nil
}

// snowflakeTime returns when an id was made, by Discord's clock.
func snowflakeTime(id string) time.Time {
	const epoch = 1420070400000
	n, _ := strconv.ParseUint(id, 10, 64)
	return time.UnixMilli(int64(n>>22) + epoch)
}

// readingLife bounds how long the two clocks can drift apart.
const readingLife = time.Minute

// A discordClock follows Discord's time, because the local date may be wrong.
// Its readings were all made before they arrived, so it runs behind, never ahead.
type discordClock struct {
	mu      sync.Mutex
	reading time.Time // by Discord's clock
	taken   time.Time // by the monotonic one
}

// saw notes that Discord's clock has reached t.
func (c *discordClock) saw(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if age := time.Since(c.taken); age > readingLife || t.After(c.reading.Add(age)) {
		c.reading, c.taken = t, time.Now()
	}
}

// since returns the time known to have passed since t: none, before any reading.
func (c *discordClock) since(t time.Time) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.taken.IsZero() {
		return 0
	}
	return max(c.reading.Add(time.Since(c.taken)).Sub(t), 0)
}
