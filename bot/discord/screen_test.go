package discord

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

// Discord's gateway is behind TLS, and the stand-in's is not.
func TestTheScreenCarriesTLS(t *testing.T) {
	const hello = `{"op":10,"d":{"heartbeat_interval":1000}}`
	gateway := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		same(t, r.RequestURI, "/?v=9&encoding=json")
		if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			_ = conn.WriteMessage(websocket.TextMessage, []byte(hello))
			_, _, _ = conn.ReadMessage()
			_ = conn.Close()
		}
	}))
	defer gateway.Close()
	ctx, end := context.WithCancelCause(t.Context())
	defer end(nil)
	s := &screen{ctx: ctx, end: end, running: ctx, client: new(Client)}
	s.outward.TLSClientConfig = gateway.Client().Transport.(*http.Transport).TLSClientConfig

	conn, _, err := s.dialer().Dial("wss"+strings.TrimPrefix(gateway.URL, "https")+"/?v=9&encoding=json",
		nil) //nolint:bodyclose // gorilla closes it
	if err != nil {
		t.Fatal(err, context.Cause(ctx))
	}
	_, frame, err := conn.ReadMessage()
	same(t, err, nil)
	same(t, string(frame), hello)
}
