package daily

import "time"

// A backup takes a third of one processor, in stretches too short for a move to wait on.
const (
	stretch = time.Millisecond
	pause   = 2 * time.Millisecond
	// syncEvery keeps the file's last sync small, since the games' commits would queue behind it.
	syncEvery = 250 * time.Millisecond
)

type pace struct{ since time.Time }

func newPace() *pace { return &pace{time.Now()} }

// rest pauses if a stretch of work is over, and says whether it did.
func (p *pace) rest() bool {
	if time.Since(p.since) < stretch {
		return false
	}
	time.Sleep(pause)
	p.since = time.Now()
	return true
}
