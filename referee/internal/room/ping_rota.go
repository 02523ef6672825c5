package room

import (
	"slices"
	"time"
)

const (
	playerQuiet    = 10 * time.Second
	idleQuiet      = 45 * time.Second
	remeasureEvery = 30 * time.Second

	// People who came together fall due together, and every move would wait behind their
	// pings. So beyond the first few of a tick, they are reached over so many seconds.
	fewAtOnce       = 5
	quietSpread     = 8
	remeasureSpread = 25
)

// pingRota deals the sessions out to the ticks of a second.
type pingRota struct {
	turns [time.Second / tickEvery][]*Session
	dealt int
}

func (r *pingRota) add(s *Session) {
	turn := &r.turns[r.dealt%len(r.turns)]
	*turn = append(*turn, s)
	r.dealt++
}

func (r *pingRota) sessionsAt(tick int) []*Session {
	turn := &r.turns[tick%len(r.turns)]
	*turn = slices.DeleteFunc(*turn, (*Session).Ended)
	return *turn
}

// pingQuiet finds sessions that have gone without a word, and keeps players' round trips known.
func (h *hall) pingQuiet() {
	now, idle, playing, remeasure := time.Now(), idleQuiet, playerQuiet, remeasureEvery
	if h.throttled() {
		idle, playing, remeasure = idle*throttledFactor, playing*throttledFactor, remeasure*throttledFactor
	}
	sessions := h.rota.sessionsAt(h.ticks)
	checks, measurements := fewAtOnce+len(sessions)/quietSpread, fewAtOnce+len(sessions)/remeasureSpread
	for _, s := range sessions {
		switch quiet := now.Sub(s.heard); {
		case s.pinging > 0:
		case checks > 0 && (quiet > idle || quiet > playing && s.Person.Playing()):
			checks--
			h.ping(s)
		case measurements > 0 && now.Sub(s.measured) > remeasure && s.Person.Playing():
			measurements--
			h.ping(s)
		}
	}
}
