package contests

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/query"
)

// Conditions on an event, as e. They take readerArgs.
const (
	readersOwn = `(? <> 0 AND (? IN (e.organiser_id, e.arbiter_id)
		OR EXISTS (SELECT 1 FROM event_invitations i WHERE i.event_id = e.id AND i.account_id = ?)
		OR EXISTS (SELECT 1 FROM event_entries n WHERE n.event_id = e.id AND n.account_id = ?)
		OR EXISTS (SELECT 1 FROM league_players p WHERE p.event_id = e.id AND p.account_id = ?)))`
	listedFor = `(e.unlisted = 0 OR ` + readersOwn + `)`
)

func readerArgs(reader int64) []any { return slices.Repeat([]any{reader}, 5) }

// MaySee tells whether an event's pages are open to a reader who is not of the hall's staff. A visitor is 0.
func MaySee(ctx context.Context, s *store.Store, e Event, reader int64) (bool, error) {
	if !e.Private() {
		return true, nil
	}
	return query.Exists(ctx, s.Reader, `SELECT 1 FROM events e WHERE e.id = ? AND `+readersOwn, append([]any{e.ID}, readerArgs(reader)...)...)
}

// InvitedNicks names the members invited to an event, in alphabetical order.
func InvitedNicks(ctx context.Context, s *store.Store, event int64) ([]string, error) {
	return query.Values[string](ctx, s.Reader,
		`SELECT a.nick FROM event_invitations i JOIN accounts a ON a.id = i.account_id WHERE i.event_id = ? ORDER BY LOWER(a.nick)`, event)
}

func readInvited(ctx context.Context, q query.Querier, e Event) ([]int64, error) {
	if !e.Invitational {
		return nil, nil
	}
	return query.Values[int64](ctx, q, `SELECT account_id FROM event_invitations WHERE event_id = ? ORDER BY account_id`, e.ID)
}

// saveInvited tells those who are newly invited.
func saveInvited(ctx context.Context, tx *store.Tx, e Event, before, after []int64) error {
	if slices.Equal(before, after) {
		return nil
	}
	if err := tx.Exec(ctx, `DELETE FROM event_invitations WHERE event_id = ?`, e.ID); err != nil {
		return err
	}
	var rows [][]any
	var notices []bell.Notice
	for _, account := range slices.Compact(slices.Sorted(slices.Values(after))) {
		rows = append(rows, []any{e.ID, account})
		if n := e.notice("event.invited"); account != e.Organiser && !slices.Contains(before, account) {
			n.Account, n.From = account, e.Organiser
			notices = append(notices, n)
		}
	}
	if err := tx.InsertRows(ctx, "event_invitations (event_id, account_id)", rows, ""); err != nil {
		return err
	}
	return bell.Post(ctx, tx, notices...)
}
