package proof

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/testkit/plain"
	"github.com/herna-hall/herna/rules"
)

var ruleOf = map[rules.Variant]board.Rule{rules.Gomoku: board.Exact, rules.Renju: board.Renju}

func setUp(t *testing.T, variant rules.Variant, black, white string, next board.Colour) *Solver {
	t.Helper()
	b := board.New(ruleOf[variant], 15)
	for colour, stones := range []string{black, white} {
		for name := range strings.FieldsSeq(stones) {
			at, err := rules.ParsePoint(name, 15)
			if err != nil {
				t.Fatal(err)
			}
			b.Put(board.Colour(colour), board.At(at.X, at.Y))
		}
	}
	b.SetTurn(next)
	s := New()
	s.Begin(t.Context(), b)
	return s
}

func TestHardPositions(t *testing.T) {
	for _, c := range []struct {
		name         string
		variant      rules.Variant
		black, white string
		next         board.Colour
		threats      int
		wins, trap   bool
	}{
		{"two fours win gomoku", rules.Gomoku, "e8 f8 g8 h5 h6 h7", "d8 h4", board.Black, 0, true, false},
		{"two fours are a foul", rules.Renju, "e8 f8 g8 h5 h6 h7", "d8 h4 i8 h9", board.Black, 0, false, false},
		{"six do not win gomoku", rules.Gomoku, "a1", "c8 d8 e8 g8 h8", board.White, 0, false, false},
		{"six win renju for White", rules.Renju, "a1", "c8 d8 e8 g8 h8", board.White, 0, true, false},
		{"a four and a three win", rules.Gomoku, "e8 f8 g8 h6 h7", "d8", board.Black, 0, true, false},
		{"unless the block is a four", rules.Gomoku, "e8 f8 g8 h6 h7 i4", "d8 i5 i6 i7", board.Black, 0, false, false},
		{"two threes win", rules.Gomoku, "f8 g8 h6 h7", "a1", board.Black, 1, true, false},
		{"in spite of an idle four", rules.Gomoku, "f8 g8 h6 h7", "a1 b1 c1", board.Black, 1, true, false},
		{"but not of a win by fours far away", rules.Gomoku, "f8 g8 h6 h7 a2", "b2 c2 d2 e3 e4", board.Black, 1, false, false},
		{"Black may not block on two threes", rules.Renju, "f8 g8 h6 h7 m13", "j10 k11 l12", board.White, 0, true, true},
		{"but may if one is false", rules.Renju, "f8 g8 h6 h7 m13", "j10 k11 l12 d8 j8", board.White, 0, false, false},
	} {
		s := setUp(t, c.variant, c.black, c.white, c.next)
		if line := s.Wins(c.threats, 100_000); (line != nil) != c.wins || line != nil && line.Trap != c.trap || s.Exhausted() {
			t.Errorf("%s: got %+v", c.name, line)
		}
	}
}

func TestNothingIsProvenWithoutNodesOrAfterTheContext(t *testing.T) {
	s := setUp(t, rules.Gomoku, "f8 g8 h6 h7", "a1", board.Black)
	if s.Wins(1, 2) != nil || !s.Exhausted() || s.Wins(1, 1000) == nil {
		t.Error("two nodes must fail, and leave no false memory")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if s.Begin(ctx, s.Board); s.Wins(1, 1000) != nil {
		t.Error("it went on after the context's end")
	}
}

// Crowded positions are full of fouls, false threes, overlines and counter-fours.
func TestTheSecondSolverAgreesOnCrowdedPositions(t *testing.T) {
	for variant, rule := range ruleOf {
		random, s, wins := rand.New(rand.NewPCG(1, 0)), New(), [2]int{}
		for range 400 {
			b, moves := board.New(rule, 15), []string{}
			for stones := 10 + random.IntN(24); len(moves) < stones; {
				x, y := random.IntN(9), 3+random.IntN(9)
				if at := board.At(x, y); b.IsEmpty(x, y) && b.Threat(b.Turn(), at) < board.Four && !b.Forbidden(at) {
					b.Play(at)
					moves = append(moves, rules.Point{X: x, Y: y}.String())
				}
			}
			second, err := plain.NewFive(variant, moves)
			if err != nil {
				t.Fatal(err)
			}
			s.Begin(t.Context(), b)
			fours := s.Wins(0, 1<<30) != nil
			if fours != second.WinsByFours() {
				t.Fatalf("%s %v: a win by fours: %v", variant, moves, fours)
			} else if fours {
				wins[0]++
			} else if line := s.Wins(2, 500); line != nil {
				wins[1]++
				first := rules.Point{X: line.Move.X(), Y: line.Move.Y()}.String()
				if !slices.ContainsFunc(second.Results(func(move string) bool { return move == first }), func(r plain.Result) bool { return r.Shown == "win" }) {
					t.Fatalf("%s %v: %s does not win", variant, moves, first)
				}
			}
		}
		if wins[0] < 20 || wins[1] < 20 {
			t.Errorf("%s: only %v wins by fours and by threats were compared", variant, wins)
		}
	}
}
