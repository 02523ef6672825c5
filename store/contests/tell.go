package contests

import (
	"context"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/query"
)

// Path is where the site shows the event.
func (e Event) Path() string {
	if e.Format == TeamLeague {
		return fmt.Sprint("/leagues/", e.ID)
	}
	return fmt.Sprint("/events/", e.ID)
}

// notice is about the event as a whole. The next such takes its place.
func (e Event) notice(kind string) bell.Notice {
	return bell.Notice{Kind: kind, Key: fmt.Sprint("event:", e.ID), Link: e.Path(), Args: bell.Args{"name": e.Name, "starts_at": bell.Time(e.Starts)}}
}

// matchNotice is about the deadline of a league's match.
func (e Event) matchNotice(kind string, match int, due time.Time) bell.Notice {
	return bell.Notice{
		Kind: kind, Key: fmt.Sprint("match:", e.ID, "/", match), Link: fmt.Sprint(e.Path(), "/matches/", match),
		Args: bell.Args{"name": e.Name, "due_at": bell.Time(due)}, Expires: due,
	}
}

// tellEach posts a notice to the accounts that a query gives.
func tellEach(ctx context.Context, tx *store.Tx, n bell.Notice, accounts string, args ...any) error {
	ids, err := query.Values[int64](ctx, tx, accounts, args...)
	for i := 0; err == nil && i < len(ids); i++ {
		n.Account = ids[i]
		err = bell.Post(ctx, tx, n)
	}
	return err
}

// tellPlayers posts a notice to those who mean to play in an event, but for one account.
func tellPlayers(ctx context.Context, tx *store.Tx, event int64, n bell.Notice, except int64) error {
	return tellEach(ctx, tx, n, `SELECT account_id FROM event_entries WHERE event_id = ? AND state IN ('applied', 'entered') AND account_id <> ?
		UNION SELECT account_id FROM league_players WHERE event_id = ? AND account_id <> ?`, event, except, event, except)
}

// tellOfNewPlan is called before an event that has yet to open is saved.
func tellOfNewPlan(ctx context.Context, tx *store.Tx, old, e Event) error {
	moved := old.Starts.UnixMilli() != e.Starts.UnixMilli()
	if old.Plan == e.Plan && old.Timetable == e.Timetable && !moved {
		return nil
	}
	if moved {
		if err := bell.Withdraw(ctx, tx, soonKey(e.ID)); err != nil {
			return err
		}
	}
	return tellPlayers(ctx, tx, e.ID, e.notice("event.changed"), e.Organiser)
}

// tellOfNewDeadlines tells both teams of each match that has been moved.
func tellOfNewDeadlines(ctx context.Context, tx *store.Tx, before []Match, l *League) error {
	for i, old := range before {
		if m := l.Matches[i]; m.Due.UnixMilli() != old.Due.UnixMilli() {
			err := tellEach(ctx, tx, l.matchNotice("event.moved", m.Number, m.Due),
				`SELECT account_id FROM league_players WHERE event_id = ? AND team_no IN (?, ?)`, l.ID, m.Teams[0], m.Teams[1])
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// tellOfCancellation also takes back the reminder.
func tellOfCancellation(ctx context.Context, tx *store.Tx, e Event) error {
	if err := bell.Withdraw(ctx, tx, soonKey(e.ID)); err != nil {
		return err
	}
	n := e.notice("event.off")
	n.Urgent = true
	return tellPlayers(ctx, tx, e.ID, n, 0)
}
