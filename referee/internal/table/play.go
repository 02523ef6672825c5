package table

import (
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/wire"
	"github.com/herna-hall/herna/rules"
)

// maxLogLines ends take-backs, added time and changes of seat in a game that
// has had thousands, so that its record stays storable.
const maxLogLines = 4000

// Size is the number of lines of the board on show.
func (t *Table) Size() int {
	if t.Game != nil {
		return rules.Variant(t.Game.Settings.Game).Size()
	}
	return rules.Variant(t.Settings.Game).Size()
}

// Act plays a stone, pass, choice, declaration, offer or pick, given as
// rules.Action writes it. The clock then stays held until Release.
func (t *Table) Act(now time.Time, p *Person, step int64, text string) error {
	g, seat := t.Game, t.SeatOf(p)
	action, unreadable := rules.ParseAction(text, t.Size())
	switch {
	case unreadable == nil && g.repeats(p, step, action.String()):
		return nil
	case seat == NoSeat:
		return wire.NotYourTurn
	case step != t.Step:
		return wire.StaleStep
	case !t.Playing() || seat != g.Decider():
		return wire.NotYourTurn
	case g.paused == byArbiter:
		return wire.Paused
	case t.flagged(now):
		return wire.OutOfTime
	case unreadable != nil:
		return illegal(unreadable)
	case g.Settings.ShowFouls && action.Kind == rules.Place && slices.Contains(g.board.Forbidden(), action.At):
		return wire.IllegalMove.Because("forbidden")
	}
	if err := g.apply(action); err != nil {
		return illegal(err)
	}
	outcome := g.board.Outcome()
	spent, credit := g.clock.press(seat, now, !outcome.Over && g.Decider() != seat)
	g.turnStarts = append(g.turnStarts, g.clock.left)
	line := t.note(now, seat, action.String())
	line.Spent, line.Credit = spent, credit
	t.Step++
	g.stranded[seat] = false
	if g.paused != "" {
		t.Resume(now)
	}
	if g.proposal != nil && (g.proposal.by != seat || g.proposal.kind == takeback) {
		g.proposal = nil
	}
	if outcome.Over {
		result := outcome.Winner.String()
		if outcome.Winner == rules.None {
			result = "draw"
		}
		g.close(outcome.End, result)
	} else {
		t.awaitStranded(now)
	}
	return nil
}

func illegal(err error) error {
	if broken, ok := errors.AsType[*rules.Error](err); ok {
		return wire.IllegalMove.Because(broken.Code)
	}
	return wire.IllegalMove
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
	return t.Playing() && t.Game.paused == "" && t.Game.clock.since.IsZero()
}

// SetRoundTrip records the measured delay to a player, which bounds their lag credit.
func (t *Table) SetRoundTrip(p *Person, roundTrip time.Duration) {
	if seat := t.SeatOf(p); seat != NoSeat && t.Playing() {
		t.Game.clock.roundTrip[seat] = roundTrip
	}
}

// Resign gives the game up.
func (t *Table) Resign(now time.Time, p *Person, step *int64) error {
	seat, err := t.mayEnd(p, step, "end:resign")
	if seat != NoSeat {
		t.lose(now, seat, "resign")
	}
	return err
}

// Abort calls off a game in which no stone has been placed.
func (t *Table) Abort(now time.Time, p *Person, step *int64) error {
	seat, err := t.mayEnd(p, step, "end:abort")
	switch {
	case seat == NoSeat:
		return err
	case t.Fixture != nil || t.Game.hasActed(0) || t.Game.hasActed(1):
		return wire.NotAllowed
	}
	t.finish(now, seat, "abort", "")
	return nil
}

// mayEnd gives the seat that may end the game; NoSeat with no error is a repeat.
func (t *Table) mayEnd(p *Person, step *int64, text string) (int, error) {
	seat := t.SeatOf(p)
	switch {
	case step != nil && t.Game.repeats(p, *step, text):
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
		if line.Player == seat^g.Opener && !isNote(line.Text) {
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
		t.finish(now, NoSeat, end, t.Game.colourOf(winner).String())
	case end == "forfeit" || end == "abort":
		t.finish(now, NoSeat, end, "")
	default:
		t.finish(now, NoSeat, end, "draw")
	}
}

func (t *Table) lose(now time.Time, seat int, end string) {
	t.finish(now, seat, end, t.Game.colourOf(1-seat).String())
}

// finish ends a game for any reason that the board does not show.
func (t *Table) finish(now time.Time, by int, end, result string) {
	t.Game.clock.hold(t.Game.Decider(), now, 0)
	t.note(now, by, "end:"+end)
	t.Step++
	t.Game.close(end, result)
}

func (g *Game) close(end, result string) {
	g.End, g.Result = end, result
	g.paused, g.proposal, g.returnBy = "", nil, [2]time.Time{}
}
