package events

import (
	"slices"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/contests"
)

// newFixture marks a live table as an event's, and as no more public than the event.
func newFixture(e contests.Event, invited []int64, players [2]int64, place wire.EventTable, mayLeave bool) *table.Fixture {
	f := &table.Fixture{Event: e.ID, Official: e.Official(), Players: players, MayLeave: mayLeave, Tag: tagOf(place), Unlisted: e.Unlisted}
	if e.Private() {
		f.Circle = slices.Concat(invited, players[:], []int64{e.Organiser, e.Arbiter})
	}
	return f
}
