package challenges

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// mostListed is how many of the challenges to an account are shown, the newest.
const mostListed = 50

// blockBetween is SQL for whether either of two accounts blocks the other, or a school group's fence is between them.
func blockBetween(one, other string) string {
	return `EXISTS (SELECT 1 FROM accounts p, accounts q WHERE p.id = ` + one + ` AND q.id = ` + other + ` AND ` + users.ShutOffSQL + `)`
}

// standing picks the challenges that may be taken. A ban or a block hides them for as long as it lasts.
func standing(s *store.Store) *query.Conditions {
	var where query.Conditions
	now := col.Millis(s.Now())
	where.Add(`c.state = 'open' AND c.expires_at + 0 > ? AND a.banned_until + 0 <= ? AND a.deleted_at = 0`, now, now)
	return &where
}

// Query picks a page of seeks.
type Query struct {
	ByDays   bool  // else live ones, whose seekers are in an open room
	Viewer   int64 // if set, leaves out their own and those across a block
	Children bool  // lists children's too, who are seen in a room but on no public page
	store.Span
}

// Seeks returns the seeks that stand, oldest first.
func Seeks(ctx context.Context, s *store.Store, q Query) ([]Challenge, error) {
	where := seeksFor(s, q.Viewer)
	if q.ByDays {
		where.Add(`c.days > 0`)
	} else {
		where.Add(`c.days = 0 AND EXISTS (SELECT 1 FROM presence p JOIN leases l ON l.room = p.room
			WHERE p.account_id = c.from_id AND p.room = c.room AND l.ready = 1 AND l.expires_at > ` + s.SQL.Now + `)`)
	}
	if !q.Children {
		where.Add(`a.child + 0 = 0`)
	}
	return query.All(ctx, s.Reader, fields, selectChallenges+where.SQL()+` ORDER BY c.id`+q.SQL(), where.Args...)
}

func seeksFor(s *store.Store, viewer int64) *query.Conditions {
	where := standing(s)
	where.Add(`c.to_id = 0`)
	if viewer != 0 {
		where.Add(`c.from_id <> ? AND NOT `+blockBetween("c.from_id", "?"), viewer, viewer)
	}
	return where
}

// OpenTo returns those of some seeks that a Query with this Viewer would.
func OpenTo(ctx context.Context, s *store.Store, viewer int64, seeks []Challenge) ([]Challenge, error) {
	if len(seeks) == 0 {
		return nil, nil
	}
	seekers := make([]int64, len(seeks))
	for i, c := range seeks {
		seekers[i] = c.From
	}
	list, args := query.In(seekers)
	closed, err := query.Values[int64](ctx, s.Reader, `SELECT a.id FROM accounts a WHERE a.id IN `+list+` AND `+blockBetween("a.id", "?"),
		append(args, viewer)...)
	return slices.DeleteFunc(slices.Clone(seeks), func(c Challenge) bool { return c.From == viewer || slices.Contains(closed, c.From) }), err
}

// Of returns the challenges that stand to and from an account, newest first. Its seeks by days are among the sent.
func Of(ctx context.Context, s *store.Store, account int64) (received, sent []Challenge, err error) {
	list := func(whose string) ([]Challenge, error) {
		where := standing(s)
		where.Add(whose+` AND NOT `+blockBetween("c.from_id", "c.to_id"), account)
		return query.All(ctx, s.Reader, fields, selectChallenges+where.SQL()+` ORDER BY c.id DESC`+store.Span{Limit: mostListed}.SQL(), where.Args...)
	}
	if received, err = list(`c.to_id = ?`); err != nil {
		return nil, nil, err
	}
	sent, err = list(`c.from_id = ? AND (c.to_id <> 0 OR c.days > 0)`)
	return received, sent, err
}

// Answered returns an account's challenges that were taken or declined since a time, newest first.
func Answered(ctx context.Context, s *store.Store, account int64, since time.Time) ([]Challenge, error) {
	return query.All(ctx, s.Reader, fields, selectChallenges+` WHERE c.from_id = ? AND c.state IN ('taken', 'declined') AND c.changed_at >= ?
		ORDER BY c.id DESC`+store.Span{Limit: mostListed}.SQL(), account, col.Millis(since))
}
