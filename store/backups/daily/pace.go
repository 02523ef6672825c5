package daily

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/pulse"
	"github.com/herna-hall/herna/store/internal/query"
)

// While people are in the hall, a backup takes a third of one processor, in stretches too short for a move to wait on.
const (
	stretch    = time.Millisecond
	pause      = 2 * time.Millisecond
	countEvery = time.Second
	// syncEvery keeps the file's last sync small, since the games' commits would queue behind it.
	syncEvery = 250 * time.Millisecond
)

type pace struct {
	store          *store.Store
	since, counted time.Time
	hallIsEmpty    bool
}

// rest pauses if a stretch of work is over, and says whether one was.
func (p *pace) rest(ctx context.Context) bool {
	if time.Since(p.since) < stretch {
		return false
	}
	if time.Since(p.counted) > countEvery {
		present, err := query.Exists(ctx, p.store.Reader, `SELECT 1 FROM `+pulse.Present(p.store.SQL))
		p.hallIsEmpty, p.counted = err == nil && !present, time.Now()
	}
	if !p.hallIsEmpty {
		time.Sleep(pause)
	}
	p.since = time.Now()
	return true
}
