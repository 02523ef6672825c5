package moderation

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// Disqualification is a ban for good that also undoes what the player gained. It holds while the ban does.
type Disqualification struct {
	Account, By int64
	Since       time.Time // it covers the games and events that ended from then on; all if zero
	At          time.Time
	Settled     bool // the refunds and the corrections are all made

	lastGame int64
}

// Disqualify bans a member, and leaves the rest to be done from Unsettled. To repeat it changes
// nothing, unless it reaches further back. By is the zero Account for the command line.
func Disqualify(ctx context.Context, s *store.Store, by users.Account, account int64, since time.Time, reason string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := ledger.Lock(ctx, tx); err != nil {
			return err
		}
		target, err := users.Lock(ctx, tx, account)
		switch {
		case err != nil:
			return err
		case by.ID != 0 && !by.Outranks(target):
			return ErrOutranked
		case target.Kind != users.Member:
			return ErrNotMember
		}
		if old, err := readDisqualification(ctx, tx, account); err == nil && !old.Since.After(since) {
			return nil
		} else if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if err := banIn(ctx, tx, Sanction{By: by, Account: account, Until: users.Forever, Reason: reason}); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `REPLACE INTO disqualifications (account_id, by_id, since_at, created_at, last_game, settled) VALUES (?, ?, ?, ?, 0, 0)`,
			account, by.ID, col.Millis(since), col.Millis(s.Now())); err != nil {
			return err
		}
		deed := audit.Deed{Actor: by.ID, Action: "disqualify", Account: account, Detail: reason}
		if !since.IsZero() {
			deed.Subject = s.Day(since) + " →"
		}
		return audit.Record(ctx, tx, deed)
	})
}

const selectDisqualifications = `SELECT account_id, by_id, since_at, created_at, settled, last_game FROM disqualifications `

func disqualificationFields(d *Disqualification) []any {
	return []any{&d.Account, &d.By, col.AsTime(&d.Since), col.AsTime(&d.At), &d.Settled, &d.lastGame}
}

func readDisqualification(ctx context.Context, q query.Querier, account int64) (Disqualification, error) {
	return query.One(ctx, q, disqualificationFields, selectDisqualifications+`WHERE account_id = ?`, account)
}

// DisqualificationOf returns an account's, or ErrNotFound.
func DisqualificationOf(ctx context.Context, s *store.Store, account int64) (Disqualification, error) {
	return readDisqualification(ctx, s.Reader, account)
}

// Unsettled returns the disqualifications that still have work to be done.
func Unsettled(ctx context.Context, s *store.Store) ([]Disqualification, error) {
	return query.All(ctx, s.Reader, disqualificationFields, selectDisqualifications+`WHERE settled = 0 ORDER BY created_at`)
}

// StillPlays tells whether a game of the player's that matters has yet to end.
func (d Disqualification) StillPlays(ctx context.Context, s *store.Store) (bool, error) {
	const theirs = `(opener_id = ? OR other_id = ?) AND (rated = 1 OR event_id <> 0)`
	return query.Exists(ctx, s.Reader, `SELECT 1 FROM running_games WHERE `+theirs+`
		UNION ALL SELECT 1 FROM correspondence_games WHERE ended_at = 0 AND `+theirs, d.Account, d.Account, d.Account, d.Account)
}

// Refund annuls the games that the player won, and the draws that cost the opponent points or were
// part of an event. Each is a transaction of its own, and is looked at once however many processes try.
func (d Disqualification) Refund(ctx context.Context, s *store.Store) error {
	type taken struct {
		id   int64
		code string
	}
	games, err := query.All(ctx, s.Reader, func(t *taken) []any { return []any{&t.id, &t.code} }, `SELECT g.id, g.code
		FROM (SELECT id FROM games WHERE opener_id = ? AND id > ? UNION SELECT id FROM games WHERE other_id = ? AND id > ?) theirs
		JOIN games g ON g.id = theirs.id WHERE (g.rated = 1 OR g.event_id <> 0) AND g.annulled = 0 AND g.ended_at >= ? AND (
			g.result IN ('black', 'white') AND ((g.result = 'black') = (g.black = 0)) = (g.opener_id = ?)
			OR g.result = 'draw' AND (g.event_id <> 0 OR EXISTS (SELECT 1 FROM rating_changes c
				WHERE c.game_id = g.id AND c.account_id + 0 <> ? GROUP BY c.ladder HAVING SUM(c.rating_after - c.rating_before) < 0))
		) ORDER BY g.id`, d.Account, d.lastGame, d.Account, d.lastGame, col.Millis(d.Since), d.Account, d.Account)
	for i := 0; err == nil && i < len(games); i++ {
		err = s.Write(ctx, func(tx *store.Tx) error {
			if err := ledger.Lock(ctx, tx); err != nil {
				return err
			}
			due, err := tx.Affect(ctx, `UPDATE disqualifications SET last_game = ? WHERE account_id = ? AND created_at = ? AND last_game < ?`,
				games[i].id, d.Account, col.Millis(d.At), games[i].id)
			if err != nil || due == 0 {
				return err
			}
			deed := audit.Deed{Actor: d.By, Action: played.Refund, Account: d.Account}
			return played.Revise(ctx, tx, games[i].code, deed, func(g *played.Game) { g.Annulled = true })
		})
	}
	return err
}

// Remind has the referees disqualify the player in their live tournaments.
func (d Disqualification) Remind(ctx context.Context, s *store.Store) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		tx.Notify(store.NoticeDisqualified, d.Account)
		return nil
	})
}

// Close notes that nothing is left to do.
func (d Disqualification) Close(ctx context.Context, s *store.Store) error {
	return s.Exec(ctx, `UPDATE disqualifications SET settled = 1 WHERE account_id = ? AND created_at = ?`, d.Account, col.Millis(d.At))
}
