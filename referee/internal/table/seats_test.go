package table

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// A record too long for the database would fail its commit, and so stop every game of the room.
func TestChangingSeatsCannotGrowALogWithoutEnd(t *testing.T) {
	now, restless := time.Now(), &Person{ID: 2}
	table := &Table{Settings: wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5}}, Grace: time.Minute}
	for seat, p := range []*Person{{ID: 1}, restless} {
		table.Join(p)
		table.Sit(now, seat, p)
	}
	table.Begin(now, "code", 0)
	for range maxLogLines {
		if err := table.Stand(now, restless); err != nil {
			t.Fatal(err)
		}
		seat, err := table.FreeSeat(restless)
		if errors.Is(err, wire.NotAllowed) && len(table.Game.Log) > maxLogLines {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		table.Sit(now, seat, restless)
	}
	t.Errorf("the log has %d lines, and the seat can still be taken", len(table.Game.Log))
}

func TestAMoveShowsThatItsPlayerIsBackFromAnOutage(t *testing.T) {
	now, players := time.Now(), []*Person{{ID: 1}, {ID: 2}}
	table := &Table{Settings: wire.Settings{Spec: game.Spec{Game: "gomoku"}}, Grace: time.Minute}
	for seat, p := range players {
		table.Sit(now, seat, p)
	}
	table.Begin(now, "code", 0)
	table.Suspend(now, now)
	for seat, move := range []string{"h8", "h9"} {
		if err := table.Act(now, players[seat], table.Step, move); err != nil {
			t.Fatal(err)
		}
	}
	if why := table.Game.Paused(); why != "" {
		t.Errorf("both have moved, and the game is paused for an %s", why)
	}
}
