package referee

import (
	"context"
	"net/netip"
	"time"

	"github.com/herna-hall/herna/internal/clientaddr"
	"github.com/herna-hall/herna/internal/engine"
	"github.com/herna-hall/herna/internal/fair"
	"github.com/herna-hall/herna/internal/link"
	"github.com/herna-hall/herna/internal/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/rules"
)

const (
	hintTime = time.Second
	// hintPatience includes the wait for an engine, and ends before a client gives up on its answer.
	hintPatience = 7 * time.Second
)

// pendingHint is one that is being waited for.
type pendingHint struct {
	*call
	step int64
	drop context.CancelCauseFunc
}

// hint tells the person to decide what full strength would do in their place.
func (c *computer) hint(call *call) (any, error) {
	t, p := call.table, call.person
	switch seat := t.SeatOf(&p.Person); {
	case seat == table.NoSeat:
		return nil, wire.NotSeated
	case seatOfComputer(t) == table.NoSeat:
		return nil, wire.NotAllowed
	case !t.Playing():
		return nil, wire.NoGame
	case t.Game.Decider() != seat:
		return nil, wire.NotYourTurn
	case c.hints[p.ID] != nil:
		return nil, wire.RateLimited
	}
	id, step, game := p.ID, t.Step, t.Game.Board()
	ctx, drop := context.WithCancelCause(c.h.term)
	c.hints[id] = &pendingHint{call, step, drop}
	c.h.background(func(context.Context) func() {
		defer drop(nil)
		action, err := c.suggest(ctx, id, game)
		advice := map[string]any{"table": call.Table, "step": step, "action": action.String()}
		if action.HasPoint() {
			advice["at"] = action.At.String()
		}
		return func() {
			delete(c.hints, id)
			c.h.reply(call, link.Normal, advice, err)
		}
	})
	return nil, errAnswerLater
}

// suggest refuses rather than pass off a glance as full strength.
func (c *computer) suggest(ctx context.Context, account int64, game *rules.Game) (action rules.Action, err error) {
	if err = c.refuseIfRated(ctx, account); err == nil {
		waiting, cancel := context.WithTimeout(c.onBehalfOf(ctx, account), hintPatience)
		defer cancel()
		if action, err = engine.Shared.Suggest(waiting, game, engine.Effort{Level: engine.Levels, Time: hintTime}); err != nil {
			err = wire.RateLimited
		}
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return action, err
}

// dropStaleHints frees the engine of hints whose asker has gone, or has moved without waiting.
func (c *computer) dropStaleHints() {
	for _, hint := range c.hints {
		if c.h.sessions[hint.session.jid] != hint.session || c.seats[hint.table] == nil || hint.table.Step != hint.step {
			hint.drop(wire.StaleStep)
		}
	}
}

// onBehalfOf counts a search against a person's share of the engines. XMPP does not
// tell a referee where they are, so their last login stands for their address.
func (c *computer) onBehalfOf(ctx context.Context, account int64) context.Context {
	asking, cancel := context.WithTimeout(ctx, askAgain)
	defer cancel()
	asker := fair.Asker{Account: account}
	last, _ := c.h.cfg.Store.LastAddress(asking, account) // without it, they share with the others unknown
	if address, err := netip.ParseAddr(last); err == nil {
		asker.Address = clientaddr.Key(address)
	}
	return fair.For(ctx, asker)
}
