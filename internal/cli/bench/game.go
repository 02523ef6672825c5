package bench

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// match is two players at a table. It has no goroutine: the schedule and the
// players' connections drive it.
type match struct {
	crowd   *crowd
	watched bool

	mu      sync.Mutex
	players [2]*hallclient.Client
	nicks   [2]string
	table   int
	phase   phase
	script  []string
	ply     int // moves of the script that the opponent has seen
	step    int64
	mover   int
	backlog []due // moves whose time has come; the first may be in flight
	latest  due   // the last move sent, which spectators will see
}

type phase uint8

const (
	unsettled phase = iota // being set up, or looking for its place after a fault
	ready                  // the mover knows that it is to move
	inFlight
	starting // both have asked for the next game
)

// due is a scheduled move. One without a tally is played but not measured.
type due struct {
	at    time.Time
	tally *tally
}

// news is the little that a player needs of a table event.
type news struct {
	Step   int64    `json:"step"`
	Status string   `json:"status"`
	Turn   string   `json:"turn"`
	Add    []string `json:"add"`
}

// schedule makes a move due. It is sent at once if the one before it has
// arrived; if not it waits, since the rules demand it, with its delay running.
func (g *match) schedule(move due) {
	g.mu.Lock()
	g.backlog = append(g.backlog, move)
	g.advance()
}

// advance sends the next move if it can, and unlocks the game.
func (g *match) advance() {
	if g.phase != ready || len(g.backlog) == 0 {
		g.mu.Unlock()
		return
	}
	g.phase, g.latest = inFlight, g.backlog[0]
	side, player := g.mover, g.players[g.mover]
	command := fmt.Appendf(nil, `{"op":"move","table":%d,"step":%d,"at":%q}`, g.table, g.step, g.script[g.ply])
	if g.watched {
		g.crowd.audience.expect(g.step+1, g.latest)
	}
	g.mu.Unlock()
	player.Send(command, func(_ []byte, err error) {
		if err != nil {
			g.fault(side, err)
		}
	})
}

// hear takes an event, or the answer to a start, from one player's connection.
func (g *match) hear(side int, payload []byte) {
	now := time.Now()
	var n news
	if json.Unmarshal(payload, &n) != nil {
		return
	}
	g.mu.Lock()
	switch {
	case g.phase == inFlight && side != g.mover && len(n.Add) == 1 && n.Add[0] == g.script[g.ply]:
		g.arrived(now)
		g.ply, g.step, g.mover, g.phase = g.ply+1, n.Step, side, ready
		if g.crowd.hall.isFloor { // its games never end
			g.ply %= len(g.script)
		} else if g.ply == len(g.script) {
			g.crowd.finished.Add(1)
			g.rematch()
			return
		}
	case g.phase == starting && n.Status == wire.Playing && n.Turn == g.nicks[side]:
		g.step, g.mover, g.phase = n.Step, side, ready
	}
	g.advance()
}

// arrived settles the move in flight, unless it has been given up.
func (g *match) arrived(now time.Time) {
	if len(g.backlog) > 0 && g.backlog[0] == g.latest {
		g.backlog[0].tally.arrived(now.Sub(g.latest.at), g.watched)
		g.backlog = g.backlog[1:]
	}
}

// rematch asks for the next game, and unlocks this one.
func (g *match) rematch() {
	g.script, g.ply, g.phase = newScript(usualLength()), 0, starting
	g.mu.Unlock()
	for side, player := range g.players {
		player.Send(wire.Command{Op: "start", Table: g.table}, func(answer []byte, err error) {
			if err != nil {
				g.fault(side, err)
				return
			}
			g.hear(side, answer)
		})
	}
}

// fault counts a failed command, and after a pause asks how the game stands.
func (g *match) fault(side int, err error) {
	g.crowd.complain(err)
	time.AfterFunc(time.Second, func() { g.findPlace(side, nil) })
}

// findPlace fetches the snapshot and goes on from there. then, if not nil, is
// told how many of the moves that the players had seen are missing from it.
func (g *match) findPlace(side int, then func(missing int)) {
	g.players[side].Send(wire.Command{Op: "state", Table: g.table}, func(answer []byte, err error) {
		var t wire.Table
		if err != nil || json.Unmarshal(answer, &t) != nil {
			return // the next hello asks again
		}
		g.mu.Lock()
		if then != nil {
			then(max(0, g.ply-len(t.Moves)))
		}
		if g.phase == inFlight && len(t.Moves) > g.ply {
			g.arrived(time.Now())
		}
		switch {
		case t.Step < g.step && then == nil, g.phase == ready && t.Step == g.step: // nothing new
		case t.Status != wire.Playing:
			g.rematch()
			return
		default:
			g.resume(t)
		}
		g.advance()
	})
}

func (g *match) resume(t wire.Table) {
	g.ply, g.step, g.mover, g.phase = len(t.Moves), t.Step, 0, ready
	if t.Turn == g.nicks[1] {
		g.mover = 1
	}
}

// giveUp abandons the moves that wait their turn and, if all is set, the one in flight too.
func (g *match) giveUp(now time.Time, all bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var kept []due
	for _, move := range g.backlog {
		sent := g.phase == inFlight && move == g.latest
		if sent && !all {
			kept = append(kept, move)
			continue
		}
		move.tally.abandoned(now.Sub(move.at), sent)
	}
	g.backlog = kept
}

func (g *match) idle() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.backlog) == 0
}
