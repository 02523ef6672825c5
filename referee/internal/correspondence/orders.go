package correspondence

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/users"
)

// obey carries an order out at its game's table, and stores the outcome in the same commit as the action.
// If the game could not be read, the order waits for the next round.
func obey(h room.Host, order correspondence.Order, sender users.Person, t *room.Table, err error) {
	switch {
	case errors.Is(err, wire.NoGame):
	case err != nil:
		return
	case sender.Banned:
		err = wire.NotAllowed.Because("banned")
	default:
		err = carryOut(h, order, t)
		h.Publish(t)
	}
	var refusal wire.Refusal
	if err != nil {
		refusal = room.RefusalOf(h.Config().Log, err)
	}
	h.Write(func(ctx context.Context, tx *store.Tx) error {
		return correspondence.Settle(ctx, tx, order.Key, string(refusal.Code), refusal.Reason)
	})
}

// endFor ends a game as its event has decided.
func endFor(h room.Host, halt correspondence.Halt, t *room.Table) error {
	if !t.Playing() {
		return wire.NoGame
	}
	if halt.End == correspondence.Withdrawal {
		t.Withdraw(h.Now(), 1-halt.Winner)
	} else {
		t.Rule(h.Now(), halt.End, halt.Winner)
	}
	return nil
}

func carryOut(h room.Host, order correspondence.Order, t *room.Table) error {
	if halt, ok := order.Halt(); ok {
		return endFor(h, halt, t)
	}
	p := h.Person(order.Account)
	switch {
	case p == nil || t.SeatOf(&p.Person) == table.NoSeat:
		return wire.NotSeated
	case !t.Playing():
		return wire.NoGame
	case order.Step != t.Step:
		return wire.StaleStep
	}
	switch now, player := h.Now(), &p.Person; order.Action {
	case correspondence.Resign:
		return t.Resign(now, player, nil)
	case correspondence.Abort:
		return t.Abort(now, player, nil)
	case correspondence.Draw:
		return t.Propose(now, player, "draw")
	case correspondence.Decline:
		return t.Answer(now, player, "draw", "no")
	default:
		return t.Act(now, player, order.Step, order.Action)
	}
}
