package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/store/contests"
)

// Why an event ends before its last round.
const (
	EndTooFew    = "too-few"
	EndNoPairing = "no-pairing"
	EndOrganiser = "organiser"
)

// Boards returns the latest round's pairings, to be changed in place.
func (t Tournament) Boards() []contests.Pairing {
	first, _ := slices.BinarySearchFunc(t.Pairings, t.Round, func(p contests.Pairing, round int) int { return p.Round - round })
	return t.Pairings[first:]
}

// BoardOf returns a player's last pairing in the latest round, or nil.
func (t Tournament) BoardOf(account int64) *contests.Pairing {
	boards := t.Boards()
	for i := range slices.Backward(boards) {
		if slices.Contains(boards[i].Players[:], account) {
			return &boards[i]
		}
	}
	return nil
}

// Pairing returns a board of any round, or nil.
func (t Tournament) Pairing(round, board int) *contests.Pairing {
	return find(t.Pairings, func(p contests.Pairing) bool { return p.Round == round && p.Board == board })
}

// InRound reports whether some game is still to be decided.
func (t Tournament) InRound() bool {
	return slices.ContainsFunc(t.Boards(), func(p contests.Pairing) bool { return p.Outcome == "" })
}

// Due is when the next round is to be paired; zero while one is in play, and at the end.
func (t Tournament) Due() time.Time {
	if t.Status == contests.Open && t.NextRound.IsZero() {
		return t.Starts
	}
	return t.NextRound
}

// RoundDue reports whether it is time to call Draw.
func (t Tournament) RoundDue(now time.Time) bool {
	return t.Status.Live() && !t.Paused && !t.Due().IsZero() && !now.Before(t.Due())
}

// Begin starts the round that a draw gave, or ends the event if it gave none.
// The boards that are then pending need tables.
func (t Tournament) Begin(d Draw, pairs []pairing.Pair, online func(account int64) bool, now time.Time) {
	switch {
	case t.Format == contests.Knockout:
		t.beginKnockout(d.Qualifier, now)
		return
	case t.Format == contests.Arena:
		t.Status, t.Round, t.NextRound = contests.Running, 1, time.Time{}
		return
	case len(d.players) < 2:
		t.end(EndTooFew, now)
		return
	case len(pairs) == 0:
		t.end(EndNoPairing, now)
		return
	case d.circle != nil && t.Round == 0:
		t.Rounds = pairing.RoundRobinRounds(len(d.circle))
		for i, account := range d.circle {
			t.Entry(account).Seed = i + 1
		}
	}
	t.Status, t.Round, t.NextRound = contests.Running, d.round, time.Time{}
	board := 0
	for _, pair := range pairs {
		// Only a round robin pairs players who have left.
		absent := [2]bool{!slices.Contains(d.players, pair[0]), !slices.Contains(d.players, pair[1])}
		outcome := forfeit(absent)
		if pair[1] == 0 {
			if absent[0] {
				continue
			}
			outcome = t.byeFor(pair[0], online(pair[0]))
		}
		board++
		t.Pairings = append(t.Pairings, contests.Pairing{Round: t.Round, Board: board, Players: pair, Outcome: string(outcome)})
		t.logForfeit(t.Pairings[len(t.Pairings)-1], now)
	}
	t.settle(now)
}

func forfeit(absent [2]bool) pairing.Outcome {
	switch absent {
	case [2]bool{true, true}:
		return pairing.BothAbsent
	case [2]bool{true, false}:
		return pairing.FirstAbsent
	case [2]bool{false, true}:
		return pairing.SecondAbsent
	default:
		return pairing.Pending
	}
}

// Decide records the outcome of a pending board.
func (t Tournament) Decide(p *contests.Pairing, outcome pairing.Outcome, now time.Time) {
	p.Outcome = string(outcome)
	t.logForfeit(*p, now)
	t.settle(now)
}

func (t Tournament) logForfeit(p contests.Pairing, now time.Time) {
	switch hall := (Actor{Now: now}); {
	case !pairing.Outcome(p.Outcome).Forfeit():
	case p.Players[1] == 0:
		t.logAbout(hall, "bye-withheld", p.Players[0])
	default:
		act := t.logAbout(hall, "forfeit", 0)
		act.Board, act.Detail = p.Board, p.Outcome
	}
}

// Forfeit decides a board against those who did not come, and withdraws them.
func (t Tournament) Forfeit(p *contests.Pairing, absent [2]bool, now time.Time) {
	for side, account := range p.Players {
		if absent[side] {
			t.MarkAbsent(account, now)
		}
	}
	t.Decide(p, forfeit(absent), now)
}

// MarkAbsent withdraws a player until the organiser readmits them.
func (t Tournament) MarkAbsent(account int64, now time.Time) {
	if entry := t.Entry(account); entry != nil && entry.State == contests.EntryEntered {
		entry.State = contests.EntryAbsent
		t.logAbout(Actor{Now: now}, "absent", account)
	}
}

// settle starts the break, or ends the event, once the round's last game is decided.
func (t Tournament) settle(now time.Time) {
	t.advance(now)
	switch {
	case t.InRound(), t.Format == contests.Arena:
	case t.Round >= t.Rounds:
		t.end(t.Ending, now)
	default:
		t.NextRound = t.AfterBreak(t.Round+1, now)
	}
}

func (t Tournament) end(why string, now time.Time) {
	t.Status, t.Ending, t.Ended, t.NextRound, t.Paused = contests.Finished, why, now, time.Time{}, false
	if t.Round == 0 {
		t.Status = contests.Cancelled
		return
	}
	t.Rounds = t.Round
	t.place()
}

func (t Tournament) place() {
	for _, s := range t.Standings() {
		entry := t.Entry(s.Player)
		entry.Place, entry.Points = s.Place, s.Points
	}
}

// Standings ranks everybody who has been paired and, until the end, those who are about to be.
func (t Tournament) Standings() []pairing.Standing {
	paired := map[int64]bool{}
	for _, p := range t.Pairings {
		paired[p.Players[0]], paired[p.Players[1]] = true, true
	}
	var players []int64
	for _, e := range t.seeded() {
		if paired[e.Account] || e.State == contests.EntryEntered && !t.Status.Over() {
			players = append(players, e.Account)
		}
	}
	return t.disqualifiedLast(t.byBracket(pairing.Standings(players, t.games(), TieBreaks(t.Plan))))
}
