package fair

import (
	"cmp"
	"maps"
	"time"
)

const (
	// halfLife is how soon past use is forgiven.
	halfLife = 10 * time.Second
	// leastCharge makes turns that are too short for the clock count all the same.
	leastCharge = 50 * time.Microsecond
)

// share is what an address, or one account behind it, has of a queue.
type share struct {
	holding, waiting int
	used             time.Duration
}

func (s *share) wants() int { return s.holding + s.waiting }

// shares remembers each asker until it wants nothing and its use is forgiven.
type shares[Key comparable] map[Key]*share

func (all shares[Key]) of(key Key) *share {
	if all[key] == nil {
		all[key] = &share{}
	}
	return all[key]
}

func (all shares[Key]) forgive(halvings int64) {
	maps.DeleteFunc(all, func(_ Key, s *share) bool {
		s.used >>= halvings
		return s.wants() == 0 && s.used < time.Millisecond
	})
}

// claim is one piece of work, waiting or under way.
type claim struct {
	address, account *share
	answer           chan error
	began            time.Time
	yield            func() // ends work that is done WhenIdle
}

func (c *claim) count(waiting, holding int, used time.Duration) {
	for _, s := range [...]*share{c.address, c.account} {
		s.waiting, s.holding, s.used = s.waiting+waiting, s.holding+holding, s.used+used
	}
}

// precedes tells whether c is to be served before an older claim.
func (c *claim) precedes(older *claim) bool {
	if c.idle() != older.idle() {
		return older.idle()
	}
	return cmp.Or(
		cmp.Compare(c.address.holding, older.address.holding), cmp.Compare(c.address.used, older.address.used),
		cmp.Compare(c.account.holding, older.account.holding), cmp.Compare(c.account.used, older.account.used),
	) < 0
}

// outlasts tells whether c stays in a full queue rather than an older claim.
func (c *claim) outlasts(older *claim) bool {
	return cmp.Or(cmp.Compare(c.address.waiting, older.address.waiting), cmp.Compare(c.account.waiting, older.account.waiting)) < 0
}
