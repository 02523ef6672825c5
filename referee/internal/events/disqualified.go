package events

import (
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
)

// disqualify does the room's part. A tournament that is over is the web process's again.
func (ts *tournaments) disqualify(account int64) {
	for _, e := range ts.events {
		if e.Status.Live() && e.Entry(account) != nil {
			e.Disqualify(tourney.Actor{Now: time.Now()}, account)
			e.save()
		}
	}
}
