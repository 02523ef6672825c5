package policy

import (
	"bytes"
	"math"
	"testing"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

// The keys in the file come from this package's hashes, so a change to those or to the slots needs new training.
func TestTheWeightsFitTheCode(t *testing.T) {
	for code := range Codes {
		if _, known := learned().Find(FarKey(code, board.White)); !known {
			t.Fatalf("no weight for the shape %016b", code)
		}
	}
	if again := decode(learned().Encode()); again.Patterns != learned().Patterns || !bytes.Equal(again.Encode()[:featureSlots], file[:featureSlots]) {
		t.Error("the weights change on their way through a file")
	}
}

func TestPriorsAreTheSameForAMirroredGameInTheOtherColours(t *testing.T) {
	mirror := func(p board.Point) board.Point {
		x, y := p.XY()
		return board.At(y, 8-x)
	}
	player, b, mirrored := NewPlayer(), board.New(9), board.New(9)
	mirrored.Play(board.Pass)
	for _, p := range player.Finish(board.New(9), nil)[:30] {
		b.Play(p)
		mirrored.Play(mirror(p))
	}
	chances := map[board.Point]float32{}
	for _, prior := range NewReader(nil).Priors(mirrored) {
		chances[prior.Move] = prior.Chance
	}
	for _, prior := range NewReader(nil).Priors(b) {
		if other := chances[mirror(prior.Move)]; math.Abs(float64(other/prior.Chance-1)) > 0.001 {
			t.Errorf("%v has %v in the mirror", prior, other)
		}
	}
}

func TestPlayoutsAreLegalAndAllocateNothing(t *testing.T) {
	player, empty, b, moves := NewPlayer(), board.New(9), new(board.Board), make([]board.Point, 0, 256)
	allocations := testing.AllocsPerRun(200, func() {
		*b = *empty
		moves = player.Finish(b, moves[:0])
		*b = *empty
		for i, p := range moves {
			if p != board.Pass && (b.At(p) != board.Empty || !b.Legal(p)) {
				t.Fatalf("move %d of %v is illegal", i+1, moves)
			}
			b.Play(p)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
