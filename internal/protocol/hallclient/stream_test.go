package hallclient

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/xmpp/xmppd"
)

func TestALoginThatGetsNoAnswerIsTriedAgain(t *testing.T) {
	defer func(usual time.Duration) { loginPatience = usual }(loginPatience)
	loginPatience = 10 * time.Millisecond
	server := xmppd.New(xmppd.Config{})
	defer server.Close()
	var tries atomic.Int32
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) > 1 {
			server.WebSocket().ServeHTTP(w, r)
			return
		}
		mute, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"xmpp"}})
		for err == nil {
			_, _, err = mute.Read(t.Context())
		}
	}))
	defer web.Close()

	ticket := wire.Ticket{Domain: xmppd.AnonymousDomain, WebSocket: "ws" + strings.TrimPrefix(web.URL, "http")}
	stream, err := Dial(t.Context(), nil, ticket, WebSocket)
	if err != nil || tries.Load() != 2 {
		t.Fatalf("after %d tries: %v", tries.Load(), err)
	}
	stream.Close()
}
