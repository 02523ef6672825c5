package diagram

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/herna-hall/herna/internal/game"
)

const cellPixels = 48

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

type pngCanvas struct {
	image    *image.RGBA
	typeface *opentype.Font
	faces    map[float64]font.Face
	err      error
}

// PNG writes the diagram as a picture.
func PNG(w io.Writer, diagram game.Diagram) error {
	d := picture(diagram)
	side := int(math.Round(d.side() * cellPixels))
	c := &pngCanvas{image: image.NewRGBA(image.Rect(0, 0, side, side)), faces: map[float64]font.Face{}}
	if c.typeface, c.err = typeface(); c.err == nil {
		d.paint(c)
	}
	if c.err != nil {
		return fmt.Errorf("lettering a diagram: %w", c.err)
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, c.image)
}

func pixels(from, to spot) image.Rectangle {
	at := func(cells float64) int { return int(math.Round(cells * cellPixels)) }
	return image.Rect(at(from.x), at(from.y), at(to.x), at(to.y))
}

// shape fills the points at which distance, in cells from the outline, is negative.
// A pixel that the outline crosses is covered in proportion, which smooths the edge.
func (c *pngCanvas) shape(from, to spot, fill color.NRGBA, distance func(spot) float64) {
	mask := image.NewAlpha(pixels(from, to).Inset(-1))
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			cover := 0.5 - cellPixels*distance(spot{(float64(x) + 0.5) / cellPixels, (float64(y) + 0.5) / cellPixels})
			mask.Pix[mask.PixOffset(x, y)] = uint8(255 * min(max(cover, 0), 1))
		}
	}
	draw.DrawMask(c.image, mask.Rect, image.NewUniform(fill), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

func (s spot) distance(to spot) float64 { return math.Hypot(s.x-to.x, s.y-to.y) }

func (c *pngCanvas) rectangle(from, to spot, fill color.NRGBA) {
	draw.Draw(c.image, pixels(from, to), image.NewUniform(fill), image.Point{}, draw.Over)
}

func (c *pngCanvas) disc(at spot, radius float64, fill color.NRGBA) {
	c.shape(at.plus(-radius, -radius), at.plus(radius, radius), fill, func(s spot) float64 { return s.distance(at) - radius })
}

func (c *pngCanvas) stone(at spot, _ string, fill color.NRGBA) { c.disc(at, stoneRadius, fill) }

func (c *pngCanvas) ring(at spot, radius, width float64, stroke color.NRGBA) {
	reach := radius + width
	c.shape(at.plus(-reach, -reach), at.plus(reach, reach), stroke, func(s spot) float64 { return math.Abs(s.distance(at)-radius) - width/2 })
}

func (c *pngCanvas) line(from, to spot, width float64, stroke color.NRGBA) {
	dx, dy := to.x-from.x, to.y-from.y
	corner := spot{min(from.x, to.x) - width, min(from.y, to.y) - width}
	c.shape(corner, corner.plus(math.Abs(dx)+2*width, math.Abs(dy)+2*width), stroke, func(s spot) float64 {
		along := min(max(((s.x-from.x)*dx+(s.y-from.y)*dy)/(dx*dx+dy*dy), 0), 1)
		return s.distance(from.plus(along*dx, along*dy)) - width/2
	})
}

func (c *pngCanvas) text(at spot, height float64, text string, fill color.NRGBA) {
	face := c.faces[height]
	if face == nil {
		var err error
		if face, err = opentype.NewFace(c.typeface, &opentype.FaceOptions{Size: height * cellPixels, DPI: 72}); err != nil {
			c.err = err
			return
		}
		c.faces[height] = face
	}
	pen := font.Drawer{Dst: c.image, Src: image.NewUniform(fill), Face: face}
	pen.Dot.X = fixed.Int26_6(64*cellPixels*at.x) - pen.MeasureString(text)/2
	pen.Dot.Y = fixed.Int26_6(64 * cellPixels * (at.y + baseline*height))
	pen.DrawString(text)
}
