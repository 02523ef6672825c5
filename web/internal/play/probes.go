package play

import (
	"io"
	"net/http"

	"github.com/herna-hall/herna/internal/xmpp/readiness"
	"github.com/herna-hall/herna/web/internal/kit"
)

func alive(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, "alive\n")
}

func newReadiness(s *kit.Site, connection Connection) *readiness.Check {
	config := readiness.Config{
		Store: s.Store, Log: s.Log, PublicURL: s.PublicURL, XMPPAddr: connection.XMPPAddr,
		AnonymousDomain: connection.Domain, BOSH: connection.BOSH, WebSocket: connection.WebSocket, Transport: connection.Transport,
	}
	for _, room := range s.Rooms {
		config.Rooms = append(config.Rooms, room.Name)
	}
	return readiness.New(config)
}
