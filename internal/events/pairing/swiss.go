package pairing

import (
	"cmp"
	"slices"
)

// MaxPlayers and MaxRounds keep a Swiss round's costs within an int64.
const (
	MaxPlayers = 1024
	MaxRounds  = 23
)

// entrant is what pairing needs to know of a player.
type entrant struct {
	id      int64
	halves  int // points, doubled
	byes    int
	missed  bool // a round, by coming late or withdrawing
	balance int  // games opened, less games not opened
	last    int  // 1 after opening, -1 after not, 0 before any game
	met     []int64

	group, groupSize int // the index of the first player with these points, and how many have them
}

// Swiss pairs a round for the given players, who are listed strongest first.
// The history may name others, who have left. Nobody meets an opponent twice;
// within that, in order of importance:
//
//  1. the bye goes to a player with the fewest byes so far and, among
//     those, to one who has missed no round, lest coming late earn a point;
//  2. the squares of the differences in points are least in sum, a bye counting
//     as an opponent just below the last player;
//  3. the fewest players are denied their turn to open;
//  4. within a score group the upper half meets the lower half, in order.
//
// Pairs come top board first, and a bye last. It reports false if no round
// without a rematch exists.
func Swiss(players []int64, history []Game) ([]Pair, bool) {
	if len(players) < 2 {
		return nil, false
	}
	field := entrants(players, history)
	mates, ok := cheapestMatching(len(field)+len(field)%2, swissEdges(field))
	if !ok {
		return nil, false
	}
	var pairs, bye []Pair
	for i, mate := range mates[:len(field)] {
		switch {
		case mate == len(field):
			bye = []Pair{{field[i].id}}
		case i < mate:
			pairs = append(pairs, seat(field[i], field[mate], len(pairs)))
		}
	}
	return append(pairs, bye...), true
}

// entrants sums up the history, and orders the players by points and then as given.
func entrants(players []int64, history []Game) []*entrant {
	field := make([]*entrant, len(players))
	byID := make(map[int64]*entrant, len(players))
	for i, id := range players {
		field[i] = &entrant{id: id}
		byID[id] = field[i]
	}
	rounds := 0
	for _, game := range history {
		rounds = max(rounds, game.Round)
		for side, id := range game.Players {
			if e := byID[id]; e != nil {
				e.record(game, side)
			}
		}
	}
	slices.SortStableFunc(field, func(a, b *entrant) int { return cmp.Compare(b.halves, a.halves) })
	for start, end := 0, 0; start < len(field); start = end {
		for end < len(field) && field[end].halves == field[start].halves {
			end++
		}
		for _, e := range field[start:end] {
			e.group, e.groupSize = start, end-start
			e.missed = e.byes+len(e.met) < rounds
		}
	}
	return field
}

func (e *entrant) record(game Game, side int) {
	e.halves += int(2 * game.Outcome.Points()[side])
	if game.Outcome == Bye {
		e.byes++
		return
	}
	e.met = append(e.met, game.Players[1-side])
	if game.Outcome.Played() {
		e.last = 1 - 2*side
		e.balance += e.last
	}
}

// byeRank is least for those who are first in line for the bye.
func (e *entrant) byeRank() int64 {
	if e.missed {
		return int64(2*e.byes + 1)
	}
	return int64(2 * e.byes)
}

// wish is positive for a player who is due to open and negative for one who is
// due not to, and larger the more so.
func (e *entrant) wish() int { return -3*e.balance - e.last }

// seat lets the player with the greater claim open. Between equal claims the
// higher-placed has their way, and in the first round the boards alternate.
func seat(higher, lower *entrant, board int) Pair {
	claim := cmp.Or(higher.wish()-lower.wish(), higher.wish(), 1-2*(board%2))
	if claim > 0 {
		return Pair{higher.id, lower.id}
	}
	return Pair{lower.id, higher.id}
}

// clashCosts grow steeply with the wish that must be denied, so that a player
// two games out of balance is served before several who merely alternate.
var clashCosts = [...]int64{0, 1, 4, 4, 4, 64}

func clash(a, b *entrant) int64 {
	if a.wish()*b.wish() <= 0 {
		return 0
	}
	return clashCosts[min(abs(a.wish()), abs(b.wish()), len(clashCosts)-1)]
}

// displacement is how far two players, at places i < j, are from the pairing
// that the Swiss tradition expects.
func displacement(field []*entrant, i, j int) int64 {
	if field[i].group == field[j].group {
		return int64(abs(j - i - field[i].groupSize/2))
	}
	return int64(j - i - 1)
}

// swissEdges prices every allowed pair. Each unit exceeds the most that all the
// lesser criteria can add up to in a round. With an odd field, the vertex after
// the last player is the bye.
func swissEdges(field []*entrant) []edge {
	n := len(field)
	boards := int64(n/2 + 1)
	lowest := field[n-1].halves - 1
	spread := int64(field[0].halves - lowest)
	clashUnit := boards * int64(n)
	scoreUnit := clashUnit * (boards*clashCosts[len(clashCosts)-1] + 1)
	byeUnit := scoreUnit * (boards*spread*spread + 1)

	edges := make([]edge, 0, n*(n+1)/2)
	for i, a := range field {
		for j := i + 1; j < n; j++ {
			if b := field[j]; !slices.Contains(a.met, b.id) {
				gap := int64(a.halves - b.halves)
				edges = append(edges, edge{i, j, gap*gap*scoreUnit + clash(a, b)*clashUnit + displacement(field, i, j)})
			}
		}
		if n%2 == 1 {
			gap := int64(a.halves - lowest)
			edges = append(edges, edge{i, n, a.byeRank()*byeUnit + gap*gap*scoreUnit + int64(n-1-i)})
		}
	}
	return edges
}

func abs(x int) int { return max(x, -x) }
