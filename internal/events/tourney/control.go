package tourney

import (
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// Hurry starts the first round ahead of its time, or ends a break.
func (t Tournament) Hurry(by Actor) error {
	switch {
	case !by.Organises(t.Event):
		return NotOrganiser
	case t.Due().IsZero() || t.Paused:
		return wire.NotAllowed
	case t.Entered() < 2:
		return wire.NotAllowed.Because(EndTooFew)
	}
	if t.Round == 0 && by.Now.Before(t.Starts) {
		t.Starts = by.Now
	}
	t.NextRound = by.Now
	t.logAbout(by, "hurry", 0).Round++
	return nil
}

// Stop makes the current round the last, or cancels an event that has had none.
func (t Tournament) Stop(by Actor) error {
	switch {
	case !by.Organises(t.Event):
		return NotOrganiser
	case t.Status.Over():
		return wire.NotAllowed
	}
	switch {
	case t.ByDays():
		t.callOffByDays(by)
	case t.Round == 0:
		t.logAbout(by, "call-off", 0)
		t.end(EndOrganiser, by.Now)
	case t.Format == contests.Arena:
		t.stopArena(by)
	case !t.InRound():
		t.logAbout(by, "stop", 0)
		t.end(EndOrganiser, by.Now)
	case t.Round < t.Rounds:
		t.logAbout(by, "last-round", 0)
		t.Rounds, t.Ending = t.Round, EndOrganiser
	}
	return nil
}

// Pause holds or releases the event: no round is paired meanwhile.
func (t Tournament) Pause(by Actor, paused bool) error {
	switch {
	case !by.Arbitrates(t.Event):
		return NotArbiter
	case !t.Status.Live():
		return wire.NotAllowed
	case paused == t.Paused:
	case paused:
		t.logAbout(by, "pause", 0)
	default:
		t.logAbout(by, "resume", 0)
	}
	t.Paused = paused
	return nil
}

// Rule gives a board an outcome, and has the stored game and its ratings follow.
// Rounds already paired stand. A live game in play must be ended at its table first.
func (t Tournament) Rule(by Actor, round, board int, d Decision) error {
	p := t.Pairing(round, board)
	if p == nil {
		return wire.NoGame
	}
	if err := by.CheckRuling(t.Event, p.Players, p.Game != "", d.Outcome); err != nil {
		return err
	}
	if p.Players[1] == 0 || t.Format == contests.Knockout && p.Match == 0 {
		return wire.NotAllowed
	}
	if t.ByDays() && p.Outcome == "" {
		t.Ruled, t.Acts = append(t.Ruled, halt(p.Game, d.Outcome)), append(t.Acts, by.ruling(round, board, "", d))
		return nil
	}
	if changes, err := d.replaces(p.Outcome, p.Game); !changes {
		return err
	}
	if p.Game != "" {
		t.Verdicts = append(t.Verdicts, by.verdict(p.Game, d.Outcome, d.Reason))
	}
	t.Acts = append(t.Acts, by.ruling(round, board, p.Outcome, d))
	pending := p.Outcome == ""
	p.Outcome = string(d.Outcome)
	switch {
	case pending:
		t.settle(by.Now)
	case t.Status.Over():
		t.place()
	default:
		t.reconsider(by.Now)
	}
	return nil
}
