package bench

import (
	"math"
	"sync"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// tally collects the delays of one run. A nil *tally collects nothing.
type tally struct {
	mu                      sync.Mutex
	all, watched, spectated *hdrhistogram.Histogram // in microseconds
	delivered, lost, unsent int
	last                    time.Time
}

func newTally() *tally {
	histogram := func() *hdrhistogram.Histogram { return hdrhistogram.New(1, time.Hour.Microseconds(), 3) }
	return &tally{all: histogram(), watched: histogram(), spectated: histogram()}
}

func record(h *hdrhistogram.Histogram, delay time.Duration) {
	_ = h.RecordValue(min(delay, time.Hour).Microseconds())
}

func (t *tally) update(change func()) {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		change()
	}
}

func (t *tally) arrived(delay time.Duration, watched bool) {
	t.update(func() {
		t.delivered, t.last = t.delivered+1, time.Now()
		record(t.all, delay)
		if watched {
			record(t.watched, delay)
		}
	})
}

// abandoned counts a move that never arrived, with the delay that it had by then.
func (t *tally) abandoned(delay time.Duration, sent bool) {
	t.update(func() {
		record(t.all, delay)
		if sent {
			t.lost++
		} else {
			t.unsent++
		}
	})
}

func (t *tally) seen(delay time.Duration) { t.update(func() { record(t.spectated, delay) }) }

func percentile(h *hdrhistogram.Histogram, percent float64) float64 {
	return math.Round(float64(h.ValueAtPercentile(percent))/10) / 100
}

func rounded(x float64) float64 { return math.Round(x*10) / 10 }
