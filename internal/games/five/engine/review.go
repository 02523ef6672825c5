package engine

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

// Advice is the engine's view of one position.
type Advice struct {
	// At is the best move: a point, or "pass".
	At string `json:"at"`
	// Chance is the percentage of the points that Black can expect.
	Chance int `json:"chance"`
	// Win is a proven win for the side to move, played out to its five.
	Win []string `json:"win,omitempty"`
}

const (
	hopeless       = 20 // a chance below which a game is as good as lost
	mostMissed     = 6
	mostLinePlies  = 80
	lineSearches   = 20              // a line may cost as much as so many positions
	adviceDeadline = 3 * time.Second // for one search on a slow or crowded machine
)

// Advise searches the position of a game that is not over and asks for a stone.
func (p *Pool) Advise(ctx context.Context, g *rules.Game, nodes int) (advice Advice, err error) {
	err = p.with(ctx, func(e *Engine) {
		b := replay(e.Model, g)
		found := e.study(ctx, b, search.Limits{Nodes: nodes, Time: adviceDeadline, Among: restricted(g, b)})
		advice = Advice{At: place(found.Move).String(), Chance: blacksChance(b, found.Score)}
		if found.Score >= search.Winning {
			ctx, cancel := context.WithTimeout(ctx, adviceDeadline)
			defer cancel()
			if advice.Win = e.playOut(ctx, b, nodes); advice.Win != nil {
				advice.At = advice.Win[0]
			}
		}
	})
	return advice, err
}

func (e *Engine) study(ctx context.Context, b *board.Board, limits search.Limits) search.Result {
	e.attend(b, 0)
	return e.best(ctx, b, limits)
}

func blacksChance(b *board.Board, score int) int {
	if b.Turn() == board.White {
		score = -score
	}
	return chance(score)
}

// playOut proves the mover's win and plays it against the longest defence
// found. It gives nil if there is no proof.
func (e *Engine) playOut(ctx context.Context, b *board.Board, nodes int) []string {
	e.attend(b, 0)
	if found, proven := e.searcher.Prove(ctx, b, search.Limits{Nodes: 2 * nodes}); proven {
		return e.toTheFive(ctx, b, found, nodes)
	}
	return nil
}

// toTheFive plays out a win that has just been proven. It gives nil if that takes too long.
func (e *Engine) toTheFive(ctx context.Context, b *board.Board, found search.Result, nodes int) (line []string) {
	limits := search.Limits{Nodes: 2 * nodes}
	for spent, proven := 0, true; proven && len(line) < mostLinePlies && spent < lineSearches*nodes; spent += found.Nodes {
		if line = append(line, place(found.Move).String()); found.Score == search.Win-1 {
			return line
		}
		b.Play(found.Move)
		defer b.Undo()
		found = e.searcher.Best(ctx, b, limits)
		proven = len(line)%2 == 1 && found.Score != search.Win-1 || len(line)%2 == 0 && found.Score >= search.Winning
	}
	return nil
}

// Reviewer studies a finished game one position at a time, from the last to
// the first, because what is known of a position helps with the one before.
// Several readers may use it at once.
type Reviewer struct {
	game.Review
	done atomic.Int64

	mu     sync.Mutex
	moves  []rules.Action
	first  int
	winner rules.Colour
	nodes  int
	board  *board.Board
	found  []search.Result // by the number of moves played
	next   int
}

// NewReviewer prepares to study each position of g with so many nodes. The
// winner may have won off the board.
func NewReviewer(g *rules.Game, winner rules.Colour, nodes int) *Reviewer {
	r := &Reviewer{moves: g.Moves(), first: freeFrom(g), winner: winner, nodes: nodes, board: replay(board.Tuned(), g)}
	r.next = len(r.moves)
	r.found, r.Chances = make([]search.Result, r.next+1), make([]int, r.next+1)
	if outcome := g.Outcome(); outcome.Over {
		r.ended(outcome.Winner)
		r.stepBack()
	}
	return r
}

// Progress counts the positions studied. The Review is whole once done is total.
func (r *Reviewer) Progress() (done, total int) { return int(r.done.Load()), len(r.moves) + 1 }

