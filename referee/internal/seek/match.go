package seek

import (
	"cmp"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/referee/internal/room"
)

// A seeker first accepts only near ratings, and wider ones the longer they wait.
const (
	firstSpread     = 100
	spreadPerSecond = 100
	matchEvery      = 500 * time.Millisecond
	// matchReach is how many neighbours in rating are tried past a blocked one.
	matchReach = 4
)

// match pairs people who want the same game.
func (m *matchmaker) match() {
	if len(m.seeks) < 2 {
		return
	}
	pools := map[wire.Settings][]*room.Person{}
	for id, s := range m.seeks {
		if p := m.h.Person(id); m.canPlay(p) {
			pools[s.settings] = append(pools[s.settings], p)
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
	since := func(p *room.Person) time.Time { return m.seeks[p.ID].since }
	spread := func(p *room.Person) int { return firstSpread + int(m.h.Now().Sub(since(p)).Seconds()*spreadPerSecond) }
	slices.SortFunc(pool, func(a, b *room.Person) int { return cmp.Or(strength(a)-strength(b), since(a).Compare(since(b))) })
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
