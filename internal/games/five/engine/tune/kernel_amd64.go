//go:build !purego

package tune

import (
	"golang.org/x/sys/cpu"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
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

func gather(h *hearing, moves []int32, total *channels) {
	if vector {
		gatherAVX2(h, moves, total)
	} else {
		gatherPortable(h, moves, total)
	}
}

func scatterEchoes(h *hearing, points []board.Point) {
	if vector {
		scatterEchoesAVX2(h, points)
	} else {
		scatterEchoesPortable(h, points)
	}
}

func scatterVoices(h *hearing, cells []network.Cell) {
	if vector {
		scatterVoicesAVX2(h, cells)
	} else {
		scatterVoicesPortable(h, cells)
	}
}

//go:noescape
func addScaledAVX2(to, from []float32, scale float32)

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func adamAVX2(weights, slopes, momentum, variance []float32, p *pace)

//go:noescape
func gatherAVX2(h *hearing, moves []int32, total *channels)

//go:noescape
func scatterEchoesAVX2(h *hearing, points []board.Point)

//go:noescape
func scatterVoicesAVX2(h *hearing, cells []network.Cell)