// Study goes on, in one turn at an engine, for about so long and at least one position. The end
// of ctx stops it only between two, so that a review is never the worse for an interruption.
func (r *Reviewer) Study(ctx context.Context, pool *Pool, length time.Duration) error {
	if done, total := r.Progress(); done == total {
		return nil
	}
	return pool.with(ctx, func(e *Engine) {
		began := time.Now() // waiting for another reader's turn counts: that was progress too
		r.mu.Lock()         // only now, or a reader at the back of the queue would keep the others there
		defer r.mu.Unlock()
		for more := r.next >= 0; more; more = r.next >= 0 && ctx.Err() == nil && time.Since(began) < length {
			r.position(context.WithoutCancel(ctx), e, r.next)
			r.stepBack()
		}
	})
}

func (r *Reviewer) stepBack() {
	r.Chances[r.next] = blacksChance(r.board, r.found[r.next].Score)
	if r.next--; r.next >= 0 {
		r.board.Undo()
	} else {
		r.findLosingMove(r.winner)
	}
	r.done.Add(1)
}

// freeFrom is the number of stones that an opening rule placed or restricted.
func freeFrom(g *rules.Game) int {
	opening, err := rules.New(g.Variant(), g.Opening())
	if err != nil {
		return 0
	}
	for _, action := range g.Actions() {
		if !opening.InOpening() || opening.Follow(action) != nil {
			break
		}
	}
	return len(opening.Moves())
}

func (r *Reviewer) ended(winner rules.Colour) {
	if winner != rules.None {
		score := &r.found[len(r.moves)].Score
		if *score = -search.Win; (winner == rules.Black) == (r.board.Turn() == board.Black) {
			*score = search.Win
		}
	}
}

// position studies the board after i moves, the later ones being done.
// Its searches know no time: a review is stored, so a busy machine must not make it a worse one.
func (r *Reviewer) position(ctx context.Context, e *Engine, i int) {
	limits := search.Limits{Nodes: r.nodes}
	found := e.study(ctx, r.board, limits)
	r.found[i] = found
	if i == len(r.moves) {
		return
	}
	played, after := PointOf(r.moves[i]), -r.found[i+1].Score
	if played == found.Move && !search.Decided(found.Score) || after > found.Score {
		r.found[i].Move, r.found[i].Score = played, after // the later search saw further
		return
	}
	// Any win will do, but for one that is only two moves away.
	near := found.Score >= search.Win-3
	if found.Score < search.Winning || after >= search.Winning && !near || played == found.Move || i < r.first {
		return
	}
	if after < search.Winning && i+1 < len(r.moves) { // the move played may only be a slower win
		r.board.Play(played)
		limits.Nodes *= 4
		r.found[i+1] = e.study(ctx, r.board, limits)
		r.Chances[i+1] = blacksChance(r.board, r.found[i+1].Score)
		r.board.Undo()
	}
	slower := r.found[i+1].Score <= -search.Winning
	if (near || !slower) && len(r.Missed) < mostMissed {
		if line := e.playOut(ctx, r.board, r.nodes); line != nil && line[0] != r.moves[i].String() {
			r.Missed = append([]game.Mistake{{Move: i + 1, Played: r.moves[i].String(), Better: line, Slower: slower}}, r.Missed...)
		}
	}
}

// findLosingMove picks the loser's last move from a position that still had
// hope, provided that the game was lost on the board. If hope faded with the
// engine's own choice, it blames the costliest move of the decline.
func (r *Reviewer) findLosingMove(winner rules.Colour) {
	hope := func(i int) int {
		if winner == rules.Black {
			return 100 - r.Chances[i]
		}
		return r.Chances[i]
	}
	if winner == rules.None || hope(len(r.moves)) >= hopeless {
		return
	}
	worst := 0
	for i := len(r.moves) - 1; i >= r.first; i-- {
		if (i%2 == 0) == (winner == rules.Black) {
			continue
		}
		if cost := hope(i) - hope(i+1); cost > worst && r.found[i].Move != PointOf(r.moves[i]) {
			worst, r.Losing = cost, &game.Mistake{Move: i + 1, Played: r.moves[i].String(), Better: []string{place(r.found[i].Move).String()}}
		}
		if hope(i) >= hopeless && r.Losing != nil {
			return
		}
	}
}
