package events

import (
	"fmt"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// diagram is a position for a small SVG, one unit to a line, with 1 1 at the top left point.
type diagram struct {
	Size         int
	Stones       []diagramStone
	Moves        int
	Black, White string // empty until the opening has settled them
}

type diagramStone struct {
	X, Y   int
	Colour rules.Colour
	Last   bool
}

func newDiagram(play *rules.Game, nicks [2]string) *diagram {
	moves := play.Moves()
	d := &diagram{Size: play.Size(), Moves: len(moves)}
	if play.Settled() {
		d.Black, d.White = nicks[play.PlayerOf(rules.Black)], nicks[play.PlayerOf(rules.White)]
	}
	for y := range d.Size {
		for x := range d.Size {
			if at := (rules.Point{X: x, Y: y}); play.At(at) != rules.None {
				last := moves[len(moves)-1]
				d.Stones = append(d.Stones, diagramStone{x + 1, d.Size - y, play.At(at), last.Kind != rules.Pass && last.At == at})
			}
		}
	}
	return d
}

// Grid is the path of the board's lines.
func (d *diagram) Grid() string {
	var path strings.Builder
	for i := 1; i <= d.Size; i++ {
		fmt.Fprintf(&path, "M1 %dH%dM%d 1V%d", i, d.Size, i, d.Size)
	}
	return path.String()
}
