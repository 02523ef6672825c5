package tourney

import (
	"github.com/herna-hall/herna/internal/events/pairing"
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
	t.logAbout(by, "hurry", 0)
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
	t.logAbout(by, "stop", 0)
	if t.InRound() {
		t.Rounds, t.Ending = t.Round, EndOrganiser
	} else {
		t.end(EndOrganiser, by.Now)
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
// Rounds already paired stand. A game in play must be ended at its table first.
func (t Tournament) Rule(by Actor, round, board int, outcome pairing.Outcome, reason string) error {
	p := t.Pairing(round, board)
	if p == nil {
		return wire.NoGame
	}
	if err := by.CheckRuling(t.Event, p.Players, p.Game != "", pairing.Outcome(p.Outcome), outcome); err != nil {
		return err
	}
	switch {
	case p.Outcome == string(outcome):
		return nil
	case p.Outcome == "" && p.Game != "":
		return wire.GameRunning
	case p.Game != "":
		t.Verdicts = append(t.Verdicts, by.verdict(p.Game, outcome, reason))
	}
	t.Acts = append(t.Acts, by.Ruling(round, board, change(p.Outcome, outcome), reason))
	if p.Outcome == "" {
		t.Decide(p, outcome, by.Now)
		return nil
	}
	p.Outcome = string(outcome)
	if t.Status.Over() {
		t.place()
	}
	return nil
}

// Ruling is the log's line for an outcome that the actor has given.
func (a Actor) Ruling(round, board int, detail, reason string) contests.Act {
	act := a.Act("rule")
	act.Round, act.Board, act.Detail, act.Reason = round, board, detail, Tidy(reason)
	return act
}
