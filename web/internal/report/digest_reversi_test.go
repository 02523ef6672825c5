package report

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

func TestDealtMovesAndForcedPassesAreDigested(t *testing.T) {
	log := []game.Line{{Player: game.Hall, Text: "deal:c4e3f2c6e6f3g3b3"}}
	for i, move := range []string{"a2", "g2", "h1", "b7"} {
		log = append(log, game.Line{Player: []game.Player{0, 1, 0, 0}[i], Text: game.ActionText(move), Spent: time.Second})
	}
	d := digest(game.Spec{Game: "reversi", Opening: "balanced"}, log)
	const want = "[{-1 b3 white 0s 0s} {0 a2 black 1s 0s} {1 g2 white 1s 0s} {0 h1 black 1s 0s} {1 pass  0s 0s} {0 b7 black 1s 0s}] [3s 1s] []"
	if got := fmt.Sprint(d.Moves[7:], d.Thinking, d.Choices); got != want {
		t.Error(got)
	}
}
