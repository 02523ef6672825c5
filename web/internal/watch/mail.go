package watch

import (
	"context"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
)

// The pause between two checks of the mail server. After a failure it begins short and doubles, since servers ban those who keep failing to log in.
const (
	shortestMailPause = 20 * time.Second
	longestMailPause  = 10 * time.Minute
)

type mailCheck struct {
	mu       sync.Mutex
	last     time.Time
	pause    time.Duration
	failures int
}

// checkMail asks the server if that is due. For an admin who is looking, it is due sooner.
func (w *Watch) checkMail(ctx context.Context, looking bool) {
	c := &w.mail
	if w.mailer == nil || !c.mu.TryLock() {
		return
	}
	defer c.mu.Unlock()
	now := w.site.Store.Now()
	if age := now.Sub(c.last); age < c.pause && (!looking || age < round) {
		return
	}
	_, err := w.mailer.Check(ctx)
	if ctx.Err() != nil {
		return
	}
	if c.last, c.pause = now, longestMailPause; err == nil {
		c.failures = 0
	} else {
		c.pause = min(shortestMailPause<<min(c.failures, 8), longestMailPause)
		c.failures++
	}
	w.board.Post(health.Report{Part: health.Mail, Time: now, Problem: health.Problem(err)})
}
