// Package search finds moves: principal-variation search with iterative
// deepening, guided by the board's tuned promises, with a search for
// continuous fours at the leaves.
package search

import (
	"context"
	"slices"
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
	points  [board.Points]board.Point
	history [2][1024]int16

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
	killer board.Point
	value  int
}

// New makes a Searcher whose table takes about this many bytes.
func New(tableBytes int) *Searcher {
	return &Searcher{table: table{buckets: make([][2]record, max(tableBytes/bucketBytes, 1024))}}
}

// Forget drops all that was learnt. Call it when the rule or the size changes.
func (s *Searcher) Forget() {
	s.table.salt += 0x9e3779b97f4a7c15
	s.history = [2][1024]int16{}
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
	for depth := 1; depth <= limits.Depth; depth++ {
		previous := result
		s.deepen(moves, depth, &result)
		if steady++; result.Move != previous.Move || result.Score < previous.Score-60 {
			steady = 0
		}
		if s.stopped || Decided(result.Score) && (Decided(previous.Score) || result.Score < 0) {
			break
		}
		if limits.Thrifty && (len(moves) == 1 || limits.Time > 0 && time.Since(began) > limits.Time*time.Duration(8-min(steady, 5))/10) {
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

func (s *Searcher) begin(ctx context.Context, b *board.Board, limits Limits, now time.Time) {
	s.board, s.cancelled, s.stopped = b, ctx.Done(), false
	s.nodes, s.nextCheck, s.nodeLimit, s.deadline = 0, 0, limits.Nodes, time.Time{}
	if limits.Time > 0 {
		s.deadline = now.Add(limits.Time)
	}
	s.table.age++
	for i := range s.stack {
		s.stack[i].killer = board.Pass
	}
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

// rootMoves lists the legal moves worth a search, most promising first.
func (s *Searcher) rootMoves(among []board.Point) []board.Move {
	b := s.board
	choices := [][]board.Point{among}
	if among == nil {
		choices = [][]board.Point{s.urgent(), b.Candidates(nil), centre(b), b.Empties(nil)}
	}
	for _, points := range choices {
		moves := b.Promises(nil, points)
		if b.Rule() == board.Pente {
			moves, _ = s.penteMoves(moves)
		}
		if i := slices.IndexFunc(moves, func(m board.Move) bool { return s.winsAtOnce(m.Point()) }); i >= 0 {
			return moves[i : i+1]
		}
		if len(moves) > 0 {
			slices.Sort(moves)
			slices.Reverse(moves)
			return moves
		}
	}
	return nil
}

// urgent lists the only moves that matter, if a five or an open four is at stake.
func (s *Searcher) urgent() []board.Point {
	b := s.board
	if b.Rule() == board.Pente {
		return nil
	}
	for _, c := range [2]board.Colour{b.Turn(), b.Turn().Other()} {
		if b.Count(c, board.Five) > 0 {
			return []board.Point{b.Find(c, board.Five)}
		}
	}
	if b.Threatened() {
		return b.Defences(nil)
	}
	return nil
}

func centre(b *board.Board) []board.Point {
	if middle := b.Size() / 2; b.IsEmpty(middle, middle) {
		return []board.Point{board.At(middle, middle)}
	}
	return nil
}

func (s *Searcher) winsAtOnce(p board.Point) bool {
	b, us := s.board, s.board.Turn()
	return b.Threat(us, p) == board.Five ||
		b.Rule() == board.Pente && b.Pairs(us)+int(b.Contacts(p)[us].Takes) >= board.PairsToWin
}

// deepen searches to one depth, in a window that widens until it holds the score.
func (s *Searcher) deepen(moves []board.Move, depth int, result *Result) {
	alpha, beta, margin := -infinity, infinity, 40
	if depth > 3 && !Decided(result.Score) {
		alpha, beta = result.Score-margin, result.Score+margin
	}
	for {
		score := s.root(moves, depth*onePly, alpha, beta)
		if score > alpha {
			result.Move, result.Score = moves[0].Point(), score
		}
		switch margin *= 2; {
		case s.stopped:
			return
		case score <= alpha:
			alpha = max(score-margin, -infinity)
		case score >= beta:
			beta = min(score+margin, infinity)
		default:
			result.Depth = depth
			return
		}
	}
}

// root searches the moves in order, bringing each that raises alpha to the front.
func (s *Searcher) root(moves []board.Move, depth, alpha, beta int) int {
	b, best := s.board, -infinity
	top := slices.Max(moves).Promise()
	s.stack[0].value = s.value()
	for i, m := range moves {
		b.Play(m.Point())
		score, next := alpha+1, depth-onePly
		if i > 0 {
			less := reduction(depth, i, top-m.Promise()) / 2
			if score = -s.below(next-less, 1, -alpha-1, -alpha); score > alpha && less > 0 {
				score = -s.below(next, 1, -alpha-1, -alpha)
			}
		}
		if score > alpha {
			score = -s.below(next, 1, -beta, -alpha)
		}
		b.Undo()
		if s.stopped {
			break
		}
		if best = max(best, score); score > alpha {
			alpha = score
			copy(moves[1:i+1], moves[:i])
			moves[0] = m
		}
		if alpha >= beta {
			break
		}
	}
	return best
}

// below scores a position under the root, by the search that suits the rule.
func (s *Searcher) below(depth, ply, alpha, beta int) int {
	if s.board.Rule() == board.Pente {
		return s.pente(depth, ply, alpha, beta)
	}
	return s.node(depth, ply, alpha, beta)
}

func (s *Searcher) value() int { return max(-maxValue, min(maxValue, s.board.Value())) }
