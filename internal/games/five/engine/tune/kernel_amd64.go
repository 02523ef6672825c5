//go:build !purego

package tune

import (
	"golang.org/x/sys/cpu"

	"github.com/herna-hall/herna/internal/games/five/engine/network"
)

var vector = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func addScaled(to, from []float32, scale float32) {
	if vector {
		addScaledAVX2(to, from, scale)
	} else {
		addScaledPortable(to, from, scale)
	}
}

func dot(a, b []float32) float32 {
	if vector {
		return dotAVX2(a, b)
	}
	return dotPortable(a, b)
}

func adam(weights, slopes, momentum, variance []float32, p *pace) {
	if vector {
		adamAVX2(weights, slopes, momentum, variance, p)
	} else {
		adamPortable(weights, slopes, momentum, variance, p)
	}
}

func gather(total *channels, table []network.Row, cells *network.Cells, moves []int32, pulls *pulls) {
	if vector {
		gatherAVX2(total, table, cells, moves, pulls)
	} else {
		gatherPortable(total, table, cells, moves, pulls)
	}
}

func scatter(slopes []channels, table []network.Row, cells []network.Cell, poolSlope, query *channels, pulls *pulls) {
	if vector {
		scatterAVX2(slopes, table, cells, poolSlope, query, pulls)
	} else {
		scatterPortable(slopes, table, cells, poolSlope, query, pulls)
	}
}

//go:noescape
func addScaledAVX2(to, from []float32, scale float32)

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func adamAVX2(weights, slopes, momentum, variance []float32, p *pace)

//go:noescape
func gatherAVX2(total *channels, table []network.Row, cells *network.Cells, moves []int32, pulls *pulls)

//go:noescape
func scatterAVX2(slopes []channels, table []network.Row, cells []network.Cell, poolSlope, query *channels, pulls *pulls)
