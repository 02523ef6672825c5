package rules

import (
	"slices"
	"strconv"
)

// barred lists the empty points that are symmetrical to a standing offer.
func (g *Game) barred() []Point { return g.images(g.offers) }

// Twins lists the other empty points that, as a fifth move, are symmetrical to p: those
// that an offer of p would bar. It is empty unless exactly four stones have been played.
func (g *Game) Twins(p Point) []Point {
	if g.preset || g.stones != 4 || len(g.moves) != 4 {
		return nil
	}
	return g.images([]Point{p})
}

// images lists the other empty points that are symmetrical to any of some moves.
//
// This is the shape reading: the mirror line or the centre of rotation may lie
// anywhere, and the edges of the board are ignored.
func (g *Game) images(moves []Point) []Point {
	var points []Point
	for s := range Symmetries {
		image, ok := g.shapeSymmetry(s)
		if !ok {
			continue
		}
		for _, move := range moves {
			if p := image(move); g.vacant(p) && !slices.Contains(moves, p) && !slices.Contains(points, p) {
				points = append(points, p)
			}
		}
	}
	return points
}

// shapeSymmetry looks for the shift that, after s, takes every stone onto one of
// its own colour. Only the shift that restores the stones' centre of mass can.
func (g *Game) shapeSymmetry(s Symmetry) (image func(Point) Point, ok bool) {
	var drift Point
	for _, move := range g.moves {
		turned := s.Apply(move.point(), g.size)
		drift.X += move.point().X - turned.X
		drift.Y += move.point().Y - turned.Y
	}
	image = func(p Point) Point {
		turned := s.Apply(p, g.size)
		return Point{turned.X + drift.X/len(g.moves), turned.Y + drift.Y/len(g.moves)}
	}
	for _, move := range g.moves {
		if g.At(image(move.point())) != g.At(move.point()) {
			return nil, false
		}
	}
	return image, true
}

// The 26 openings, as offsets of stones 2 and 3 from the centre.
var namedOpenings = []struct {
	prefix string
	second Point
	thirds []Point
}{
	{"D", Point{0, 1}, []Point{
		{0, 2}, {1, 2}, {2, 2}, {1, 1}, {2, 1}, {1, 0}, {2, 0}, {0, -1}, {1, -1}, {2, -1}, {0, -2}, {1, -2}, {2, -2},
	}},
	{"I", Point{1, 1}, []Point{
		{2, 2}, {2, 1}, {2, 0}, {2, -1}, {2, -2}, {1, 0}, {1, -1}, {1, -2}, {0, -1}, {0, -2}, {-1, -1}, {-1, -2}, {-2, -2},
	}},
}

// OpeningName gives "D1" to "D13" or "I1" to "I13" if this is a game of renju
// whose first three stones form one of the 26 openings, and "" otherwise.
func (g *Game) OpeningName() string {
	centre := Point{g.size / 2, g.size / 2}
	if g.variant != Renju || g.preset || g.size%2 == 0 || len(g.moves) < 3 || g.moves[0].point() != centre {
		return ""
	}
	for s := range Symmetries {
		offset := func(move int) Point {
			p := s.Apply(g.moves[move].point(), g.size)
			return Point{p.X - centre.X, p.Y - centre.Y}
		}
		for _, family := range namedOpenings {
			if i := slices.Index(family.thirds, offset(2)); i >= 0 && offset(1) == family.second {
				return family.prefix + strconv.Itoa(i+1)
			}
		}
	}
	return ""
}
