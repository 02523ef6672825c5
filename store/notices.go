package store

import (
	"context"

	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Notice is something that the web process tells the referees.
type Notice struct {
	Kind    string
	Subject int64
}

// Kinds of notice.
const (
	NoticeSessionEnded = "session-ended" // Subject is the web session
	NoticeAccount      = "account"       // Subject is an account whose Person has changed
	NoticeDeleted      = "deleted"       // Subject is a deleted account, which must leave the live tournaments
	NoticeDisqualified = "disqualified"  // Subject is an account that must be struck from the live tournaments
	NoticeEvent        = "event"         // Subject is a tournament or league that has changed
	NoticeMonth        = "month"         // a ladder month has begun and its decay is done, so any Person's ratings may have changed
)

// Notify tells the referees something, if the transaction commits.
func (t *Tx) Notify(kind string, subject int64) {
	t.notices = append(t.notices, Notice{Kind: kind, Subject: subject})
}

// sendNotices numbers the notices from a counter that stays locked until the commit.
// So they become visible in order, and a reader that remembers its last one misses none.
func (t *Tx) sendNotices(ctx context.Context) error {
	if len(t.notices) == 0 {
		return nil
	}
	if err := t.Exec(ctx, `UPDATE counters SET counted = counted + ? WHERE name = 'notices'`, len(t.notices)); err != nil {
		return err
	}
	last, err := query.Value[int64](ctx, t, `SELECT counted FROM counters WHERE name = 'notices'`)
	if err != nil {
		return err
	}
	rows := make([][]any, len(t.notices))
	for i, n := range t.notices {
		rows[i] = []any{last - int64(len(rows)-1-i), n.Kind, n.Subject, "", col.Millis(t.Store.Now())}
	}
	return t.InsertRows(ctx, "notices (id, kind, subject, detail, created_at)", rows, "")
}
