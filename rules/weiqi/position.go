package weiqi

import "slices"

// Settings gives those of New, with the handicap's stones and the first player filled in.
func (g *Game) Settings() Settings {
	s := g.settings
	s.Black, s.White = slices.Clone(s.Black), slices.Clone(s.White)
	return s
}

// Size gives the number of lines.
func (g *Game) Size() int { return g.settings.Size }

// Turn gives the player to move.
func (g *Game) Turn() Colour { return g.turn }

// Moves gives the moves so far, passes included, so that the colours alternate.
func (g *Game) Moves() []Point {
	moves := slices.Grow([]Point(nil), len(g.history))
	for _, p := range g.history {
		moves = append(moves, p.move())
	}
	return moves
}

// At gives the colour of the stone on a point, or None.
func (g *Game) At(p Point) Colour {
	switch {
	case g.board.has(Black, p):
		return Black
	case g.board.has(White, p):
		return White
	}
	return None
}

// Stones gives the points of a colour, or for None the empty ones.
func (g *Game) Stones(c Colour) []Point { return g.board[c].points() }

// Chain gives the stones joined to the one on p, and their liberties; for an empty point, nothing.
func (g *Game) Chain(p Point) (stones, liberties []Point) {
	colour := g.At(p)
	if colour == None {
		return nil, nil
	}
	chain := setOf(p).spread(g.board[colour])
	return chain.points(), chain.beside(g.board[None]).points()
}

// Prisoners gives the number of stones that a player has captured.
func (g *Game) Prisoners(by Colour) int { return g.prisoners[by] }

// Ko gives the point on which the player to move may not retake at once, if there is one.
func (g *Game) Ko() (Point, bool) {
	if len(g.history) == 0 {
		return Point{}, false
	}
	before := g.boardBefore(len(g.history) - 1)
	lost := before[g.turn].without(g.board[g.turn]).points()
	if len(lost) != 1 {
		return Point{}, false
	}
	next := g.board
	_, _ = g.try(&next, lost[0]) // a ko is refused, but shows on the copy
	return lost[0], next == before
}
