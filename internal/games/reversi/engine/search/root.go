package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/rules/reversi"
)

// round is one step of iterative deepening.
type round struct {
	depth     int
	certainty certainty
}

// rounds deepen until a search to the end would cost little more, and then make that ever more certain.
func (l Limits) rounds(empties int) (rounds []round) {
	midgame := bold
	if l.Exhaustive {
		midgame = certain
	}
	solves, deepest := l.Depth == 0 || empties <= max(l.Depth, l.Solve), l.Depth
	if solves {
		deepest = empties - 10
	}
	rounds = append(rounds, round{1, certain})
	for depth := 2; depth <= deepest; depth++ {
		if depth > 8 && !solves || depth > 14 || (deepest-depth)%2 == 0 {
			rounds = append(rounds, round{depth, midgame})
		}
	}
	if !solves {
		return rounds
	}
	if empties >= 16 {
		rounds = append(rounds, round{empties, bold})
	}
	if empties >= 20 {
		rounds = append(rounds, round{empties, careful})
	}
	return append(rounds, round{empties, certain})
}

// Search values the moves of a board until it is solved, a limit is reached or the context ends.
func (s *Searcher) Search(ctx context.Context, b reversi.Board, limits Limits) (result Result) {
	switch {
	case b.Over():
		return Result{Scores: []Score{{reversi.Pass, b.Margin() * Disc}}, Exact: true}
	case b.Moves() == 0:
		limits.Within = 0
		result = s.Search(ctx, b.After(reversi.Pass), limits)
		result.Scores = []Score{{reversi.Pass, -result.Scores[0].Value}}
		return result
	}
	s.ctx, s.limits, s.began, s.nodes, s.nextCheck, s.halted = ctx, limits, time.Now(), 0, 1000, false
	s.table.age++
	empties := b.Empty().Count()
	children := slices.Clone(s.leaves[:kernel.Expand(b, b.Moves(), &s.leaves)])
	for _, r := range limits.rounds(empties) {
		s.certainty = r.certainty
		scores := s.round(children, r.depth, r.depth >= empties)
		if s.halted {
			if limits.Within == 0 { // scores that are to be compared must come from one round
				result.Scores = improved(result.Scores, scores)
			}
			break
		}
		result = Result{Scores: scores, Depth: r.depth, Exact: r.depth >= empties && r.certainty == certain}
		if limits.Thrifty && limits.Time > 0 && time.Since(s.began) > limits.Time/2 {
			break
		}
	}
	result.Nodes, s.ctx = s.nodes, nil
	return result
}

// round values each child in turn, keeps that as its Rank, and sorts them. It gives those within the limit, the best first.
func (s *Searcher) round(children []kernel.Child, depth int, solving bool) (scores []Score) {
	best, within := -beyond, s.limits.Within
	if depth == 1 {
		within = Every // costs nothing, and orders the moves
	}
	for i := range children {
		c, floor := &children[i], max(best-within, -beyond)
		value := s.pinDown(c, depth, floor, solving)
		if s.halted {
			break
		}
		if value > floor {
			scores = append(scores, Score{c.Move, value})
		} else {
			value = min(value, best-1, int(c.Rank))
		}
		c.Rank, best = int32(value), max(best, value)
	}
	slices.SortStableFunc(children, func(a, b kernel.Child) int { return cmp.Compare(b.Rank, a.Rank) })
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Compare(b.Value, a.Value) })
	for len(scores) > 1 && scores[len(scores)-1].Value <= best-s.limits.Within {
		scores = scores[:len(scores)-1]
	}
	return scores
}

// pinDown finds a move's value, unless that is floor or less, by narrow windows that start from its last value.
func (s *Searcher) pinDown(c *kernel.Child, depth, floor int, solving bool) int {
	ask := func(alpha, beta int) int { return -s.search(c.Board, c.Moves, depth-1, -beta, -alpha) }
	lower, upper, guess := -beyond, beyond, int(c.Rank)
	if floor > -beyond && s.limits.Within < Every {
		if lower = ask(floor, floor+1); lower <= floor {
			return lower
		}
		guess = lower
	}
	if depth < 5 {
		return ask(max(floor, lower-1), beyond)
	}
	if solving {
		guess = evenBelow(guess + Disc)
	}
	for width := twoDiscs; lower < upper && !s.halted; {
		alpha, beta := max(guess-width, lower), min(guess+width, upper)
		switch guess = ask(alpha, beta); {
		case guess <= alpha:
			upper = guess
		case guess >= beta:
			lower = guess
		default:
			return guess
		}
		if !solving {
			width *= 2
		}
	}
	return guess
}

// improved takes the best move of an unfinished round, if that has beaten the best of the round before.
func improved(before, unfinished []Score) []Score {
	if len(unfinished) == 0 || unfinished[0].Move == before[0].Move {
		return before
	}
	return unfinished
}
