package web

import (
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/played"
)

func TestAPictureOfReversiHasTurnedDiscsAndRowOneOnTop(t *testing.T) {
	h := newHall(t)
	ann := h.Member("ann")
	code := h.play(ann, h.Member("bob"), func(g *played.Game) {
		spec := game.Spec{Game: "reversi", Opening: "none"}
		storetest.SetLog(g, spec, "f5 d6")
		play, err := games.Replay(spec, g.Actions...)
		check(t, err)
		g.SetPlayed(play)
	})
	picture, err := png.Decode(strings.NewReader(ann.Get("/games/" + code + "/picture.png").Want(http.StatusOK).Body))
	check(t, err)
	const margin = 1.15 // from the edge to the middle of the first square, in squares
	square, seen := float64(picture.Bounds().Dx())/(7+2*margin), ""
	for row := 2.0; row < 6; row++ {
		for column := 2.0; column < 6; column++ {
			// Beside the middle, where a disc has its number.
			switch red, green, _, _ := picture.At(int((margin+column+0.3)*square), int((margin+row)*square)).RGBA(); {
			case red > 0xc000:
				seen += "O"
			case green < 0x6000:
				seen += "X"
			default:
				seen += "."
			}
		}
		seen += " "
	}
	if seen != ".... .OX. .OXX .O.. " {
		t.Errorf("c3 to f6 are %q", seen)
	}
}
