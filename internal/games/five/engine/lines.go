package engine

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

const (
	mostFifths  = 12 // as many as any opening rule has offered
	longestLine = 12
	deepestLook = 40
	// playOutNodes is few, since the proof is in the table and other lines wait for theirs.
	playOutNodes = 5000
)

// Lines gives the best few stones of a game that is not over, within the asker's share of the inquiry's
// Time, and a quarter more to prove a win. In renju it ranks up to twelve fifth moves, each with its twins.
// Any decision that is due before the stone is skipped, as by Game.Follow.
func (p *Pool) Lines(ctx context.Context, g *rules.Game, inquiry game.Inquiry) (advice game.Advice, err error) {
	err = p.with(ctx, func(e *Engine) {
		advice = e.lines(ctx, g, inquiry.Lines, p.engines.Share(ctx, inquiry.Time))
	})
	return advice, err
}

// ranking is the search for several moves of one position.
type ranking struct {
	*Engine
	board *board.Board
	among []board.Point
	count int
	shape *rules.Game // tells a fifth move's twins; nil at any other move
}

type ranked struct {
	score int
	line  []board.Point
	twins []rules.Point
}

func (e *Engine) lines(ctx context.Context, g *rules.Game, count int, length time.Duration) (advice game.Advice) {
	r := ranking{Engine: e, board: replay(e.Model, g), count: count, shape: beforeFifth(g)}
	if r.among = worthRanking(g, r.board); r.shape != nil {
		r.count = mostFifths
	}
	searching, stop := context.WithTimeout(ctx, length)
	defer stop()
	best := r.to(context.WithoutCancel(ctx), 1) // so that there is an answer
	for advice.Depth = 1; advice.Depth < deepestLook && slices.ContainsFunc(best, ranked.open); advice.Depth++ {
		deeper := r.to(searching, advice.Depth+1)
		if searching.Err() != nil { // scores that are compared must come from one depth
			break
		}
		best = deeper
	}
	if worse := slices.IndexFunc(best, func(m ranked) bool { return m.score < 0 }); worse >= 0 && r.board.Passed() {
		best = slices.Insert(best, worse, ranked{line: []board.Point{board.Pass}}) // a second pass draws
		best = best[:min(len(best), r.count)]
	}
	proving, done := context.WithTimeout(ctx, length/4)
	defer done()
	for _, move := range best {
		advice.Candidates = append(advice.Candidates, r.candidate(proving, move))
	}
	advice.At = game.Pass
	if len(best) > 0 {
		advice.At, advice.Proven = advice.Candidates[0].Line[0], advice.Candidates[0].Proven
	}
	return advice
}

func (m ranked) open() bool { return !search.Decided(m.score) }

// to searches to a depth for the best move, then for the best of the rest, and so on.
func (r ranking) to(ctx context.Context, depth int) (best []ranked) {
	rest := slices.Clone(r.among)
	for len(best) < r.count && len(rest) > 0 && ctx.Err() == nil {
		found := r.study(ctx, r.board, search.Limits{Depth: depth, Among: rest})
		if found.Move == board.Pass { // only fouls are left
			break
		}
		move := ranked{score: found.Score, line: r.searcher.Line(r.board, found.Move, longestLine)}
		if r.shape != nil {
			move.twins = r.shape.Twins(rulesPoint(found.Move))
		}
		rest = slices.DeleteFunc(rest, func(p board.Point) bool { return p == found.Move || slices.Contains(move.twins, rulesPoint(p)) })
		best = append(best, move)
	}
	slices.SortStableFunc(best, func(a, b ranked) int { return b.score - a.score })
	return best
}

// candidate calls a win proven only if it holds against every defence, which a selective search does not try.
func (r ranking) candidate(ctx context.Context, move ranked) game.Candidate {
	c := game.Candidate{Chance: game.Doubtful(chance(move.score))}
	if move.score >= search.Winning && ctx.Err() == nil {
		if found, proven := r.searcher.Prove(ctx, r.board, search.Limits{Among: move.line[:1]}); proven {
			c.Proven, c.Chance, move.line = true, new(100), r.searcher.Line(r.board, move.line[0], mostLinePlies)
			c.Line = r.toTheFive(ctx, r.board, found, playOutNodes)
		}
	}
	if c.Line == nil {
		for _, p := range move.line {
			c.Line = append(c.Line, place(p).String())
		}
	}
	for _, p := range move.twins {
		c.Twins = append(c.Twins, p.String())
	}
	return c
}

// worthRanking lists the points near a stone, or all if there are none, as far as the opening rule allows them.
func worthRanking(g *rules.Game, b *board.Board) (points []board.Point) {
	if g.Prompt().Kind == rules.Pick {
		for _, p := range g.Offers() {
			points = append(points, board.At(p.X, p.Y))
		}
		return points
	}
	near := b.Candidates(nil)
	if middle := g.Size() / 2; b.Vacant() == g.Size()*g.Size() {
		near = []board.Point{board.At(middle, middle)}
	}
	trial := g.Clone()
	refused := func(p board.Point) bool { return trial.Follow(place(p)) != nil || !trial.Undo() }
	if points = slices.DeleteFunc(near, refused); len(points) == 0 {
		points = slices.DeleteFunc(b.Empties(nil), refused)
	}
	return points
}

// beforeFifth gives the four stones before renju's fifth move as a game, even if they were set up, and else nil.
func beforeFifth(g *rules.Game) *rules.Game {
	stones := map[rules.Colour][]rules.Point{}
	for i := range g.Size() * g.Size() {
		p := rules.Point{X: i % g.Size(), Y: i / g.Size()}
		stones[g.At(p)] = append(stones[g.At(p)], p)
	}
	black, white := stones[rules.Black], stones[rules.White]
	if g.Variant() != rules.Renju || len(black) != 2 || len(white) != 2 || g.Prompt().Colour != rules.Black {
		return nil
	}
	shape, _ := rules.NewFrom(rules.Setup{Variant: rules.Renju, Size: g.Size()}) // g has that size
	for _, p := range []rules.Point{black[0], white[0], black[1], white[1]} {
		_ = shape.Apply(rules.Action{At: p}) // four different points
	}
	return shape
}
