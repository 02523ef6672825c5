package room

import "time"

const (
	busyActions = 400                  // in a second
	commitGap   = 2 * time.Millisecond // the least from one commit's start to the next, when busy
	longestRest = 3 * time.Millisecond
)

// commitPace lets a busy hall gather more into each commit, by resting as long as the last one
// took. That saves the most when processors are scarce; a quiet hall would only be slower for it.
type commitPace struct {
	second          time.Time // when the current count began
	actions, before int       // in this second and the last
}

func (p *commitPace) restAfter(began time.Time, took time.Duration, actions int) time.Duration {
	if age := began.Sub(p.second); age >= 2*time.Second {
		*p = commitPace{second: began}
	} else if age >= time.Second {
		*p = commitPace{second: began, before: p.actions}
	}
	p.actions += actions
	if actions <= 1 || max(p.actions, p.before) < busyActions {
		return 0
	}
	return max(commitGap-took, min(took, longestRest))
}
