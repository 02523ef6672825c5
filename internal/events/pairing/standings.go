package pairing

import (
	"cmp"
	"slices"
)

// TieBreak orders players who have equal points.
type TieBreak string

// The tie-breaks. A bye has no opponent, so it adds nothing to the first three.
const (
	Buchholz        TieBreak = "buchholz"         // the opponents' points
	MedianBuchholz  TieBreak = "median-buchholz"  // the same, without the best and the worst round
	SonnebornBerger TieBreak = "sonneborn-berger" // the opponents' points, each times the score against them
	HeadToHead      TieBreak = "head-to-head"     // points among those still tied, if all of them have met
	Progressive     TieBreak = "progressive"      // the running total, summed over the rounds
	Discs           TieBreak = "discs"            // the player's own, in a game that counts them
)

// TieBreaks lists them all, in the order that a Swiss event has by default.
var TieBreaks = []TieBreak{Buchholz, MedianBuchholz, SonnebornBerger, HeadToHead, Progressive, Discs}

// Standing is one line of the table. Players whom nothing separates share a place.
type Standing struct {
	Player    int64
	Place     int
	Points    float64
	TieBreaks []float64 // in the order asked for
}

// meeting is one finished game from one player's side.
type meeting struct {
	round    int
	opponent int64
	score    float64
	discs    float64
}

type results struct {
	rounds   int
	points   map[int64]float64
	meetings map[int64][]meeting
}

// Standings ranks the players, keeping the given order among those who share a
// place. Games still pending count for nothing.
func Standings(players []int64, games []Game, order []TieBreak) []Standing {
	all := tally(games)
	table := make([]Standing, len(players))
	for i, id := range players {
		table[i] = Standing{Player: id, Points: all.points[id], TieBreaks: make([]float64, len(order))}
	}
	tied := splitBy(table, func(s Standing) float64 { return s.Points })
	for k, tieBreak := range order {
		var still [][]Standing
		for _, group := range tied {
			all.fill(group, k, tieBreak)
			still = append(still, splitBy(group, func(s Standing) float64 { return s.TieBreaks[k] })...)
		}
		tied = still
	}
	place := 1
	for _, group := range tied {
		for i := range group {
			group[i].Place = place
		}
		place += len(group)
	}
	return table
}

// splitBy sorts rows in place, highest first, and returns the runs of equal value.
func splitBy[Row any](rows []Row, value func(Row) float64) (runs [][]Row) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(value(b), value(a)) })
	for start, end := 0, 0; start < len(rows); start = end {
		for end < len(rows) && value(rows[end]) == value(rows[start]) {
			end++
		}
		runs = append(runs, rows[start:end])
	}
	return runs
}

func tally(games []Game) results {
	all := results{points: map[int64]float64{}, meetings: map[int64][]meeting{}}
	for _, game := range games {
		if game.Outcome == Pending {
			continue
		}
		all.rounds = max(all.rounds, game.Round)
		for side, id := range game.Players {
			if id != 0 {
				score := game.Outcome.Points()[side]
				all.points[id] += score
				all.meetings[id] = append(all.meetings[id], meeting{game.Round, game.Players[1-side], score, game.Discs[side]})
			}
		}
	}
	return all
}

// fill works out the k-th tie-break for players who are tied on all before it.
func (r results) fill(group []Standing, k int, tieBreak TieBreak) {
	if tieBreak == HeadToHead {
		r.fillHeadToHead(group, k)
		return
	}
	for i := range group {
		group[i].TieBreaks[k] = r.value(r.meetings[group[i].Player], tieBreak)
	}
}

func (r results) value(meetings []meeting, tieBreak TieBreak) (sum float64) {
	if tieBreak == MedianBuchholz {
		return r.median(meetings)
	}
	for _, m := range meetings {
		switch tieBreak {
		case SonnebornBerger:
			sum += m.score * r.points[m.opponent]
		case Discs:
			sum += m.discs
		case Progressive:
			sum += m.score * float64(r.rounds-m.round+1)
		default:
			sum += r.points[m.opponent]
		}
	}
	return sum
}

// median counts a round without an opponent as zero, so it is the one dropped.
func (r results) median(meetings []meeting) (sum float64) {
	if r.rounds < 3 {
		return 0
	}
	opponents := make([]float64, r.rounds)
	for _, m := range meetings {
		opponents[m.round-1] = r.points[m.opponent]
	}
	slices.Sort(opponents)
	for _, points := range opponents[1 : r.rounds-1] {
		sum += points
	}
	return sum
}

func (r results) fillHeadToHead(group []Standing, k int) {
	tied := make(map[int64]bool, len(group))
	for _, s := range group {
		tied[s.Player] = true
	}
	scores := make([]float64, len(group))
	for i, s := range group {
		met := 0
		for _, m := range r.meetings[s.Player] {
			if tied[m.opponent] {
				met++
				scores[i] += m.score
			}
		}
		if met < len(group)-1 {
			return
		}
	}
	for i := range group {
		group[i].TieBreaks[k] = scores[i]
	}
}
