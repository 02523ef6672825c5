package engine

import (
	"iter"
	"slices"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/search"
)

// areas is a board as it would be counted now.
type areas struct {
	board *board.Board
	dead  [board.Points]bool
	// of has the colour of living stones, and of territory that is walled in and held. Open points are Empty.
	of   [board.Points]board.Colour
	open int
}

// These are ownerships, which run from 1 for a point that a player always gets, to -1. Stones in seki stay, so they are firm.
const (
	firm = 0.5
	held = 0.2
	lost = -0.2
)

func divide(b *board.Board, tally *search.Tally) *areas {
	a := &areas{board: b}
	var life [board.Points]float32
	for p := range b.All {
		if b.At(p) != board.Empty {
			life[b.Chain(p)] += b.At(p).Sign() * tally.Owner(p) / float32(b.Stones(p))
		}
	}
	// Playouts defend a territory badly, so a doubtful stone is dead where the other side's firm stones wall it in and hold most of the room.
	for region, walls := range a.regions(func(p board.Point) bool { return life[b.Chain(p)] >= firm }) {
		taken := walls.Sign()*meanOwner(region, tally) >= held
		for _, p := range region {
			a.dead[p] = b.At(p) != board.Empty && (life[b.Chain(p)] < lost || taken && b.At(p) != walls)
		}
	}
	for p := range b.All {
		if a.living(p) {
			a.of[p] = b.At(p)
		}
	}
	for region, walls := range a.regions(a.living) {
		if walls.Sign()*meanOwner(region, tally) < held || slices.ContainsFunc(region, func(p board.Point) bool { return walls.Sign()*tally.Owner(p) < lost }) {
			walls, a.open = board.Empty, a.open+len(region)
		}
		for _, p := range region {
			a.of[p] = walls
		}
	}
	return a
}

func meanOwner(region []board.Point, tally *search.Tally) (mean float32) {
	for _, p := range region {
		mean += tally.Owner(p) / float32(len(region))
	}
	return mean
}

func (a *areas) living(p board.Point) bool { return a.board.At(p) != board.Empty && !a.dead[p] }

// regions visits the parts into which some stones cut the board, each with the colour of those around it: Edge for both.
func (a *areas) regions(wall func(board.Point) bool) iter.Seq2[[]board.Point, board.Colour] {
	return func(yield func([]board.Point, board.Colour) bool) {
		var seen [board.Points]bool
		for p := range a.board.All {
			if seen[p] || wall(p) {
				continue
			}
			region, walls := []board.Point{p}, board.Empty
			seen[p] = true
			for step := 0; step/4 < len(region); step++ {
				switch q := region[step/4].Step(step % 4); {
				case seen[q] || a.board.At(q) == board.Edge:
				case wall(q):
					walls |= a.board.At(q)
				default:
					region, seen[q] = append(region, q), true
				}
			}
			if !yield(region, walls) {
				return
			}
		}
	}
}

// late tells whether little but neutral points is left. A few stones of one colour, such as a handicap, settle nothing.
func (a *areas) late() bool {
	size := a.board.Size
	return a.open <= size && size*size-len(a.board.Empties()) >= 2*size
}

// holds tells whether a player keeps all of their area in other playouts.
func (a *areas) holds(player board.Colour, tally *search.Tally) bool {
	for p := range a.board.All {
		if owned := player.Sign() * tally.Owner(p); a.of[p] == player && (owned < lost || a.living(p) && owned < held) {
			return false
		}
	}
	return true
}

// besideDead tells whether a point is a liberty of dead stones of a colour.
func (a *areas) besideDead(p board.Point, colour board.Colour) bool {
	for side := range 4 {
		if q := p.Step(side); a.dead[q] && a.board.At(q) == colour {
			return true
		}
	}
	return false
}
