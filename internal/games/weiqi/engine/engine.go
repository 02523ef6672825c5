// Package engine is the computer player of Go. It also tells dead stones from living ones, and estimates territory.
package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/search"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Engine thinks about one position at a time, and only reads the games that it is given.
// An effort's Nodes are playouts. When a context ends, it answers with what it has.
type Engine struct {
	searcher *search.Searcher
	random   *rand.Rand
}

// New makes an engine whose answers the seed decides, unless a time cuts them short.
func New(seed uint64) *Engine { return &Engine{search.New(), rand.New(rand.NewPCG(seed, 0))} }

func limitsOf(ctx context.Context, effort game.Effort) search.Limits {
	limits := search.Limits{Playouts: styles[effort.Level].playouts, Done: ctx.Done()}
	if effort.Level == 0 && effort.Time == 0 && effort.Nodes == 0 {
		limits.Playouts = styles[game.Levels].playouts
	}
	if effort.Nodes > 0 {
		limits.Playouts = min(limits.Playouts, effort.Nodes)
	}
	if effort.Time > 0 {
		limits.Deadline = time.Now().Add(effort.Time)
	}
	return limits
}

// Candidate is a move that the search tried.
type Candidate struct {
	Move weiqi.Point
	// WinRate is the mover's, from 0 to 1.
	WinRate  float64
	Playouts int
	// Line is the move, and the play that is expected after it.
	Line []weiqi.Point
}

// Analysis is the engine's view of a position.
type Analysis struct {
	Judgement
	// Moves has the best first, and is never empty.
	Moves []Candidate
	Line  []weiqi.Point
	// WinRate is the mover's, after the best move.
	WinRate  float64
	Playouts int
}

// Analyse searches a position. Its best move is a pass when the game is over.
func (e *Engine) Analyse(ctx context.Context, g *weiqi.Game, effort game.Effort) Analysis {
	t := e.think(g, limitsOf(ctx, effort))
	lines := map[board.Point][]weiqi.Point{}
	for _, c := range t.result.Moves { // now, since settle may search again
		for _, p := range e.searcher.Line(c.Move) {
			lines[c.Move] = append(lines[c.Move], outward(p))
		}
	}
	best, result := e.settle(t, t.result.Moves[0].Move), t.result
	a := Analysis{Judgement: judgement(t.areas, &result.Tally), WinRate: result.Moves[0].WinRate, Playouts: result.Playouts}
	a.Moves = []Candidate{{Move: outward(best), WinRate: a.WinRate}}
	for _, c := range result.Moves {
		if c.Move == best {
			a.Moves[0].Playouts = c.Playouts
		} else {
			a.Moves = append(a.Moves, Candidate{outward(c.Move), c.WinRate, c.Playouts, lines[c.Move]})
		}
	}
	if best != result.Line[0] {
		result.Line = []board.Point{best}
	}
	for _, p := range result.Line {
		a.Line = append(a.Line, outward(p))
	}
	a.Moves[0].Line = a.Line
	return a
}

// Judgement says how a position is likely to end.
type Judgement struct {
	// Dead has every stone of the dead chains. Stones in seki live.
	Dead []weiqi.Point
	// Owner runs from 1 for Black to -1 for White, for every point.
	Owner map[weiqi.Point]float64
	// Lead is Black's, after komi.
	Lead float64
}

// A judgement has playouts that leave an error of at most 0.03 in an ownership. Since a result may
// rest on it, even a busy hall gives it those that leave 0.1.
const judgePlayouts, judgeFewest = 1000, 100

// Judge finds the dead stones and the territories, whoever is to move. With time
// enough, it always says the same of a position. It ignores the effort's level.
func (e *Engine) Judge(ctx context.Context, g *weiqi.Game, effort game.Effort) Judgement {
	limits := limitsOf(ctx, game.Effort{Time: effort.Time, Nodes: effort.Nodes})
	limits.Playouts, limits.Fewest = min(limits.Playouts, judgePlayouts), judgeFewest
	b, komi := boardOf(g), komiOf(g)
	if g.Settings().Rules == weiqi.Japanese {
		komi -= b.Turn.Sign() / 2
	}
	e.searcher.Seed(1)
	tally := e.searcher.SurveyBoth(b, komi, limits)
	return judgement(divide(b, tally), tally)
}

func judgement(a *areas, tally *search.Tally) Judgement {
	j := Judgement{Owner: map[weiqi.Point]float64{}, Lead: tally.Lead()}
	for p := range a.board.All {
		owner := float64(tally.Owner(p))
		if a.late() && a.of[p] != board.Empty { // what is left of the doubt comes from the playouts' blunders
			j.Lead, owner = j.Lead+float64(a.of[p].Sign())-owner, float64(a.of[p].Sign())
		}
		if j.Owner[outward(p)] = math.Round(100*owner) / 100; a.dead[p] {
			j.Dead = append(j.Dead, outward(p))
		}
	}
	return j
}
