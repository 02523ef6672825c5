package jabber

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// limits bound what others can make the gateway do. Beyond them it is silent, which also ends a talk with an auto-responder.
type limits struct {
	messages  *limiter // by sender
	puzzled   *limiter // answers to a member's text that is no command
	hints     *limiter // by stranger
	guesses   *limiter // of a code, by sender
	seeks     *limiter // announcements, by seeker
	strangers *rate.Limiter
	room      *rate.Limiter // answers that everybody there reads
}

func newLimits() limits {
	return limits{
		messages: newLimiter(40, time.Second), puzzled: newLimiter(5, time.Minute), hints: newLimiter(1, time.Hour),
		guesses: newLimiter(5, time.Minute), seeks: newLimiter(3, 20*time.Minute),
		strangers: rate.NewLimiter(rate.Every(3*time.Second), 20), room: rate.NewLimiter(rate.Every(10*time.Second), 5),
	}
}

// limiter has a bucket for each key.
type limiter struct {
	burst   int
	refill  time.Duration
	mu      sync.Mutex
	buckets map[string]*rate.Limiter
}

func newLimiter(burst int, refill time.Duration) *limiter {
	return &limiter{burst: burst, refill: refill, buckets: map[string]*rate.Limiter{}}
}

func (l *limiter) allow(key string) bool {
	const mostKeys = 4096
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.buckets[key] == nil {
		if len(l.buckets) >= mostKeys {
			clear(l.buckets) // refusing newcomers instead would let a crowd of strangers shut the members out
		}
		l.buckets[key] = rate.NewLimiter(rate.Every(l.refill), l.burst)
	}
	return l.buckets[key].Allow()
}

// mailboxes keep each person's jobs in order, and let nobody wait for somebody else's.
type mailboxes struct {
	mu      sync.Mutex
	waiting map[string][]func() // has a key while its jobs are being run
}

// post reports false if the job was dropped.
func (m *mailboxes) post(running *sync.WaitGroup, key string, job func()) bool {
	const mostBoxes, mostJobs = 512, 16
	m.mu.Lock()
	defer m.mu.Unlock()
	jobs, busy := m.waiting[key]
	if len(jobs) >= mostJobs || !busy && len(m.waiting) >= mostBoxes {
		return false
	}
	if m.waiting == nil {
		m.waiting = map[string][]func(){}
	}
	if m.waiting[key] = append(jobs, job); !busy {
		running.Go(func() {
			for job := m.next(key); job != nil; job = m.next(key) {
				job()
			}
		})
	}
	return true
}

func (m *mailboxes) next(key string) func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	jobs := m.waiting[key]
	if len(jobs) == 0 {
		delete(m.waiting, key)
		return nil
	}
	m.waiting[key] = jobs[1:]
	return jobs[0]
}
