package engine

import (
	"slices"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/policy"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/search"
	"github.com/herna-hall/herna/rules/weiqi"
)

func inward(p weiqi.Point) board.Point {
	if p == weiqi.Pass {
		return board.Pass
	}
	return board.At(p.X, p.Y)
}

func outward(p board.Point) weiqi.Point {
	if p == board.Pass {
		return weiqi.Pass
	}
	x, y := p.XY()
	return weiqi.Point{X: x, Y: y}
}

var colours = map[weiqi.Colour]board.Colour{weiqi.Black: board.Black, weiqi.White: board.White}

func boardOf(g *weiqi.Game) *board.Board {
	b := board.New(g.Size())
	for p := range b.All {
		if colour := colours[g.At(outward(p))]; colour != board.Empty {
			b.Put(p, colour)
		}
	}
	b.Turn = colours[g.Turn()]
	moves := g.Moves()
	for _, p := range moves[max(0, len(moves)-2):] {
		b.Before, b.Last = b.Last, inward(p)
	}
	if ko, ok := g.Ko(); ok {
		b.Ko = inward(ko)
	}
	return b
}

// komiOf is what to take from Black's lead in area, to get the lead under the game's rules.
func komiOf(g *weiqi.Game) float32 {
	settings := g.Settings()
	if settings.Rules == weiqi.Chinese {
		return float32(settings.Komi) + float32(settings.Handicap)
	}
	// Territory is area less the stones played. Of those to come, the player to move has half a stone more on average.
	played := len(g.Stones(weiqi.Black)) + g.Prisoners(weiqi.White) - len(g.Stones(weiqi.White)) - g.Prisoners(weiqi.Black)
	return float32(settings.Komi) + float32(played) + colours[g.Turn()].Sign()/2
}

// question surveys a game, and prepares its search. The rules have the last word on the first move, for superko.
func (e *Engine) question(g *weiqi.Game, limits search.Limits) *search.Question {
	q := &search.Question{Board: boardOf(g), Komi: komiOf(g)}
	q.Moves = slices.DeleteFunc(e.searcher.Priors(q.Board), func(prior policy.Prior) bool { return g.Check(outward(prior.Move)) != nil })
	limits.Playouts = min(limits.Playouts/16, 128)
	q.Survey = e.searcher.Survey(q.Board, q.Komi, limits)
	areas := divide(q.Board, q.Survey)
	for _, p := range q.Board.Empties() {
		q.Wasteful[p] = areas.late() && areas.of[p] != board.Empty
	}
	return q
}
