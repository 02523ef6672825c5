package games

import (
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// showPeriods turns the logged clocks, which hold the periods too, into what the players saw.
func showPeriods(steps []replayStep, control game.TimeControl) {
	if control.Periods == 0 {
		return
	}
	for i := range steps {
		steps[i].Periods = new([2]int)
		for player, left := range steps[i].ClocksMs {
			shown, periods := control.Face(time.Duration(left) * time.Millisecond)
			steps[i].ClocksMs[player], steps[i].Periods[player] = shown.Milliseconds(), periods
		}
	}
}
