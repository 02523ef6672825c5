package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/knockout"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// nextGameGrace is the least time to begin a match's next game, so that a tie on the last evening can be played off.
const nextGameGrace = time.Hour

// deadlineOf is when a match's next game must have begun.
func (t Tournament) deadlineOf(m knockout.Match, now time.Time) time.Time {
	now = now.Truncate(time.Minute)
	if len(m.Games) == 0 {
		return now.In(t.Location()).AddDate(0, 0, t.DaysPerRound)
	}
	return slices.MaxFunc([]time.Time{t.Board(m.Games[len(m.Games)-1].Board).Due, now.Add(nextGameGrace)}, time.Time.Compare)
}

// Playable says why a pairing cannot be sat down to in a knockout by deadlines, or is nil.
func (t Tournament) Playable(p *contests.Pairing, now time.Time) error {
	switch {
	case !t.ByDeadlines() || p == nil || p.Outcome != "":
		return NoSuchFixture
	case t.Paused:
		return wire.Paused
	case now.After(p.Due):
		return Overdue
	}
	return nil
}

// Extend gives an unplayed game more days, counted from its deadline, or from now if that has passed.
func (t Tournament) Extend(by Actor, board, days int) error {
	p := t.Board(board)
	switch {
	case !by.Arbitrates(t.Event):
		return NotArbiter
	case !t.ByDeadlines() || p == nil || p.Outcome != "" || p.Game != "":
		return NoSuchFixture
	case slices.Contains(p.Players[:], by.ID):
		return OwnGame
	case days < 1 || days > MaxDaysPerRound || p.Due.Sub(by.Now) > maxPostponement:
		return wire.BadRequest.Because("days")
	}
	from := slices.MaxFunc([]time.Time{p.Due, by.Now.Truncate(time.Minute)}, time.Time.Compare)
	p.Due = from.In(t.Location()).AddDate(0, 0, days)
	act := t.logAbout(by, "postpone", 0)
	act.Board, act.Detail = board, p.Due.UTC().Format("2006-01-02 15:04 UTC")
	return nil
}
