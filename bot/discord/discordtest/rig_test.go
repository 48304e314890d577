package discordtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

// A rig is a server with a bot that the test works by hand.
type rig struct {
	*Server
	t       *testing.T
	gateway *websocket.Conn
	ann     *User
	room    *Channel
}

const (
	commandsPath = "/applications/" + AppID + "/commands"
	someCommands = `[{"name":"go","description":"d","options":[
		{"type":3,"name":"text","description":"d","required":true,"autocomplete":true},
		{"type":4,"name":"count","description":"d"},
		{"type":3,"name":"rule","description":"d","choices":[{"name":"all","value":"all"}]}]}]`
	oneButton = `"components":[{"type":1,"components":[{"type":2,"style":1,"label":"Go","custom_id":"go"}]}]`
	oneBox    = `{"type":1,"components":[{"type":4,"style":1,"label":"Box","custom_id":"box"}]}`
	aForm     = `{"custom_id":"f","title":"Form","components":[` + oneBox + `]}`
)

func newRig(t *testing.T, o Options) *rig {
	r := &rig{Server: New(t, o), t: t}
	r.ann, r.room = r.User("Ann"), r.Channel()
	r.gateway = r.dial(`{"op":2,"d":{"token":"Bot ` + Token + `"}}`)
	r.want(0, "PUT", commandsPath, someCommands)
	r.WaitForBot()
	return r
}

func (r *rig) dial(frames ...string) *websocket.Conn {
	address := "ws" + strings.TrimPrefix(r.URL(), "http") + "/socket/"
	conn, _, err := websocket.DefaultDialer.Dial(address, nil) //nolint:bodyclose // gorilla closes it
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = conn.Close() })
	for _, frame := range frames {
		if err := conn.WriteMessage(websocket.TextMessage, []byte(frame)); err != nil {
			r.t.Fatal(err)
		}
	}
	return conn
}

type outcome struct {
	status  int
	Code    int
	ID      string
	Message string
}

func (r *rig) send(method, path, contentType, body string) outcome {
	req, err := http.NewRequest(method, r.URL()+apiRoot+path, strings.NewReader(body))
	if err != nil {
		r.t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bot "+Token)
	if body != "" {
		req.Header.Set("Content-Type", contentType)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		r.t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	got := outcome{status: resp.StatusCode}
	text, _ := io.ReadAll(resp.Body)
	_ = json.Unmarshal(text, &got) // some answers are lists, or empty
	return got
}

// want makes a call that must give an error code, or succeed if that is 0.
func (r *rig) want(code int, method, path, body string) outcome {
	r.t.Helper()
	got := r.send(method, path, "application/json", body)
	if got.Code != code || (code == 0) != (got.status < 300) {
		r.t.Errorf("%s %s %.200s: got %+v, want code %d", method, path, body, got, code)
	}
	return got
}

// wantMistake is want for a refusal that must also count against the bot.
func (r *rig) wantMistake(code int, method, path, body string) {
	r.t.Helper()
	r.ExpectRefusal(code)
	r.want(code, method, path, body)
}

func (r *rig) messages() string { return "/channels/" + string(r.room.ID) + "/messages" }

// A pending interaction has reached the bot.
type pending struct {
	callback, webhook, original string
	reply                       chan Reply
}

func (r *rig) receive(act func() (Reply, error)) pending {
	p := pending{reply: make(chan Reply, 1)}
	go func() {
		reply, _ := act()
		p.reply <- reply
	}()
	for {
		var f struct {
			T string
			D struct{ ID, Token string }
		}
		if err := r.gateway.ReadJSON(&f); err != nil {
			r.t.Fatal(err)
		}
		if f.T == "INTERACTION_CREATE" {
			p.callback, p.webhook = "/interactions/"+f.D.ID+"/"+f.D.Token+"/callback", "/webhooks/"+AppID+"/"+f.D.Token
			p.original = p.webhook + "/messages/@original"
			return p
		}
	}
}

func (r *rig) command() pending {
	return r.receive(func() (Reply, error) {
		return r.ann.TryRun(r.t.Context(), r.room, "go", map[string]string{"text": "x"})
	})
}

func long(n int) string { return strings.Repeat("é", n) }

// list repeats an item, with its number in place of each #.
func list(n int, item string) string {
	var items []string
	for i := range n {
		items = append(items, strings.ReplaceAll(item, "#", fmt.Sprint(i)))
	}
	return strings.Join(items, ",")
}
