// Package outbox orders and paces what waits to be written. It does no I/O and
// takes the time as an argument.
package outbox

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
)

// Two priorities beside the link's.
const (
	// Urgent goes before all: probes, and setting up the room.
	Urgent link.Priority = -1 - iota
	// Heartbeat goes right after Play. Clients that miss it ask the referee
	// whether it is there, and the answers would keep it waiting for good.
	Heartbeat
)

var order = [...]link.Priority{Urgent, link.Play, Heartbeat, link.Normal, link.Lobby, link.Watching, link.Stranger}

const (
	lanes = len(order)
	// maxBatch is where one write stops growing, so that a move never waits behind much more.
	maxBatch = 32 << 10
	// playSlack is how long a move may wait in the server's throttle rather than here.
	playSlack = 200 * time.Millisecond
	// A crowd of spectators served at once keeps every processor busy, and the next move
	// waits for one. So they get a stanza each watchingEach, at most watchingLead early.
	watchingEach = 125 * time.Microsecond
	watchingLead = 4 * time.Millisecond
)

// Item is one stanza, in two parts so that many can share a Tail.
type Item struct {
	Head, Tail []byte
	// Writing, if set, is called just before the write, when no answer can have come yet.
	Writing func(now time.Time)
	Done    link.Done
}

func (i *Item) size() int { return len(i.Head) + len(i.Tail) }

// Finish reports the item's fate.
func (i *Item) Finish(at time.Time, ok bool) {
	if i.Done != nil {
		i.Done(at, ok)
	}
}

// Pace is a server's throttle. The zero value is none.
type Pace struct {
	Rate  int // bytes a second
	Burst int // bytes that it lets through at once after a lull
}

func (p Pace) duration(bytes int) time.Duration {
	if p.Rate == 0 {
		return 0
	}
	return time.Duration(bytes) * time.Second / time.Duration(p.Rate)
}

// lead is how far ahead of the rate a priority may run. Each leaves half of
// the burst to those above it, and strangers get only what nobody wants.
func (p Pace) lead(priority link.Priority) time.Duration {
	switch priority {
	case Urgent:
		return p.duration(p.Burst) + 2*playSlack
	case link.Play:
		return p.duration(p.Burst) + playSlack
	case Heartbeat:
		return p.lead(link.Normal)
	case link.Stranger:
		return 0
	}
	return p.duration(p.Burst >> priority)
}

// capacity is how many bytes may wait at a priority before more are dropped.
func (p Pace) capacity(priority link.Priority) int {
	rate := p.Rate
	if rate == 0 {
		rate = 1 << 20
	}
	switch priority {
	case link.Stranger:
		return rate
	case link.Lobby, link.Watching:
		return 10 * rate
	}
	return 30 * rate
}

type lane struct {
	items []Item
	bytes int
}

// Outbox is a bounded queue for each priority, filled from any goroutine and emptied by one.
type Outbox struct {
	filled chan struct{}

	mu        sync.Mutex
	lanes     [lanes]lane
	pace      Pace
	busyUntil time.Time // when the server will have read all that was taken
	// watchingUntil is the same for the spectators' own pace.
	watchingUntil time.Time
	closed        bool
}

// New makes an outbox without a throttle.
func New() *Outbox { return &Outbox{filled: make(chan struct{}, 1)} }

// Filled signals that something was pushed.
func (o *Outbox) Filled() <-chan struct{} { return o.filled }

// SetPace changes the throttle.
func (o *Outbox) SetPace(pace Pace) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pace = pace
}

// Push queues all the items, or fails them all if their lane is full or the outbox closed.
func (o *Outbox) Push(priority link.Priority, items ...Item) {
	if !o.push(priority, items) {
		fail(items)
		return
	}
	select {
	case o.filled <- struct{}{}:
	default:
	}
}

func (o *Outbox) push(priority link.Priority, items []Item) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	l := &o.lanes[slices.Index(order[:], priority)]
	if o.closed || l.bytes >= o.pace.capacity(priority) {
		return false
	}
	l.items = append(l.items, items...)
	for i := range items {
		l.bytes += items[i].size()
	}
	return true
}

// Take appends to batch what may be written now. If the pace holds something
// back, wait is the time until it may go.
func (o *Outbox) Take(now time.Time, batch []Item) (_ []Item, wait time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.busyUntil.Before(now) {
		o.busyUntil = now
	}
	if o.watchingUntil.Before(now) {
		o.watchingUntil = now
	}
	size := 0
	for i := range o.lanes {
		l, lead := &o.lanes[i], o.pace.lead(order[i])
		whole := l.items
		for len(l.items) > 0 && size < maxBatch {
			if throttled := o.busyUntil.Sub(now) - lead; throttled > 0 {
				return batch, cmp.Or(wait, throttled)
			}
			if order[i] == link.Watching {
				if early := o.watchingUntil.Sub(now); early >= watchingLead {
					wait = early - watchingLead/2
					break
				}
				o.watchingUntil = o.watchingUntil.Add(watchingEach)
			}
			n := l.items[0].size()
			batch = append(batch, l.items[0])
			l.items[0] = Item{}
			l.items, l.bytes, size = l.items[1:], l.bytes-n, size+n
			o.busyUntil = o.busyUntil.Add(o.pace.duration(n))
		}
		if len(l.items) == 0 {
			l.items = whole[:0] // or each push would make a new array
		}
	}
	return batch, wait
}

// Queued is the number of bytes that wait.
func (o *Outbox) Queued() (queued int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i := range o.lanes {
		queued += o.lanes[i].bytes
	}
	return queued
}

// Close fails what waits, and whatever is pushed later.
func (o *Outbox) Close() {
	o.mu.Lock()
	waiting := o.lanes
	o.lanes, o.closed = [lanes]lane{}, true
	o.mu.Unlock()
	for _, l := range waiting {
		fail(l.items)
	}
}

func fail(items []Item) {
	now := time.Now()
	for i := range items {
		items[i].Finish(now, false)
	}
}
