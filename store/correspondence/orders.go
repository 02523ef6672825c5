package correspondence

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// The orders that are no action on the board.
const (
	Resign  = "resign"
	Abort   = "abort"
	Draw    = "draw" // offers one, or accepts the opponent's offer
	Decline = "decline"
)

// Order is an action from outside a game's home room, which carries it out once, and only at its step.
type Order struct {
	Key           string // the sender's name for it, of at most 190 characters
	Code          string
	Account, Step int64
	Action        string
}

// Submit hands an order to the game's home room. A key that it has seen does nothing.
func Submit(ctx context.Context, tx *store.Tx, o Order) error {
	tx.Notify(Notice, 0)
	return tx.InsertRows(ctx, "correspondence_orders (order_key, code, account_id, step, action, created_at)",
		[][]any{{o.Key, col.Clip(o.Code, 32), o.Account, o.Step, col.Clip(o.Action, 190), col.Millis(tx.Store.Now())}}, tx.SQL.Upsert("order_key"))
}

// Outcome is what has become of an order. Refusal and Reason are the protocol's, and empty if it was carried out.
type Outcome struct {
	Done            bool
	Refusal, Reason string
}

// OutcomeOf returns an order's outcome so far, or ErrNotFound.
func OutcomeOf(ctx context.Context, s *store.Store, key string) (Outcome, error) {
	var known bool
	outcome, err := query.One(ctx, s.Reader, func(o *Outcome) []any { return []any{&o.Done, &o.Refusal, &o.Reason, &known} },
		`SELECT done, refusal, reason, EXISTS (SELECT 1 FROM correspondence_games WHERE code = o.code) FROM correspondence_orders o WHERE order_key = ?`, key)
	if err == nil && !outcome.Done && !known {
		outcome = Outcome{Done: true, Refusal: "no-game"} // it has no home room to say so
	}
	return outcome, err
}

// Pending returns up to limit of the orders that wait for a room, the oldest first.
func Pending(ctx context.Context, s *store.Store, room string, limit int) ([]Order, error) {
	return query.All(ctx, s.HallReader, func(o *Order) []any { return []any{&o.Key, &o.Code, &o.Account, &o.Step, &o.Action} },
		`SELECT o.order_key, o.code, o.account_id, o.step, o.action FROM correspondence_orders o`+s.SQL.ThenJoin+`correspondence_games g ON g.code = o.code
		WHERE o.done = 0 AND g.room = ? ORDER BY o.id LIMIT ?`, room, limit)
}

// Settle stores an order's outcome, in the transaction that stores what it did.
func Settle(ctx context.Context, tx *store.Tx, key, refusal, reason string) error {
	return tx.Exec(ctx, `UPDATE correspondence_orders SET done = 1, refusal = ?, reason = ? WHERE order_key = ?`, refusal, col.Clip(reason, 64), key)
}
