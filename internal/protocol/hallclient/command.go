package hallclient

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Send issues a command without waiting: a wire.Command, anything else that
// encodes as JSON, or []byte to be sent as it is. then, unless nil, is called
// once, under the rules for callbacks in Options; while the link is down, at once.
// A refusal is a wire.Refusal, and anything else matches ErrDisconnected.
func (c *Client) Send(command any, then func(answer []byte, err error)) {
	payload, raw := command.([]byte)
	if !raw {
		payload = wire.Encode(command)
	}
	s, _ := c.current()
	s.send(payload, func(answer []byte, err error) {
		if err == nil {
			c.tables.answered(s, payload, answer)
		}
		if then != nil {
			then(answer, err)
		}
	})
}

// Do issues a command, first waiting out a reconnection, and decodes the answer
// into out unless that is nil. It never sends a command twice.
func (c *Client) Do(ctx context.Context, command, out any) error {
	if err := c.WaitOnline(ctx); err != nil {
		return err
	}
	var answer []byte
	settled := make(chan error, 1)
	c.Send(command, func(payload []byte, err error) {
		answer = bytes.Clone(payload)
		settled <- err
	})
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-settled:
		if err != nil || out == nil {
			return err
		}
		return json.Unmarshal(answer, out)
	}
}

// WaitOnline returns once the client is connected, or has ended for good.
func (c *Client) WaitOnline(ctx context.Context) error {
	for {
		s, renewed := c.current()
		s.mu.Lock()
		online := s.cause == nil
		s.mu.Unlock()
		if online {
			return nil
		}
		select {
		case <-renewed:
		case <-c.done:
			return c.Err()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// State fetches a table's snapshot.
func (c *Client) State(ctx context.Context, table int) (wire.Table, error) {
	var t wire.Table
	err := c.Do(ctx, wire.Command{Op: "state", Table: table}, &t)
	return t, err
}

// Move places a stone, or passes, at the step of a snapshot.
func (c *Client) Move(ctx context.Context, t wire.Table, at string) error {
	return c.Do(ctx, wire.Command{Op: "move", Table: t.Table, Step: &t.Step, At: at}, nil)
}

// StartGame seats two clients at a new table and starts a game, whose first snapshot it returns.
func StartGame(ctx context.Context, host, guest *Client, settings wire.Settings) (wire.Table, error) {
	var t wire.Table
	if err := host.Do(ctx, wire.Command{Op: "open", Settings: &settings}, &t); err != nil {
		return t, err
	}
	for _, step := range []struct {
		by *Client
		op string
	}{{guest, "join"}, {host, "sit"}, {guest, "sit"}, {host, "start"}, {guest, "start"}} {
		if err := step.by.Do(ctx, wire.Command{Op: step.op, Table: t.Table}, nil); err != nil {
			return t, err
		}
	}
	return host.State(ctx, t.Table)
}
