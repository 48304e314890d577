package discordtest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

type refusal struct {
	status     int
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	RetryAfter float64         `json:"retry_after,omitempty"`
	Global     bool            `json:"global,omitempty"`
	Errors     json.RawMessage `json:"errors,omitempty"`
	botsFault  bool
	page       string // sent in place of JSON
}

// circumstance is a refusal that a correct bot can meet.
func circumstance(status, code int, message string) *refusal {
	return &refusal{status: status, Code: code, Message: message}
}

// mistake is a refusal that shows a bug.
func mistake(status, code int, message string) *refusal {
	return &refusal{status: status, Code: code, Message: message, botsFault: true}
}

func invalid(format string, args ...any) *refusal {
	return mistake(http.StatusBadRequest, 50035, "Invalid Form Body: "+fmt.Sprintf(format, args...))
}

func (r *refusal) write(w http.ResponseWriter) {
	if r.page != "" {
		http.Error(w, r.page, r.status)
		return
	}
	writeJSON(w, r.status, r)
}

// ExpectRefusal announces one mistake by the bot, by its JSON error code or
// gateway close code. The test then fails if it does not come.
func (s *Server) ExpectRefusal(code int) {
	s.change(func() { s.expected = append(s.expected, code) })
}

// blame fails the test for a mistake that was not expected.
func (s *Server) blame(what string, code int, why string) {
	if i := slices.Index(s.expected, code); i >= 0 {
		s.expected = slices.Delete(s.expected, i, i+1)
	} else if !s.closed {
		s.t.Errorf("discordtest: Discord refuses %s with code %d: %s", what, code, why)
	}
}

// A Call is a REST request that the bot made. Path lacks the API's prefix,
// Body is the JSON without any files, and Refused is the HTTP status, or 0.
type Call struct {
	Method, Path, Body string
	Refused            int
}

func (s *Server) record(q *request, refused *refusal) {
	path, status := strings.TrimPrefix(q.URL.Path, apiRoot), 0
	if refused != nil {
		status = refused.status
		if refused.botsFault {
			s.blame(q.Method+" "+path, refused.Code, refused.Message)
		}
	}
	if !s.options.Load {
		s.history = append(s.history, Call{q.Method, path, string(q.payload), status})
	}
}

// History returns the bot's REST calls, oldest first.
func (s *Server) History() []Call { return read(s, func() []Call { return slices.Clone(s.history) }) }

// WaitForRefusal waits until a call whose path contains a text has been refused with an HTTP status.
func (s *Server) WaitForRefusal(path string, status int) {
	s.t.Helper()
	refused := func(c Call) bool { return c.Refused == status && strings.Contains(c.Path, path) }
	if !s.until(context.Background(), func() bool { return slices.ContainsFunc(s.History(), refused) }) {
		s.t.Fatalf("discordtest: no call to %s was refused with %d", path, status)
	}
}

// A Fault is an error to give to one REST call.
type Fault struct {
	// Method and Path choose the call: the path must contain Path. Empty matches any.
	Method, Path string

	Status, Code int
	RetryAfter   time.Duration
	Global       bool
	// Page is sent in place of JSON, as by a proxy.
	Page string
	// Errors is the JSON that names the fields of a refused body.
	Errors string
	// Applied makes the call take effect although it seems to fail.
	Applied bool
	// EveryUpload gives the fault to every such call that has files, from now on, and to no other.
	EveryUpload bool
}

// FailNext gives each fault to the next call that it matches.
func (s *Server) FailNext(faults ...Fault) {
	s.change(func() { s.faults = append(s.faults, faults...) })
}

func (s *Server) takeFault(q *request) (Fault, bool) {
	for i, f := range s.faults {
		switch {
		case f.Method != "" && f.Method != q.Method, !strings.Contains(q.URL.Path, f.Path):
		case f.EveryUpload && len(q.uploads) > 0:
			return f, true
		case !f.EveryUpload:
			s.faults = slices.Delete(s.faults, i, i+1)
			return f, true
		}
	}
	return Fault{}, false
}

func (f Fault) refusal() *refusal {
	r := circumstance(f.Status, f.Code, http.StatusText(f.Status))
	r.RetryAfter, r.Global, r.page = f.RetryAfter.Seconds(), f.Global, f.Page
	r.Errors = json.RawMessage(f.Errors)
	return r
}
