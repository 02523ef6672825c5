package engine

import (
	"math"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
)

// Effort is the hall's, with the engine's way of sharing it among searches.
type Effort game.Effort

// style is how a level plays. The lower ones err as people do: they play the
// move that looks good without reading ahead, and overlook threats.
type style struct {
	nodes      int
	impulsive  float64 // the share of moves played without a search
	wildness   float64 // the temperature at which those are drawn
	missesOpen float64 // the chance of overlooking an open three, its own or the opponent's
	missesFour float64 // the chance of overlooking the opponent's four
}

var styles = [game.Levels + 1]style{
	1: {nodes: 10, impulsive: 1, wildness: 3.8, missesOpen: 0.5, missesFour: 0.15},
	2: {nodes: 20, impulsive: 1, wildness: 2.1, missesOpen: 0.08},
	3: {nodes: 50, impulsive: 0.6, wildness: 1.3},
	4: {nodes: 250, impulsive: 0.12, wildness: 0.8},
	5: {nodes: 6000},
	6: {nodes: 1_000_000},
}

// limits gives each of so many searches its share of the effort.
func (e Effort) limits(searches int) search.Limits {
	nodes := styles[e.Level].nodes
	if e.Nodes > 0 && (nodes == 0 || e.Nodes < nodes) {
		nodes = e.Nodes
	}
	return search.Limits{Nodes: (nodes + searches - 1) / searches, Time: e.Time / time.Duration(searches), Thrifty: searches == 1}
}

// impulse draws a move by its promise alone.
func (e *Engine) impulse(b *board.Board, among []board.Point, s style) board.Point {
	if among == nil {
		among = e.noticed(b, s)
	}
	best, top := board.Pass, math.Inf(-1)
	for _, m := range b.Promises(nil, among) {
		gumbel := -math.Log(e.random.ExpFloat64())
		if appeal := float64(m.Promise())/board.PromiseScale + s.wildness*gumbel; appeal > top {
			best, top = m.Point(), appeal
		}
	}
	return best
}

// noticed lists the moves that the threats it has seen leave to choose from.
func (e *Engine) noticed(b *board.Board, s style) []board.Point {
	us, them := b.Turn(), b.Turn().Other()
	seesFour, seesOpen := e.random.Float64() >= s.missesFour, e.random.Float64() >= s.missesOpen
	switch {
	case b.Count(us, board.Five) > 0:
		return []board.Point{b.Find(us, board.Five)}
	case seesFour && b.Count(them, board.Five) > 0:
		return []board.Point{b.Find(them, board.Five)}
	case seesOpen && b.Count(us, board.OpenFour) > 0:
		return []board.Point{b.Find(us, board.OpenFour)}
	case seesOpen && b.Threatened():
		return b.Defences(nil)
	}
	var calm, takes []board.Point
	for _, p := range b.Candidates(nil) {
		if b.Threat(us, p) < board.OpenFour && b.Threat(them, p) < board.OpenFour {
			calm = append(calm, p)
		}
		if seesOpen && b.Rule() == board.Pente && b.Takes(us, p) > 0 {
			takes = append(takes, p)
		}
	}
	if takes != nil {
		return takes
	}
	return calm
}
