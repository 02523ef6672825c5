package tune

import (
	"math"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

// Training spends its time in these functions, which have twins in assembly.
// Those want lists of a multiple of eight numbers.

func addScaledPortable(to, from []float32, scale float32) {
	for i := range to {
		to[i] += scale * from[i]
	}
}

func dotPortable(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// pace is Adam's rate, the share of a weight that decays at that rate, and the floor under a slope's spread.
type pace struct{ rate, decay, floor float32 }

const momentumRate, varianceRate = 0.1, 0.005

func adamPortable(weights, slopes, momentum, variance []float32, p *pace) {
	for i, w := range weights {
		// The tiny terms keep an unused weight's averages from becoming denormal, which is slow.
		momentum[i] += momentumRate * (slopes[i] + 1e-12 - momentum[i])
		variance[i] += varianceRate * (slopes[i]*slopes[i] + 1e-12 - variance[i])
		w -= p.rate * (momentum[i]/(float32(math.Sqrt(float64(variance[i])))+p.floor) + p.decay*w)
		weights[i] = max(-network.Most, min(network.Most, w))
	}
}

// hearing is one position's voices and echoes, and their slopes. Black's channels come first.
type hearing struct {
	field       network.Field
	voiceSlopes [(board.MaxSize + 6) * pitch]sound // by slot
	cells       network.Cells
	// pulls are the slopes of the points' promises.
	pulls     [len(network.Cells{})]float32
	query     channels
	poolSlope [network.Inputs]float32
	maxima    [network.Channels]int8
	table     []network.Row
	rowSlopes [][2]sound
}

// pitch stands in for the cells' stride, at which all rows of slopes would compete for one part of the cache.
const pitch = board.MaxSize + 2

func slot(at int) int { return (at/network.Stride+3)*pitch + at%network.Stride }

func unclipped(x int8) bool { return x > 0 && x < math.MaxInt8 }

// gatherPortable sums the moves' voices and echoes, each times its pull.
func gatherPortable(h *hearing, moves []int32, total *channels) {
	for _, at := range moves {
		for c := range network.Width {
			total[c] += float32(h.field.Voices[network.Margin+at][c]) * h.pulls[at]
			total[network.Width+c] += float32(h.field.Echoes[at][c]) * h.pulls[at]
		}
	}
}

// slope is that of one channel of a pooled point, which reads x.
func (h *hearing) slope(at board.Point, c int, x int8) float32 {
	slope := h.poolSlope[c] + h.pulls[at]*h.query[c]
	if x == h.maxima[c] {
		slope += h.poolSlope[network.Channels+c]
	}
	return slope
}

// scatterEchoesPortable hands the slopes of the pooled points to their rows, to their own voices and to those that they heard.
func scatterEchoesPortable(h *hearing, points []board.Point) {
	var heard [len(network.Steps)]network.Sound
	for _, at := range points {
		cell, here := &h.cells[at], slot(int(at))
		for line := range heard {
			h.field.Hear(h.table, cell, line, &heard[line])
		}
		for c, echo := range h.field.Echoes[at] {
			h.voiceSlopes[here][c] += h.slope(at, c, h.field.Voices[network.Margin+at][c])
			if !unclipped(echo) {
				continue
			}
			slope := h.slope(at, network.Width+c, echo)
			h.rowSlopes[cell.Rows[4]][1][c] += slope
			for line, step := range [...]int{1, pitch, pitch + 1, 1 - pitch} {
				if unclipped(heard[line][c]) {
					h.rowSlopes[cell.Rows[line]][1][c] += slope
					for _, far := range [...]int{-2, -1, 1, 2} {
						h.voiceSlopes[here+far*step][c] += slope / 2
					}
				}
			}
		}
	}
}

// scatterVoicesPortable hands the slopes of the cells' voices to their rows.
func scatterVoicesPortable(h *hearing, cells []network.Cell) {
	for _, cell := range cells {
		for c, x := range h.field.Voices[network.Margin+cell.At] {
			if unclipped(x) {
				for _, row := range cell.Rows {
					h.rowSlopes[row][0][c] += h.voiceSlopes[slot(int(cell.At))][c]
				}
			}
		}
	}
}
