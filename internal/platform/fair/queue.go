// Package fair shares something scarce among those who ask for it. A free place
// goes to whoever holds the fewest and has lately used the least time, so however
// much one visitor asks for, another waits for one piece of it at most.
package fair

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// ErrBusy says that a queue is full, and that nobody has more in it than this asker.
var ErrBusy = errors.New("too many are waiting")

// Limits are the size of a queue.
type Limits struct {
	Places     int // pieces of work under way
	PerAddress int // those of them that one address may hold; all if 0
	Waiting    int
}

// Queue lends places.
type Queue struct {
	limits Limits

	mu        sync.Mutex
	holding   []*claim
	waiting   []*claim // oldest first
	addresses shares[string]
	accounts  shares[Asker]
	forgiven  time.Time
}

// NewQueue returns an empty queue.
func NewQueue(limits Limits) *Queue {
	if limits.PerAddress == 0 {
		limits.PerAddress = limits.Places
	}
	return &Queue{limits: limits, addresses: shares[string]{}, accounts: shares[Asker]{}}
}

// Enter waits for a place for the context's asker, who must then call leave, once
// or more. It fails with ErrBusy, or with the context's error if the asker has gone.
func (q *Queue) Enter(ctx context.Context) (leave func(), err error) {
	waive(ctx)
	c := q.join(askerOf(ctx), yieldOf(ctx))
	select {
	case err = <-c.answer:
	case <-ctx.Done():
	}
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		q.leave(c)
		return nil, err
	}
	return func() { q.leave(c) }, nil
}

// Crowd tells work that can be done more or less thoroughly how far to shorten
// itself: its fair share is now one place's time divided by this.
func (q *Queue) Crowd(ctx context.Context) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	asker := askerOf(ctx)
	address, account := q.addresses.of(asker.Address), q.accounts.of(asker)
	addresses, neighbours := map[*share]bool{address: true}, map[*share]bool{account: true}
	for _, c := range slices.DeleteFunc(slices.Concat(q.holding, q.waiting), (*claim).idle) {
		if addresses[c.address] = true; c.address == address {
			neighbours[c.account] = true
		}
	}
	return max(1, len(addresses)*len(neighbours)*account.wants()/max(1, q.limits.Places))
}

func (q *Queue) join(asker Asker, yield func()) *claim {
	q.mu.Lock()
	defer q.mu.Unlock()
	if halvings := int64(time.Since(q.forgiven) / halfLife); halvings > 0 {
		q.addresses.forgive(halvings)
		q.accounts.forgive(halvings)
		q.forgiven = time.Now()
	}
	c := &claim{address: q.addresses.of(asker.Address), account: q.accounts.of(asker), answer: make(chan error, 1), yield: yield}
	c.count(1, 0, 0)
	q.waiting = append(q.waiting, c)
	q.serve()
	q.makeWay()
	if len(q.waiting) > q.limits.Waiting {
		q.shed()
	}
	return c
}

// leave withdraws a claim, wherever it is.
func (q *Queue) leave(c *claim) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := slices.Index(q.holding, c); i >= 0 {
		q.holding = slices.Delete(q.holding, i, i+1)
		c.count(0, -1, max(time.Since(c.began), leastCharge))
		q.serve()
	} else if i := slices.Index(q.waiting, c); i >= 0 {
		q.remove(i)
	}
}

// serve fills one place, since each change frees or asks for only one.
func (q *Queue) serve() {
	if len(q.holding) >= q.limits.Places {
		return
	}
	next := -1
	for i, c := range q.waiting {
		if c.address.holding < q.limits.PerAddress && (next < 0 || c.precedes(q.waiting[next])) {
			next = i
		}
	}
	if next >= 0 {
		c := q.remove(next)
		c.count(0, 1, 0)
		c.began, q.holding = time.Now(), append(q.holding, c)
		c.answer <- nil
	}
}

// shed refuses the newest claim of whoever has the most, so that filling the queue shuts nobody else out.
func (q *Queue) shed() {
	last := 0
	for i, c := range q.waiting {
		if !c.outlasts(q.waiting[last]) {
			last = i
		}
	}
	q.remove(last).answer <- ErrBusy
}

func (q *Queue) remove(i int) *claim {
	c := q.waiting[i]
	q.waiting = slices.Delete(q.waiting, i, i+1)
	c.count(-1, 0, 0)
	return c
}
