package xmppbot

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
)

const (
	// crowdedRoom is the number of members from which announcements are handed out.
	crowdedRoom = 128
	handoutEach = 3 * time.Millisecond
	// longestHandout is less than the time between two heartbeats, unless the server is slow.
	longestHandout = 4 * time.Second
	handoutTick    = 5 * time.Millisecond
	// handoutWindow is how many copies may be on their way to a server that has fallen behind.
	// Once written they can no longer let a move pass, so the handout takes longer instead.
	handoutWindow = 64
)

// handout gives a crowded room's announcements to its members a few at a time, as direct messages.
// Prosody and ejabberd serve all of a room's occupants at once, and every move waits meanwhile.
type handout struct {
	s       *session
	waiting chan leaflet

	mu      sync.Mutex
	readers map[string]struct{} // full JIDs
}

type leaflet struct {
	payload []byte
	done    link.Done
}

func newHandout(s *session) *handout {
	return &handout{s: s, waiting: make(chan leaflet, 1), readers: map[string]struct{}{}}
}

func (h *handout) add(jid string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.readers[jid] = struct{}{}
}

func (h *handout) remove(jid string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.readers, jid)
}

// take reports false if the room itself should carry the announcement: it is small, the
// link has no bytes for a copy each, or the server is the built-in one, which spreads it.
func (h *handout) take(payload []byte, done link.Done) bool {
	bot := h.s.bot
	h.mu.Lock()
	defer h.mu.Unlock()
	crowd := bot.crowd
	if seats := int(h.s.room.seats.Load()); seats > 0 {
		crowd = min(crowd, seats) // from then on, somebody has no seat
	}
	if len(h.readers) < crowd || bot.lastRate.Load() > 0 || bot.login.Dial != nil || h.s.ctx.Err() != nil {
		return false
	}
	select {
	case h.waiting <- leaflet{payload, done}:
	default:
		finish(done, false)
	}
	return true
}

func (h *handout) run() {
	for {
		select {
		case next := <-h.waiting:
			h.spread(next)
		case <-h.s.ctx.Done():
			h.mu.Lock()
			defer h.mu.Unlock()
			if len(h.waiting) > 0 {
				finish((<-h.waiting).done, false)
			}
			return
		}
	}
}

func (h *handout) spread(l leaflet) {
	h.s.room.checkSeat()
	h.mu.Lock()
	readers := slices.Collect(maps.Keys(h.readers))
	h.mu.Unlock()
	slices.Sort(readers) // so that each hears at an even pace
	if len(readers) == 0 {
		finish(l.done, true)
		return
	}
	began, each := time.Now(), min(handoutEach, longestHandout/time.Duration(len(readers)))
	read := make(chan struct{}, 1) // holds a value when the server has caught up with the window before the last
	read <- struct{}{}
	for served := 0; served < len(readers); {
		if !sleep(h.s.ctx, handoutTick) {
			finish(l.done, false)
			return
		}
		windowEnd := served - served%handoutWindow + handoutWindow
		due := min(int(time.Since(began)/each), windowEnd, len(readers))
		switch due {
		case len(readers):
			h.s.send(readers[served:], l.payload, link.Lobby, l.done)
		case windowEnd:
			<-read
			h.s.send(readers[served:due], l.payload, link.Lobby, func(time.Time, bool) {
				h.s.probe(func(time.Time, bool) { read <- struct{}{} })
			})
		default:
			h.s.send(readers[served:due], l.payload, link.Lobby, nil)
		}
		served = due
	}
}
