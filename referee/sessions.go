package referee

import (
	"cmp"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

const (
	maxSessionsEach = 16
	// linger keeps a place at a table without a game, long enough for a reload.
	linger = 15 * time.Second
	// linkWait keeps it for the owner of a new table whose link has been asked for.
	linkWait = 10 * time.Minute

	pingTimeout     = 10 * time.Second
	playerQuiet     = 10 * time.Second
	idleQuiet       = 45 * time.Second
	remeasureEvery  = 30 * time.Second
	throttledFactor = 3 // a throttled link pings this much more rarely
)

// session is one tab or program, bound to a person by its token.
type session struct {
	jid    string
	token  string
	web    int64 // the web session that the token came from
	person *person
	hidden bool
	seen   map[int]int64 // the last seq sent, by table

	commands, replies budget

	heard, measured time.Time // in real time
	unanswered      time.Time // in hall time, the first ping since it was last heard
	pinging         int
	roundTrips      []time.Duration // the last three
}

func (h *hall) attach(s *session) {
	p := s.person
	p.sessions = append(p.sessions, s)
	p.Hidden = false
	h.heardFrom(s)
	h.present(p)
	if len(p.sessions) == 1 {
		h.byNick[p.folded] = p
		h.journal.presence[p.ID] = true
		h.lobby.touchPerson(p)
		notify(h, func(x *extension) func(*person) { return x.arrived }, p)
	}
}

func (h *hall) limitSessions(p *person) {
	if len(p.sessions) > maxSessionsEach {
		h.dismiss(slices.MinFunc(p.sessions, func(a, b *session) int { return a.heard.Compare(b.heard) }), "replaced")
	}
}

// present acts on a sign of life: countdowns end, and games that waited for this person resume.
func (h *hall) present(p *person) {
	for _, t := range slices.Clone(p.tables) {
		if t.SeatOf(&p.Person) >= 0 && h.health.good() && !h.stopping {
			t.Back(h.now, &p.Person)
			h.publish(t)
		}
	}
}

func (h *hall) detach(s *session) {
	p := s.person
	p.sessions = slices.DeleteFunc(p.sessions, func(other *session) bool { return other == s })
	if missed := cmp.Or(s.unanswered, h.now); missed.After(p.missed) {
		p.missed = missed
	}
	if p.online() {
		h.refreshFocus(p)
		return
	}
	p.leaveAt, p.Hidden = h.now.Add(linger), false
	for _, t := range slices.Clone(p.tables) {
		t.Away(h.now, &p.Person)
		h.publish(t)
	}
	delete(h.byNick, p.folded)
	h.journal.presence[p.ID] = false
	h.lobby.touchPerson(p)
	notify(h, func(x *extension) func(*person) { return x.departed }, p)
	h.checkEmptied()
}

func (h *hall) drop(s *session) {
	delete(h.sessions, s.jid)
	h.link.Evict(s.jid)
	h.detach(s)
}

// dismiss ends a session that should not come back by itself.
func (h *hall) dismiss(s *session, reason string) {
	h.link.Send([]string{s.jid}, wire.Encode(wire.Notice{Type: "bye", Reason: reason}), link.Play, nil)
	h.drop(s)
}

func (h *hall) gone(jid string) {
	delete(h.door.greetings, jid)
	if s := h.sessions[jid]; s != nil {
		h.drop(s)
	}
}

// clearAbsent takes people who did not come back from their tables, and forgets them.
func (h *hall) clearAbsent() {
	for id, p := range h.people {
		if p.online() || h.now.Before(p.leaveAt) {
			continue
		}
		for _, t := range slices.Clone(p.tables) {
			expected := t.Playing() || t.Fixture != nil && t.Game == nil
			hosting := t.Game == nil && t.Owner() == &p.Person && h.now.Before(t.keptUntil)
			if hosting || expected && t.SeatOf(&p.Person) >= 0 {
				p.leaveAt = h.now.Add(linger)
			} else {
				h.remove(t, p, "left", nil)
			}
		}
		if len(p.tables) == 0 && !p.spokeLately() {
			delete(h.people, id)
		}
	}
}

// pingQuiet finds sessions that have gone without a word, and keeps players' round trips known.
func (h *hall) pingQuiet() {
	now, idle, playing, remeasure := time.Now(), idleQuiet, playerQuiet, remeasureEvery
	if h.throttled() {
		idle, playing, remeasure = idle*throttledFactor, playing*throttledFactor, remeasure*throttledFactor
	}
	// A share at a time, so that people who came together are not pinged together.
	allowance := 50 + len(h.sessions)/8
	for _, s := range h.sessions {
		quiet := now.Sub(s.heard)
		due := quiet > idle || s.person.playing() && (quiet > playing || now.Sub(s.measured) > remeasure)
		if due && s.pinging == 0 {
			h.ping(s)
			if allowance--; allowance == 0 {
				return
			}
		}
	}
}

func (h *hall) pingAll(p *person) {
	for _, s := range p.sessions {
		h.ping(s)
	}
}

func (h *hall) ping(s *session) {
	s.pinging++
	s.unanswered = cmp.Or(s.unanswered, h.now)
	priority := link.Lobby
	if s.person.seats() > 0 {
		priority = link.Play
	}
	var payload []byte
	if len(s.seen) > 0 {
		payload = wire.Encode(wire.Pulse{Seqs: s.seen})
	}
	h.say(func() {
		heard, forgiven := s.heard, h.health.forgiven
		h.link.Ping(s.jid, payload, priority, pingTimeout, func(roundTrip time.Duration, result link.PingResult) {
			h.post(func() {
				s.pinging--
				ourFault := !h.health.good() || h.health.overdue(time.Now())+h.health.forgiven-forgiven > pingTimeout/4
				switch {
				case h.sessions[s.jid] != s:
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

func (h *hall) ponged(s *session, roundTrip time.Duration) {
	s.heard, s.measured = time.Now(), time.Now()
	s.roundTrips = append(s.roundTrips[max(0, len(s.roundTrips)-2):], roundTrip)
	for _, t := range s.person.tables {
		t.useRoundTrip(s)
	}
	h.heardFrom(s)
	h.present(s.person)
}

// roundTrip is the median of the last three, so that one slow answer earns nothing.
func (s *session) roundTrip() time.Duration {
	if len(s.roundTrips) == 0 {
		return 0
	}
	var sorted [3]time.Duration
	count := copy(sorted[:], s.roundTrips)
	slices.Sort(sorted[:count])
	return sorted[(count-1)/2]
}

func (h *hall) pulse(c *call) (any, error) {
	if h.health.stalled {
		return wire.Pulse{Paused: true}, nil
	}
	h.present(c.person)
	return wire.Pulse{Seqs: c.session.seen}, nil
}

func (h *hall) focus(c *call) (any, error) {
	c.session.hidden = c.Hidden
	h.refreshFocus(c.person)
	return nil, nil
}

func (h *hall) refreshFocus(p *person) {
	hidden := !slices.ContainsFunc(p.sessions, func(s *session) bool { return !s.hidden })
	if hidden != p.Hidden {
		p.Hidden = hidden
		h.publishSeatsOf(p)
	}
}
