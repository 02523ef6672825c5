// Package play leads a browser or a program into a playing room: the room's
// page, one-time tokens, and the checks that tell whether games can be played.
package play

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/xmpp/readiness"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

// messages are the prefixes of the messages that the room's script shows.
var messages = []string{
	"room", "board", "game", "opening", "end", "result", "colour", "ladder", "role", "common", "computer", "events", "eventroom",
	"correspondence", "puzzles", "study",
}

// Connection is how players reach the XMPP server.
type Connection struct {
	Domain    string
	BOSH      string
	WebSocket string
	Transport string
	XMPPAddr  string // the referees' way there
}

type feature struct {
	*kit.Site
	connection Connection
	readiness  *readiness.Check
	page       *kit.Page[view]
	tokens     *kit.Limiter
}

type view struct {
	Rooms     string // JSON
	Catalogue string // JSON
	Offered   string // names, separated by spaces; empty for all
	Room      string
	Transport string
	Zone      string
	Nick      string
	Kind      string
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site, connection Connection) error {
	connection.Transport = cmp.Or(connection.Transport, "auto")
	switch connection.Transport {
	case "auto", "bosh":
	case "websocket":
		if connection.WebSocket == "" {
			return errors.New("the websocket transport needs the XMPP server's WebSocket address; set --xmpp-websocket-url")
		}
	default:
		return fmt.Errorf("the transport %q must be auto, bosh or websocket", connection.Transport)
	}
	f := &feature{
		Site: s, connection: connection, readiness: newReadiness(s, connection),
		page:   kit.NewPage[view](s, templates, "templates/play.html"),
		tokens: s.NewLimiter(120, 500*time.Millisecond),
	}
	s.Handle("GET /play", kit.Public, f.show)
	s.Handle("POST /api/v1/tokens", kit.Public, f.issueToken)
	s.HandleBare("GET /healthz", alive)
	s.HandleBare("GET /readyz", f.readiness.ServeHTTP)
	return nil
}

// room finds a room by its name or JID; the first if none is named.
func (f *feature) room(name string) (kit.Room, bool) {
	for _, room := range f.Rooms {
		if name == "" || name == room.Name || name == room.JID {
			return room, true
		}
	}
	return kit.Room{}, false
}

func (f *feature) show(r *kit.Request) error {
	room, ok := f.room(r.FormValue("room"))
	if code := r.FormValue("visit"); !ok && code != "" {
		// A game by days outlives its room, and so do the links in old mail. Any room knows its new home.
		return r.Redirect("/play?" + url.Values{"visit": {code}}.Encode())
	}
	if !ok {
		return errNoSuchRoom
	}
	var rooms []map[string]string
	for _, each := range f.Rooms {
		rooms = append(rooms, map[string]string{"name": each.Name, "title": each.Name})
	}
	listed, err := json.Marshal(rooms)
	if err != nil {
		return err
	}
	catalogue, err := json.Marshal(games.Offered())
	if err != nil {
		return err
	}
	v := view{Rooms: string(listed), Catalogue: string(catalogue), Room: room.Name, Transport: f.connection.Transport, Zone: f.Zone.String()}
	v.Offered = strings.Join(f.Hall().Games, " ")
	if r.Account != nil {
		v.Nick, v.Kind = r.Account.Nick, string(r.Account.Kind)
	}
	head := kit.Head{Title: r.T("nav.play"), Script: "room", Styles: []string{"room"}, Messages: messages, Width: kit.Full}
	return f.page.Render(r, head, v)
}
