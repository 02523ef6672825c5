// Package seek pairs people who ask for the same game.
package seek

import (
	"cmp"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
)

// A seeker first accepts only near ratings, and wider ones the longer they wait.
const (
	firstSpread     = 100
	spreadPerSecond = 100
	matchEvery      = 500 * time.Millisecond
	// matchReach is how many neighbours in rating are tried past a blocked one.
	matchReach = 4
)

// matchmaker pairs people who want the same game.
type matchmaker struct {
	h       room.Host
	since   map[*room.Person]time.Time
	matched time.Time
}

// New adds the operations seek and unseek.
func New(h room.Host) room.Feature {
	m := &matchmaker{h: h, since: map[*room.Person]time.Time{}}
	return room.Feature{
		Operations: map[string]room.Operation{
			"seek":   {Needs: room.Anywhere, Priority: link.Normal, Run: m.seek},
			"unseek": {Needs: room.Anywhere, Priority: link.Normal, Run: m.unseek},
		},
		Tick:     m.match,
		Departed: m.withdraw,
	}
}

func (m *matchmaker) seek(c *room.Call) (any, error) {
	s, err := c.ReadSettings(false)
	switch {
	case err != nil:
		return nil, err
	case !m.canPlay(c.Sender):
		return nil, wire.TooManyTables
	case !m.h.HasRoomFor(1):
		return nil, wire.HallFull
	}
	c.Sender.Seeking = &wire.Settings{Spec: s.Spec, TimeControl: s.TimeControl, Rated: s.Rated}
	m.since[c.Sender] = m.h.Now()
	return m.h.TellSelf(c.Sender, c.Session), nil
}

func (m *matchmaker) unseek(c *room.Call) (any, error) {
	m.withdraw(c.Sender)
	return m.h.TellSelf(c.Sender, c.Session), nil
}

func (m *matchmaker) withdraw(p *room.Person) {
	p.Seeking = nil
	delete(m.since, p)
}

func (m *matchmaker) canPlay(p *room.Person) bool {
	return m.h.FreeTables(p) > 0 && m.h.FreeSeats(p) > 0
}

func (m *matchmaker) match() {
	if len(m.since) < 2 || m.h.Now().Sub(m.matched) < matchEvery {
		return
	}
	m.matched = m.h.Now()
	pools := map[wire.Settings][]*room.Person{}
	for p := range m.since {
		if m.canPlay(p) {
			pools[*p.Seeking] = append(pools[*p.Seeking], p)
		}
	}
	for settings, pool := range pools {
		for _, pair := range m.candidates(pool) {
			if pair.one.Seeking != nil && pair.other.Seeking != nil && m.h.HasRoomFor(1) {
				m.startGame(settings, pair.one, pair.other)
			}
		}
	}
}

type candidate struct {
	one, other *room.Person
	distance   int
}

// candidates lists the acceptable pairs of a pool, nearest first.
func (m *matchmaker) candidates(pool []*room.Person) []candidate {
	strength := func(p *room.Person) int { return cmp.Or(p.In(p.Seeking.Spec).Rating, rating.Start) }
	spread := func(p *room.Person) int {
		return firstSpread + int(m.h.Now().Sub(m.since[p]).Seconds()*spreadPerSecond)
	}
	slices.SortFunc(pool, func(a, b *room.Person) int { return cmp.Or(strength(a)-strength(b), m.since[a].Compare(m.since[b])) })
	var pairs []candidate
	for i, one := range pool {
		for _, other := range pool[i+1 : min(len(pool), i+1+matchReach)] {
			if distance := strength(other) - strength(one); distance <= max(spread(one), spread(other)) && !one.Avoids(other) {
				pairs = append(pairs, candidate{one, other, distance})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b candidate) int { return a.distance - b.distance })
	return pairs
}

func (m *matchmaker) startGame(settings wire.Settings, players ...*room.Person) {
	t := m.h.NewTable(settings)
	for seat, p := range players {
		m.withdraw(p)
		m.h.Seat(t, p, seat)
		m.h.TellSelf(p, nil)
	}
	m.h.Begin(t, table.NoSeat)
	m.h.Publish(t)
}
