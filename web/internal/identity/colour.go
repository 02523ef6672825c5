package identity

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
)

type colour [3]uint8

// readable is WCAG's least contrast for text.
const readable = 4.5

var (
	black = colour{}
	white = colour{255, 255, 255}

	// The darkest ground of text by day and the lightest by night, among those of styles/base/tokens.css.
	dayGround   = colour{0xec, 0xe1, 0xcc}
	nightGround = colour{0x24, 0x35, 0x2a}
)

func parseColour(text string) (colour, bool) {
	digits, marked := strings.CutPrefix(text, "#")
	parts, err := hex.DecodeString(digits)
	if !marked || err != nil || len(parts) != len(colour{}) {
		return colour{}, false
	}
	return colour(parts), true
}

func (c colour) String() string { return "#" + hex.EncodeToString(c[:]) }

func (c colour) luminance() (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		if part := float64(c[i]) / 255; part <= 0.04045 {
			sum += weight * part / 12.92
		} else {
			sum += weight * math.Pow((part+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(a, b colour) float64 {
	both := []float64{a.luminance() + 0.05, b.luminance() + 0.05}
	return slices.Max(both) / slices.Min(both)
}

// readableOn moves a colour towards black or white, no further than it must.
func (c colour) readableOn(ground, towards colour) colour {
	mixed := c
	for percent := 1; contrast(mixed, ground) < readable; percent++ {
		for i := range c {
			mixed[i] = uint8((int(c[i])*(100-percent) + int(towards[i])*percent) / 100) //nolint:gosec // between two bytes
		}
	}
	return mixed
}

// palette is what the pages make of the hall's colour. The beam has it as it is; text has its nearest readable shade.
type palette struct{ beam, onBeam, day, night colour }

func paletteOf(c colour) palette {
	p := palette{c, white, c.readableOn(dayGround, black), c.readableOn(nightGround, white)}
	if contrast(c, black) > contrast(c, white) {
		p.onBeam = black
	}
	return p
}

// css leaves the colours that mean something, such as success or danger, as they are.
func (p palette) css() string {
	return fmt.Sprintf(`:root { --link: var(--day, %[3]s) var(--night, %[4]s); }
.primary, .tabs { --accent: var(--link); }
.beam { --beam: %[1]s; --on-beam: %[2]s; --brass: %[2]s; background: %[1]s; box-shadow: inset 0 -1px 0 var(--line); }
.beam-menu { --focus: var(--text); }
a.beam-link:hover { text-decoration: underline; }
`, p.beam, p.onBeam, p.day, p.night)
}
