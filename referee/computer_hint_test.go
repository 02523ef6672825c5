package referee

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

func TestWithEveryEngineTakenAHintIsRefusedOrDroppedButTheGameGoesOn(t *testing.T) {
	defer func(usual *engine.Pool) { engine.Shared = usual }(engine.Shared)
	engine.Shared = engine.NewPool(0)
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		table := ann.challenge(untimedGomoku, 6, "black").Table
		ann.refused(wire.RateLimited, "hint", "table", table)

		hint := w.server.request(ann, wire.Encode(wire.Command{Op: "hint", Table: table}))
		w.pass(time.Second)
		ann.playComputer(table, "h8")
		want(t, "the hint is dropped once she has moved", errors.Is((<-hint).err, wire.StaleStep), true)
		w.pass(longestThought)
		want(t, "moves", len(ann.state(table).Moves), 2)
	})
}
