package room

import (
	"context"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// gameActions gives each operation on the board the operation of its action, the name of its field, and that field's value.
var gameActions = map[string]func(*Call) (op, field, value string){
	game.OpMove:    point,
	game.OpChoose:  func(c *Call) (string, string, string) { return c.Op, "choice", c.Choice },
	game.OpDeclare: func(c *Call) (string, string, string) { return c.Op, "count", strconv.Itoa(c.Count) },
	game.OpOffer:   point,
	game.OpPick:    point,
	game.OpMark:    mark,
	game.Accept:    choice,
	game.PlayOn:    choice,
}

func point(c *Call) (op, field, value string)  { return c.Op, "at", c.At }
func choice(c *Call) (op, field, value string) { return game.OpChoose, "op", c.Op }

func mark(c *Call) (op, field, value string) {
	switch {
	case c.Dead == nil:
		return "", "dead", ""
	case *c.Dead:
		return game.OpDead, "at", c.At
	}
	return game.OpAlive, "at", c.At
}

func (h *hall) start(c *Call) (any, error) {
	t := c.Subject
	fresh, err := t.MayStart(&c.Sender.Person, c.Step)
	if fresh {
		seat := t.SeatOf(&c.Sender.Person)
		// An event has reserved the room for its own games.
		if t.Fixture == nil && !h.HasRoomFor(1) {
			return nil, wire.HallFull
		}
		if t.Fixture == nil && !h.Offers(t.Settings.Game) {
			return nil, errNotOffered
		}
		if err := h.objection(c, ""); err != nil {
			return nil, err
		}
		t.Seats[seat].Ready = true
		if t.Seats[1-seat].Ready {
			h.Begin(t, table.NoSeat)
		}
	}
	return h.event(c, err)
}

func (h *hall) act(c *Call) (any, error) {
	t := c.Subject
	op, field, value := gameActions[c.Op](c)
	switch {
	case c.Step == nil:
		return nil, wire.BadRequest.Because("step")
	case value == "" || strings.Contains(value, ":"):
		return nil, wire.BadRequest.Because(field)
	}
	action := strings.ToLower(game.Action(op, value))
	if err := h.objection(c, action); err != nil {
		return nil, err
	}
	t.useRoundTrip(c.Session)
	before := t.Step
	if err := t.Act(h.now, &c.Sender.Person, *c.Step, action); err != nil || t.Step == before {
		return h.event(c, err)
	}
	if c.Hidden {
		t.MarkHidden(before)
	}
	h.meters.moves.Inc()
	return stepped(h.publishFor(t, c.Session)), nil
}

func (h *hall) resign(c *Call) (any, error) {
	return h.event(c, c.Subject.Resign(h.now, &c.Sender.Person, c.Step))
}

func (h *hall) abort(c *Call) (any, error) {
	return h.event(c, c.Subject.Abort(h.now, &c.Sender.Person, c.Step))
}

func (h *hall) propose(c *Call) (any, error) {
	return h.event(c, c.Subject.Propose(h.now, &c.Sender.Person, c.Kind))
}

func (h *hall) answerProposal(c *Call) (any, error) {
	return h.event(c, c.Subject.Answer(h.now, &c.Sender.Person, c.Kind, c.Answer))
}

// actForHall has a game's module answer the hall's own prompt, off the loop.
func (h *hall) actForHall(t *Table) {
	if !t.Playing() || t.asked == t.Step+1 || !t.Game.Awaits(table.NoSeat) {
		return
	}
	t.asked = t.Step + 1
	step, module, position := t.Step, t.Game.Module, t.Game.Position()
	h.Background(func(ctx context.Context) func() {
		action := module.ForHall(ctx, position)
		return func() {
			if t.Step != step || h.stopping {
				return
			}
			if err := t.ActForHall(h.now, action); err != nil {
				h.log.Error().Err(err).Str("game", t.code).Str("action", action).Msg("the hall's own action was refused; the game is aborted")
				t.Rule(h.now, "abort", table.NoSeat)
			}
			h.Publish(t)
		}
	})
}
