// Package search finds moves: principal-variation search with iterative
// deepening, guided by the network's promises, with a search for
// continuous fours at the leaves.
package search

import (
	"context"
	"time"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// A score is the mover's, in units of board.ValueScale, or Win less the
// number of plies to a forced win.
const (
	Win      = 30000
	Winning  = Win - 1000 // this or more is a forced win
	infinity = Win + 1
	maxValue = 5000

	onePly   = 16 // depths are in fractions of a ply
	maxPly   = 120
	maxDepth = 60
)

// Decided reports whether a score is a forced win or loss.
func Decided(score int) bool { return score >= Winning || score <= -Winning }

// Limits bound a search; a zero field sets no bound.
type Limits struct {
	Nodes int
	Depth int
	// Time is never exceeded by more than a few hundred nodes.
	Time time.Duration
	// Thrifty stops early when more thought is unlikely to change the move.
	Thrifty bool
	// Lavish leaves that to a move that is forced, since the time saved would be lost.
	Lavish bool
	// Among lists the only moves to consider; by default, those near a stone.
	Among []board.Point
}

// Result is a search's answer.
type Result struct {
	// Move is board.Pass only if no stone may be placed.
	Move  board.Point
	Score int
	Depth int
	Nodes int
}

// Searcher holds the memory of one search at a time.
type Searcher struct {
	table table
	stack [maxPly + 1]level
	// points is scratch space, dead once a node has made its list of moves.
	points [board.Points]board.Point
	experience

	board      *board.Board
	exhaustive bool // the defender also tries remote points and passing
	nodes      int
	nextCheck  int
	nodeLimit  int
	deadline   time.Time
	cancelled  <-chan struct{}
	stopped    bool
}

// level is the state kept for each ply.
type level struct {
	moves  []board.Move
	forced bool // in pente, the opponent is about to win
}

// New makes a Searcher whose table takes about this many bytes.
func New(tableBytes int) *Searcher {
	return &Searcher{table: newTable(tableBytes)}
}

// Forget drops all that was learnt. Call it when the rule or the size changes.
func (s *Searcher) Forget() {
	s.table.salt += 0x9e3779b97f4a7c15
	s.experience = experience{}
}

// Best searches b, which it leaves as it was, until a limit is reached or ctx
// ends. Its wins consider only defences near a stone; Prove considers all.
func (s *Searcher) Best(ctx context.Context, b *board.Board, limits Limits) Result {
	began := time.Now()
	s.begin(ctx, b, limits, began)
	moves := s.rootMoves(limits.Among)
	if len(moves) == 0 {
		return Result{Move: board.Pass}
	}
	result := Result{Move: moves[0].Point(), Score: s.value()}
	if s.winsAtOnce(result.Move) {
		result.Score = Win - 1
		return result
	}
	if limits.Depth == 0 {
		limits.Depth = maxDepth
	}
	steady := 0
	for depth := 0; depth < limits.Depth*onePly; {
		previous := result
		depth = min(deeper(depth), limits.Depth*onePly)
		s.deepen(moves, depth, &result)
		if steady++; result.Move != previous.Move || result.Score < previous.Score-60 {
			steady = 0
		}
		if s.stopped || Decided(result.Score) && (Decided(previous.Score) || result.Score < 0) {
			break
		}
		if limits.Thrifty && (len(moves) == 1 || !limits.Lavish && limits.Time > 0 && time.Since(began) > limits.Time*time.Duration(8-min(steady, 5))/10) {
			break
		}
	}
	result.Nodes = s.nodes
	return result
}

// Prove looks for a win against every legal defence, and reports whether it
// found one.
func (s *Searcher) Prove(ctx context.Context, b *board.Board, limits Limits) (Result, bool) {
	s.Forget()
	s.exhaustive = true
	result := s.Best(ctx, b, limits)
	s.exhaustive = false
	return result, result.Score >= Winning
}

// Tactical reports whether a search would settle the position without asking for its value.
func (s *Searcher) Tactical(ctx context.Context, b *board.Board) bool {
	s.begin(ctx, b, Limits{Nodes: 300}, time.Time{})
	return s.outcome(0) != 0 || b.Rule() != board.Pente && b.Count(b.Turn().Other(), board.Five) > 0 || s.attack(0) > 0
}

func (s *Searcher) begin(ctx context.Context, b *board.Board, limits Limits, now time.Time) {
	s.board, s.cancelled, s.stopped = b, ctx.Done(), false
	s.nodes, s.nextCheck, s.nodeLimit, s.deadline = 0, 0, limits.Nodes, time.Time{}
	if limits.Time > 0 {
		s.deadline = now.Add(limits.Time)
	}
	s.table.age++
}

// visit counts a node, and reports whether the search must end.
func (s *Searcher) visit() bool {
	if s.nodes++; s.nodes >= s.nextCheck {
		s.checkLimits()
	}
	return s.stopped
}

func (s *Searcher) checkLimits() {
	s.nextCheck = s.nodes + 256
	if s.nodeLimit > 0 {
		s.nextCheck = min(s.nextCheck, s.nodeLimit)
		s.stopped = s.stopped || s.nodes >= s.nodeLimit
	}
	select {
	case <-s.cancelled:
		s.stopped = true
	default:
	}
	if !s.deadline.IsZero() && time.Now().After(s.deadline) {
		s.stopped = true
	}
}
