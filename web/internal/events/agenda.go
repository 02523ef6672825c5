package events

import (
	"fmt"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/contests"
)

// usualMoves is how many moves each player is taken to make, for an estimate of a game's length.
const usualMoves = 25

// agendaItem is one entry of a calendar.
type agendaItem struct {
	contests.Event
	id, title, path string // the id stays the same when the item moves
	from, until     time.Time
}

func gameLength(p contests.Plan) time.Duration {
	return 2 * (p.Base() + usualMoves*(p.PerTurn()+p.PeriodLength()))
}

// sittings lists an event's start, and each round that has a time of its own. Each lasts
// for the rounds that follow it at once. What is not played at one sitting is only a moment.
func sittings(e contests.Event, words *locale.Locale) []agendaItem {
	items := []agendaItem{{Event: e, id: fmt.Sprint("event-", e.ID), title: e.Name, path: e.Path(), from: e.Starts, until: e.Starts}}
	if e.Format == contests.Arena {
		items[0].until = e.Closes()
	}
	perRound := time.Duration(max(1, e.GamesPerBoard))*gameLength(e.Plan) + time.Duration(e.Break)*time.Second
	if e.ByDays() || e.DaysPerRound > 0 {
		perRound = 0
	}
	for round := 1; round <= e.Rounds && e.Format != contests.Arena; round++ {
		last := &items[len(items)-1]
		if starts := e.RoundStarts(round); round > 1 && starts.After(last.from) {
			last.until = slices.MinFunc([]time.Time{last.until, starts}, time.Time.Compare)
			items = append(items, agendaItem{
				Event: e, id: fmt.Sprint("event-", e.ID, "-round-", round), title: e.Name + " · " + words.T("events.round", "round", round),
				path: e.Path(), from: starts, until: starts,
			})
			last = &items[len(items)-1]
		}
		last.until = last.until.Add(perRound)
	}
	return items
}

// fixtureItems lists a league's deadlines and agreed times. For a player it has only their team's
// matches and the boards that may be theirs, and for its captain all of that team's boards.
func fixtureItems(l tourney.League, reader int64, words *locale.Locale) (items []agendaItem) {
	listed := l.Player(reader)
	for _, m := range l.Matches {
		if listed != nil && !slices.Contains(m.Teams[:], listed.Team) {
			continue
		}
		teams := l.Team(m.Teams[0]).Name + " – " + l.Team(m.Teams[1]).Name
		match := agendaItem{
			Event: l.Event, id: fmt.Sprint("event-", l.ID, "-match-", m.Number), title: l.Name + " · " + words.T("calendar.deadline", "teams", teams),
			path: fmt.Sprint(l.Path(), "/matches/", m.Number), from: m.Due, until: m.Due,
		}
		items = append(items, match)
		for _, a := range l.Appointments {
			if a.Match != m.Number || a.Agreed.IsZero() || listed != nil && !concerns(l, *listed, m, a.Board) {
				continue
			}
			board := match
			board.id, board.title = fmt.Sprint(match.id, "-board-", a.Board), l.Name+" · "+teams+" · "+words.T("events.board", "board", a.Board)
			board.from, board.until = a.Agreed, a.Agreed.Add(time.Duration(l.GamesPerBoard)*gameLength(l.Plan))
			items = append(items, board)
		}
	}
	return items
}

func concerns(l tourney.League, p contests.TeamPlayer, m contests.Match, board int) bool {
	side := slices.Index(m.Teams[:], p.Team)
	return l.Team(p.Team).Captain == p.Account || slices.ContainsFunc(l.FixturesOf(m.Number), func(x contests.Fixture) bool {
		return x.Board == board && (x.Players[side] == p.Account || x.Players[side] == 0)
	})
}
