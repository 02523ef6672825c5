package store

import (
	"sync"
	"time"

	"github.com/herna-hall/herna/store/internal/dialect"
)

// fullDisk remembers the last write that found no room. On a full disk small writes may go on succeeding, so no probe would tell.
type fullDisk struct {
	mu      sync.Mutex
	refusal error
	at      time.Time
}

func (f *fullDisk) note(err error) {
	if err == nil || !dialect.IsFull(err) {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refusal, f.at = err, time.Now()
}

// FullWithin returns the error of a transaction that has lately found the database's disk full, or nil.
func (s *Store) FullWithin(lately time.Duration) error {
	s.full.mu.Lock()
	defer s.full.mu.Unlock()
	if time.Since(s.full.at) > lately {
		return nil
	}
	return s.full.refusal
}
