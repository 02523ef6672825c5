package events

import (
	"maps"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
)

// eventCall is a command about a tournament.
type eventCall struct {
	*room.Call
	args wire.EventCommand
	by   tourney.Actor
}

func (ts *tournaments) operations() map[string]room.Operation {
	all := map[string]room.Operation{
		"event.watch":   ts.reading((*event).watch),
		"event.unwatch": ts.reading((*event).unwatch),
		"event.play":    ts.reading((*event).play),
		"event.say":     ts.reading((*event).say),

		"event.enter":    ts.changing((*event).enter),
		"event.withdraw": ts.changing(func(e *event, c eventCall) error { return e.Withdraw(c.by.ID, c.by.Now) }),
		"event.admit":    ts.changing((*event).admit),
		"event.refuse":   ts.changing(func(e *event, c eventCall) error { return e.Refuse(c.by, c.args.Nick) }),
		"event.hurry":    ts.changing(func(e *event, c eventCall) error { return e.Hurry(c.by) }),
		"event.stop":     ts.changing(func(e *event, c eventCall) error { return e.Stop(c.by) }),
		"event.pause":    ts.changing((*event).pause),
		"event.extend":   ts.changing(func(e *event, c eventCall) error { return e.Extend(c.by, c.args.Board, c.args.Days) }),
		"event.rule":     ts.changing((*event).rule),
	}
	maps.Copy(all, ts.arbiterOperations())
	return all
}

func (ts *tournaments) reading(run func(*event, eventCall) (any, error)) room.Operation {
	return room.Operation{Needs: room.Anywhere, Priority: link.Normal, Run: func(c *room.Call) (any, error) {
		args, err := commandOf(c)
		if err != nil {
			return nil, err
		}
		e := ts.events[args.Event]
		if e == nil || !e.ShownTo(actorOf(c.Sender)) || e.ShutsOut(c.Sender.Account.School) {
			return nil, tourney.NoSuchEvent
		}
		return run(e, eventCall{c, args, actorOf(c.Sender)})
	}}
}

// changing makes an operation that answers with the sender's own state.
func (ts *tournaments) changing(change func(*event, eventCall) error) room.Operation {
	return ts.reading(func(e *event, c eventCall) (any, error) {
		if !e.Status.Live() {
			return nil, tourney.EntryClosed // it is the web process's again
		}
		if err := change(e, c); err != nil {
			return nil, err
		}
		e.save()
		return wire.EventNews{Event: e.ID, You: e.selfOf(c.by.ID)}, nil
	})
}

func (e *event) enter(c eventCall) error {
	p := c.Sender
	if err := e.MayEnter(p.Account); err != nil {
		return err
	}
	if !e.holders[p.ID] && !e.seats(p) && (e.h.FreeTables(p) < 1 || e.h.FreeSeats(p) < 1) {
		return wire.TooManyTables
	}
	if !e.holders[p.ID] && len(e.holders)%2 == 0 && !e.h.HasRoomFor(1) {
		return wire.HallFull
	}
	return e.Enter(p.Account, c.by.Now)
}

func (e *event) admit(c eventCall) error {
	if c.args.Nick == "" {
		return e.AdmitAll(c.by)
	}
	return e.Admit(c.by, c.args.Nick)
}

func (e *event) pause(c eventCall) error {
	was := e.Paused
	if err := e.Pause(c.by, c.args.Paused); err != nil || was == e.Paused {
		return err
	}
	for board, t := range e.tables {
		e.countDown(board)
		holdGame(e.h, t, e.Paused)
	}
	return nil
}

func (e *event) rule(c eventCall) error {
	t := e.tables[c.args.Board]
	if c.args.Round != e.Round || t == nil || !t.Playing() {
		return e.Rule(c.by, c.args.Round, c.args.Board, tourney.Decision{Outcome: pairing.Outcome(c.args.Outcome), Reason: c.args.Text, Was: c.args.Was})
	}
	return endGame(e.h, t, c, tableEvent{e.Event, t.Fixture.Players})
}
