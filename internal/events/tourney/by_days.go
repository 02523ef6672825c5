package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
)

// News is what an event by days needs to know, to go on.
type News struct {
	Now     time.Time
	Endings []contests.Ending
	Banned  []int64 // of its entrants
	NewCode func() string
}

// outcome is that of a game that has ended, from the opener's side; else it is pending.
func (n News) outcome(code string) pairing.Outcome {
	e := find(n.Endings, func(e contests.Ending) bool { return e.Code == code })
	switch {
	case e == nil:
		return pairing.Pending
	case e.End == game.Cycle:
		return pairing.Draw
	case e.Result == "":
		return pairing.BothAbsent
	case e.Result == "draw":
		return pairing.Draw
	}
	outcome := pairing.FirstWins
	if e.End == "forfeit" {
		outcome = pairing.SecondAbsent
	}
	if (e.Result == "black") != (e.Black == 0) {
		return outcome.Reversed()
	}
	return outcome
}

// begin adds a game to an event's journal, and returns its code.
func (n News) begin(e contests.Event, j *contests.Journal, players [2]int64, place wire.EventTable) (string, error) {
	module, err := games.Find(e.Game)
	if err != nil {
		return "", err
	}
	game := correspondence.New{
		Code: n.NewCode(), Room: e.Room, Spec: e.Spec, Class: games.ClassOf(module.Info), Days: e.Days, Rated: e.Rated, NoTakebacks: true,
		Players: players, Event: e.ID, Official: e.Official(), Tag: string(wire.Encode(place)),
	}
	j.Begun = append(j.Begun, game)
	return game.Code, nil
}

// halt ends a running game with an outcome given from the opener's side.
func halt(code string, outcome pairing.Outcome) correspondence.Halt {
	points, end := outcome.Points(), "arbiter"
	if outcome.Forfeit() {
		end = "forfeit"
	}
	return correspondence.Halt{Code: code, End: end, Winner: slices.Index(points[:], 1)}
}

func abort(code string) correspondence.Halt {
	return correspondence.Halt{Code: code, End: "abort", Winner: -1}
}

// Advance begins a round robin by days, all its rounds at once, and later takes its games' results.
func (t Tournament) Advance(n News) (err error) {
	if t.Status == contests.Scheduled && (!n.Now.Before(t.Starts) || !t.NextRound.IsZero()) {
		t.drawAll(n)
	}
	if t.Status != contests.Running {
		return nil
	}
	for i := range t.Pairings {
		switch p := &t.Pairings[i]; {
		case p.Outcome != "":
		case p.Game == "":
			if p.Game, err = n.begin(t.Event, &t.Journal, p.Players, wire.EventTable{Round: p.Round, Board: p.Board}); err != nil {
				return err
			}
		default:
			if p.Outcome = t.lessDisqualified(p.Players, string(n.outcome(p.Game))); pairing.Outcome(p.Outcome).Forfeit() {
				act := t.logAbout(Actor{Now: n.Now}, "forfeit", 0)
				act.Round, act.Board, act.Detail = p.Round, p.Board, p.Outcome
			}
		}
	}
	if len(t.running()) == 0 {
		t.end("", n.Now)
	}
	return nil
}

func (t Tournament) drawAll(n News) {
	for _, account := range n.Banned {
		t.MarkAbsent(account, n.Now)
	}
	if n.Now.Before(t.Starts) {
		t.Starts = n.Now
	}
	everybody := func(int64) bool { return true }
	for !t.Status.Over() && t.Round < t.Rounds {
		draw := t.Draw(everybody)
		t.Begin(draw, draw.Pair(), everybody, n.Now)
	}
}

// running lists the pairings whose games are in play.
func (t Tournament) running() []contests.Pairing {
	return slices.DeleteFunc(slices.Clone(t.Pairings), func(p contests.Pairing) bool { return p.Game == "" || p.Outcome != "" })
}

// RunningOf lists a player's pairings whose games are in play.
func (t Tournament) RunningOf(account int64) []contests.Pairing {
	return slices.DeleteFunc(t.running(), func(p contests.Pairing) bool { return account == 0 || !slices.Contains(p.Players[:], account) })
}

// StartByDays has a round robin by days begin ahead of its time.
func (t Tournament) StartByDays(by Actor) error {
	switch {
	case !by.Organises(t.Event):
		return NotOrganiser
	case !t.ByDays() || t.Status != contests.Scheduled:
		return wire.NotAllowed
	case t.Entered() < 2:
		return wire.NotAllowed.Because(EndTooFew)
	}
	t.NextRound = by.Now
	t.logAbout(by, "hurry", 0).Round++
	return nil
}

// giveUpGames ends the games by days of a player who is out. One who was put out loses no rating by it.
func (t Tournament) giveUpGames(entry contests.Entry) {
	end := "forfeit"
	if entry.State == contests.EntryWithdrawn {
		end = correspondence.Withdrawal
	}
	for _, p := range t.RunningOf(entry.Account) {
		t.Halted = append(t.Halted, correspondence.Halt{Code: p.Game, End: end, Winner: 1 - slices.Index(p.Players[:], entry.Account)})
	}
}

// callOffByDays aborts the games that are running. Those that have ended keep their ratings.
func (t Tournament) callOffByDays(by Actor) {
	for _, p := range t.running() {
		t.Halted = append(t.Halted, abort(p.Game))
	}
	t.logAbout(by, "call-off", 0).Round = 0
	t.Status, t.Ending, t.Ended, t.NextRound = contests.Cancelled, EndOrganiser, by.Now, time.Time{}
}
