package table

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Game is one game at a table. Its arrays go by seat.
type Game struct {
	Code     string
	Module   *game.Module
	Settings wire.Settings
	Players  [2]*Person
	Opener   int
	Started  time.Time
	// Log is every action and note so far. The caller stamps and stores new lines.
	Log     []game.Line
	End     string
	Result  string
	Ratings []wire.RatingChange
	// PointsHeld says that there are no Ratings until a moderator has looked.
	PointsHeld bool

	play      *game.Play
	firstStep int64
	clock     clock
	timeAdded time.Duration
	// turnStarts has the clocks at the start of each standing action's
	// decision, and last of the present one, for take-backs.
	turnStarts [][2]time.Duration

	returnBy [2]time.Time // zero for a player who is here
	paused   string
	resumeBy time.Time
	stranded [2]bool   // not heard from since an outage
	returned bool      // somebody has been back since the outage
	settleBy time.Time // zero unless dead stones are being marked
	proposal *proposal
	declined *proposal
	ignored  [2][]string // kinds of proposal that a seat may no longer make
}

// newGame takes settings that have been through Check.
func newGame(code string, s wire.Settings, players [2]*Person, opener int, step int64) *Game {
	module, play, err := start(s.Spec)
	if err != nil {
		panic(err)
	}
	g := &Game{Code: code, Module: module, Settings: s, Players: players, Opener: opener, firstStep: step, play: play, clock: newClock(s.TimeControl)}
	g.turnStarts = append(g.turnStarts, g.clock.left)
	return g
}

func start(spec game.Spec) (*game.Module, *game.Play, error) {
	module, err := games.Find(spec.Game)
	if err != nil {
		return nil, nil, err
	}
	play, err := games.Replay(spec)
	return module, play, err
}

// Position gives a copy of the position.
func (g *Game) Position() game.Position { return g.play.Clone() }

// Decider is the seat that is next.
func (g *Game) Decider() int {
	next, _ := g.play.OnClock()
	return g.seatOf(next)
}

// Awaits tells whether the position has a prompt for a seat, or with NoSeat for the hall.
func (g *Game) Awaits(seat int) bool { return g.End == "" && g.play.Prompt(g.playerAt(seat)) != nil }

// Left is a seat's time at a moment.
func (g *Game) Left(seat int, now time.Time) time.Duration {
	return g.clock.read(g.Decider(), now)[seat]
}

// Paused says why the game stands still, or is empty.
func (g *Game) Paused() string { return g.paused }

// Winner is the seat that won, or NoSeat.
func (g *Game) Winner() int {
	for seat := range g.Players {
		if g.Result == g.colourOf(seat) {
			return seat
		}
	}
	return NoSeat
}

func (g *Game) seatOf(p game.Player) int {
	if p == game.Hall {
		return NoSeat
	}
	return int(p) ^ g.Opener
}

func (g *Game) playerAt(seat int) game.Player { return game.Player(g.seatOf(game.Player(seat))) }

func (g *Game) colourOf(seat int) string {
	if seat == g.blackSeat() {
		return "black"
	}
	return "white"
}

func (g *Game) blackSeat() int {
	black, _ := g.play.Colours()
	return g.seatOf(black)
}

// byOpener reorders a pair between seat order and opener-first order.
func byOpener[T any](g *Game, pair [2]T) [2]T { return [2]T{pair[g.Opener], pair[1-g.Opener]} }

// rewindClocks follows a take-back.
func (g *Game) rewindClocks() {
	kept := len(g.play.Steps)
	g.turnStarts = g.turnStarts[:kept+1]
	g.clock.left, g.clock.since, g.clock.thought = g.turnStarts[kept], time.Time{}, 0
}

// give adds time to a seat, or to both, so that no take-back removes it.
func (g *Game) give(to int, amount time.Duration) {
	g.timeAdded += amount
	for seat := range g.Players {
		if to != NoSeat && to != seat {
			continue
		}
		g.clock.left[seat] += amount
		for i := range g.turnStarts {
			g.turnStarts[i][seat] += amount
		}
	}
}

// note appends a line to the running game's log, and returns it.
func (t *Table) note(now time.Time, seat int, text string) *game.Line {
	g := t.Game
	g.Log = append(g.Log, game.Line{Step: t.Step, Player: g.playerAt(seat), Text: text, Clocks: byOpener(g, g.clock.read(g.Decider(), now))})
	return &g.Log[len(g.Log)-1]
}

// repeats tells whether a person has already done just this at that step.
func (g *Game) repeats(p *Person, step int64, text string) bool {
	if g == nil {
		return false
	}
	for _, line := range slices.Backward(g.Log) {
		if line.Step < step {
			break
		}
		if line.Step == step && line.Text == text && line.Player != game.Hall && g.Players[g.seatOf(line.Player)].ID == p.ID {
			return true
		}
	}
	return false
}
