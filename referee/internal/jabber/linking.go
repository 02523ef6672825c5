package jabber

import (
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
)

const (
	accountPage = "/account/jabber"
	sweepEvery  = time.Hour
)

// hearStranger believes nothing but a code.
func (g *term) hearStranger(m chat.Message, c command) error {
	switch {
	case m.Encrypted:
		g.hint(m.From, g.limits.hints.allow("encrypted "+m.From), "jabber.encrypted")
	case !c.is("link", 1):
		g.hint(m.From, g.limits.hints.allow(m.From), "jabber.stranger")
	case g.limits.guesses.allow(m.From):
		return g.link(m.From, c.words[1])
	}
	return nil
}

func (g *term) hint(to string, due bool, key string) {
	if due && g.limits.strangers.Allow() {
		g.Connection.Hint(to, g.signed(g.common.T(key, "url", g.SiteURL+accountPage)))
	}
}

func (g *term) link(jid, code string) error {
	member, err := gateway.Link(g.ctx, g.Store, code, jid)
	if errors.Is(err, store.ErrNotFound) {
		g.hint(jid, true, "jabber.bad-code")
		return nil
	} else if err != nil {
		return err
	}
	g.Connection.Befriend(jid)
	t := g.talkTo(member)
	return t.say(t.signed(t.T("jabber.linked", "nick", member.Nick), t.T("jabber.welcome")))
}

func (t *talk) unlink() error {
	if err := t.claim(); err != nil {
		return err
	}
	if err := gateway.Unlink(t.ctx, t.Store, t.member.ID); err != nil {
		return err
	}
	return t.say(t.T("jabber.unlinked"))
}

// Befriended greets a member again, since their server may have dropped all that came before.
func (g *term) Befriended(jid string) {
	if !g.limits.hints.allow("friend " + jid) {
		return
	}
	g.boxes.post(&g.jobs, jid, func() {
		if member, err := gateway.ByJID(g.ctx, g.Store, jid); err == nil {
			t := g.talkTo(member)
			_ = t.say(t.signed(t.T("jabber.welcome")))
		}
	})
}

// sweeper makes room in the roster, which servers limit.
type sweeper struct {
	*term
	unlinked map[string]bool // at the last round
}

func (g *term) newSweeper() *sweeper { return &sweeper{term: g} }

// round forgets the contacts that have been unlinked for two rounds.
func (s *sweeper) round() error {
	contacts, err := s.Connection.Contacts()
	if err != nil {
		return err
	}
	earlier := s.unlinked
	s.unlinked = map[string]bool{}
	for _, jid := range contacts {
		_, err := gateway.ByJID(s.ctx, s.Store, jid)
		if errors.Is(err, store.ErrNotFound) {
			if s.unlinked[jid], err = true, nil; earlier[jid] {
				err = s.Connection.Forget(jid)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
