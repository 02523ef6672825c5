package hallclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// tables follows the snapshots of a client's tables. A nil *tables follows nothing.
type tables struct {
	onChange func(wire.Table)

	mu       sync.Mutex
	known    map[int]wire.Table
	fetching map[int]int64 // the highest seq heard of while a snapshot is on its way
	changed  chan struct{} // closed and replaced on every change
}

func newTables(onChange func(wire.Table)) *tables {
	return &tables{onChange: onChange, known: map[int]wire.Table{}, fetching: map[int]int64{}, changed: make(chan struct{})}
}

// reset drops every snapshot, since a new referee counts seq afresh, and fetches the open tables.
func (ts *tables) reset(s *session, open []int) {
	if ts == nil {
		return
	}
	ts.mu.Lock()
	clear(ts.known)
	ts.mu.Unlock()
	for _, number := range open {
		ts.fetch(s, number, 0)
	}
}

// fetch asks for a snapshot, and again if it is older than an event that overtook it.
func (ts *tables) fetch(s *session, number int, seq int64) {
	ts.mu.Lock()
	heard, already := ts.fetching[number]
	ts.fetching[number] = max(heard, seq)
	ts.mu.Unlock()
	if already {
		return
	}
	s.send(wire.Encode(wire.Command{Op: "state", Table: number}), func(snapshot []byte, err error) {
		ts.mu.Lock()
		heard := ts.fetching[number]
		delete(ts.fetching, number)
		ts.mu.Unlock()
		switch {
		case err == nil:
			ts.apply(s, snapshot)
			if table, _, _ := ts.look(number); table.Seq < heard {
				ts.fetch(s, number, 0)
			}
		case errors.Is(err, wire.NoSuchTable), errors.Is(err, wire.NotAtTable):
			ts.forget(number)
		}
	})
}

func (ts *tables) forget(number int) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	delete(ts.known, number)
}

func (ts *tables) answered(s *session, command, answer []byte) {
	if ts == nil {
		return
	}
	var c wire.Command
	if json.Unmarshal(command, &c) == nil && c.Op == "leave" {
		ts.forget(c.Table)
		return
	}
	ts.apply(s, answer)
}

func (ts *tables) apply(s *session, payload []byte) {
	if ts == nil {
		return
	}
	var head struct {
		Table int
		Seq   *int64
		Type  string
		Full  bool
	}
	if json.Unmarshal(payload, &head) != nil || head.Table == 0 || head.Seq == nil {
		return
	}
	if head.Type != "" {
		if head.Type == "left" {
			ts.forget(head.Table)
		}
		return
	}
	ts.mu.Lock()
	table, known := ts.known[head.Table]
	ts.mu.Unlock()
	switch {
	case known && !head.Full && *head.Seq <= table.Seq:
	case !known && !head.Full, table.Apply(payload) != nil:
		ts.fetch(s, head.Table, *head.Seq)
	default:
		ts.store(table)
	}
}

func (ts *tables) store(table wire.Table) {
	ts.mu.Lock()
	ts.known[table.Table] = table
	close(ts.changed)
	ts.changed = make(chan struct{})
	ts.mu.Unlock()
	if ts.onChange != nil {
		ts.onChange(table)
	}
}

// check fetches the tables for which a pulse shows that an event was lost.
func (ts *tables) check(s *session, payload []byte) {
	var pulse wire.Pulse
	if ts == nil || json.Unmarshal(payload, &pulse) != nil {
		return
	}
	for number, seq := range pulse.Seqs {
		if table, _, _ := ts.look(number); table.Seq < seq {
			ts.fetch(s, number, seq)
		}
	}
}

func (ts *tables) look(number int) (wire.Table, bool, <-chan struct{}) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	table, known := ts.known[number]
	return table, known, ts.changed
}

// Table is the latest snapshot of a table. It needs Options.Follow. Snapshots share their slices: read them only.
func (c *Client) Table(number int) (wire.Table, bool) {
	table, known, _ := c.tables.look(number)
	return table, known
}

// Tables gives every table's latest snapshot, by number, on the same terms as Table.
func (c *Client) Tables() []wire.Table {
	c.tables.mu.Lock()
	defer c.tables.mu.Unlock()
	return slices.SortedFunc(maps.Values(c.tables.known), func(a, b wire.Table) int { return a.Table - b.Table })
}

// WaitTable returns the table's snapshot as soon as it is as wanted. It needs Options.Follow.
func (c *Client) WaitTable(ctx context.Context, number int, wanted func(wire.Table) bool) (wire.Table, error) {
	for {
		table, known, changed := c.tables.look(number)
		if known && wanted(table) {
			return table, nil
		}
		select {
		case <-changed:
		case <-c.done:
			return table, c.Err()
		case <-ctx.Done():
			return table, fmt.Errorf("wait at table %d (%s, step %d): %w", number, table.Status, table.Step, ctx.Err())
		}
	}
}
