package play

import (
	"errors"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/wire"
	"github.com/herna-hall/herna/store"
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
	lease, err := f.Store.Room(r.Context(), room.Name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if !lease.Ready {
		return errNotReady
	}
	if r.Account == nil {
		if err := f.admitGuest(r); err != nil {
			return err
		}
	}
	if err := f.tokens.Take(r.AccountKey()); err != nil {
		return err
	}
	token, err := f.Store.IssueToken(r.Context(), r.Session, room.Name)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, wire.Ticket{
		Token: token, Domain: f.connection.Domain, Referee: lease.Referee, Room: room.JID,
		BOSH: f.connection.BOSH, WebSocket: f.connection.WebSocket,
	})
}
