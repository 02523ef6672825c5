package table

import (
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

const (
	draw     = "draw"
	takeback = "takeback"
	moreTime = "time"
)

type proposal struct {
	Kind string `json:"kind"`
	By   int    `json:"by"`
}

// Propose asks the opponent for a draw, a take-back or more time. If the
// opponent has just asked for the same draw or time, that is a yes.
func (t *Table) Propose(now time.Time, p *Person, kind string) error {
	g, seat := t.Game, t.SeatOf(p)
	switch {
	case kind != draw && kind != takeback && kind != moreTime:
		return wire.BadRequest.Because("kind")
	case seat == NoSeat:
		return wire.NotSeated
	case !t.Playing():
		return wire.NoGame
	case kind != takeback && g.proposal != nil && *g.proposal == proposal{kind, 1 - seat}:
		return t.Answer(now, p, kind, "yes")
	case kind != draw && (t.Fixture != nil || len(g.Log) > maxLogLines),
		kind == moreTime && !g.Settings.Timed(),
		kind == takeback && (g.Settings.NoTakebacks || g.actionsSinceLastOf(seat) == 0),
		t.Seats[1-seat].Person == nil,
		g.proposal != nil && *g.proposal != proposal{kind, seat}: // one that is being answered must not turn into another
		return wire.NotAllowed
	case slices.Contains(g.ignored[seat], kind):
		return wire.Declined
	}
	g.proposal, g.declined = &proposal{kind, seat}, nil
	return nil
}

// Answer settles the opponent's proposal. Naming its kind keeps a late yes
// from accepting a different one.
func (t *Table) Answer(now time.Time, p *Person, kind, answer string) error {
	g, seat := t.Game, t.SeatOf(p)
	switch {
	case answer != "yes" && answer != "no" && answer != "ignore":
		return wire.BadRequest.Because("answer")
	case seat == NoSeat:
		return wire.NotSeated
	case !t.Playing():
		return wire.NoGame
	case g.proposal == nil || *g.proposal != proposal{kind, 1 - seat}:
		return wire.NotAllowed
	case answer == "yes" && t.flagged(now):
		return wire.OutOfTime
	}
	if answer != "yes" {
		g.declined = g.proposal
	}
	g.proposal = nil
	switch {
	case answer == "ignore":
		g.ignored[1-seat] = append(g.ignored[1-seat], kind)
	case answer == "no":
	case kind == draw:
		t.finish(now, seat, "agreement", "draw")
	case kind == moreTime:
		t.AddTime(now, NoSeat, wire.AddedTime)
	default:
		count := g.actionsSinceLastOf(1 - seat)
		g.play = g.play.After(len(g.play.Steps) - count)
		g.rewindClocks()
		t.followSettling(now)
		t.note(now, 1-seat, game.TakeBack.Text(strconv.Itoa(count)))
		t.Step++
		if c := t.Correspondence; c != nil {
			c.Turns, c.conditions = c.Turns+1, [2][][]string{}
		}
	}
	return nil
}

// lapseProposal follows a seat's action. To play on is to decline.
func (g *Game) lapseProposal(seat int) {
	if g.declined != nil && g.declined.By == seat {
		g.declined = nil
	}
	switch {
	case g.proposal == nil:
	case g.proposal.By != seat:
		g.proposal, g.declined = nil, g.proposal
	case g.proposal.Kind == takeback:
		g.proposal = nil
	}
}

// AddTime gives whole seconds to a seat of the running game, or with NoSeat to both.
func (t *Table) AddTime(now time.Time, seat int, amount time.Duration) {
	seconds := int(amount / time.Second)
	t.Game.give(seat, time.Duration(seconds)*time.Second)
	t.note(now, seat, game.AddTime.Text(strconv.Itoa(seconds)))
}

// actionsSinceLastOf counts the actions back to and including a seat's last,
// or is 0 if it has none.
func (g *Game) actionsSinceLastOf(seat int) int {
	for i, step := range slices.Backward(g.play.Steps) {
		if step.By == g.playerAt(seat) {
			return len(g.play.Steps) - i
		}
	}
	return 0
}
