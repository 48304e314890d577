package discordtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
	"time"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

const (
	apiRoot     = "/api/v9"
	globalLimit = 50
	// signature must come back in the query of an attachment's URL.
	signature = "5167"
)

type restState struct {
	expected []int
	faults   []Fault
	history  []Call

	secondBegan     time.Time
	callsThisSecond int

	throttle *throttle
	download *heldDownload

	// registered holds each scope's commands as they were sent.
	registered                  map[ident.Guild]json.RawMessage
	interactionsURL, privacyURL string
	installDefaults             object
}

// A request is a REST call whose body has been read.
type request struct {
	*http.Request
	payload []byte
	uploads []upload
}

// An endpoint runs under the server's lock.
type endpoint func(*request) (answer any, refused *refusal)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, e := range map[string]endpoint{
		"GET /gateway":                                       s.getGateway,
		"GET /gateway/bot":                                   s.getGateway,
		"PUT /applications/{app}/commands":                   s.putCommands,
		"PUT /applications/{app}/guilds/{guild}/commands":    s.putCommands,
		"POST /interactions/{id}/{token}/callback":           s.postCallback,
		"POST /webhooks/{app}/{token}":                       s.postFollowUp,
		"PATCH /webhooks/{app}/{token}/messages/@original":   s.patchOriginal,
		"POST /channels/{channel}/messages":                  s.postMessage,
		"PATCH /channels/{channel}/messages/{message}":       s.patchMessage,
		"DELETE /channels/{channel}/messages/{message}":      s.deleteMessage,
		"PUT /channels/{channel}/messages/pins/{message}":    s.pinMessage,
		"DELETE /channels/{channel}/messages/pins/{message}": s.unpinMessage,
		"GET /applications/@me":                              s.getApplication,
		"GET /applications/{app}/commands":                   s.getCommands,
		"GET /applications/{app}/guilds/{guild}/commands":    s.getCommands,
		"GET /users/@me/guilds":                              s.getGuilds,
		"POST /users/@me/channels":                           s.openDM,
	} {
		mux.Handle(strings.Replace(pattern, " ", " "+apiRoot, 1), s.serve(pattern, e))
	}
	mux.Handle("/", s.serve("", func(*request) (any, *refusal) {
		return nil, mistake(http.StatusNotFound, 0, "Not Found")
	}))
	mux.HandleFunc("GET /socket/", s.serveGateway)
	mux.HandleFunc("GET "+resumePath+"/", s.serveGateway)
	mux.HandleFunc("GET /attachments/{id}/{name}", s.serveAttachment)
	return mux
}

func (s *Server) serve(pattern string, e endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the bot died while sending
		}
		q := &request{Request: r}
		malformed := q.parse(body)
		if malformed == nil {
			malformed = s.schemas.check(pattern, q.payload)
		}
		var answer any
		var refused *refusal
		s.change(func() {
			answer, refused = s.answer(q, e, malformed)
			s.record(q, refused)
		})
		w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
		switch {
		case refused != nil:
			refused.write(w)
		case answer == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			writeJSON(w, http.StatusOK, answer)
		}
	}
}

func (s *Server) answer(q *request, e endpoint, malformed *refusal) (any, *refusal) {
	// Interactions carry their own token, and are outside the global limit.
	if q.PathValue("token") == "" && q.URL.Path != apiRoot+"/gateway" {
		if q.Header.Get("Authorization") != "Bot "+Token {
			return nil, circumstance(http.StatusUnauthorized, 0, "401: Unauthorized")
		}
		if r := cmp.Or(s.throttle.refuse(), s.limitRate()); r != nil {
			return nil, r
		}
	}
	if malformed != nil {
		return nil, malformed
	}
	fault, faulty := s.takeFault(q)
	if !faulty {
		return e(q)
	}
	if fault.Applied {
		if _, r := e(q); r != nil {
			return nil, r
		}
	}
	return nil, fault.refusal()
}

func (s *Server) limitRate() *refusal {
	if time.Since(s.secondBegan) >= time.Second {
		s.secondBegan, s.callsThisSecond = time.Now(), 0
	}
	s.callsThisSecond++
	if s.callsThisSecond <= globalLimit {
		return nil
	}
	return Fault{
		Status: http.StatusTooManyRequests, Global: true, RetryAfter: time.Second - time.Since(s.secondBegan),
	}.refusal()
}

func (q *request) parse(body []byte) *refusal {
	kind, params, _ := mime.ParseMediaType(q.Header.Get("Content-Type"))
	switch {
	case len(body) > maxRequestBytes:
		return mistake(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
	case kind == "multipart/form-data":
		return q.parseParts(multipart.NewReader(bytes.NewReader(body), params["boundary"]))
	case (kind == "application/json") != (len(body) > 0):
		return invalid("a body of %d bytes has content type %q", len(body), kind)
	}
	q.payload = body
	return nil
}

func (q *request) parseParts(parts *multipart.Reader) *refusal {
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return invalid("%v", err)
		}
		if index, isFile := strings.CutPrefix(part.FormName(), "files["); isFile {
			q.uploads = append(q.uploads,
				upload{chat.File{Name: part.FileName(), Data: data}, strings.TrimSuffix(index, "]")})
		} else if part.FormName() == "payload_json" {
			q.payload = data
		}
	}
}

func (q *request) decode(into any) *refusal {
	if err := json.Unmarshal(q.payload, into); err != nil {
		return invalid("%v", err)
	}
	return nil
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the bot has gone
}

func (s *Server) serveAttachment(w http.ResponseWriter, r *http.Request) {
	file := read(s, func() chat.File { return s.uploads[r.PathValue("id")] })
	if file.Name == "" || r.FormValue("hm") != signature {
		http.NotFound(w, r)
		return
	}
	read(s, func() *heldDownload { return s.download }).wait(r.Context())
	_, _ = w.Write(file.Data)
}
