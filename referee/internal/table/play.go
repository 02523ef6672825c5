package table

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// maxLogLines ends take-backs, added time and changes of seat in a game that
// has had thousands, so that its record stays storable.
const maxLogLines = 4000

// Act carries out a person's action. The clock then stays held until Release.
func (t *Table) Act(now time.Time, p *Person, step int64, action string) error {
	g, seat := t.Game, t.SeatOf(p)
	action = strings.ToLower(action)
	step = g.pastCrossed(seat, step, action)
	switch {
	case g.repeats(p, step, game.ActionText(action)):
		return nil
	case seat == NoSeat:
		return wire.NotYourTurn
	case step != t.Step:
		return wire.StaleStep
	case !t.Playing() || !g.Awaits(seat):
		return wire.NotYourTurn
	case g.paused == byArbiter:
		return wire.Paused
	case t.flagged(now):
		return wire.OutOfTime
	case slices.Contains(g.forbidden(), action):
		return wire.IllegalMove.Because("forbidden")
	}
	return t.apply(now, seat, action)
}

// MarkHidden notes that the action just taken at a step followed a hidden window.
// That is kept only of the games that a moderator's report may study.
func (t *Table) MarkHidden(step int64) {
	g := t.Game
	if t.Correspondence != nil || !g.Settings.Rated && t.Fixture == nil {
		return
	}
	for i := len(g.Log) - 1; i >= 0 && g.Log[i].Step >= step; i-- {
		if note, _ := g.Log[i].Read(); note == "" {
			g.Log[i].Hidden = true
		}
	}
}

// ActForHall carries out what the game's module has decided for the hall.
func (t *Table) ActForHall(now time.Time, action string) error { return t.apply(now, NoSeat, action) }

func (t *Table) apply(now time.Time, seat int, action string) error {
	g, onClock := t.Game, t.Game.Decider()
	effect, err := g.play.Apply(g.playerAt(seat), action)
	if err != nil {
		return refuseAction(err)
	}
	var spent, credit time.Duration
	if seat == onClock {
		spent, credit = g.clock.press(seat, now, effect.TurnEnded)
	} else {
		g.clock.hold(onClock, now, 0)
	}
	g.turnStarts = append(g.turnStarts, g.clock.left)
	line := t.note(now, seat, game.ActionText(action))
	line.Spent, line.Credit = spent, credit
	t.Step++
	if seat != NoSeat {
		g.stranded[seat] = false
		t.Resume(now)
	}
	g.lapseProposal(seat)
	t.followSettling(now)
	if outcome := g.play.Outcome(); outcome.End != "" {
		g.close(outcome.End, outcome.Result)
	} else if g.paused == "" {
		t.awaitStranded(now)
	}
	if c := t.Correspondence; c != nil {
		if effect.TurnEnded || seat == NoSeat || g.Decider() != onClock {
			c.Turns++
		}
		t.followConditions(now, action)
	}
	return nil
}

func refuseAction(err error) error {
	if rule, ok := errors.AsType[game.Illegal](err); ok {
		return wire.IllegalMove.Because(string(rule))
	}
	return err
}

// forbidden lists the points that this table shows and refuses.
func (g *Game) forbidden() []string { return g.forbiddenIn(g.play.Position) }

func (g *Game) forbiddenIn(position game.Position) []string {
	if fouler, ok := position.(game.Fouler); ok && g.Settings.ShowFouls {
		return fouler.Forbidden()
	}
	return nil
}

// Release starts the held clock, now that the player to decide has been told
// of this step.
func (t *Table) Release(step int64, at time.Time) {
	if t.Held() && step == t.Step {
		t.Game.clock.since = at
	}
}

// Held tells whether a clock waits for Release.
func (t *Table) Held() bool {
	if !t.Playing() || t.Correspondence != nil || t.Game.paused != "" || !t.Game.clock.since.IsZero() {
		return false
	}
	_, runs := t.Game.play.OnClock()
	return runs
}

// SetRoundTrip records the measured delay to a player, which bounds their lag credit.
func (t *Table) SetRoundTrip(p *Person, roundTrip time.Duration) {
	if seat := t.SeatOf(p); seat != NoSeat && t.Playing() {
		t.Game.clock.roundTrip[seat] = roundTrip
	}
}

// Resign gives the game up.
func (t *Table) Resign(now time.Time, p *Person, step *int64) error {
	seat, err := t.mayEnd(p, step, "resign")
	if seat != NoSeat {
		t.lose(now, seat, "resign")
	}
	return err
}

// Abort calls off a game in which no player has acted.
func (t *Table) Abort(now time.Time, p *Person, step *int64) error {
	seat, err := t.mayEnd(p, step, "abort")
	switch {
	case seat == NoSeat:
		return err
	case t.Fixture != nil || t.Game.begun():
		return wire.NotAllowed
	}
	t.finish(now, seat, "abort", "")
	return nil
}

func (g *Game) begun() bool { return g.hasActed(0) || g.hasActed(1) }

// mayEnd gives the seat that may end the game; NoSeat with no error is a repeat.
func (t *Table) mayEnd(p *Person, step *int64, end string) (int, error) {
	seat := t.SeatOf(p)
	switch {
	case step != nil && t.Game.repeats(p, *step, game.End.Text(end)):
		return NoSeat, nil
	case seat == NoSeat:
		return NoSeat, wire.NotSeated
	case step != nil && *step != t.Step:
		return NoSeat, wire.StaleStep
	case !t.Playing():
		return NoSeat, wire.NoGame
	}
	return seat, nil
}

// hasActed tells whether a seat has ever acted on the board in this game.
func (g *Game) hasActed(seat int) bool {
	for _, line := range g.Log {
		if note, _ := line.Read(); line.Player == g.playerAt(seat) && note == "" {
			return true
		}
	}
	return false
}

// Rule ends the running game by a decision from outside: a win for a seat, or
// with NoSeat a draw, or no result at all if the end is forfeit or abort.
func (t *Table) Rule(now time.Time, end string, winner int) {
	switch {
	case winner != NoSeat:
		t.finish(now, NoSeat, end, t.Game.colourOf(winner))
	case end == "forfeit" || end == "abort":
		t.finish(now, NoSeat, end, "")
	default:
		t.finish(now, NoSeat, end, "draw")
	}
}

func (t *Table) lose(now time.Time, seat int, end string) {
	t.finish(now, seat, end, t.Game.colourOf(1-seat))
}

// finish ends a game for any reason that the board does not show.
func (t *Table) finish(now time.Time, by int, end, result string) {
	t.Game.clock.hold(t.Game.Decider(), now, 0)
	t.note(now, by, game.End.Text(end))
	t.Step++
	t.Game.close(end, result)
}

func (g *Game) close(end, result string) {
	g.End, g.Result = end, result
	g.paused, g.proposal, g.returnBy = "", nil, [2]time.Time{}
}
