// Package search is a Monte Carlo tree search for Go, with RAVE and learned priors. It counts by area.
package search

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/policy"
)

// Searcher runs one search at a time.
type Searcher struct {
	player  *policy.Player
	reader  *policy.Reader
	nodes   []node
	scratch board.Board
	path    []int32
	moves   []board.Point
	firstBy [board.Points]board.Colour
	tallies [rootChildren]Tally // for each first move
}

// New makes a searcher.
func New() *Searcher { return &Searcher{player: policy.NewPlayer(), reader: policy.NewReader(nil)} }

// Seed decides the playouts that follow.
func (s *Searcher) Seed(seed uint64) { s.player.Seed(seed) }

// Priors lists a position's moves, the likeliest first.
func (s *Searcher) Priors(b *board.Board) []policy.Prior { return slices.Clone(s.reader.Priors(b)) }

// Question is what to search.
type Question struct {
	Board *board.Board
	Komi  float32
	// Moves are the first moves to consider, the likeliest first.
	Moves []policy.Prior
	// Wasteful first moves cost their player a point, which counting by area would not show.
	Wasteful [board.Points]bool
	// Survey has playouts of the position, which show what score to aim for.
	Survey *Tally
}

// Candidate is a first move.
type Candidate struct {
	Move     board.Point
	Playouts int
	// WinRate is the mover's.
	WinRate float64
}

// Result has the moves that were tried, the best first.
type Result struct {
	Playouts int
	// Tally has the playouts after the best move, and if those are too few, after the next best too.
	Tally Tally
	Moves []Candidate
	Line  []board.Point
}

// Search finds the best move.
func (s *Searcher) Search(q *Question, limits Limits) *Result {
	s.nodes = append(s.nodes[:0], node{})
	s.expand(0, slices.Clip(q.Moves), rootChildren)
	result, aim, began := new(Result), aimFor(q), time.Now()
	clear(s.tallies[:])
	for limits.allow(result.Playouts) {
		s.descend(q.Board)
		s.moves = s.player.Finish(&s.scratch, s.moves)
		lead := q.Board.Turn.Sign() * s.tallies[s.path[1]-s.nodes[0].first].count(&s.scratch, q.Komi)
		result.Playouts++
		if q.Wasteful[s.moves[0]] {
			lead--
		}
		s.learn(q.Board.Turn, aim.value(lead), won(lead))
		if limits.Thrifty && result.Playouts%64 == 0 && s.margin() > 0.6*limits.left(result.Playouts, began) {
			break
		}
	}
	s.report(result)
	return result
}

func (s *Searcher) descend(root *board.Board) {
	s.scratch, s.path, s.moves = *root, append(s.path[:0], 0), s.moves[:0]
	for at, passes := int32(0), 0; passes < 2; {
		if n := &s.nodes[at]; n.count == 0 {
			if n.visits < ripe || len(s.nodes)+children > mostNodes {
				return
			}
			s.expand(at, s.reader.Priors(&s.scratch), children)
		}
		at = s.choose(&s.nodes[at])
		move := s.nodes[at].move
		if passes++; move != board.Pass {
			passes = 0
		}
		s.scratch.Play(move)
		s.path, s.moves = append(s.path, at), append(s.moves, move)
	}
}

// aim values a result by who wins, and by the score. The less the winner is in doubt, as with a
// handicap, the more the score counts, so that the search neither coasts nor flails.
type aim struct{ lead, spread, weight float32 }

func aimFor(q *Question) aim {
	certainty := math.Abs(2*q.Survey.WinRate() - 1)
	return aim{
		lead:   q.Board.Turn.Sign() * float32(q.Survey.Lead()),
		spread: 2 + float32(len(q.Board.Empties()))/20,
		weight: float32(0.2 + 0.6*certainty*certainty*certainty),
	}
}

func (a aim) value(lead float32) float32 {
	gain := lead - a.lead
	return (1-a.weight)*won(lead) + a.weight*(0.5+0.5*gain/(a.spread+max(gain, -gain)))
}

// margin is by how many visits the best first move leads.
func (s *Searcher) margin() float64 {
	var best, second float32
	for _, n := range s.childrenOf(&s.nodes[0]) {
		best, second = max(best, n.visits), max(second, min(best, n.visits))
	}
	return float64(best - second)
}

func byVisits(a, b node) int {
	return cmp.Or(cmp.Compare(b.visits, a.visits), cmp.Compare(b.value, a.value))
}

func (s *Searcher) report(result *Result) {
	const enough = 48
	unsorted := s.childrenOf(&s.nodes[0])
	first := slices.SortedStableFunc(slices.Values(unsorted), byVisits)
	for _, n := range first {
		if result.Tally.Playouts < enough {
			result.Tally.add(&s.tallies[slices.Index(unsorted, n)])
		}
		if n.visits > 0 {
			result.Moves = append(result.Moves, Candidate{n.move, int(n.visits), float64(n.wins / n.visits)})
		}
	}
	result.Line = s.Line(first[0].move)
}

// Line gives the most visited play of the latest search from a first move on. It is empty if that was never tried.
func (s *Searcher) Line(move board.Point) (line []board.Point) {
	first := s.childrenOf(&s.nodes[0])
	i := slices.IndexFunc(first, func(n node) bool { return n.move == move })
	if i < 0 {
		return nil
	}
	for n := first[i]; n.visits > 0; n = slices.MinFunc(s.childrenOf(&n), byVisits) {
		if line = append(line, n.move); n.count == 0 {
			break
		}
	}
	return line
}
