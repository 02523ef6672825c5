package tune

import (
	"math"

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

type pulls = [len(network.Cells{})]float32

// gatherPortable sums the moves' points, each times its pull.
func gatherPortable(total *channels, table []network.Row, cells *network.Cells, moves []int32, pulls *pulls) {
	var sum network.Row
	for _, at := range moves {
		network.Activate(table, &cells[at], &sum)
		for c, x := range sum {
			total[c] += float32(x) * pulls[at]
		}
	}
}

// scatterPortable adds each cell's slope, by the pool and by its promise, to its rows, in the channels that are not clipped.
func scatterPortable(slopes []channels, table []network.Row, cells []network.Cell, poolSlope, query *channels, pulls *pulls) {
	var sum network.Row
	for _, cell := range cells {
		network.Activate(table, &cell, &sum)
		for c, x := range sum {
			if x > 0 && x < math.MaxInt8 {
				for _, row := range cell.Rows {
					slopes[row][c] += poolSlope[c] + pulls[cell.At]*query[c]
				}
			}
		}
	}
}
