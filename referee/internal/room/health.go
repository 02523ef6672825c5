package room

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/leases"
)

const (
	probeEvery          = time.Second
	throttledProbeEvery = 3 * time.Second
	probeSlack          = time.Second     // how late a probe may be before hall time stops
	deafLimit           = 5 * time.Second // and before games are paused
	slowCommitLimit     = 5 * time.Second
)

// health is what the hall knows of its own faults, for which no player may pay.
//
// Clocks run on hall time: real time, less every stretch in which the XMPP
// server was overdue with a probe, or this process was frozen.
type health struct {
	up       bool
	deaf     bool // up, but a probe is long overdue
	stalled  bool // the database fails or hangs
	webDown  bool // no web process can give a token
	probing  bool
	interval time.Duration

	heard    time.Time     // real time of the last good probe
	forgiven time.Duration // real time less hall time, as of heard
	// verified is the hall time at which the last good probe began: whatever a
	// player had sent by then has arrived.
	verified time.Time
	// writeDelay is the recent time that players' events wait in the link's queue.
	writeDelay time.Duration
}

func (s *health) good() bool { return s.up && !s.deaf && !s.stalled }

func (s *health) overdue(at time.Time) time.Duration {
	return max(0, at.Sub(s.heard)-s.interval-probeSlack)
}

func (s *health) hallTime(at time.Time) time.Time { return at.Add(-s.overdue(at) - s.forgiven) }

func (s *health) hear(at time.Time) {
	s.forgiven += s.overdue(at)
	s.heard = at
}

func (h *hall) checkHealth() {
	s, now := &h.health, time.Now()
	if s.up && !s.deaf && s.overdue(now) > deafLimit {
		h.log.Warn().Msg("the XMPP server does not answer; games are paused")
		s.deaf = true
		h.suspendGames(s.verified)
	}
	if flying := h.journal.flying; flying != nil && now.Sub(flying.sent) > slowCommitLimit {
		h.databaseFailed(context.DeadlineExceeded)
	}
	if now.Sub(s.heard) >= s.interval {
		h.probe()
	}
	h.ready.Store(s.good())
}

func (h *hall) probe() {
	s := &h.health
	if !s.up || s.probing {
		return
	}
	s.probing = true
	began := h.now
	h.link.Probe(func(at time.Time, ok bool) {
		h.Post(func() {
			s.probing = false
			if !ok || !s.up {
				return
			}
			if !s.deaf && s.overdue(at) > deafLimit {
				h.suspendGames(s.verified) // this process was frozen, and saw no tick
				s.deaf = true
			}
			s.hear(at)
			h.now, s.verified = s.hallTime(time.Now()), began
			if s.deaf {
				s.deaf = false
				h.recovered()
			} else if s.good() {
				h.expire()
			}
		})
	})
}

func (h *hall) linkUp() {
	s := &h.health
	s.hear(time.Now())
	s.up, s.deaf, s.interval = true, false, probeEvery
	if h.throttled() {
		s.interval = throttledProbeEvery
	}
	h.now = s.hallTime(time.Now())
	s.verified = h.now
	h.ready.Store(s.good())
	h.Background(func(ctx context.Context) func() {
		_ = h.lease.Renew(ctx, h.ready.Load()) // only to be early; keepLease deals with failure
		return nil
	})
	h.log.Info().Int("games", h.games).Msg("the room is open")
	h.recovered()
}

// linkDown ends every session, since the hall cannot know which of them outlive the fault.
func (h *hall) linkDown(cause error) {
	if !h.health.up || h.term.Err() != nil {
		return
	}
	h.log.Warn().AnErr("cause", cause).Msg("lost the XMPP server; games are paused")
	h.meters.reconnections.Inc()
	h.health.up = false
	h.suspendGames(h.health.verified)
	clear(h.door.greetings)
	for _, s := range h.sessions {
		h.drop(s)
	}
}

func (h *hall) databaseFailed(cause error) {
	if h.health.stalled {
		return
	}
	h.log.Error().AnErr("cause", cause).Msg("the database is unavailable; games are paused")
	h.health.stalled = true
	h.suspendGames(h.now)
	h.journal.batch() // even an empty commit shows when the database is back
	h.tellSeated(wire.Notice{Type: "paused"})
}

func (h *hall) databaseWorks() {
	if !h.health.stalled {
		return
	}
	h.log.Info().Msg("the database is back")
	h.health.stalled = false
	h.tellSeated(wire.Notice{Type: "resumed"})
	h.recovered()
}

// tellSeated speaks past the journal, for news of the journal itself. The rest
// of the room learns it from the heartbeat.
func (h *hall) tellSeated(notice wire.Notice) {
	var jids []string
	for _, s := range h.sessions {
		if s.Person.seats() > 0 {
			jids = append(jids, s.jid)
		}
	}
	if len(jids) > 0 {
		h.link.Send(jids, wire.Encode(notice), link.Play, nil)
	}
}

func (h *hall) suspendGames(asOf time.Time) {
	for _, t := range h.tables {
		if t.Playing() {
			h.cutOff(t, asOf)
			h.Publish(t)
		}
	}
}

// recovered asks the players who seem to be still here once the last fault is
// over. An answer resumes their game, and starts everybody's time to return.
func (h *hall) recovered() {
	if !h.health.good() {
		return
	}
	h.suspendGames(h.now)
	for _, p := range h.people {
		if !p.Online() {
			p.leaveAt = h.now.Add(h.cfg.ReturnTime)
		}
		if p.Playing() {
			h.pingAll(p)
		}
	}
}

// excuseAbsent spares players who cannot come back because nobody can give them a token.
func (h *hall) excuseAbsent() {
	if !h.health.webDown {
		return
	}
	for _, p := range h.people {
		for _, t := range p.Tables {
			if !p.Online() && t.Playing() && t.SeatOf(&p.Person) >= 0 {
				t.Excuse(h.now, h.now)
				h.Publish(t)
			}
		}
	}
}

// checkDeadlines asks for a probe as soon as any deadline has passed, and
// reports whether one still waits for somebody's sign of life.
func (h *hall) checkDeadlines() (waits bool) {
	for _, t := range h.tables {
		switch {
		case t.due.IsZero() || t.due.After(h.now) || t.cutOff:
		case h.mayExpire(t):
			h.probe()
		default:
			waits = true
		}
	}
	return waits
}

// expire acts on the deadlines that a good probe has followed, table by table, so that an event's log has one order.
func (h *hall) expire() {
	overdue := func(t *Table) bool { return !t.due.IsZero() && !t.due.After(h.health.verified) && h.mayExpire(t) }
	var numbers []int
	for number, t := range h.tables {
		if overdue(t) {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	for _, number := range numbers {
		// One game's end can close or change another table.
		if t := h.tables[number]; t != nil && overdue(t) {
			t.Expire(h.now)
			h.Publish(t)
		}
	}
}

func (h *hall) keepLease() {
	failing := 0
	for Sleep(h.term, cmp.Or(h.cfg.RenewEvery, leaseRenew)) {
		ctx, cancel := context.WithTimeout(h.term, leaseTTL/2)
		err := h.lease.Renew(ctx, h.ready.Load())
		cancel()
		switch {
		case errors.Is(err, leases.ErrFenced):
			h.endTerm(err)
		case err == nil:
			failing = 0
		default:
			// One failure may be a connection that the server had closed.
			if failing++; failing > 1 {
				h.Post(func() { h.databaseFailed(err) })
			}
		}
	}
}
