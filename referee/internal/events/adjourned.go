package events

import (
	"time"

	"github.com/herna-hall/herna/store/contests"
)

// reconvene is how long before a timetabled round its players' tables are reserved again.
const reconvene = 10 * time.Minute

// adjourned tells whether the timetable has the next round far off. The event then holds nobody's table.
func (e *event) adjourned(now time.Time) bool {
	return e.Status == contests.Running && e.NextRound.Sub(now) > reconvene && e.NextRound.Equal(e.RoundStarts(e.Round+1))
}

// tidyAdjourned closes the last round's tables, once their players have had time to look at them.
func (e *event) tidyAdjourned(now time.Time) {
	switch {
	case !e.adjourned(now) || len(e.tables) == 0:
		e.adjournedAt = time.Time{}
	case e.adjournedAt.IsZero():
		e.adjournedAt = now
	case now.Sub(e.adjournedAt) > afterglow:
		e.clearTables()
	}
}
