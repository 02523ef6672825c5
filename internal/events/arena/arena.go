// Package arena pairs the players of an arena as they come free. It is pure.
package arena

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
)

const (
	// Patience is how long two who have just met wait for other opponents before they meet again.
	Patience = 15 * time.Second
	// MaxGames is how many games one player gets.
	MaxGames = 200
)

// Waiting is a player who is free for a game.
type Waiting struct {
	Player int64
	For    time.Duration
}

type player struct {
	Waiting
	points         float64
	games, balance int // the balance is games opened, less games not opened
	met            map[int64]int
	last           int64 // opponent
	opened         bool  // the last game
}

// Pair pairs those who wait, listed strongest first. Whoever has waited longest chooses first:
// the opponent they have met least often, and then the nearest in points. Two who have
// just met each other wait, within Patience, while a game in play may free somebody else.
func Pair(waiting []Waiting, history []pairing.Game) []pairing.Pair {
	free := tally(waiting, history)
	var couples [][2]*player
	for len(free) >= 2 {
		first := free[0]
		second := slices.MinFunc(free[1:], first.prefers)
		couples = append(couples, [2]*player{first, second})
		free = slices.DeleteFunc(free, func(p *player) bool { return p == first || p == second })
	}
	// Only the last two can have had no other choice.
	if n := len(couples); n > 0 && couples[n-1][0].justMet(couples[n-1][1]) {
		inPlay := slices.ContainsFunc(history, func(g pairing.Game) bool { return g.Outcome == pairing.Pending })
		switch {
		case n > 1:
			couples[n-1][0], couples[n-2][1] = couples[n-2][1], couples[n-1][0]
		case inPlay && couples[0][1].For < Patience:
			return nil
		}
	}
	pairs := make([]pairing.Pair, len(couples))
	for i, c := range couples {
		pairs[i] = seat(c[0], c[1])
	}
	return pairs
}

// tally sums up the history of those who may play, and puts the longest waiting first.
func tally(waiting []Waiting, history []pairing.Game) []*player {
	free, byID := make([]*player, len(waiting)), make(map[int64]*player, len(waiting))
	for i, w := range waiting {
		free[i] = &player{Waiting: w, met: map[int64]int{}}
		byID[w.Player] = free[i]
	}
	for _, g := range history {
		for side, id := range g.Players {
			if p := byID[id]; p != nil {
				p.last, p.opened = g.Players[1-side], side == 0
				p.points += g.Outcome.Points()[side]
				p.balance += 1 - 2*side
				p.games++
				p.met[p.last]++
			}
		}
	}
	slices.SortStableFunc(free, func(a, b *player) int { return cmp.Compare(b.For, a.For) })
	return slices.DeleteFunc(free, func(p *player) bool { return p.games >= MaxGames })
}

func (p *player) justMet(other *player) bool { return p.last == other.Player && other.last == p.Player }

func (p *player) prefers(a, b *player) int {
	switch {
	case p.justMet(a):
		return 1
	case p.justMet(b):
		return -1
	}
	return cmp.Or(p.met[a.Player]-p.met[b.Player], cmp.Compare(math.Abs(a.points-p.points), math.Abs(b.points-p.points)))
}

// seat lets the one open who has done so less often, or else less lately.
func seat(a, b *player) pairing.Pair {
	if a.balance > b.balance || a.balance == b.balance && a.opened {
		a, b = b, a
	}
	return pairing.Pair{a.Player, b.Player}
}
