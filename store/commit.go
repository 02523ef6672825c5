package store

import (
	"context"
	"errors"
	"maps"
	"slices"
)

var errAlreadyCommitted = errors.New("the batch was committed by an earlier try")

// Commit stores a batch in one transaction, and returns the rating changes.
// After ErrFenced the lease is over. After any other error the outcome is unknown, and the
// caller must commit the same batch again: it is applied once, whichever try got through.
func (l *Lease) Commit(ctx context.Context, batch *Batch) ([]RatingChange, error) {
	l.committing.Lock()
	defer l.committing.Unlock()
	var err error
	plain := l.store.sql == mysqlDialect && batch.onlyActions()
	if plain {
		l.unsure, err = nil, l.commitActions(ctx, batch.Actions)
	} else {
		err = l.store.transact(ctx, true, func(tx *tx) (err error) {
			if err = l.claimBatch(ctx, tx, len(batch.Actions)); err == nil {
				l.unsure, err = l.apply(ctx, tx, batch)
			}
			return err
		})
	}
	if errors.Is(err, errAlreadyCommitted) {
		// MySQL can show a commit before it is on the disk; a later one is not done until both are.
		err = l.store.transact(ctx, true, func(tx *tx) error { return l.update(ctx, tx, `expires_at = expires_at + 1`) })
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
func (l *Lease) claimBatch(ctx context.Context, tx *tx, actions int) error {
	err := tx.affectOne(ctx, `UPDATE leases SET batch = batch + 1, log_seq = ?, expires_at = `+tx.sql.now+` + ?
		WHERE room = ? AND epoch = ? AND batch = ?`, l.logSeq+int64(actions), l.ttl.Milliseconds(), l.room, l.epoch, l.batch)
	if !errors.Is(err, ErrNotFound) {
		return err
	}
	committed, err := exists(ctx, tx, `SELECT 1 FROM leases WHERE room = ? AND epoch = ? AND batch = ?`, l.room, l.epoch, l.batch+1)
	switch {
	case err != nil:
		return err
	case committed:
		return errAlreadyCommitted
	}
	return ErrFenced
}

func (l *Lease) apply(ctx context.Context, tx *tx, batch *Batch) ([]RatingChange, error) {
	if err := l.startGames(ctx, tx, batch.Started); err != nil {
		return nil, err
	}
	if err := tx.insertRows(ctx, logTable, l.logRows(batch.Actions), ""); err != nil {
		return nil, err
	}
	changes, err := tx.finishGames(ctx, l.room, batch.Finished)
	if err != nil {
		return nil, err
	}
	if err := l.saveTables(ctx, tx, batch.Tables); err != nil {
		return nil, err
	}
	if err := tx.savePrefs(ctx, batch.Prefs); err != nil {
		return nil, err
	}
	if err := l.savePresence(ctx, tx, batch.Presence); err != nil {
		return nil, err
	}
	return changes, tx.apply(ctx, batch.Extra)
}

func (l *Lease) startGames(ctx context.Context, tx *tx, games []Game) error {
	rows := make([][]any, len(games))
	for i, game := range games {
		rows[i] = append(settingsOf(l.room, game), game.Private, l.logSeq+1)
	}
	return tx.insertRows(ctx, "running_games ("+settingsColumns+", private, log_from)", rows, tx.sql.upsert("code"))
}

const logTable = "action_log (room, seq, game_code, action)"

func (l *Lease) logRows(actions []LoggedAction) [][]any {
	rows := make([][]any, len(actions))
	for i, action := range actions {
		rows[i] = []any{l.room, l.logSeq + 1 + int64(i), action.Game, encodeActions(action.Line)}
	}
	return rows
}

func (l *Lease) saveTables(ctx context.Context, tx *tx, tables []TableRecord) error {
	rows := make([][]any, len(tables))
	for i, table := range tables {
		rows[i] = []any{l.room, table.Number, table.Step, table.State}
	}
	return tx.insertRows(ctx, "room_tables (room, table_no, step, state)", rows, tx.sql.upsert("room, table_no", "step", "state"))
}

func (t *tx) savePrefs(ctx context.Context, prefs map[int64]string) error {
	const longest = 4096 // anything longer is dropped, since an error would hold up every game
	for _, id := range slices.Sorted(maps.Keys(prefs)) {
		if len(prefs[id]) > longest {
			continue
		}
		if err := t.exec(ctx, `UPDATE accounts SET prefs = ? WHERE id = ? AND deleted_at = 0`, prefs[id], id); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lease) savePresence(ctx context.Context, tx *tx, presence map[int64]bool) error {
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
	if err := tx.insertRows(ctx, "presence (account_id, room)", came, tx.sql.upsert("account_id, room")); err != nil {
		return err
	}
	err := inChunks(went, func(list string, ids []any) error {
		return tx.exec(ctx, `DELETE FROM presence WHERE account_id IN `+list+` AND room = ?`, append(ids, l.room)...)
	})
	if err != nil {
		return err
	}
	return tx.markSeen(ctx, accounts)
}
