// Package diagram paints positions without a script: as SVG for pages, and as PNG for pictures.
package diagram

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/herna-hall/herna/internal/game"
)

// picture is a diagram being painted.
type picture game.Diagram

// spot is a place on a canvas, in cells from its top left corner.
type spot struct{ x, y float64 }

// canvas is the little that SVG and PNG must both be able to do.
type canvas interface {
	rectangle(from, to spot, c color.NRGBA)
	disc(at spot, radius float64, c color.NRGBA)
	stone(at spot, colour string, c color.NRGBA)
	ring(at spot, radius, width float64, c color.NRGBA)
	line(from, to spot, width float64, c color.NRGBA)
	text(at spot, height float64, text string, c color.NRGBA)
}

var (
	black = color.NRGBA{0x1d, 0x1a, 0x18, 0xff}
	white = color.NRGBA{0xf8, 0xf4, 0xea, 0xff}
	wood  = color.NRGBA{0xe2, 0xb8, 0x72, 0xff}
	felt  = color.NRGBA{0x3c, 0x9a, 0x62, 0xff}
	ink   = color.NRGBA{0x4a, 0x30, 0x13, 0xff}
	shade = color.NRGBA{0x24, 0x16, 0x0a, 0x40}
	red   = color.NRGBA{0xd4, 0x2a, 0x1a, 0xff}
	green = color.NRGBA{0x12, 0x80, 0x3c, 0xff}
	blue  = color.NRGBA{0x0b, 0x57, 0xd0, 0xff}

	stoneColours = map[string]color.NRGBA{"black": black, "white": white}
	labelColours = map[string]color.NRGBA{"black": white, "white": black}
)

const stoneRadius = 0.465

// margin lies between the outermost lines and the edge, and holds the coordinates.
const margin = 1.15

// view gives the first and the last line shown, in either direction.
func (d picture) view() (first, last int) {
	if d.Reach == 0 {
		return 0, d.Size - 1
	}
	return max(0, d.Size/2-d.Reach), min(d.Size-1, d.Size/2+d.Reach)
}

func (d picture) side() float64 {
	first, last := d.view()
	return float64(last-first) + 2*margin
}

func (d picture) at(point string) spot { return d.spot(game.Locate(point)) }

func (d picture) spot(column, row int) spot {
	first, last := d.view()
	return spot{float64(column-first) + margin, float64(d.Layout.FromTop(row-first, last-first+1)) + margin}
}

func (s spot) plus(x, y float64) spot { return spot{s.x + x, s.y + y} }

func (d picture) paint(c canvas) {
	c.rectangle(spot{}, spot{d.side(), d.side()}, wood)
	if d.Layout == game.Squares {
		d.paintSquares(c)
	} else {
		d.paintGrid(c)
	}
	if d.Zone != nil {
		d.paintZone(c, d.Zone[0], d.Zone[1])
	}
	for _, stone := range d.Stones {
		fill := stoneColours[stone.Colour]
		if stone.Faint || stone.Dead {
			fill.A = 0x90
		} else {
			c.disc(d.at(stone.At).plus(0.02, 0.04), 0.485, shade)
		}
		c.stone(d.at(stone.At), stone.Colour, fill)
	}
	for point, colour := range d.Territory.All() {
		c.rectangle(d.at(point).plus(-0.16, -0.16), d.at(point).plus(0.16, 0.16), stoneColours[colour])
	}
	for _, line := range d.Strokes {
		d.paintLine(c, line)
	}
	for _, stone := range d.Stones {
		if stone.Label == "" {
			continue
		}
		if slices.ContainsFunc(d.Strokes, func(l game.Stroke) bool { return slices.Contains(l.Points, stone.At) }) {
			c.disc(d.at(stone.At), 0.33, stoneColours[stone.Colour]) // so that the line does not strike the number out
		}
		c.text(d.at(stone.At), min(0.5, 1.15/float64(len(stone.Label))), stone.Label, labelColours[stone.Colour])
	}
	for _, mark := range d.Marks {
		paintMark(c, d.at(mark.At), mark.Kind)
	}
}

func (d picture) paintGrid(c canvas) {
	first, last := d.view()
	// Lines run on a little where the board does.
	over := 0.0
	if first > 0 {
		over = 0.45
	}
	for i := first; i <= last; i++ {
		bottom, left := d.spot(i, first), d.spot(first, i)
		c.line(bottom.plus(0, over), d.spot(i, last).plus(0, -over), 0.03, ink)
		c.line(left.plus(-over, 0), d.spot(last, i).plus(over, 0), 0.03, ink)
		c.text(bottom.plus(0, 0.78), 0.38, d.Layout.Column(i), ink)
		c.text(left.plus(-0.8, 0), 0.38, strconv.Itoa(i+1), ink)
	}
	if d.Size%2 == 1 {
		c.disc(d.spot(d.Size/2, d.Size/2), 0.11, ink)
	}
}

func (d picture) paintSquares(c canvas) {
	corner, side := spot{margin - 0.5, margin - 0.5}, float64(d.Size)
	c.rectangle(corner, corner.plus(side, side), felt)
	for i := range d.Size + 1 {
		c.line(corner.plus(float64(i), 0), corner.plus(float64(i), side), 0.03, black)
		c.line(corner.plus(0, float64(i)), corner.plus(side, float64(i)), 0.03, black)
	}
	for i := range d.Size {
		c.text(d.spot(i, 0).plus(0, -0.82), 0.38, d.Layout.Column(i), ink)
		c.text(d.spot(0, i).plus(-0.82, 0), 0.38, strconv.Itoa(i+1), ink)
	}
}

// paintZone dims where no stone may go.
func (d picture) paintZone(c canvas, least, most int) {
	side := d.side()
	middle := spot{side / 2, side / 2}
	if least > 0 {
		reach := float64(least) - 0.5
		c.rectangle(middle.plus(-reach, -reach), middle.plus(reach, reach), shade)
	}
	if most < d.Size/2 {
		near, far := side/2-float64(most)-0.5, side/2+float64(most)+0.5
		c.rectangle(spot{0, 0}, spot{side, near}, shade)
		c.rectangle(spot{0, far}, spot{side, side}, shade)
		c.rectangle(spot{0, near}, spot{near, far}, shade)
		c.rectangle(spot{far, near}, spot{side, far}, shade)
	}
}

func (d picture) paintLine(c canvas, line game.Stroke) {
	from, to := d.at(line.Points[0]), d.at(line.Points[len(line.Points)-1])
	if !line.Dashed {
		c.line(from, to, 0.12, red)
		return
	}
	dots := int(math.Hypot(to.x-from.x, to.y-from.y) * 4)
	for i := range dots + 1 {
		part := float64(i) / float64(dots)
		c.disc(from.plus((to.x-from.x)*part, (to.y-from.y)*part), 0.07, color.NRGBA{0x3d, 0x8b, 0xff, 0xff})
	}
}

func paintMark(c canvas, at spot, kind game.MarkKind) {
	switch kind {
	case game.Last:
		c.ring(at, 0.47, 0.09, red)
	case game.Allowed:
		c.ring(at, 0.47, 0.11, green)
	case game.Noted:
		c.ring(at, 0.24, 0.09, blue)
	case game.Barred:
		c.line(at.plus(-0.2, -0.2), at.plus(0.2, 0.2), 0.1, red)
		c.line(at.plus(-0.2, 0.2), at.plus(0.2, -0.2), 0.1, red)
	}
}
