package events

import (
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/web/internal/kit"
)

// duties are what a league waits for one person to do.
type duties struct {
	heading
	Fixtures []myFixture
	LineUps  []matchRow // the captain's, in the nearest round that lacks one
	Requests []matchRow // to postpone, for the captain to answer
	Times    []matchRow // with a board's time, likewise
	Overdue  []matchRow // for the arbiter
}

type myFixture struct {
	contests.Fixture
	Match    matchRow
	Opponent string
	Agreed   time.Time // by the captains, if they have
	Awaited  bool      // by the opponent, at the table
	PlayURL  string    // empty while it cannot be played
	Obstacle string    // the refusal's code
}

// Any reports whether there is something to show.
func (d duties) Any() bool {
	return len(d.Fixtures)+len(d.LineUps)+len(d.Requests)+len(d.Times)+len(d.Overdue) > 0
}

func playURL(l tourney.League, key contests.FixtureKey) string {
	return fmt.Sprintf("/play?fixture=%d-%d-%d-%d&room=%s", key.League, key.Match, key.Board, key.Game, url.QueryEscape(l.Room))
}

func dutiesOf(l tourney.League, by tourney.Actor) duties {
	d := duties{heading: heading{l.Event}}
	if l.Status != contests.Running || by.ID == 0 {
		return d
	}
	late := l.ForArbiter(by.Now)
	for _, m := range l.Matches {
		row, fixtures := matchRowOf(l, m), l.FixturesOf(m.Number)
		if by.Arbitrates(l.Event) && slices.ContainsFunc(late, func(x contests.Fixture) bool { return x.Match == m.Number }) {
			d.Overdue = append(d.Overdue, row)
		}
		for _, x := range fixtures {
			if side := slices.Index(x.Players[:], by.ID); side >= 0 && x.Outcome == "" && (x.Code == "" || l.ByDays()) {
				mine := myFixture{Fixture: x, Match: row, Opponent: x.Nicks[1-side], Awaited: x.Waiting[1-side], Agreed: l.Appointment(m.Number, x.Board).Agreed}
				if err := l.Playable(x.FixtureKey, by.Now); x.Code != "" {
					mine.PlayURL = correspondence.Link(l.Room, x.Code)
				} else if err != nil {
					mine.Obstacle = err.Error()
				} else {
					mine.PlayURL = playURL(l, x.FixtureKey)
				}
				d.Fixtures = append(d.Fixtures, mine)
			}
		}
		side := l.CaptainsSide(by, m)
		if side < 0 || row.Complete {
			continue
		}
		if m.ProposedBy == m.Teams[1-side] {
			d.Requests = append(d.Requests, row)
		}
		if slices.ContainsFunc(l.Appointments, func(a contests.Appointment) bool {
			return a.Match == m.Number && a.ProposedBy == m.Teams[1-side] && a.Proposed.After(by.Now) && l.ToBePlayed(a.Match, a.Board)
		}) {
			d.Times = append(d.Times, row)
		}
		unnamed := slices.ContainsFunc(fixtures, func(x contests.Fixture) bool { return tourney.Unplayed(x) && x.Players[side] == 0 })
		if unnamed && len(d.LineUps) == 0 && by.Now.Before(m.Due) {
			d.LineUps = append(d.LineUps, row)
		}
	}
	return d
}

func (f *feature) allDuties(r *kit.Request) (all []duties, err error) {
	leagues, err := contests.RunningLeaguesOf(r.Context(), f.Store, r.Account.ID)
	if err != nil {
		return nil, err
	}
	for _, id := range leagues {
		l, err := contests.FindLeague(r.Context(), f.Store, id, 0)
		if err != nil {
			return nil, err
		}
		if d := dutiesOf(tourney.League{League: l}, actorOf(r)); d.Any() {
			all = append(all, d)
		}
	}
	return all, nil
}
