// Package correspondence runs the games by days whose home a room is: it lets people at them,
// keeps what is private to each player, enforces deadlines, and carries out orders from other processes.
package correspondence

import (
	"context"
	"encoding/json"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
)

type feature struct{ h room.Host }

// New adds the operations visit, next, private, notes, conditions and foresee.
func New(h room.Host) room.Feature {
	f, w := feature{h}, &warden{h: h}
	return room.Feature{
		Operations: map[string]room.Operation{
			"visit":      {Needs: room.Anywhere, Priority: link.Play, Run: f.visit}, // at Play, so that no event overtakes its snapshot
			"next":       {Needs: room.Anywhere, Priority: link.Normal, Run: f.next},
			"private":    forPlayer(func(*room.Call, int) error { return nil }),
			"notes":      forPlayer(f.setNotes),
			"conditions": forPlayer(f.setConditions),
			"foresee":    {Needs: room.AtTable, Priority: link.Normal, Run: foresee},
		},
		Tick: w.tick,
		Notice: func(n store.Notice) {
			w.called = w.called || n.Kind == correspondence.Notice
		},
	}
}

func (f feature) visit(c *room.Call) (any, error) {
	var asked struct {
		Code string `json:"code"`
	}
	if json.Unmarshal(c.Payload(), &asked) != nil || asked.Code == "" {
		return nil, wire.BadRequest.Because("code")
	}
	return f.h.Visit(c, asked.Code)
}

// next finds the most urgent game at the sender's turn, other than the one at the command's table.
func (f feature) next(c *room.Call) (any, error) {
	id := c.Sender.ID
	return f.h.Await(c, func(ctx context.Context) (func() (any, error), error) {
		games, err := correspondence.List(ctx, f.h.Config().Store, id)
		var next wire.NextGame
		for _, g := range games {
			if g.Turn != id || g.Table == c.Table {
				continue
			}
			if next.Waiting++; next.Waiting == 1 {
				next.Code, next.Room = g.Code, g.Room
			}
		}
		return func() (any, error) { return next, nil }, err
	})
}

// seatOf gives the sender's seat in the correspondence game that a call is about.
func seatOf(c *room.Call) (int, error) {
	seat := c.Subject.SeatOf(&c.Sender.Person)
	switch {
	case c.Subject.Stored == nil:
		return seat, wire.NotAllowed
	case seat == table.NoSeat:
		return seat, wire.NotSeated
	}
	return seat, nil
}

// forPlayer makes an operation for a correspondence game's player, which answers with what is private to them.
func forPlayer(run func(c *room.Call, seat int) error) room.Operation {
	return room.Operation{Needs: room.AtTable, Priority: link.Normal, Run: func(c *room.Call) (any, error) {
		t := c.Subject
		seat, err := seatOf(c)
		if err != nil {
			return nil, err
		}
		if err := run(c, seat); err != nil {
			return nil, err
		}
		return wire.Private{
			Type: "private", Table: t.Number, Step: t.Step, Notes: t.Stored.Notes[seat], Conditions: append([][]string{}, t.Conditions(seat)...),
		}, nil
	}}
}

func (f feature) setNotes(c *room.Call, seat int) error {
	stored, account, text := c.Subject.Stored, c.Sender.ID, room.CleanLines(c.Text)
	if utf8.RuneCountInString(text) > wire.MaxNotesRunes {
		return wire.TooLong
	}
	if text != stored.Notes[seat] {
		stored.Notes[seat] = text
		f.h.WriteGame(c.Subject, func(ctx context.Context, tx *store.Tx) error {
			return correspondence.SetNotes(ctx, tx, stored.Summary, account, text)
		})
	}
	return nil
}

func (f feature) setConditions(c *room.Call, seat int) error {
	var asked struct {
		Lines [][]string `json:"lines"`
	}
	switch {
	case c.Step == nil:
		return wire.BadRequest.Because("step")
	case json.Unmarshal(c.Payload(), &asked) != nil:
		return wire.BadRequest.Because("lines")
	}
	err := c.Subject.SetConditions(seat, *c.Step, asked.Lines)
	f.h.Publish(c.Subject) // which stores them; no snapshot shows them
	return err
}
