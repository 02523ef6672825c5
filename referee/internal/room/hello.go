package room

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/leases"
)

const (
	maxTokenBytes = 128
	maxGreetings  = 20_000
	redeemAtOnce  = 200
	redeemTimeout = 10 * time.Second
	// admitWait bounds how long hello waits for the room, on which play does not depend.
	admitWait = 4 * time.Second
)

// door holds the hellos whose tokens are being checked.
type door struct {
	greetings map[string]*greeting // by JID
	waiting   []*greeting
	redeeming bool
	// recent has the last notices, for sessions that were on their way in.
	recent []heardNotice
}

type greeting struct {
	token    string
	key      string           // of the guest whom this person was
	keys     map[int64]string // the true ones, by guest
	requests []link.Request   // a repeat joins the first
	admitted bool             // to the room
}

func (g *greeting) jid() string { return g.requests[0].From }

func (h *hall) hello(r link.Request, c wire.Command) {
	token, s, pending := c.Token, h.sessions[r.From], h.door.greetings[r.From]
	switch {
	case token == "" || len(token) > maxTokenBytes || !strings.EqualFold(domainOf(r.From), h.cfg.Domain):
		h.refuseStranger(r, wire.BadToken)
	case h.health.stalled || h.stopping:
		h.refuseStranger(r, wire.Paused)
	case s != nil && s.token == token:
		h.Reply(&Call{Session: s, request: r, priority: link.Normal}, h.welcome(s.Person), nil)
	case pending != nil && pending.token == token && len(pending.requests) < 4:
		pending.requests = append(pending.requests, r)
	case pending != nil || len(h.door.waiting) >= maxGreetings:
		h.refuseStranger(r, wire.RateLimited)
	default:
		g := &greeting{token: token, key: c.Key, requests: []link.Request{r}}
		h.door.greetings[r.From] = g
		h.door.waiting = append(h.door.waiting, g)
		h.redeem()
	}
}

func domainOf(jid string) string {
	bare, _, _ := strings.Cut(jid, "/")
	_, domain, _ := strings.Cut(bare, "@")
	return domain
}

// redeem checks the waiting tokens together, one query at a time.
func (h *hall) redeem() {
	d := &h.door
	if d.redeeming || len(d.waiting) == 0 {
		return
	}
	count := min(len(d.waiting), redeemAtOnce)
	group := slices.Clone(d.waiting[:count])
	d.waiting, d.redeeming = slices.Delete(d.waiting, 0, count), true
	tokens := make([]string, count)
	for i, g := range group {
		tokens[i] = g.token
	}
	h.Background(func(ctx context.Context) func() {
		ctx, cancel := context.WithTimeout(ctx, redeemTimeout)
		defer cancel()
		admissions, err := h.lease.Redeem(ctx, tokens)
		keys, keysErr := h.guestKeys(ctx, group, admissions)
		return func() {
			d.redeeming = false
			for _, g := range group {
				admission, good := admissions[g.token]
				delete(admissions, g.token) // two JIDs may have sent one token
				switch {
				case d.greetings[g.jid()] != g:
				case err != nil || keysErr != nil:
					h.turnAway(g, wire.Paused)
				case !good:
					h.turnAway(g, wire.BadToken)
				default:
					g.keys = keys
					h.admit(g, admission)
				}
			}
			h.redeem()
		}
	})
}

func (h *hall) turnAway(g *greeting, code wire.Code) {
	delete(h.door.greetings, g.jid())
	for _, r := range g.requests {
		h.refuseStranger(r, code)
	}
}

func (h *hall) admit(g *greeting, admission leases.Admission) {
	if admission.Person.Pupil() {
		h.Post(func() { h.enter(g, admission) })
		return
	}
	g.admitted = true
	enter := sync.OnceFunc(func() { h.Post(func() { h.enter(g, admission) }) })
	timer := time.AfterFunc(admitWait, enter)
	h.link.Admit(g.jid(), func(time.Time, bool) {
		timer.Stop()
		enter()
	})
}

func (h *hall) enter(g *greeting, admission leases.Admission) {
	jid := g.jid()
	if latest := h.door.greetings[jid]; latest != g {
		if h.sessions[jid] == nil && (latest == nil || !latest.admitted) {
			h.link.Evict(jid)
		}
		return
	}
	old := h.sessions[jid]
	if old == nil && !h.hasPlaceFor(admission.Person.ID) {
		h.link.Evict(jid)
		h.turnAway(g, wire.HallFull)
		return
	}
	delete(h.door.greetings, jid)
	s := &Session{jid: jid, token: g.token, web: admission.Session, heard: time.Now(), seen: map[int]int64{}}
	s.Person = h.Know(admission.Person)
	h.sessions[jid] = s
	h.rota.add(s)
	s.Person.key = g.keys[s.Person.ID]
	former := h.inherit(s.Person, g)
	for _, r := range g.requests {
		h.Reply(&Call{Session: s, request: r, priority: link.Normal}, h.welcome(s.Person), nil)
	}
	h.attach(s)
	if old != nil {
		h.detach(old)
	}
	h.retire(former)
	h.limitSessions(s.Person)
	for _, n := range h.door.recent {
		if n.concerns(s) {
			h.hear(n.Notice)
		}
	}
}

// hasPlaceFor lets a player back into a full hall, or newcomers could cost them their game.
func (h *hall) hasPlaceFor(account int64) bool {
	p := h.people[account]
	return len(h.sessions) < h.cfg.MaxSessions || p != nil && p.seats() > 0
}

func (h *hall) welcome(p *Person) wire.Welcome {
	w := wire.Welcome{Self: p.self(), Tables: []int{}, Now: time.Now().UnixMilli(), Key: p.key}
	for _, t := range p.allTables() {
		w.Tables = append(w.Tables, t.Number)
	}
	return w
}

func (h *hall) readmit() {
	for jid, s := range h.sessions {
		if !s.Person.Account.Pupil() {
			h.link.Admit(jid, nil)
		}
	}
}
