// Package search finds the values of Reversi moves: by a selective alpha-beta search in the midgame, and exactly near the end.
package search

import (
	"context"
	"time"

	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/rules/reversi"
)

// Disc is the value of a lead of one disc.
const Disc = pattern.Disc

const (
	squares = reversi.Size * reversi.Size
	most    = squares * Disc
	beyond  = most + twoDiscs
)

// Limits end a search. A limit of zero is none. Depth one is always finished, so that there is an answer.
type Limits struct {
	Depth int
	// Solve lifts the limit of Depth from positions with so many empty squares or fewer.
	Solve int
	Nodes int
	Time  time.Duration
	// Within asks for the value of every move that is less than so much worse than the best.
	Within int
	// Thrifty begins no round after half of the time, since it would seldom be finished.
	Thrifty bool
	// Exhaustive turns the selective search off.
	Exhaustive bool
}

// Every, as Limits.Within, asks for the values of all moves.
const Every = 2 * beyond

// Score is what a move is worth to the player who makes it.
type Score struct {
	Move  reversi.Square
	Value int
}

// Result is that of the deepest search finished, though a lone best move may come from the next.
type Result struct {
	// Scores begins with the best move. It is Pass alone for a player without a move, even in a finished game.
	Scores []Score
	Depth  int
	// Exact tells that the values are the final margins under perfect play.
	Exact bool
	Nodes int
}

// Searcher makes one search at a time, and remembers what it can of earlier ones.
type Searcher struct {
	values    *pattern.Evaluator
	table     table
	endings   endings
	children  [squares + 1]kernel.Children // by the number of empty squares
	leaves    kernel.Children
	certainty certainty

	ctx              context.Context
	limits           Limits
	began            time.Time
	nodes, nextCheck int
	halted           bool
}

// New makes a searcher with a table of so many bytes. It takes 240 kB besides.
func New(values *pattern.Evaluator, tableBytes int) *Searcher {
	kernel.Prepare()
	return &Searcher{values: values, table: newTable(tableBytes)}
}

// Forget empties the table, so that the next search does not depend on earlier ones.
func (s *Searcher) Forget() {
	clear(s.table.buckets)
	s.endings = endings{}
}

// check halts a search that has reached a limit.
func (s *Searcher) check() bool {
	const nodesBetweenChecks = 2048
	s.halted = s.halted || s.ctx.Err() != nil || s.limits.Nodes > 0 && s.nodes >= s.limits.Nodes ||
		s.limits.Time > 0 && time.Since(s.began) >= s.limits.Time
	if !s.halted {
		s.nextCheck = s.nodes + nodesBetweenChecks
	}
	return s.halted
}

// Line gives the moves that the table expects after a first one, that one and passes included.
func (s *Searcher) Line(b reversi.Board, move reversi.Square) (line []reversi.Square) {
	for !b.Over() {
		line, b, move = append(line, move), b.After(move), reversi.Pass
		if b.Moves() != 0 {
			e := s.table.bucket(b).find(b)
			// A round that was cut short has left mere bounds, but their move is still the best reply known.
			if e == nil || e.lower != e.upper && (!s.halted || len(line) > 1 || e.move == reversi.Pass) {
				break
			}
			move = e.move
		}
	}
	return line
}
