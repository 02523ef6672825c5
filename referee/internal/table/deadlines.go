package table

import (
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// Why a game is paused.
const (
	byOutage  = "outage"
	byArbiter = "arbiter"
)

// Away starts the countdown of a player who has lost their connection.
func (t *Table) Away(now time.Time, p *Person) {
	seat := t.SeatOf(p)
	if seat == NoSeat {
		return
	}
	t.Seats[seat].Ready = false
	if t.Playing() && !t.Game.away(seat) {
		t.Game.returnBy[seat] = now.Add(t.Grace)
		t.noteAbsence(now, seat, game.Away)
	}
}

// Back ends a player's countdown, and an outage's pause if it waited for them.
func (t *Table) Back(now time.Time, p *Person) {
	seat := t.SeatOf(p)
	if seat == NoSeat || !t.Playing() {
		return
	}
	t.Game.returned, t.Game.stranded[seat] = true, false
	if t.Game.away(seat) {
		t.Game.returnBy[seat] = time.Time{}
		t.noteAbsence(now, seat, game.Back)
	}
	if t.Game.paused == byOutage && t.Game.Decider() == seat {
		t.Resume(now)
	}
}

// noteAbsence stops writing for a player who comes and goes without end.
func (t *Table) noteAbsence(now time.Time, seat int, note game.Note) {
	if len(t.Game.Log) < maxLogLines {
		t.note(now, seat, note.Text(""))
	}
}

func (g *Game) away(seat int) bool { return !g.returnBy[seat].IsZero() }

// Suspend pauses the running game for an outage, as of the last moment at
// which the hall was known to work. Calling it again renews the time allowed
// to return.
func (t *Table) Suspend(asOf, now time.Time) {
	if t.Game.paused == "" {
		t.pause(asOf, byOutage)
	}
	t.Game.resumeBy, t.Game.returned = now.Add(t.Grace), false
	t.Game.stranded = [2]bool{true, true}
	t.restartCountdowns(now)
}

// awaitStranded pauses again if the turn has come to a player who is still on
// the way back from an outage, or the quicker to return would gain by it.
func (t *Table) awaitStranded(now time.Time) {
	if g, seat := t.Game, t.Game.Decider(); g.stranded[seat] && !g.Players[seat].IsComputer() && now.Before(g.resumeBy) {
		t.pause(now, byOutage)
	}
}

// Excuse keeps absence from counting while the hall can let nobody back in.
func (t *Table) Excuse(asOf, now time.Time) {
	for seat := range t.Seats {
		// A marking's deadline runs for both, since either may still object.
		if (seat == t.Game.Decider() || t.Game.settling()) && t.Game.away(seat) && t.Seats[seat].Person != nil {
			t.Suspend(asOf, now)
		}
	}
	t.restartCountdowns(now)
}

// Pause stops the running game on an arbiter's word, until Resume.
func (t *Table) Pause(now time.Time) {
	if t.Game.paused != byArbiter {
		t.pause(now, byArbiter)
	}
}

func (t *Table) pause(asOf time.Time, why string) {
	t.Game.clock.hold(t.Game.Decider(), asOf, 0)
	t.Game.paused = why
	t.note(asOf, NoSeat, game.Pause.Text(why))
}

// Resume lets a paused game go on. The clock stays held until Release.
func (t *Table) Resume(now time.Time) {
	if t.Game.paused == "" {
		return
	}
	t.Game.paused = ""
	t.note(now, NoSeat, game.Resume.Text(""))
	t.restartCountdowns(now)
	t.Game.settleBy = time.Time{} // a pause gives a marking all its time again
	t.followSettling(now)
}

func (t *Table) restartCountdowns(now time.Time) {
	for seat := range t.Seats {
		if t.Game.away(seat) {
			t.Game.returnBy[seat] = now.Add(t.Grace)
		}
	}
}

func (t *Table) flagged(now time.Time) bool {
	falls := t.Game.clock.flagFalls(t.Game.Decider())
	return !falls.IsZero() && !now.Before(falls)
}

// Due is the moment at which the running game needs Expire, or zero.
func (t *Table) Due() time.Time {
	due, _, _ := t.nextDeadline()
	return due
}

func (t *Table) nextDeadline() (due time.Time, seat int, end string) {
	g := t.Game
	switch {
	case !t.Playing() || g.paused == byArbiter:
		return time.Time{}, NoSeat, ""
	case g.paused == byOutage:
		return g.resumeBy, NoSeat, ""
	case g.settling():
		return g.settleBy, NoSeat, ""
	}
	seat = g.Decider()
	due, end = g.clock.flagFalls(seat), "time"
	// The decider goes first, and so loses if both left at the same moment.
	for _, absent := range [2]int{seat, 1 - seat} {
		if g.away(absent) && (due.IsZero() || g.returnBy[absent].Before(due)) {
			due, seat, end = g.returnBy[absent], absent, "abandon"
		}
	}
	return due, seat, end
}

// Expire acts on the deadline that Due gave. The caller has made sure that the
// hall was reachable after it.
func (t *Table) Expire(now time.Time) {
	g := t.Game
	due, seat, end := t.nextDeadline()
	noShow := func(seat int) bool { return t.Fixture != nil && g.away(seat) && !g.hasActed(seat) }
	switch {
	case due.IsZero():
	case g.settling() && g.paused == "":
		for t.acceptForNext(due) {
		}
	case seat != NoSeat && noShow(seat) && noShow(1-seat):
		t.Rule(due, "forfeit", NoSeat)
	case seat != NoSeat && noShow(seat):
		t.lose(due, seat, "forfeit")
	case seat != NoSeat:
		t.lose(due, seat, end)
	case g.settling() || g.returned || !g.away(0) || !g.away(1):
		t.Resume(now)
	case t.Fixture != nil:
		t.Rule(now, "forfeit", NoSeat)
	default:
		t.Rule(now, "abort", NoSeat)
	}
}

// desert ends a friendly game that everybody has left: whoever went first loses.
func (t *Table) desert(now time.Time) {
	g, loser := t.Game, 0
	if g.away(1) && (!g.away(0) || g.returnBy[1].Before(g.returnBy[0])) {
		loser = 1
	}
	t.lose(now, loser, "abandon")
}
