package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/reversi"
)

type player func(reversi.Board) reversi.Square

func level(t *testing.T, n int) player {
	e := New(1<<20, uint64(n))
	return func(b reversi.Board) reversi.Square { return e.Decide(t.Context(), b, game.Effort{Level: n}) }
}

// share gives the first player's share of the points from so many balanced openings, with each colour.
func share(t *testing.T, openings int, players ...player) (share float64) {
	random := rand.New(rand.NewPCG(1, 1))
	for range openings {
		opening := Balanced(random)
		for _, first := range []reversi.Colour{reversi.Black, reversi.White} {
			g, seats := replayed(t, opening), map[reversi.Colour]player{first: players[0], first.Other(): players[1]}
			for !g.Over() {
				if _, err := g.Play(seats[g.Turn()](g.Board())); err != nil {
					t.Fatal(err)
				}
			}
			share += map[reversi.Colour]float64{first: 1, reversi.None: 0.5}[g.Winner()] / float64(2*openings)
		}
	}
	t.Logf("%.1f%% of %d games", 100*share, 2*openings)
	return share
}

func TestTheLowLevelsEachBeatTheOneBelow(t *testing.T) {
	for n := 2; n <= 4; n++ {
		if got := share(t, 40, level(t, n), level(t, n-1)); got < 0.75 {
			t.Errorf("level %d scores %.2f", n, got)
		}
	}
}

// beginner takes a corner, keeps away from the squares next to one, and otherwise turns as many discs as possible.
func beginner(b reversi.Board) (best reversi.Square) {
	const corners, nextToCorners reversi.Squares = 0x8100000000000081, 0x42c300000000c342
	top := -100
	for move := range b.Moves().All() {
		if appeal := b.Flips(move).Count() + 50*((move.Set()&corners).Count()-(move.Set()&nextToCorners).Count()); appeal > top {
			best, top = move, appeal
		}
	}
	return best
}

func TestABeginnerBeatsLevel1(t *testing.T) {
	if got := share(t, 100, beginner, level(t, 1)); got < 0.7 {
		t.Errorf("the beginner scores %.2f", got)
	}
}
