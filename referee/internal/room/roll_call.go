package room

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/users"
)

// A throttled link multiplies the three waits by throttledFactor.
const (
	silenceLimit = 2 * time.Second // before a few people are pinged
	fewPatience  = time.Second     // before all are
	allPatience  = 2 * time.Second // before the room counts as empty
	fewPinged    = 4

	// together is how long before the room's last sign of life one may have gone, and still have gone with the rest.
	together = 2 * time.Second
	// So many who vanish together are more than one player with a guest at their side.
	provingMembers = 2
	provingPeople  = 4
)

// rollCall finds the faults between the XMPP server and the players, such as a
// dead proxy, which no probe of that server shows. Its times are hall times.
type rollCall struct {
	heard              time.Time // anybody's last sign of life
	askedFew, askedAll time.Time // since then
	empty              bool      // nobody has answered, or nobody is left to ask
	awaited            bool      // some table is cutOff
}

// isHuman leaves out bots, which often run beside the hall and so outlive its proxy.
func (p *Person) isHuman() bool {
	return p.Account.Kind == users.Member || p.Account.Kind == users.Guest
}

func (t *Table) hasHumanPlayer() bool {
	return slices.ContainsFunc(t.Game.Players[:], func(p *table.Person) bool { return p.Kind != string(users.Bot) && !p.IsComputer() })
}

// heardFrom takes a sign of life as proof that players can reach the hall.
func (h *hall) heardFrom(s *Session) {
	s.unanswered = time.Time{}
	if !s.Person.isHuman() {
		return
	}
	r := &h.roll
	*r = rollCall{heard: h.now, awaited: r.awaited}
	if r.awaited && h.Playable() {
		r.awaited = false
		h.startReturns()
	}
}

// cutOff pauses a game, and keeps its time to return from running until somebody gets through.
func (h *hall) cutOff(t *Table, asOf time.Time) {
	t.Suspend(asOf, h.now)
	t.cutOff = t.hasHumanPlayer()
	h.roll.awaited = h.roll.awaited || t.cutOff
}

func (h *hall) startReturns() {
	for _, t := range h.tables {
		if t.cutOff && t.Playing() {
			t.Suspend(h.now, h.now)
			h.Publish(t)
			for _, seat := range t.Seats {
				if seat.Person != nil {
					h.pingAll(h.people[seat.Person.ID])
				}
			}
		}
		t.cutOff = false
	}
}

// mayExpire tells whether a table's deadline is known to have passed through no fault of the hall's way in.
func (h *hall) mayExpire(t *Table) bool {
	return !t.cutOff && (!h.roll.heard.Before(t.due) || h.roll.empty || !t.hasHumanPlayer())
}

// callRoll makes sure that a room with games is never silent for long without a verdict.
// With a deadline waiting, it begins at once.
func (h *hall) callRoll(deadlineWaits bool) {
	r := &h.roll
	waited := func(since time.Time, wait time.Duration) bool {
		return h.now.Sub(since) >= wait && (!h.throttled() || h.now.Sub(since) >= wait*throttledFactor)
	}
	switch {
	case r.empty:
	case r.askedFew.IsZero():
		if deadlineWaits || h.games > 0 && waited(r.heard, silenceLimit) {
			r.askedFew = h.now
			h.askHumans(h.askHumans(fewPinged, (*Person).Playing), (*Person).Online)
		}
	case r.askedAll.IsZero():
		if waited(r.askedFew, fewPatience) {
			r.askedAll = h.now
			h.askHumans(len(h.sessions), (*Person).Online)
		}
	case waited(r.askedAll, allPatience):
		h.everybodyVanished()
	}
}

// askHumans pings up to most sessions that owe no answer yet, and returns how many more it could have.
func (h *hall) askHumans(most int, wanted func(*Person) bool) int {
	for _, s := range h.sessions {
		if most == 0 {
			break
		}
		if s.unanswered.IsZero() && s.Person.isHuman() && wanted(s.Person) {
			h.ping(s)
			most--
		}
	}
	return most
}

// checkEmptied gives the verdict without a roll call once the last person has gone.
func (h *hall) checkEmptied() {
	for _, p := range h.byNick {
		if p.isHuman() {
			return
		}
	}
	if !h.roll.empty {
		h.everybodyVanished()
	}
}

// everybodyVanished pauses games as of the room's last sign of life. A game whose
// two players went together always is. Any other needs more people gone than one
// player could bring, or whoever is last in the room could stop their own clock.
func (h *hall) everybodyVanished() {
	h.roll.empty = true
	asOf := h.roll.heard
	wentToo := func(p *Person) bool { return p.isHuman() && p.thereAt(asOf.Add(-together)) }
	var people, members, paused int
	for _, p := range h.people {
		if wentToo(p) {
			people++
			if p.IsMember() {
				members++
			}
		}
	}
	proven := members >= provingMembers || people >= provingPeople
	wentAlone := func(s table.Seat) bool { return s.Person == nil || !wentToo(h.people[s.Person.ID]) }
	for _, t := range h.tables {
		if t.Playing() && t.hasHumanPlayer() && (proven || !slices.ContainsFunc(t.Seats[:], wentAlone)) {
			h.cutOff(t, asOf)
			h.Publish(t)
			paused++
		}
	}
	if paused > 0 && h.health.good() {
		h.log.Warn().Int("people", people).Int("games", paused).
			Msg("everybody vanished together; games are paused until somebody is back, so check the proxy, its certificate and the uplink")
	}
}

// thereAt tells whether a person had neither closed every session by then, nor left a ping to each unanswered.
func (p *Person) thereAt(moment time.Time) bool {
	return p.missed.After(moment) || slices.ContainsFunc(p.sessions, func(s *Session) bool {
		return s.unanswered.IsZero() || s.unanswered.After(moment)
	})
}
