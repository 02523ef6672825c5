package front

import (
	"testing"

	"github.com/herna-hall/herna/store/contests"
)

func TestAnEventThatRunsForMonthsHidesNoComingOne(t *testing.T) {
	entry := func(name string, format contests.Format, status contests.Status, days int) (p contests.Participation) {
		p.Name, p.Format, p.Status, p.Days = name, format, status, days
		return p
	}
	tomorrow, today := entry("tomorrow", contests.Swiss, contests.Scheduled, 0), entry("today", contests.Swiss, contests.Running, 0)
	post, league := entry("by days", contests.RoundRobin, contests.Running, 3), entry("league", contests.TeamLeague, contests.Running, 0)
	for want, latestFirst := range map[string][]contests.Participation{
		"tomorrow": {tomorrow, post, league},
		"today":    {tomorrow, today, post},
		"league":   {entry("off", contests.Swiss, contests.Cancelled, 0), league},
	} {
		if got := nextEvent(latestFirst).Name; got != want {
			t.Errorf("the next event is %q, want %q", got, want)
		}
	}
}
