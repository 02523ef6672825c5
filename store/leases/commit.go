package leases

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

var errAlreadyCommitted = errors.New("the batch was committed by an earlier try")

// Commit stores a batch in one transaction, and returns the rating changes.
// After ErrFenced the lease is over. After any other error the outcome is unknown, and the
// caller must commit the same batch again: it is applied once, whichever try got through.
func (l *Lease) Commit(ctx context.Context, batch *Batch) ([]played.RatingChange, error) {
	l.committing.Lock()
	defer l.committing.Unlock()
	var err error
	plain := l.store.SQL == dialect.MySQL && batch.onlyActions()
	if plain {
		l.unsure, err = nil, l.commitActions(ctx, batch.Actions)
	} else {
		err = l.store.Transact(ctx, true, func(tx *store.Tx) (err error) {
			if err = l.claimBatch(ctx, tx, len(batch.Actions)); err == nil {
				l.unsure, err = l.apply(ctx, tx, batch)
			}
			return err
		})
	}
	if errors.Is(err, errAlreadyCommitted) {
		// MySQL can show a commit before it is on the disk; a later one is not done until both are.
		err = l.store.Transact(ctx, true, func(tx *store.Tx) error { return l.update(ctx, tx, `expires_at = expires_at + 1`) })
	}
	if err != nil {
		return nil, err
	}
	if !plain {
		l.batch++
	}
	l.logSeq += int64(len(batch.Actions))
	return l.unsure, nil
}

// claimBatch locks the lease's row, so it also waits out an earlier try that is still committing.
func (l *Lease) claimBatch(ctx context.Context, tx *store.Tx, actions int) error {
	err := tx.AffectOne(ctx, `UPDATE leases SET batch = batch + 1, log_seq = ?, expires_at = `+tx.SQL.Now+` + ?
		WHERE room = ? AND epoch = ? AND batch = ?`, l.logSeq+int64(actions), l.ttl.Milliseconds(), l.room, l.epoch, l.batch)
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	committed, err := query.Exists(ctx, tx, `SELECT 1 FROM leases WHERE room = ? AND epoch = ? AND batch = ?`, l.room, l.epoch, l.batch+1)
	switch {
	case err != nil:
		return err
	case committed:
		return errAlreadyCommitted
	}
	return ErrFenced
}

func (l *Lease) apply(ctx context.Context, tx *store.Tx, batch *Batch) ([]played.RatingChange, error) {
	if err := played.Start(ctx, tx, l.room, batch.Started, l.logSeq+1); err != nil {
		return nil, err
	}
	if err := tx.InsertRows(ctx, logTable, l.logRows(batch.Actions), ""); err != nil {
		return nil, err
	}
	changes, err := played.Finish(ctx, tx, l.room, batch.Finished)
	if err != nil {
		return nil, err
	}
	if err := l.saveTables(ctx, tx, batch.Tables); err != nil {
		return nil, err
	}
	if err := savePrefs(ctx, tx, batch.Prefs); err != nil {
		return nil, err
	}
	if err := l.savePresence(ctx, tx, batch.Presence); err != nil {
		return nil, err
	}
	for _, write := range batch.Extra {
		if err := write(ctx, tx); err != nil {
			return changes, err
		}
	}
	return changes, nil
}

const logTable = "action_log (room, seq, game_code, action)"

func (l *Lease) logRows(actions []LoggedAction) [][]any {
	rows := make([][]any, len(actions))
	for i, action := range actions {
		rows[i] = []any{l.room, l.logSeq + 1 + int64(i), action.Game, played.EncodeActions(action.Line)}
	}
	return rows
}

func (l *Lease) saveTables(ctx context.Context, tx *store.Tx, tables []TableRecord) error {
	rows := make([][]any, len(tables))
	for i, table := range tables {
		rows[i] = []any{l.room, table.Number, table.Step, table.State}
	}
	return tx.InsertRows(ctx, "room_tables (room, table_no, step, state)", rows, tx.SQL.Upsert("room, table_no", "step", "state"))
}

func savePrefs(ctx context.Context, tx *store.Tx, prefs map[int64]string) error {
	const longest = 4096 // anything longer is dropped, since an error would hold up every game
	for _, id := range slices.Sorted(maps.Keys(prefs)) {
		if len(prefs[id]) > longest {
			continue
		}
		if err := tx.Exec(ctx, `UPDATE accounts SET prefs = ? WHERE id = ? AND deleted_at = 0`, prefs[id], id); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lease) savePresence(ctx context.Context, tx *store.Tx, presence map[int64]bool) error {
	var came [][]any
	var went []int64
	accounts := slices.Sorted(maps.Keys(presence))
	for _, id := range accounts {
		if presence[id] {
			came = append(came, []any{id, l.room})
		} else {
			went = append(went, id)
		}
	}
	if err := tx.InsertRows(ctx, "presence (account_id, room)", came, tx.SQL.Upsert("account_id, room")); err != nil {
		return err
	}
	err := query.InChunks(went, func(list string, ids []any) error {
		return tx.Exec(ctx, `DELETE FROM presence WHERE account_id IN `+list+` AND room = ?`, append(ids, l.room)...)
	})
	if err != nil {
		return err
	}
	return users.MarkSeen(ctx, tx, accounts)
}
