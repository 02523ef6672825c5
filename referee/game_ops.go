package referee

import (
	"context"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// gameActions gives each operation on the board the name of its field, and that field's value.
var gameActions = map[string]func(*call) (field, value string){
	game.OpMove:    point,
	game.OpChoose:  func(c *call) (string, string) { return "choice", c.Choice },
	game.OpDeclare: func(c *call) (string, string) { return "count", strconv.Itoa(c.Count) },
	game.OpOffer:   point,
	game.OpPick:    point,
}

func point(c *call) (field, value string) { return "at", c.At }

func (h *hall) start(c *call) (any, error) {
	t := c.table
	fresh, err := t.MayStart(&c.person.Person, c.Step)
	if fresh {
		seat := t.SeatOf(&c.person.Person)
		// An event has reserved the room for its own games.
		if t.Fixture == nil && !h.hasRoomFor(1) {
			return nil, wire.HallFull
		}
		t.Seats[seat].Ready = true
		if t.Seats[1-seat].Ready {
			h.begin(t)
		}
	}
	return h.event(c, err)
}

func (h *hall) act(c *call) (any, error) {
	t := c.table
	field, value := gameActions[c.Op](c)
	switch {
	case c.Step == nil:
		return nil, wire.BadRequest.Because("step")
	case value == "" || strings.Contains(value, ":"):
		return nil, wire.BadRequest.Because(field)
	}
	t.useRoundTrip(c.session)
	before := t.Step
	if err := t.Act(h.now, &c.person.Person, *c.Step, game.Action(c.Op, value)); err != nil || t.Step == before {
		return h.event(c, err)
	}
	h.meters.moves.Inc()
	return stepped(h.publishFor(t, c.session)), nil
}

func (h *hall) resign(c *call) (any, error) {
	return h.event(c, c.table.Resign(h.now, &c.person.Person, c.Step))
}

func (h *hall) abort(c *call) (any, error) {
	return h.event(c, c.table.Abort(h.now, &c.person.Person, c.Step))
}

func (h *hall) propose(c *call) (any, error) {
	return h.event(c, c.table.Propose(h.now, &c.person.Person, c.Kind))
}

func (h *hall) answerProposal(c *call) (any, error) {
	return h.event(c, c.table.Answer(h.now, &c.person.Person, c.Kind, c.Answer))
}

// actForHall has a game's module answer the hall's own prompt, off the loop.
func (h *hall) actForHall(t *hosted) {
	if !t.Playing() || t.asked == t.Step+1 || !t.Game.Awaits(table.NoSeat) {
		return
	}
	t.asked = t.Step + 1
	step, module, position := t.Step, t.Game.Module, t.Game.Position()
	h.background(func(ctx context.Context) func() {
		action := module.ForHall(ctx, position)
		return func() {
			if t.Step != step || h.stopping {
				return
			}
			if err := t.ActForHall(h.now, action); err != nil {
				h.log.Error().Err(err).Str("game", t.code).Str("action", action).Msg("the hall's own action was refused; the game is aborted")
				t.Rule(h.now, "abort", table.NoSeat)
			}
			h.publish(t)
		}
	})
}
