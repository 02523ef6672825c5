package store

import (
	"context"
	"time"
)

// Room is a room as its lease shows it.
type Room struct {
	Name    string
	Referee string // the full JID of its referee, or of the last one
	Ready   bool   // a referee holds the lease and can take games
}

func (s *Store) roomQuery() string {
	return `SELECT room, jid, ready = 1 AND expires_at > ` + s.sql.now + ` FROM leases`
}

func roomFields(r *Room) []any { return []any{&r.Name, &r.Referee, &r.Ready} }

// Room returns a room, or ErrNotFound if no referee has ever held it.
func (s *Store) Room(ctx context.Context, name string) (Room, error) {
	return queryOne(ctx, s.db, roomFields, s.roomQuery()+` WHERE room = ?`, clip(name, 190))
}

// Rooms returns every room that a referee has ever held, by name.
func (s *Store) Rooms(ctx context.Context) ([]Room, error) {
	return queryAll(ctx, s.db, roomFields, s.roomQuery()+` ORDER BY room`)
}

// LiveReferees gives, by room, the JID of each referee that has said within the last
// stretch of time that it can take games. A lease alone may be a dead referee's.
func (s *Store) LiveReferees(ctx context.Context, within time.Duration) (map[string]string, error) {
	referees := map[string]string{}
	return referees, queryInto(ctx, s.db, referees, `SELECT room, jid FROM leases WHERE ready = 1 AND expires_at > `+s.sql.now+` + ?`,
		max(0, LeaseTTL-within).Milliseconds())
}

// present is the rows of presence, as p, whose referee is alive.
func (s *Store) present() string {
	return `presence p JOIN leases l ON l.room = p.room AND l.expires_at > ` + s.sql.now
}

// Online returns the room of each of these accounts that is in one.
func (s *Store) Online(ctx context.Context, accounts []int64) (map[int64]string, error) {
	rooms := map[int64]string{}
	return rooms, inChunks(accounts, func(list string, ids []any) error {
		return queryInto(ctx, s.db, rooms, `SELECT p.account_id, p.room FROM `+s.present()+` WHERE p.account_id IN `+list, ids...)
	})
}

// Crowd is who is in the hall's rooms.
type Crowd struct {
	People  int       // guests too
	Games   int       // in play
	Members []Account // some of them, the longest-standing first
}

// Crowd counts who is online, and lists up to limit members who are not children.
func (s *Store) Crowd(ctx context.Context, limit int) (Crowd, error) {
	crowd, err := queryOne(ctx, s.db, func(c *Crowd) []any { return []any{&c.People, &c.Games} },
		`SELECT (SELECT COUNT(DISTINCT p.account_id) FROM `+s.present()+`), (SELECT COUNT(*) FROM running_games)`)
	if err != nil {
		return Crowd{}, err
	}
	crowd.Members, err = queryAll(ctx, s.db, accountFields, `SELECT `+accountColumns+` FROM accounts a JOIN (
			SELECT DISTINCT p.account_id FROM `+s.present()+`
			WHERE (SELECT kind = 'member' AND child = 0 FROM accounts WHERE id = p.account_id) ORDER BY p.account_id LIMIT ?
		) here ON here.account_id = a.id ORDER BY a.id`, limit)
	return crowd, err
}
