package play

import (
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

var (
	errNoSuchRoom = kit.Refuse(http.StatusNotFound, "no-such-room")
	errNotReady   = &kit.Refusal{Status: http.StatusServiceUnavailable, Code: "not-ready", RetryAfter: time.Second}
)

func (f *feature) issueToken(r *kit.Request) error {
	var asked struct{ Room string }
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	room, ok := f.room(asked.Room)
	if !ok {
		return errNoSuchRoom
	}
	// Only the referee counts here: players may well reach an XMPP server that this machine cannot.
	referees, err := f.readiness.Referees(r.Context())
	if err != nil {
		return err
	}
	referee, alive := referees[room.Name]
	if !alive {
		return errNotReady
	}
	if err := f.AdmitGuest(r); err != nil {
		return err
	}
	if err := f.tokens.Take(r.AccountKey()); err != nil {
		return err
	}
	token, err := users.IssueToken(r.Context(), f.Store, r.Session, room.Name)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, wire.Ticket{
		Token: token, Domain: f.connection.Domain, Referee: referee, Room: room.JID,
		BOSH: f.connection.BOSH, WebSocket: f.connection.WebSocket,
	})
}
