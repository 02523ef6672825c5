package pattern

import (
	_ "embed"
	"math"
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
		for bank, slots := range l.slots {
			for index, slot := range slots {
				e.stages[stage][bank][index] = m.weight(slot, stage*stageLength)
			}
		}
	}
	for empties := range e.tempo {
		e.tempo[empties] = int(m.weight(l.tempo+int32(empties), empties))
	}
	return e
}

func (m Model) weight(slot int32, empties int) int16 {
	knot, share := Blend(empties)
	below, above := float32(m[knot][slot]), float32(m[knot+1][slot])
	return int16(math.Round(float64(below+float32(share*(above-below))) * Disc / Grain))
}

// Value is the final margin that the mover can expect, given the board's moves. It is never that of a wipe-out.
func (e *Evaluator) Value(b reversi.Board, moves reversi.Squares) int {
	const most = (squares - 1) * Disc
	var indices kernel.Indices
	e.reader.Read(b, moves, &indices)
	empties := b.Empty().Count()
	return max(-most, min(most, e.tempo[empties]+e.stages[empties/stageLength].Sum(&indices)))
}
