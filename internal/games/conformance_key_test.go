package games

import (
	"math/rand/v2"
	"testing"

	"github.com/herna-hall/herna/internal/game"
)

func TestAKeyIsThatOfTheBoardInEverySymmetry(t *testing.T) {
	eachStart(t, func(t *testing.T, _ *game.Module, spec game.Spec, random *rand.Rand) {
		playOut(t, spec, random, func(play *game.Play) {
			if len(play.Steps) > 16 && random.IntN(20) > 0 {
				return
			}
			board, size := play.Board(), play.View().Size
			for symmetry := range 8 {
				keyFor := func(toMove string) uint64 {
					return game.KeyOf(size, func(x, y int) game.Holder {
						if symmetry&1 != 0 {
							x = size - 1 - x
						}
						if symmetry&2 != 0 {
							y = size - 1 - y
						}
						if symmetry&4 != 0 {
							x, y = y, x
						}
						return game.HolderOf(board[game.Point(x, y)], toMove)
					})
				}
				if key := play.Key(); key != keyFor("black") && key != keyFor("white") {
					t.Fatalf("after %v the key is not that of the board in symmetry %d", play.Moves, symmetry)
				}
			}
		})
	})
}

func TestOtherBoardsHaveOtherKeys(t *testing.T) {
	keys := map[uint64]bool{}
	for _, point := range points(15) {
		play := replay(t, game.Spec{Game: "gomoku"})
		if err := play.Continue(point); err != nil {
			t.Fatal(err)
		}
		keys[play.Key()] = true
	}
	if len(keys) != 36 { // an eighth of the board, with its borders
		t.Errorf("the first stone gives %d keys, want 36", len(keys))
	}
}

func TestEveryGameSaysHowLongItIs(t *testing.T) {
	for _, module := range All {
		if module.Lengths.Opening < 1 || module.Lengths.Quick < 1 {
			t.Errorf("%s has the lengths %+v", module.Name, module.Lengths)
		}
	}
}
