package front

import (
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	shownTurns = 5
	// latestEntries reaches past all the events that anybody is entered for at once.
	latestEntries = 50
)

// desk is what waits for a member.
type desk struct {
	Games          []ownGame // live ones, and some of those by days at their turn
	MoreGames      int       // at their turn
	Received, Sent []challenges.Challenge
	Event          *contests.Event
}

func (f *feature) deskOf(r *kit.Request) (*desk, error) {
	running, err := f.runningGames(r)
	if err != nil {
		return nil, err
	}
	due := slices.DeleteFunc(running, func(g ownGame) bool { return g.ByDays() && !g.MyTurn })
	d := &desk{Games: due[:min(len(due), shownTurns)], MoreGames: max(0, len(due)-shownTurns)}
	if d.Received, d.Sent, err = challenges.Of(r.Context(), f.Store, r.Account.ID); err != nil {
		return nil, err
	}
	entries, err := contests.ParticipationsFor(r.Context(), f.Store, r.Account.ID, r.Account.ID, store.Span{Limit: latestEntries})
	d.Event = nextEvent(entries)
	return d, err
}

// nextEvent picks, from entries that have the latest first, the soonest event that is not over.
// One that is under way for months is shown only for want of another.
func nextEvent(entries []contests.Participation) (next *contests.Event) {
	for _, entry := range entries {
		if !entry.Status.Over() && (next == nil || !dragsOn(entry.Event) || dragsOn(*next)) {
			next = &entry.Event
		}
	}
	return next
}

func dragsOn(e contests.Event) bool {
	return e.Status == contests.Running && (e.Format == contests.TeamLeague || e.ByDays() || e.ByDeadlines())
}
