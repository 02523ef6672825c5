package reversi

import (
	"math/rand/v2"
	"testing"
)

// The published counts. A pass is a ply, and a finished game stays one leaf.
var perftCounts = []int{1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800}

func perft(b Board, depth int) (leaves int) {
	moves := b.Moves()
	switch {
	case depth == 1:
		return max(moves.Count(), 1)
	case moves == 0 && b.Over():
		return 1
	case moves == 0:
		return perft(b.After(Pass), depth-1)
	}
	for move := range moves.All() {
		leaves += perft(b.After(move), depth-1)
	}
	return leaves
}

func checkPerft(t testing.TB, deepest int) {
	for depth := 1; depth <= deepest; depth++ {
		if got := perft(Start(), depth); got != perftCounts[depth] {
			t.Errorf("depth %d: %d, want %d", depth, got, perftCounts[depth])
		}
	}
}

func TestPerftToDepth9(t *testing.T) { checkPerft(t, 9) }

func BenchmarkPerftToDepth11(b *testing.B) {
	for b.Loop() {
		checkPerft(b, 11)
	}
}

func randomBoard(random *rand.Rand) Board {
	discs, mover := Squares(random.Uint64()|random.Uint64()), Squares(random.Uint64()&random.Uint64())
	return Board{discs & mover, discs &^ mover}
}

// walkedFlips is the rule as a person applies it, square by square.
func walkedFlips(b Board, at Square) (flips Squares) {
	on := func(set Squares, x, y int) bool {
		return min(x, y) >= 0 && max(x, y) < Size && set.Has(SquareAt(x, y))
	}
	for way := range 9 {
		dx, dy, run := way%3-1, way/3-1, Squares(0)
		x, y := at.Column()+dx, at.Row()+dy
		for ; b.Empty().Has(at) && on(b.Other, x, y); x, y = x+dx, y+dy {
			run |= SquareAt(x, y).Set()
		}
		if on(b.Mover, x, y) {
			flips |= run
		}
	}
	return flips
}

func TestBitboardsAgreeWithAWalkOverTheBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		b := randomBoard(random)
		for at := range Pass {
			if want := walkedFlips(b, at); b.Flips(at) != want || b.Moves().Has(at) != (want != 0) {
				t.Fatalf("%x at %v: flips %x, want %x", b, at, b.Flips(at), want)
			}
		}
	}
}

func TestSymmetriesKeepTheRules(t *testing.T) {
	b := randomBoard(rand.New(rand.NewPCG(2, 2)))
	want, by := b.Canonical()
	images := map[Board]bool{}
	for s := range Symmetries {
		image := s.Board(b)
		images[image] = true
		if got, _ := image.Canonical(); got != want || image.Moves() != s.Squares(b.Moves()) || s.Inverse().Board(image) != b || s.Square(Pass) != Pass {
			t.Errorf("symmetry %d", s)
		}
	}
	if len(images) != 8 || by.Board(b) != want {
		t.Errorf("%d images, canonical by %d", len(images), by)
	}
}
