package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

const (
	pingTimeout     = 10 * time.Second
	throttledFactor = 3 // a throttled link pings this much more rarely
)

func (h *hall) pingAll(p *Person) {
	for _, s := range p.sessions {
		h.ping(s)
	}
}

func (h *hall) ping(s *Session) {
	s.pinging++
	s.unanswered = cmp.Or(s.unanswered, h.now)
	priority := link.Lobby
	if s.Person.seats() > 0 {
		priority = link.Play
	}
	var payload []byte
	if len(s.seen) > 0 {
		payload = wire.Encode(wire.Pulse{Seqs: s.seen})
	}
	h.say(func() {
		heard, forgiven := s.heard, h.health.forgiven
		h.link.Ping(s.jid, payload, priority, pingTimeout, func(roundTrip time.Duration, result link.PingResult) {
			h.Post(func() {
				s.pinging--
				ourFault := !h.health.good() || h.health.overdue(time.Now())+h.health.forgiven-forgiven > pingTimeout/4
				switch {
				case s.ended:
				case result == link.Answered:
					h.ponged(s, roundTrip)
				case result == link.Silent && s.heard.Equal(heard) && !ourFault:
					h.drop(s)
				case s.pinging == 0:
					s.unanswered = time.Time{} // the ping proved nothing
				}
			})
		})
	})
}

func (h *hall) ponged(s *Session, roundTrip time.Duration) {
	s.heard, s.measured = time.Now(), time.Now()
	s.roundTrips = append(s.roundTrips[max(0, len(s.roundTrips)-2):], roundTrip)
	for _, t := range s.Person.Tables {
		t.useRoundTrip(s)
	}
	h.heardFrom(s)
	h.present(s.Person)
}

// roundTrip is the median of the last three, so that one slow answer earns nothing.
func (s *Session) roundTrip() time.Duration {
	if len(s.roundTrips) == 0 {
		return 0
	}
	var sorted [3]time.Duration
	count := copy(sorted[:], s.roundTrips)
	slices.Sort(sorted[:count])
	return sorted[(count-1)/2]
}

func (h *hall) pulse(c *Call) (any, error) {
	if h.health.stalled {
		return wire.Pulse{Paused: true}, nil
	}
	h.present(c.Sender)
	return wire.Pulse{Seqs: c.Session.seen}, nil
}
