package weiqi

import (
	"math"
	"slices"
)

// Rules says how repetition is judged and how the game is counted.
type Rules string

// The rules.
const (
	Japanese Rules = "japanese" // simple ko; territory and prisoners
	Chinese  Rules = "chinese"  // positional superko; territory and living stones
)

// The limits of Settings.
const (
	MaxHandicap = 9   // on the fixed points
	MaxKomi     = 150 // for either player
)

// Settings is all that is agreed before the first move.
type Settings struct {
	Size  int // 9, 13 or 19
	Rules Rules
	Komi  float64 // added to White's score; in halves of a point
	// Handicap is Black's number of stones in advance. They go on the fixed points unless Black says where.
	Handicap     int
	Black, White []Point // stones on the board before the first move
	First        Colour  // if None: White after a handicap, else Black
}

// DefaultKomi gives the usual komi.
func DefaultKomi(rules Rules, handicap int) float64 {
	switch {
	case handicap > 0:
		return 0.5
	case rules == Chinese:
		return 7.5
	}
	return 6.5
}

// HandicapPoints gives the fixed points of a handicap of 2 to 9, as GTP has them; for any other, none.
func HandicapPoints(size, handicap int) []Point {
	if handicap < 2 || handicap > MaxHandicap {
		return nil
	}
	low := 3
	if size < 13 {
		low = 2
	}
	mid, high := size/2, size-1-low
	points := []Point{{low, low}, {high, high}, {low, high}, {high, low}, {low, mid}, {high, mid}, {mid, low}, {mid, high}}
	if handicap >= 5 && handicap%2 == 1 {
		return append(points[:handicap-1], Point{mid, mid})
	}
	return points[:handicap]
}

// complete checks the settings, and fills in the handicap's stones and who starts.
func (s Settings) complete() (Settings, error) {
	s.Black, s.White = slices.Clone(s.Black), slices.Clone(s.White)
	if len(s.Black) == 0 {
		s.Black = HandicapPoints(s.Size, s.Handicap)
	}
	switch {
	case s.Size != 9 && s.Size != 13 && s.Size != 19:
		return s, refuse(CodeBadSize, nil, "Go is played on 9, 13 or 19 lines, not %d", s.Size)
	case s.Rules != Japanese && s.Rules != Chinese:
		return s, refuse(CodeBadRules, nil, "the rules are japanese or chinese, not %.20q", s.Rules)
	case math.Abs(s.Komi) > MaxKomi || math.Mod(s.Komi, 0.5) != 0:
		return s, refuse(CodeBadKomi, nil, "komi is in halves of a point, at most %d, not %v", MaxKomi, s.Komi)
	case s.Handicap < 0 || s.Handicap > len(s.Black):
		return s, refuse(CodeBadHandicap, nil, "a handicap is 2 to %d stones, or as many as are set up, not %d", MaxHandicap, s.Handicap)
	}
	if s.First != Black && s.First != White {
		s.First = Black
		if s.Handicap > 0 {
			s.First = White
		}
	}
	return s, nil
}

func (s Settings) board() (board, error) {
	b := board{None: wholeBoard(s.Size)}
	for colour, stones := range [][]Point{Black: s.Black, White: s.White} {
		for _, p := range stones {
			if err := b.vacant(p, s.Size); err != nil {
				return b, err
			}
			b.put(Colour(colour), setOf(p))
		}
	}
	if stones := b.smothered(Black).or(b.smothered(White)).points(); stones != nil {
		return b, refuse(CodeBadSetup, stones, "the stone set up on %v has no liberty", stones[0])
	}
	return b, nil
}

func (b *board) vacant(p Point, size int) error {
	switch {
	case !p.On(size):
		return refuse(CodeOffBoard, nil, "%v is off the %d×%[2]d board", p, size)
	case !b.has(None, p):
		return refuse(CodeOccupied, []Point{p}, "%v is occupied", p)
	}
	return nil
}
