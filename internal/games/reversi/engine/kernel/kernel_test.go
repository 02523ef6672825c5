package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/rules/reversi"
)

// eachBoard gives boards with so many empty squares or fewer. Many are lopsided, to have passes and early ends.
func eachBoard(boards, empties int, check func(reversi.Board, *rand.Rand)) {
	Prepare()
	random := rand.New(rand.NewPCG(1, uint64(empties)))
	for range boards {
		discs, mover := ^reversi.Squares(0), ^reversi.Squares(0)
		for range random.IntN(empties + 1) {
			discs &^= 1 << random.IntN(64)
		}
		for range 1 + random.IntN(4) {
			mover &= reversi.Squares(random.Uint64())
		}
		mover ^= -reversi.Squares(random.IntN(2))
		check(reversi.Board{Mover: discs & mover, Other: discs &^ mover}, random)
	}
}

func TestExpandAgreesWithTheRules(t *testing.T) {
	var got, want Children
	eachBoard(20_000, 80, func(b reversi.Board, _ *rand.Rand) {
		if Moves(b) != b.Moves() || !slices.Equal(got[:Expand(b, b.Moves(), &got)], want[:expand(b, b.Moves(), &want)]) {
			t.Fatalf("%x", b)
		}
	})
}

func TestLastAgreesWithThePortableSearchAndBoundsTheMargin(t *testing.T) {
	eachBoard(20_000, LastEmpties, func(b reversi.Board, random *rand.Rand) {
		truth := minimax(b)
		alpha := truth - 4 + random.IntN(8)
		margin, nodes := Last(b, alpha, OddQuadrants(b))
		if portable, visited := last(b, alpha, OddQuadrants(b)); margin != portable || nodes != visited {
			t.Fatalf("%x: %d in %d nodes, but portably %d in %d", b, margin, nodes, portable, visited)
		}
		if margin > alpha && margin > truth || margin <= alpha && margin < truth {
			t.Fatalf("%x: %d against %d, but the margin is %d", b, margin, alpha, truth)
		}
	})
}

func TestLookUpsAgreeWithThePortableOnes(t *testing.T) {
	reader, weights, random := new(Reader), new(Weights), rand.New(rand.NewPCG(2, 2))
	for lane := range Lanes {
		reader.Empty.Add(lane, random.IntN(2600))
		for i := range 8 * 256 {
			reader.Rows[i/256][i%256].Add(lane, random.IntN(2600))
		}
	}
	for i := range 3 << 16 {
		weights[i>>16][uint16(i)] = int16(random.Uint32())
	}
	eachBoard(2000, 80, func(b reversi.Board, _ *rand.Rand) {
		var got, want Indices
		reader.Read(b, b.Moves(), &got)
		reader.read(b, b.Moves(), &want)
		if got != want || weights.Sum(&got) != weights.sum(&want) {
			t.Fatalf("%x: %v, want %v", b, got, want)
		}
	})
}

func TestStableDiscsAreNeverTurned(t *testing.T) {
	found := 0
	eachBoard(5000, 20, func(b reversi.Board, random *rand.Rand) {
		stable := Stable(b)
		found += stable.Count()
		for ; !b.Over(); b = b.After(reversi.Pass) { // the same side moves again, or the other
			if moves := slices.Collect(b.Moves().All()); len(moves) > 0 && random.IntN(2) == 0 {
				move := moves[random.IntN(len(moves))]
				if b.Flips(move)&stable != 0 {
					t.Fatalf("%x: %v turns one of %x", b, move, stable)
				}
				b = b.After(move)
			}
		}
	})
	if found < 50_000 {
		t.Errorf("only %d stable discs", found)
	}
}
