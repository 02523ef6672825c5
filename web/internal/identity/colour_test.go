package identity

import (
	"math"
	"os"
	"regexp"
	"testing"
)

func TestContrastIsAsWCAGDefinesIt(t *testing.T) {
	if got := contrast(colour{0x76, 0x76, 0x76}, white); math.Abs(got-4.54) > 0.005 {
		t.Errorf("#767676 on white has %.3f", got)
	}
}

func TestTextIsReadableWhateverTheColour(t *testing.T) {
	tokens, err := os.ReadFile("../../client/src/styles/base/tokens.css")
	if err != nil {
		t.Fatal(err)
	}
	grounds := regexp.MustCompile(`--(bg|surface|sunken|on-accent|\w+-soft): var\(--day, (#\w+)\) var\(--night, (#\w+)\)`).FindAllStringSubmatch(string(tokens), -1)
	if len(grounds) < 7 {
		t.Fatalf("found only the grounds %v", grounds)
	}
	for i := range 16 * 16 * 16 {
		p := paletteOf(colour{uint8(i / 256 * 17), uint8(i / 16 % 16 * 17), uint8(i % 16 * 17)})
		for _, ground := range grounds {
			day, _ := parseColour(ground[2])
			night, _ := parseColour(ground[3])
			if min(contrast(p.day, day), contrast(p.night, night), contrast(p.beam, p.onBeam)) < 4.5 {
				t.Fatalf("%v is unreadable on the beam or on %s", p, ground[1])
			}
		}
	}
}
