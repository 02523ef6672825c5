package computer

import (
	"context"
	"net/netip"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/platform/clientaddr"
	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
)

const (
	hintTime = time.Second
	// hintPatience includes the wait for an engine, and ends before a client gives up on its answer.
	hintPatience = 7 * time.Second
)

// pendingHint is one that is being waited for.
type pendingHint struct {
	*room.Call
	step int64
	drop context.CancelCauseFunc
}

// hint tells the person to decide what full strength would do in their place.
func (c *computer) hint(call *room.Call) (any, error) {
	t, p := call.Subject, call.Sender
	switch seat := t.SeatOf(&p.Person); {
	case seat == table.NoSeat:
		return nil, wire.NotSeated
	case seatOfComputer(t) == table.NoSeat:
		return nil, wire.NotAllowed
	case !t.Playing():
		return nil, wire.NoGame
	case t.Game.Decider() != seat || !t.Game.Awaits(seat):
		return nil, wire.NotYourTurn
	case c.hints[p.ID] != nil:
		return nil, wire.RateLimited
	}
	id, step, engine, position := p.ID, t.Step, t.Game.Module.Engine, t.Game.Position()
	ctx, drop := context.WithCancelCause(c.h.Context())
	c.hints[id] = &pendingHint{call, step, drop}
	c.h.Background(func(context.Context) func() {
		defer drop(nil)
		action, err := c.suggest(ctx, id, engine, position)
		advice := map[string]any{"table": call.Table, "step": step, "action": action}
		if at := game.PointOf(action); at != "" {
			advice["at"] = at
		}
		return func() {
			delete(c.hints, id)
			c.h.Reply(call, advice, err)
		}
	})
	return nil, room.ErrAnswerLater
}

// suggest refuses rather than pass off a glance as full strength.
func (c *computer) suggest(ctx context.Context, account int64, engine game.Engine, position game.Position) (action string, err error) {
	if err = c.refuseIfRated(ctx, account); err == nil {
		err = c.refuseIfInPlay(ctx, position)
	}
	if err == nil {
		waiting, cancel := context.WithTimeout(onBehalfOf(ctx, c.h.Config().Store, account), hintPatience)
		defer cancel()
		if action, err = engine.Suggest(waiting, position, game.Effort{Level: game.Levels, Time: hintTime}); err != nil {
			err = wire.RateLimited
		}
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return action, err
}

var errInPlay = wire.NotAllowed.Because("position-in-play")

// refuseIfInPlay goes by the position, whoever asks: a second account can copy a rated game's moves.
func (c *computer) refuseIfInPlay(ctx context.Context, position game.Position) error {
	inPlay, err := c.guard.InPlay(ctx, position.Key())
	if inPlay {
		return errInPlay
	}
	return err
}

// dropStaleHints frees the engine of hints whose asker has gone, or has moved without waiting.
func (c *computer) dropStaleHints() {
	for _, hint := range c.hints {
		if hint.Session.Ended() || c.seats[hint.Subject] == nil || hint.Subject.Step != hint.step {
			hint.drop(wire.StaleStep)
		}
	}
}

// onBehalfOf counts a search against a person's share of the engines. XMPP does not
// tell a referee where they are, so their last login stands for their address.
func onBehalfOf(ctx context.Context, db *store.Store, account int64) context.Context {
	asking, cancel := context.WithTimeout(ctx, askAgain)
	defer cancel()
	asker := fair.Asker{Account: account}
	last, _ := moderation.LastAddress(asking, db, account) // without it, they share with the others unknown
	if address, err := netip.ParseAddr(last); err == nil {
		asker.Address = clientaddr.Key(address)
	}
	return fair.For(ctx, asker)
}
