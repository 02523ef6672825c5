// Package presence tells which rooms are open and who is in them.
package presence

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/pulse"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/users"
)

// Room is a room as its lease shows it.
type Room struct {
	Name    string
	Referee string // the full JID of its referee, or of the last one
	Ready   bool   // a referee holds the lease and can take games
}

func roomQuery(s *store.Store) string {
	return `SELECT room, jid, ready = 1 AND expires_at > ` + s.SQL.Now + ` FROM leases`
}

func roomFields(r *Room) []any { return []any{&r.Name, &r.Referee, &r.Ready} }

// FindRoom returns a room, or ErrNotFound if no referee has ever held it.
func FindRoom(ctx context.Context, s *store.Store, name string) (Room, error) {
	return query.One(ctx, s.Reader, roomFields, roomQuery(s)+` WHERE room = ?`, col.Clip(name, 190))
}

// Rooms returns every room that a referee has ever held, by name.
func Rooms(ctx context.Context, s *store.Store) ([]Room, error) {
	return query.All(ctx, s.Reader, roomFields, roomQuery(s)+` ORDER BY room`)
}

// LiveReferees gives, by room, the JID of each referee that has said within the last
// stretch of time that it can take games. A lease alone may be a dead referee's.
func LiveReferees(ctx context.Context, s *store.Store, within time.Duration) (map[string]string, error) {
	referees := map[string]string{}
	return referees, query.Into(ctx, s.Reader, referees, `SELECT room, jid FROM leases WHERE ready = 1 AND expires_at > `+s.SQL.Now+` + ?`,
		max(0, leases.TTL-within).Milliseconds())
}

// inOpenRoom joins a table, as p, to the rooms where games can be played now. What
// a referee wrote before it lost its players stays in the tables until it is back.
func inOpenRoom(s *store.Store) string {
	return ` p JOIN leases l ON l.room = p.room AND l.ready = 1 AND l.expires_at > ` + s.SQL.Now
}

func present(s *store.Store) string { return `presence` + inOpenRoom(s) }

// Online returns the room of each of these accounts that is in one.
func Online(ctx context.Context, s *store.Store, accounts []int64) (map[int64]string, error) {
	rooms := map[int64]string{}
	return rooms, query.InChunks(accounts, func(list string, ids []any) error {
		return query.Into(ctx, s.Reader, rooms, `SELECT p.account_id, p.room FROM `+present(s)+` WHERE p.account_id IN `+list, ids...)
	})
}

// Crowd is who is in the hall's rooms.
type Crowd struct {
	People  int             // guests too
	Games   int             // in play
	Members []users.Account // some of them, the longest-standing first
}

// CountCrowd counts who is online, and lists up to limit members who are not children.
func CountCrowd(ctx context.Context, s *store.Store, limit int) (Crowd, error) {
	crowd, err := query.One(ctx, s.Reader, func(c *Crowd) []any { return []any{&c.People, &c.Games} },
		`SELECT (SELECT COUNT(DISTINCT p.account_id) FROM `+present(s)+`), (SELECT COUNT(*) FROM running_games`+inOpenRoom(s)+`)`)
	if err != nil {
		return Crowd{}, err
	}
	crowd.Members, err = query.All(ctx, s.Reader, users.Fields, `SELECT `+users.Columns+` FROM accounts a JOIN (
			SELECT DISTINCT p.account_id FROM `+present(s)+`
			WHERE (SELECT kind = 'member' AND child = 0 FROM accounts WHERE id = p.account_id) ORDER BY p.account_id LIMIT ?
		) here ON here.account_id = a.id ORDER BY a.id`, limit)
	return crowd, err
}

// CountAdmitted counts whom living referees have let in. Unlike the crowd, it does not rise when a room merely opens again.
func CountAdmitted(ctx context.Context, s *store.Store) (int, error) {
	return query.Value[int](ctx, s.Reader, `SELECT COUNT(DISTINCT p.account_id) FROM `+pulse.Present(s.SQL))
}

// Beat tells the referees that a web process is alive. Call it every second.
func Beat(ctx context.Context, s *store.Store) error {
	return s.Exec(ctx, `UPDATE counters SET counted = `+s.SQL.Now+` WHERE name = 'web_beat'`)
}
