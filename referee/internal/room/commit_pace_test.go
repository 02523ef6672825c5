package room

import (
	"testing"
	"time"
)

func TestOnlyABusyHallRestsBetweenCommits(t *testing.T) {
	const ms = time.Millisecond
	var pace commitPace
	start := time.Now()
	for _, c := range []struct {
		name     string
		at, took time.Duration
		actions  int
		rest     time.Duration
	}{
		{"a burst in a quiet hall", 0, ms, 50, 0},
		{"a quick commit when busy", 500 * ms, ms / 2, busyActions, commitGap - ms/2},
		{"a lone move", 600 * ms, ms, 1, 0},
		{"a slow commit in the next second", 1100 * ms, 20 * ms, 2, longestRest},
		{"quiet again", 2200 * ms, ms, 2, 0},
		{"busy again", 2300 * ms, 2 * ms, busyActions, 2 * ms},
		{"after a long silence", time.Minute, ms, 2, 0},
	} {
		if got := pace.restAfter(start.Add(c.at), c.took, c.actions); got != c.rest {
			t.Errorf("%s: got %v, want %v", c.name, got, c.rest)
		}
	}
}
