package correspondence

import (
	"context"
	"fmt"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Withdrawal is the End of a Halt for a loser who has left the event: a resignation if they have played, else a forfeit.
const Withdrawal = "withdrawal"

// Halt is the hall's own order to end a game, at whatever step it is.
type Halt struct {
	Code   string
	End    string // arbiter, forfeit, abort or Withdrawal
	Winner int    // the opener is 0; -1 for nobody
}

// SubmitHalt hands a halt to the game's home room, unless the game has ended or has been given another.
func SubmitHalt(ctx context.Context, tx *store.Tx, h Halt) (submitted bool, err error) {
	key := "halt:" + h.Code
	open, err := query.Exists(ctx, tx, `SELECT 1 FROM correspondence_games WHERE code = ? AND ended_at = 0
		AND NOT EXISTS (SELECT 1 FROM correspondence_orders WHERE order_key = ?)`, h.Code, key)
	if !open {
		return false, err
	}
	return true, Submit(ctx, tx, Order{Key: key, Code: h.Code, Action: fmt.Sprint(h.End, " ", h.Winner)})
}

// Halt reads an order as a halt, which no account can send.
func (o Order) Halt() (h Halt, ok bool) {
	h.Code = o.Code
	_, err := fmt.Sscan(o.Action, &h.End, &h.Winner)
	return h, o.Account == 0 && err == nil
}
