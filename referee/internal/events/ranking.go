package events

import (
	"context"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/store/contests"
)

// ranking keeps an event's standings from one change to the next.
type ranking struct {
	table        []pairing.Standing
	stale, aside bool
}

// ranksAside is true of a running arena, whose thousands of games change too often to be ranked between moves.
func (e *event) ranksAside() bool { return e.Format == contests.Arena && e.Status == contests.Running }

// standings may be a moment behind in a running arena.
func (e *event) standings() []pairing.Standing {
	r := &e.room.ranking
	if r.table == nil || r.stale && !e.ranksAside() {
		r.table, r.stale = e.Standings(), false
	}
	return r.table
}

// rankAside brings a running arena's standings up to date off the loop.
func (e *event) rankAside() {
	r := &e.room.ranking
	if !r.stale || r.aside || !e.ranksAside() {
		return
	}
	r.stale, r.aside = false, true
	snapshot := e.Snapshot()
	e.h.Background(func(context.Context) func() {
		table := snapshot.Standings()
		return func() {
			if r.aside = false; e.ranksAside() {
				r.table, e.room.unshown = table, true
			}
		}
	})
}
