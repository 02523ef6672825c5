package referee

import (
	"cmp"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/rating"
)

// A seeker first accepts only near ratings, and wider ones the longer they wait.
const (
	firstSpread     = 100
	spreadPerSecond = 100
	matchEvery      = 500 * time.Millisecond
	// matchReach is how many neighbours in rating are tried past a blocked one.
	matchReach = 4
)

func init() { extensions = append(extensions, newMatchmaker) }

// matchmaker pairs people who want the same game.
type matchmaker struct {
	h       *hall
	since   map[*person]time.Time
	matched time.Time
}

func newMatchmaker(h *hall) extension {
	m := &matchmaker{h: h, since: map[*person]time.Time{}}
	return extension{
		operations: map[string]operation{
			"seek":   {anywhere, link.Normal, m.seek},
			"unseek": {anywhere, link.Normal, m.unseek},
		},
		tick:     m.match,
		departed: m.withdraw,
	}
}

func (m *matchmaker) seek(c *call) (any, error) {
	s, err := c.settings(false)
	switch {
	case err != nil:
		return nil, err
	case !m.canPlay(c.person):
		return nil, wire.TooManyTables
	case !m.h.hasRoomFor(1):
		return nil, wire.HallFull
	}
	c.person.seeking = &wire.Settings{Spec: s.Spec, TimeControl: s.TimeControl, Rated: s.Rated}
	m.since[c.person] = m.h.now
	return m.h.tellSelf(c.person, c.session), nil
}

func (m *matchmaker) unseek(c *call) (any, error) {
	m.withdraw(c.person)
	return m.h.tellSelf(c.person, c.session), nil
}

func (m *matchmaker) withdraw(p *person) {
	p.seeking = nil
	delete(m.since, p)
}

func (m *matchmaker) canPlay(p *person) bool { return m.h.freeTables(p) > 0 && m.h.freeSeats(p) > 0 }

func (m *matchmaker) match() {
	if len(m.since) < 2 || m.h.now.Sub(m.matched) < matchEvery {
		return
	}
	m.matched = m.h.now
	pools := map[wire.Settings][]*person{}
	for p := range m.since {
		if m.canPlay(p) {
			pools[*p.seeking] = append(pools[*p.seeking], p)
		}
	}
	for settings, pool := range pools {
		for _, pair := range m.candidates(pool) {
			if pair.one.seeking != nil && pair.other.seeking != nil && m.h.hasRoomFor(1) {
				m.startGame(settings, pair.one, pair.other)
			}
		}
	}
}

type candidate struct {
	one, other *person
	distance   int
}

// candidates lists the acceptable pairs of a pool, nearest first.
func (m *matchmaker) candidates(pool []*person) []candidate {
	strength := func(p *person) int { return cmp.Or(p.Rating, rating.Start) }
	spread := func(p *person) int { return firstSpread + int(m.h.now.Sub(m.since[p]).Seconds()*spreadPerSecond) }
	slices.SortFunc(pool, func(a, b *person) int { return cmp.Or(strength(a)-strength(b), m.since[a].Compare(m.since[b])) })
	var pairs []candidate
	for i, one := range pool {
		for _, other := range pool[i+1 : min(len(pool), i+1+matchReach)] {
			if distance := strength(other) - strength(one); distance <= max(spread(one), spread(other)) && !one.avoids(other) {
				pairs = append(pairs, candidate{one, other, distance})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b candidate) int { return a.distance - b.distance })
	return pairs
}

func (m *matchmaker) startGame(settings wire.Settings, players ...*person) {
	t := m.h.newTable(settings)
	for seat, p := range players {
		m.withdraw(p)
		m.h.seat(t, p, seat)
		m.h.tellSelf(p, nil)
	}
	m.h.begin(t)
	m.h.publish(t)
}
