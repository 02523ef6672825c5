package tourney

import (
	"cmp"
	"time"

	"github.com/herna-hall/herna/internal/events/knockout"
	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// Limits on the plan of a knockout or an arena.
const (
	MaxMatchGames = 10
	MaxPlayoffs   = 6
	MaxCupPlayers = 512
	MaxDuration   = 240

	usualCupPlayers = 128
)

// completeCup checks what is a knockout's or an arena's own, and sets what follows from it.
// Any other plan loses those settings.
func completeCup(p contests.Plan) (contests.Plan, error) {
	if !p.Format.IsCup() {
		p.Cup, p.GamesPerBoard, p.DaysPerRound = contests.Cup{}, 0, 0
		return p, nil
	}
	p.Capacity = cmp.Or(p.Capacity, usualCupPlayers)
	err := within("field", p.Capacity, 2, MaxCupPlayers)
	if p.Format == contests.Arena {
		p.Cup, p.GamesPerBoard, p.DaysPerRound = contests.Cup{Duration: p.Duration}, 0, 0
		p.Rounds, p.TieBreaks = 1, string(pairing.SonnebornBerger+" "+pairing.Buchholz)
		return p, cmp.Or(err, within("duration", p.Duration, 1, MaxDuration))
	}
	p.Rounds, p.TieBreaks, p.Duration = knockout.Rounds(p.Capacity), "", 0
	if p.PlayoffMinutes == 0 {
		p.PlayoffMinutes = (p.Minutes + 1) / 2
	}
	return p, cmp.Or(err,
		within("matchGames", p.GamesPerBoard, 1, MaxMatchGames),
		within("playoffs", p.Playoffs, 0, MaxPlayoffs),
		within("playoffMinutes", p.PlayoffMinutes, 1, p.Minutes),
		within("playoffIncrement", p.PlayoffIncrement, 0, p.Increment),
		within("deadlineDays", p.DaysPerRound, 0, MaxDaysPerRound),
		require("qualifier", p.Qualifier >= 0),
	)
}

// SettingsAt are those of a pairing's table: a knockout's tie-break games have a clock of their own.
func (t Tournament) SettingsAt(p contests.Pairing) wire.Settings {
	settings := Settings(t.Plan)
	if t.Format == contests.Knockout && t.MatchRules().PhaseOf(t.NumberOf(p)) != knockout.Regular {
		settings.Minutes, settings.Increment = t.PlayoffMinutes, t.PlayoffIncrement
	}
	return settings
}

// Board returns a pairing of the latest round, or nil.
func (t Tournament) Board(number int) *contests.Pairing {
	if boards := t.Boards(); 1 <= number && number <= len(boards) {
		return &boards[number-1]
	}
	return nil
}

// addGame gives a pairing the latest round's next board.
func (t Tournament) addGame(p contests.Pairing, now time.Time) {
	p.Round, p.Board = t.Round, len(t.Boards())+1
	t.Pairings = append(t.Pairings, p)
	t.logForfeit(p, now)
}

// TakesEntries reports whether somebody may still be paired who is not entered now. It takes nil for a newcomer.
func (t Tournament) TakesEntries(entry *contests.Entry) bool {
	switch {
	case t.Format == contests.Arena:
		return t.Ending == ""
	case t.Round >= t.Rounds:
		return false
	case t.Round == 0 || t.Format == contests.Swiss:
		return true
	case t.Format == contests.Knockout:
		return entry != nil && t.StillIn()[entry.Account]
	}
	return entry != nil && entry.Seed != 0
}
