package diagram

import (
	"fmt"
	"html/template"
	"image/color"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// svgCanvas counts in hundredths of a cell, which keeps its numbers short.
type svgCanvas struct{ strings.Builder }

// SVG gives the diagram as an element of a page, with a label for those who cannot see it.
func SVG(diagram game.Diagram, label string) template.HTML {
	d := picture(diagram)
	var c svgCanvas
	fmt.Fprintf(&c, `<svg class="diagram" viewBox="0 0 %.0f %.0[1]f" role="img" aria-label="%s" text-anchor="middle" font-weight="600">`,
		100*d.side(), template.HTMLEscapeString(label))
	d.paint(&c)
	return template.HTML(c.String() + "</svg>")
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

func (c *svgCanvas) rectangle(from, to spot, fill color.NRGBA) {
	fmt.Fprintf(c, `<path d="M%.0f %.0fH%.0fV%.0fH%.0[1]fz" fill="%[5]s" shape-rendering="crispEdges"/>`, 100*from.x, 100*from.y, 100*to.x, 100*to.y, hex(fill))
}

func (c *svgCanvas) disc(at spot, radius float64, fill color.NRGBA) {
	fmt.Fprintf(c, `<circle cx="%.0f" cy="%.0f" r="%.0f" fill="%s"/>`, 100*at.x, 100*at.y, 100*radius, hex(fill))
}

func (c *svgCanvas) stone(at spot, colour string, fill color.NRGBA) {
	fmt.Fprintf(c, `<circle class="%s" cx="%.0f" cy="%.0f" r="%.0f" fill="%s"/>`, colour, 100*at.x, 100*at.y, 100*stoneRadius, hex(fill))
}

func (c *svgCanvas) ring(at spot, radius, width float64, stroke color.NRGBA) {
	fmt.Fprintf(c, `<circle cx="%.0f" cy="%.0f" r="%.0f" fill="none" stroke="%s" stroke-width="%.0f"/>`, 100*at.x, 100*at.y, 100*radius, hex(stroke), 100*width)
}

func (c *svgCanvas) line(from, to spot, width float64, stroke color.NRGBA) {
	fmt.Fprintf(c, `<path d="M%.0f %.0f %.0f %.0f" stroke="%s" stroke-width="%.0f"/>`, 100*from.x, 100*from.y, 100*to.x, 100*to.y, hex(stroke), 100*width)
}

func (c *svgCanvas) text(at spot, height float64, text string, fill color.NRGBA) {
	fmt.Fprintf(c, `<text x="%.0f" y="%.0f" font-size="%.0f" fill="%s">%s</text>`,
		100*at.x, 100*(at.y+baseline*height), 100*height, hex(fill), template.HTMLEscapeString(text))
}

// baseline is how far below its middle a digit stands, as a part of the font's size.
const baseline = 0.36
