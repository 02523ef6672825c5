package table

import (
	"encoding/json"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Correspondence marks the table of a game by days. It has no owner and shows that one game.
// Its players hold their seats, the opener's first, whether or not they are among its people.
type Correspondence struct {
	// The caller keeps these two current, and enforces the deadline.
	Deadline   time.Time
	LeaveUntil [2]time.Time
	// Turns rises whenever a turn begins.
	Turns int

	conditions [2][][]string
}

// pending is what a correspondence game has beside its log.
type pending struct {
	Proposal   *proposal     `json:"proposal,omitempty"`
	Declined   *proposal     `json:"declined,omitempty"`
	Ignored    [2][]string   `json:"ignored,omitzero"`
	Conditions [2][][]string `json:"conditions,omitzero"`
}

// RestoreByDays gives a correspondence game a table, with nobody at it.
func RestoreByDays(number int, step int64, s Saved, stored Stored, players [2]*Person) (*Table, error) {
	s.Players, s.Invited = [2]int64{0, 1}, []int64{players[0].ID, players[1].ID}
	t, err := Restore(number, step, s, &stored, func(seat int64) *Person { return players[seat] })
	if err != nil {
		return nil, err
	}
	t.Correspondence, t.Seats = &Correspondence{}, [2]Seat{{Person: players[0]}, {Person: players[1]}}
	return t, nil
}

// SavePending gives the proposals and conditional moves of a correspondence game, as JSON.
func (t *Table) SavePending() string {
	g := t.Game
	return string(wire.Encode(pending{g.proposal, g.declined, g.ignored, t.Correspondence.conditions}))
}

// RestorePending undoes SavePending.
func (t *Table) RestorePending(state string) error {
	var p pending
	if err := json.Unmarshal([]byte(state), &p); err != nil {
		return err
	}
	t.Game.proposal, t.Game.declined, t.Game.ignored, t.Correspondence.conditions = p.Proposal, p.Declined, p.Ignored, p.Conditions
	return nil
}

// DrawOfferedBy gives the seat whose offer of a draw is open, or NoSeat.
func (g *Game) DrawOfferedBy() int {
	if g.proposal == nil || g.proposal.Kind != draw {
		return NoSeat
	}
	return g.proposal.By
}

// AwaitsNoPerson tells whether it is for the computer, or the hall itself, to act in the running game.
func (t *Table) AwaitsNoPerson() bool {
	return t.Playing() && (t.Game.Awaits(NoSeat) || t.Game.Players[t.Game.Decider()].IsComputer())
}

// Overstep ends a correspondence game whose deadline has passed. In a marking it only ends that player's turn.
func (t *Table) Overstep(now time.Time) {
	if !t.acceptForNext(now) {
		t.lose(now, t.Game.Decider(), "time")
	}
}

// Abandon ends a correspondence game for a seat that will never be back.
func (t *Table) Abandon(now time.Time, seat int) {
	if t.Fixture == nil && !t.Game.begun() {
		t.Rule(now, "abort", NoSeat)
	} else {
		t.lose(now, seat, "abandon")
	}
}

// Withdraw ends a correspondence game for a seat that has left its event.
func (t *Table) Withdraw(now time.Time, seat int) {
	if t.Game.hasActed(seat) {
		t.lose(now, seat, "resign")
	} else {
		t.Rule(now, "forfeit", 1-seat)
	}
}

func (t *Table) viewByDays(v *wire.Table) {
	c := t.Correspondence
	if t.Playing() {
		v.Deadline = c.Deadline.UnixMilli()
	}
	for seat, shown := range v.Seats {
		p := t.Seats[seat].Person
		shown.Rating = games.StrengthAt(p.Ratings, t.Settings.Spec, t.Settings.TimeControl)
		shown.Offline = !p.IsComputer() && (p.Offline || !t.has(p))
		shown.Hidden = shown.Hidden && !shown.Offline
		if until := c.LeaveUntil[seat]; !until.IsZero() {
			shown.LeaveUntil = until.UnixMilli()
		}
	}
}
