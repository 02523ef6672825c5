package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/store/contests"
)

// withheld is the outcome of a bye whose player has not come to the event.
const withheld = pairing.BothAbsent

// byeFor scores a bye only for a player who is here, or whom an earlier round has seen.
func (t Tournament) byeFor(account int64, online bool) pairing.Outcome {
	came := slices.ContainsFunc(t.Pairings, func(p contests.Pairing) bool {
		side, outcome := slices.Index(p.Players[:], account), pairing.Outcome(p.Outcome)
		return side >= 0 && (outcome.Played() || p.Game != "" && outcome.Points()[side] > 0 || outcome == pairing.Bye)
	})
	if online || came {
		return pairing.Bye
	}
	return withheld
}

// Arrive gives a latecomer the bye that was withheld in this round, and reports whether there was one.
func (t Tournament) Arrive(account int64, now time.Time) bool {
	p := t.BoardOf(account)
	if p == nil || p.Players[1] != 0 || p.Outcome != string(withheld) || t.Status.Over() || t.Entry(account).State != contests.EntryEntered {
		return false
	}
	p.Outcome = string(pairing.Bye)
	t.logAbout(Actor{Now: now}, "bye-given", account)
	return true
}
