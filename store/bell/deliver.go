package bell

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	// ClaimLife is when a parcel is taken for that of a process that has died. A sender must give up sooner.
	ClaimLife = 2 * time.Minute
	// MaxAttempts is how often a notice is tried by one route. The waits between grow fourfold from a minute.
	MaxAttempts = 6
	// MaxParcel is the most notices in a parcel.
	MaxParcel = 100
)

// Parcel is what is due by one route.
type Parcel struct {
	Route
	Nick     string
	Language string
	Notices  []Notice // oldest first

	claim    int64 // the route's busy_until, which tells this claim from a later one
	attempts int   // of the notice tried least, with this one
}

// Claim returns up to limit parcels that are due by a channel, each for the caller alone to Finish or Fail.
// They hold no notice that has been read, replaced, withdrawn or switched off, or has expired.
// With an error it also returns those claimed before it.
func Claim(ctx context.Context, s *store.Store, channel Channel, limit int) (parcels []Parcel, err error) {
	for len(parcels) == 0 {
		now := col.Millis(s.Now())
		due, err := query.Values[int64](ctx, s.Reader, `SELECT q.route_id FROM bell_queue q`+s.SQL.ThenJoin+`bell_routes r ON r.id = q.route_id
			WHERE q.channel = ? AND q.due_at <= ? AND r.busy_until <= ? ORDER BY q.due_at LIMIT ?`, channel, now, now, limit)
		if err != nil || len(due) == 0 {
			return nil, err
		}
		for i, route := range due {
			if slices.Contains(due[:i], route) {
				continue
			}
			var p Parcel
			if err := s.Write(ctx, func(tx *store.Tx) (err error) { p, err = claim(ctx, tx, route); return err }); err != nil {
				return parcels, err
			}
			if len(p.Notices) > 0 {
				parcels = append(parcels, p)
			}
		}
	}
	return parcels, nil
}

// claim returns an empty parcel if another process was quicker, or nothing is left to send.
func claim(ctx context.Context, tx *store.Tx, route int64) (Parcel, error) {
	now := tx.Store.Now()
	busy, err := query.Value[int64](ctx, tx, `SELECT busy_until FROM bell_routes WHERE id = ?`+tx.SQL.ForUpdate, route)
	if errors.Is(err, store.ErrNotFound) || busy > col.Millis(now) {
		return Parcel{}, nil
	} else if err != nil {
		return Parcel{}, err
	}
	var banned bool
	p, err := query.One(ctx, tx, func(p *Parcel) []any { return append(routeFields(&p.Route), &p.Nick, &p.Language, &banned) },
		`SELECT `+routeColumns+`, a.nick, a.language, a.banned_until > ? FROM bell_routes r JOIN accounts a ON a.id = r.account_id
		WHERE r.id = ? AND `+routeStands, col.Millis(now), route)
	if errors.Is(err, store.ErrNotFound) {
		return Parcel{}, closeRoutes(ctx, tx, `id = ?`, route)
	} else if err != nil {
		return Parcel{}, err
	}
	if err := p.fill(ctx, tx, now, banned); err != nil || len(p.Notices) == 0 {
		return Parcel{}, err
	}
	// Counted now, so that a notice that kills its sender is given up too.
	if err := p.onQueued(ctx, tx, `UPDATE bell_queue SET attempts = attempts + 1`, p.ids()); err != nil {
		return Parcel{}, err
	}
	p.claim = col.Millis(now.Add(ClaimLife))
	return p, tx.Exec(ctx, `UPDATE bell_routes SET busy_until = ? WHERE id = ?`, p.claim, route)
}

// fill drops what has gone stale in the route's queue. If any of the rest is due, it takes that along too.
func (p *Parcel) fill(ctx context.Context, tx *store.Tx, now time.Time, banned bool) error {
	type entry struct {
		notice, due int64
		attempts    int
	}
	queue, err := query.All(ctx, tx, func(e *entry) []any { return []any{&e.notice, &e.due, &e.attempts} },
		`SELECT notice_id, due_at, attempts FROM bell_queue WHERE route_id = ? ORDER BY notice_id`, p.ID)
	if err != nil {
		return err
	}
	fresh, err := p.fresh(ctx, tx, now, banned)
	if err != nil {
		return err
	}
	var stale []int64
	due := false
	p.attempts = MaxAttempts
	for _, e := range queue {
		n, ok := fresh[e.notice]
		if !ok || e.attempts >= MaxAttempts {
			stale = append(stale, e.notice)
			continue
		}
		due = due || e.due <= col.Millis(now)
		if len(p.Notices) < MaxParcel {
			p.Notices, p.attempts = append(p.Notices, n), min(p.attempts, e.attempts+1)
		}
	}
	if !due {
		p.Notices = nil
	}
	return p.onQueued(ctx, tx, `DELETE FROM bell_queue`, stale)
}

// fresh returns the queued notices that are still worth sending, by id. A banned member hears only from the hall.
func (p *Parcel) fresh(ctx context.Context, tx *store.Tx, now time.Time, banned bool) (map[int64]Notice, error) {
	unwanted, err := muted(ctx, tx, p.Account, p.Channel)
	if err != nil {
		return nil, err
	}
	unread, err := query.All(ctx, tx, noticeFields, `SELECT `+noticeColumns+` FROM `+noticeTables+` JOIN bell_queue q ON q.notice_id = n.id
		WHERE q.route_id = ? AND n.account_id + 0 = ? AND n.read_at = 0 AND n.expires_at + 0 > ?`, p.ID, p.Account, col.Millis(now))
	fresh := map[int64]Notice{}
	for _, n := range unread {
		if !slices.Contains(unwanted, n.Group()) && (!banned || n.Group() == GroupHall) {
			fresh[n.ID] = n
		}
	}
	return fresh, err
}

func (p *Parcel) ids() []int64 {
	ids := make([]int64, len(p.Notices))
	for i, n := range p.Notices {
		ids[i] = n.ID
	}
	return ids
}

// onQueued runs an UPDATE or a DELETE on some notices in the route's queue.
func (p *Parcel) onQueued(ctx context.Context, tx *store.Tx, statement string, notices []int64, args ...any) error {
	return query.InChunks(notices, func(list string, ids []any) error {
		return tx.Exec(ctx, statement+` WHERE notice_id IN `+list+` AND route_id = ?`, slices.Concat(args, ids, []any{p.ID})...)
	})
}
