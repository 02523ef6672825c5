package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

// Actor is whoever asks for a change, and when. The zero ID is a visitor.
type Actor struct {
	ID   int64
	Role users.Role
	Now  time.Time
}

func (a Actor) overseer() bool { return a.Role == users.Admin || a.Role == users.Arbiter }

// Organises reports whether the actor may admit, refuse, start and end.
// The hall's admins and arbiters may in every event.
func (a Actor) Organises(e contests.Event) bool {
	return a.ID != 0 && a.ID == e.Organiser || a.overseer()
}

// Arbitrates reports whether the actor may pause, add time and rule on results.
func (a Actor) Arbitrates(e contests.Event) bool {
	return a.ID != 0 && a.ID == e.Arbiter || a.overseer()
}

// Act begins a line of an event's log.
func (a Actor) Act(action string) contests.Act {
	return contests.Act{Actor: a.ID, Action: action, At: a.Now}
}

// CheckRuling says whether the actor may give a game another outcome.
func (a Actor) CheckRuling(e contests.Event, players [2]int64, begun bool, to pairing.Outcome) error {
	side := slices.Index(players[:], a.ID)
	switch {
	case !a.Arbitrates(e):
		return NotArbiter
	case !slices.Contains(pairing.Rulings, to):
		return wire.BadRequest.Because("outcome")
	case e.Status == contests.Cancelled:
		return wire.NotAllowed
	case side >= 0 && !concedes(side, begun, to):
		return OwnGame
	}
	return nil
}

// concedes reports whether an outcome is the worst for a side. Once a game has
// begun a forfeit is not, since it would spare the loser's rating.
func concedes(side int, begun bool, outcome pairing.Outcome) bool {
	return outcome.Points()[1-side] == 1 && (outcome.Played() || !begun)
}

// Decision is the outcome that an arbiter gives a game.
type Decision struct {
	Outcome pairing.Outcome
	Reason  string
	Was     *string // what the arbiter took the game's outcome to be, if they say
}

// replaces says whether the decision changes a game's present outcome, or why it may not.
func (d Decision) replaces(outcome, code string) (bool, error) {
	switch {
	case outcome == string(d.Outcome):
		return false, nil
	case d.Was != nil && *d.Was != outcome:
		return false, ResultChanged
	case outcome == "" && code != "":
		return false, wire.GameRunning
	}
	return true, nil
}

// verdict makes a stored game, and so the ratings, follow an outcome given from the opener's side.
func (a Actor) verdict(game string, outcome pairing.Outcome, reason string) contests.Verdict {
	return contests.Verdict{Game: game, Points: outcome.Points(), Void: !outcome.Played(), By: a.ID, Reason: Tidy(reason)}
}

// ruling is the log's line for a decision that replaces an outcome.
func (a Actor) ruling(round, board int, from string, d Decision) contests.Act {
	act := a.Act("rule")
	act.Round, act.Board, act.Detail, act.Reason = round, board, string(d.Outcome), Tidy(d.Reason)
	if from != "" {
		act.Detail = from + " → " + act.Detail
	}
	return act
}
