// Package proof proves wins in gomoku and renju. It asks the engine's board for exact tactics alone, never for a value, and counts
// moves rather than time, so its answers depend on nothing but the questions. What it fails to prove may still be true.
package proof

import (
	"context"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

const (
	longestWin = 113 // in the winner's moves: half the board
	tableSize  = 1 << 15
)

// Line is play against the longest defence that a proof met. It ends the game, with a five or with Black's foul.
type Line struct {
	Move board.Point
	Next *Line
	// Length counts the winner's moves, but for blocks of fours that only delay the end.
	Length int8
	// Trap says that it ends with a four that Black can block only by a foul.
	Trap bool
}

// Moves lists a line, which may be nil.
func (l *Line) Moves() (moves []board.Point) {
	for ; l != nil; l = l.Next {
		moves = append(moves, l.Move)
	}
	return moves
}

func (l *Line) after(move board.Point, counts int8) *Line {
	if l == nil {
		return nil
	}
	return &Line{move, l, l.Length + counts, l.Trap}
}

// reach bounds an attack: its moves, and how many of them may be less than fours.
type reach struct{ moves, threats int8 }

// memory is what is known of an attack with so many threats.
type memory struct {
	key    uint64
	won    *Line
	age    uint32
	failed int8 // with so many moves
}

// Solver answers one question at a time about a board, which its user may play on between two.
type Solver struct {
	*board.Board
	ctx   context.Context
	table []memory
	age   uint32
	// credit says how lately each point was part of a win. Such points are tried first, by both sides.
	credit [2][board.Points]uint32
	wins   uint32
	// Spent counts the moves made in all its searches so far.
	Spent int
	limit int
	neat  bool
}

// New makes a solver, of about a megabyte.
func New() *Solver { return &Solver{table: make([]memory, tableSize)} }

// Begin forgets everything and turns to a board. Once the context has ended, nothing more is proven.
func (s *Solver) Begin(ctx context.Context, b *board.Board) {
	*s = Solver{Board: b, ctx: ctx, table: s.table, age: s.age + 1, Spent: s.Spent}
}

// Wins proves, within so many nodes, that the side to move wins by fours and at most so many other threats. Else it gives nil.
func (s *Solver) Wins(threats, nodes int) *Line { return s.prove(s.attack, threats, nodes) }

// Loses is like Wins, for the side that has just moved, and against every legal move.
func (s *Solver) Loses(threats, nodes int) *Line { return s.prove(s.defend, threats, nodes) }

// Exhausted tells whether the last question ran out of nodes, rather than of moves to try.
func (s *Solver) Exhausted() bool { return s.Spent >= s.limit }

// Polish proves again what Wins or else Loses has proven, for a line to show: as far as the
// nodes allow, the quickest win against the most stubborn defence. With too few it gives nil.
func (s *Solver) Polish(moverWins bool, threats, nodes int) *Line {
	s.age, s.neat = s.age+1, true
	defer func() { s.neat = false }()
	if moverWins {
		return s.prove(s.quickest, threats, nodes)
	}
	return s.prove(s.defend, threats, nodes)
}

func (s *Solver) prove(search func(reach) *Line, threats, nodes int) *Line {
	if s.limit = s.Spent + nodes; s.ctx.Err() != nil {
		return nil
	}
	return search(reach{longestWin, int8(threats)}) //nolint:gosec // a handful
}

// try searches the position after a move.
func (s *Solver) try(move board.Point, search func(reach) *Line, r reach) *Line {
	if s.Spent++; s.Spent%1024 == 0 && s.ctx.Err() != nil {
		s.limit = 0
	}
	s.Play(move)
	line := search(r)
	s.Undo()
	return line
}
