// Package network is the engine's judgement: a small neural network whose
// first layer is a table, so that a move costs only the points that see it.
//
// Each empty point has five rows of that table: one for each of its lines, and
// one for the stones a knight's move away. Their first halves add up to its voice.
// Along each line it hears the voices of its four nearest neighbours, as far as the
// second half of that line's row lets it, and what it hears adds up to its echo.
//
// The voices and echoes near the stones are pooled, as sums and as maxima. Two layers
// turn the pool into the position's value, and the first of them also into a query,
// whose product with a point's voice and echo is the promise of a move there.
package network

import (
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"unsafe"
)

// The network's dimensions.
const (
	// View is the number of channels that one side has in a voice, or in an echo. Black's come first.
	View = 16
	// Width is that of a voice, of an echo, and of a row of weights, which serves one side in both.
	Width = 2 * View
	// Channels are a point's voice and then its echo.
	Channels = 2 * Width
	// Inputs are the channels' sums and then their maxima.
	Inputs = 2 * Channels
	Hidden = 32

	// Neighbourhoods counts the ways to fill four points either side of an empty one, less mirror images.
	Neighbourhoods = 121 * 122 / 2
	// KnightCounts are a side's stones a knight's move away, plus nine times the opponent's.
	KnightCounts = 81
	// Pressures grade the opponent's strongest threat.
	Pressures = 4
	// PairCounts are the pairs that a side can have captured while the game goes on.
	PairCounts = 5
)

// The network computes in integers. These say what they stand for, which training must know.
const (
	// Unit is 1 in a row, a voice, an echo or a query. All stay within a signed byte.
	Unit = 32
	// PoolGain scales the pool, so that all weights are of one order.
	PoolGain = 1.0 / 16
	// MaximumGain makes a maximum in the pool as loud as a sum.
	MaximumGain = 1 << maximumShift
	// QueryGain scales a promise.
	QueryGain = 1.0 / 4
	// Most bounds every weight.
	Most = 3.96
)

// Weights are a network as it is trained and stored.
type Weights struct {
	Lines   [Neighbourhoods][Width]float32
	Knights [KnightCounts][Width]float32
	// Sides are Black's and White's, which differ only in renju.
	Sides [2]Side
}

// Side has the weights that belong to one colour.
type Side struct {
	// Shapes add to a line's row in this side's view: by its own shape, plus 16 times the opponent's.
	Shapes [256][Width]float32

	// The rest apply when this side is to move. Channels and Pairs have its own first.
	Mix       [Inputs][Hidden]float32
	Pressure  [Pressures][Hidden]float32
	Pairs     [2][PairCounts][Hidden]float32
	Deep      [Hidden][Hidden]float32
	DeepBias  [Hidden]float32
	Value     [2 * Hidden]float32 // of both layers
	Query     [Hidden][Channels]float32
	QueryBias [Channels]float32
	ValueBias [2 * Pressures]float32 // half unused, so that vectors of eight fit
}

// All gives the weights as one list.
func (w *Weights) All() []float32 {
	return unsafe.Slice(&w.Lines[0][0], unsafe.Sizeof(*w)/4) //nolint:gosec // they are nothing but arrays of float32
}

const fileUnit = 8192

// Write stores the weights, after rounding the table's as play does, since that halves the file.
func (w *Weights) Write(out io.Writer) error {
	rounded := *w
	for _, rows := range [][][Width]float32{rounded.Lines[:], rounded.Knights[:], rounded.Sides[0].Shapes[:], rounded.Sides[1].Shapes[:]} {
		for i := range rows {
			for c, x := range rows[i] {
				rows[i][c] = float32(fixed(x, Unit)) / Unit
			}
		}
	}
	numbers := make([]int16, len(w.All()))
	for i, x := range rounded.All() {
		numbers[i] = int16(fixed(x, fileUnit))
	}
	packed := gzip.NewWriter(out)
	if err := binary.Write(packed, binary.LittleEndian, numbers); err != nil {
		return err
	}
	return packed.Close()
}

// Read is the reverse of Write.
func Read(in io.Reader) (*Weights, error) {
	w := new(Weights)
	numbers := make([]int16, len(w.All()))
	packed, err := gzip.NewReader(in)
	if err == nil {
		err = binary.Read(packed, binary.LittleEndian, numbers)
	}
	if err != nil {
		return nil, fmt.Errorf("reading a network: %w", err)
	}
	for i, n := range numbers {
		w.All()[i] = float32(n) / fileUnit
	}
	return w, nil
}

func fixed(x, unit float32) int32 { return int32(math.RoundToEven(float64(x * unit))) }
