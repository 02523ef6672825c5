package table

import (
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// settleTime is how long the players of a live game have to agree on the dead stones.
const settleTime = 3 * time.Minute

var accept, playOn = game.Action(game.OpChoose, game.Accept), game.Action(game.OpChoose, game.PlayOn)

// silence is the hall's action for when the players let the deadline of a marking pass; else empty.
func (g *Game) silence() string {
	if settler, ok := g.play.Position.(game.Settler); ok {
		return settler.Silence()
	}
	return ""
}

func (g *Game) settling() bool { return g.silence() != "" }

// followSettling gives a marking its time as it begins. Absence does not count during one, so it counts anew after it.
func (t *Table) followSettling(now time.Time) {
	switch g := t.Game; {
	case g.settling() && g.settleBy.IsZero():
		g.settleBy = now.Add(settleTime)
	case !g.settling() && !g.settleBy.IsZero():
		g.settleBy = time.Time{}
		t.restartCountdowns(now)
	}
}

// acceptForNext takes the next player's silence for their consent to the hall's proposal.
func (t *Table) acceptForNext(now time.Time) bool {
	return t.Playing() && t.Game.settling() && t.ActForHall(now, t.Game.silence()) == nil
}

// pastCrossed gives the step at which an action counts. An acceptance may cross the opponent's, which has changed no stone.
// A return to play may cross their marks too, or a stream of those could hold it off until the deadline.
func (g *Game) pastCrossed(seat int, step int64, action string) int64 {
	if g == nil || seat == NoSeat || action != accept && action != playOn {
		return step
	}
	for _, line := range g.Log {
		op, _ := game.Operation(line.Text)
		crosses := line.Text == accept || action == playOn && (op == game.OpDead || op == game.OpAlive)
		if crosses && line.Step == step && line.Player == g.playerAt(1-seat) {
			step++
		}
	}
	return step
}
