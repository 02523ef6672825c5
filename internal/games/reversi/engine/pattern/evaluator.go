package pattern

import (
	_ "embed"
	"sync"

	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/rules/reversi"
)

// Disc is the value of a lead of one disc.
const Disc = 32

// Evaluator is a Model laid out for speed, in 7 MB. It may be shared.
type Evaluator struct {
	reader *kernel.Reader
	tempo  [squares + 1]int
	stages []kernel.Weights
}

//go:embed weights.gz
var fitted []byte

// Fitted has the engine's own weights, unpacked at first use.
var Fitted = sync.OnceValue(func() *Evaluator {
	model, err := Decode(fitted)
	if err != nil {
		panic(err) // the file is part of the program
	}
	return model.Evaluator()
})

// Evaluator lays the model out.
func (m Model) Evaluator() *Evaluator {
	l := theLayout()
	e := &Evaluator{reader: &l.reader, stages: make([]kernel.Weights, squares/stageLength+1)}
	for stage := range e.stages {
		blend := m.blend(stage * stageLength)
		for bank, slots := range l.slots {
			for index, slot := range slots {
				e.stages[stage][bank][index] = blend.weight(slot)
			}
		}
	}
	for empties := range e.tempo {
		e.tempo[empties] = int(m.blend(empties).weight(l.tempo + int32(empties)))
	}
	return e
}

// blend has the two knots around a number of empty squares, and the share of the upper in parts of whole.
type blend struct {
	below, above []int16
	share        int
}

const whole = 1 << 12

func (m Model) blend(empties int) *blend {
	knot, share := Blend(empties)
	return &blend{m[knot], m[knot+1], int(share * whole)}
}

func (b *blend) weight(slot int32) int16 {
	sum := int(b.below[slot])*(whole-b.share) + int(b.above[slot])*b.share
	return int16((sum*(Disc/Grain) + whole/2) &^ (whole - 1) / whole)
}

// Value is the final margin that the mover can expect, given the board's moves. It is never that of a wipe-out.
func (e *Evaluator) Value(b reversi.Board, moves reversi.Squares) int {
	const most = (squares - 1) * Disc
	var indices kernel.Indices
	e.reader.Read(b, moves, &indices)
	empties := b.Empty().Count()
	return max(-most, min(most, e.tempo[empties]+e.stages[empties/stageLength].Sum(&indices)))
}
