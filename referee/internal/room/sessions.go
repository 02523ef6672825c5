package room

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
	// linkWait keeps it for the owner and the players at a table among friends, who may be in another app.
	linkWait = 10 * time.Minute
)

// Session is one tab or program, bound to a person by its token.
type Session struct {
	jid    string
	token  string
	web    int64 // the web session that the token came from
	Person *Person
	hidden bool
	glance glance
	ended  bool
	seen   map[int]int64 // the last seq sent, by table

	commands, replies budget

	heard, measured time.Time // in real time
	unanswered      time.Time // in hall time, the first ping since it was last heard
	pinging         int
	roundTrips      []time.Duration // the last three
}

// Ended tells whether the session is no longer in the room.
func (s *Session) Ended() bool { return s.ended }

func (h *hall) attach(s *Session) {
	p := s.Person
	p.sessions = append(p.sessions, s)
	p.Hidden, p.Offline = false, false
	h.heardFrom(s)
	h.present(p)
	h.publishVisitsOf(p)
	if len(p.sessions) == 1 {
		h.byNick[p.folded] = p
		h.journal.presence[p.ID] = true
		h.lobby.touchPerson(p)
		notify(h, func(x *Feature) func(*Person) { return x.Arrived }, p)
	}
	notify(h, func(x *Feature) func(*Person) { return x.Greeted }, p)
}

func (h *hall) limitSessions(p *Person) {
	if len(p.sessions) > maxSessionsEach {
		h.dismiss(slices.MinFunc(p.sessions, func(a, b *Session) int { return a.heard.Compare(b.heard) }), wire.Notice{Reason: "replaced"})
	}
}

// present acts on a sign of life: countdowns end, and games that waited for this person resume.
func (h *hall) present(p *Person) {
	for _, t := range slices.Clone(p.Tables) {
		if t.SeatOf(&p.Person) >= 0 && h.Playable() {
			t.Back(h.now, &p.Person)
			h.Publish(t)
		}
	}
}

func (h *hall) detach(s *Session) {
	p := s.Person
	s.ended = true
	p.sessions = slices.DeleteFunc(p.sessions, func(other *Session) bool { return other == s })
	if missed := cmp.Or(s.unanswered, h.now); missed.After(p.missed) {
		p.missed = missed
	}
	if p.Online() {
		h.refreshFocus(p)
		return
	}
	p.goneAt, p.leaveAt, p.Hidden, p.Offline = h.now, h.now.Add(linger), false, true
	for _, t := range slices.Clone(p.Tables) {
		t.Away(h.now, &p.Person)
		h.Publish(t)
	}
	h.publishVisitsOf(p)
	delete(h.byNick, p.folded)
	h.journal.presence[p.ID] = false
	h.lobby.touchPerson(p)
	notify(h, func(x *Feature) func(*Person) { return x.Departed }, p)
	h.checkEmptied()
}

func (h *hall) drop(s *Session) {
	delete(h.sessions, s.jid)
	h.link.Evict(s.jid)
	h.detach(s)
}

// dismiss ends a session that should not come back by itself.
func (h *hall) dismiss(s *Session, bye wire.Notice) {
	bye.Type = "bye"
	h.link.Send([]string{s.jid}, wire.Encode(bye), link.Play, nil)
	h.drop(s)
}

func (h *hall) gone(jid string) {
	delete(h.door.greetings, jid)
	if s := h.sessions[jid]; s != nil {
		h.drop(s)
	}
}

// waitsFor tells whether a table keeps an absent person's place.
func (t *Table) waitsFor(p *Person, now time.Time) bool {
	if t.Stored != nil {
		return false
	}
	seated := t.SeatOf(&p.Person) >= 0
	if seated && (t.Playing() || t.Fixture != nil && t.Game == nil) {
		return true
	}
	amongFriends := t.Fixture == nil && (t.linked || t.Settings.Private)
	return amongFriends && (seated || t.Owner() == &p.Person) && now.Before(p.goneAt.Add(linkWait))
}

// clearAbsent takes people who did not come back from their tables, and forgets them.
func (h *hall) clearAbsent() {
	for id, p := range h.people {
		if p.Online() || h.now.Before(p.leaveAt) {
			continue
		}
		for _, t := range p.allTables() {
			if t.waitsFor(p, h.now) {
				p.leaveAt = h.now.Add(linger)
			} else {
				h.Remove(t, p)
			}
		}
		if len(p.Tables)+p.storedGames == 0 && !p.spokeLately() {
			delete(h.people, id)
		}
	}
}

func (h *hall) focus(c *Call) (any, error) {
	c.Session.hidden = c.Hidden
	h.turnTo(c)
	h.refreshFocus(c.Sender)
	return nil, nil
}

func (h *hall) refreshFocus(p *Person) {
	hidden := !slices.ContainsFunc(p.sessions, func(s *Session) bool { return !s.hidden })
	if hidden != p.Hidden {
		p.Hidden = hidden
		h.publishSeatsOf(p)
	}
}
