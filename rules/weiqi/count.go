package weiqi

import "strconv"

// Tally is one player's count. What the rules do not count is zero.
type Tally struct {
	Territory    []Point // the points of dead stones included
	Stones       int     // Chinese: living stones
	Prisoners    int     // Japanese: stones captured, and the opponent's dead ones
	Compensation int     // Chinese, for White: a point for each handicap stone
	Komi         float64 // for White
	Score        float64 // the sum
}

// Count is a counted position.
type Count struct {
	Black, White Tally
	Dead         []Point
	Neutral      []Point // reached by both colours, or by neither
	Seki         []Point // Japanese: the eyes of groups in seki, which count nothing
}

// Count counts the position as it stands, without the dead stones. To name a stone is to name its chain.
// Neutral points need not have been filled.
func (g *Game) Count(dead []Point) (Count, error) {
	var removed set
	for _, p := range dead {
		colour := g.At(p)
		if colour == None {
			return Count{}, refuse(CodeNoStone, []Point{p}, "%v has no stone that could be dead", p)
		}
		removed = removed.or(setOf(p).spread(g.board[colour]))
	}
	end := settle(g.board, removed)
	count := Count{Dead: removed.points(), Neutral: end.surrounded[None].points()}
	var seki set
	if g.settings.Rules == Japanese {
		seki = end.eyesInSeki()
		count.Seki = seki.points()
	}
	count.Black, count.White = g.tally(Black, &end, seki), g.tally(White, &end, seki)
	return count, nil
}

// ending is a board from which the dead stones have been taken.
type ending struct {
	living     board
	dead       set
	surrounded [3]set // the empty points, by the one colour that reaches them
}

func settle(b board, dead set) ending {
	b.put(None, dead)
	end := ending{living: b, dead: dead}
	for region := range b[None].parts() {
		owner := None
		switch black, white := region.touches(b[Black]), region.touches(b[White]); {
		case black && !white:
			owner = Black
		case white && !black:
			owner = White
		}
		end.surrounded[owner] = end.surrounded[owner].or(region)
	}
	return end
}

func (g *Game) tally(c Colour, end *ending, seki set) Tally {
	t := Tally{Territory: end.surrounded[c].without(seki).points()}
	if g.settings.Rules == Japanese {
		t.Prisoners = g.prisoners[c] + end.dead.and(g.board[c.Other()]).count()
	} else {
		t.Stones = end.living[c].count()
	}
	if c == White {
		t.Komi = g.settings.Komi
		if g.settings.Rules == Chinese {
			t.Compensation = g.settings.Handicap
		}
	}
	t.Score = float64(len(t.Territory)+t.Stones+t.Prisoners+t.Compensation) + t.Komi
	return t
}

// Margin gives Black's lead, which is negative if White wins.
func (c Count) Margin() float64 { return c.Black.Score - c.White.Score }

// Winner is None after a draw.
func (c Count) Winner() Colour {
	switch {
	case c.Margin() > 0:
		return Black
	case c.Margin() < 0:
		return White
	}
	return None
}

// String gives the result as records write it: "B+3.5", "W+2" or "0".
func (c Count) String() string {
	if c.Winner() == None {
		return "0"
	}
	return [...]string{Black: "B+", White: "W+"}[c.Winner()] + strconv.FormatFloat(max(c.Margin(), -c.Margin()), 'f', -1, 64)
}
