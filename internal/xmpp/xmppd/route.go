package xmppd

import "slices"

// maxNotified bounds the JIDs that one player can have sent presence to.
const maxNotified = 16

func (s *Server) routeFromPlayer(p *session, st stanza) {
	to := splitJID(st.to)
	if st.kind == presence || to.domain == MUCDomain {
		s.mu.Lock()
		defer s.mu.Unlock()
	} else {
		s.mu.RLock()
		defer s.mu.RUnlock()
	}
	switch {
	case p.ended.Load() != nil: // nothing may follow the presence that says so
	case isComponentDomain(to.domain):
		s.toComponent(p, st, to)
	case to.domain == MUCDomain:
		s.playerToRoom(p, st, to)
	case st.to == "" && st.kind == presence:
		if st.typ == typeUnavailable {
			s.withdraw(p)
		}
	case st.to == "" || to.bare == AnonymousDomain:
		serve(p, st)
	case to.domain == AnonymousDomain:
		bounce(p, st, "service-unavailable")
	default:
		bounce(p, st, "remote-server-not-found")
	}
}

func (s *Server) toComponent(p *session, st stanza, to jid) {
	c := s.components[to.domain]
	switch {
	case c == nil:
		bounce(p, st, "service-unavailable")
	case st.kind == presence && st.typ == typeUnavailable:
		// Always delivered, so only where presence was sent: a flood cannot use it.
		if i := slices.Index(p.notified, st.to); i >= 0 {
			p.notified = slices.Delete(p.notified, i, i+1)
			c.send(stanza{kind: presence, from: st.from, to: st.to, typ: st.typ})
		}
	case !c.offer(st):
		bounce(p, st, "resource-constraint")
	case st.kind == presence && st.typ == "" && len(st.to) <= maxJIDBytes && !slices.Contains(p.notified, st.to):
		if len(p.notified) == maxNotified {
			p.notified = slices.Delete(p.notified, 0, 1)
		}
		p.notified = append(p.notified, st.to)
	}
}

const maxJIDBytes = 256

// withdraw takes back every presence that a player has sent.
func (s *Server) withdraw(p *session) {
	for _, to := range p.notified {
		if c := s.components[splitJID(to).domain]; c != nil {
			c.send(stanza{kind: presence, from: p.jid, to: to, typ: typeUnavailable})
		}
	}
	p.notified = nil
	for _, r := range p.rooms {
		r.unseat(r.members[p])
	}
}

func (s *Server) routeFromComponent(c *component, st stanza) {
	to := splitJID(st.to)
	if to.domain == MUCDomain {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.components[c.domain] == c {
			s.componentToRoom(c, st, to)
		}
		return
	}
	s.mu.RLock()
	player, other := s.bound[to.bare], s.components[to.domain]
	s.mu.RUnlock()
	switch {
	case player != nil && (to.resource == playerResource || to.resource == "" && st.kind != iq):
		player.send(st)
	case other != nil:
		other.offer(st)
	case st.to == "" || to.bare == AnonymousDomain:
		serve(c, st)
	case st.kind == presence:
	case to.domain == AnonymousDomain || isComponentDomain(to.domain):
		bounce(c, st, "service-unavailable")
	default:
		bounce(c, st, "remote-server-not-found")
	}
}

// serve answers what is addressed to the server itself.
func serve(sender peer, st stanza) {
	switch {
	case st.asks("ping", nsPing), st.asks("session", nsSession):
		sender.send(st.reply(typeResult, ""))
	case st.asks("query", nsDiscoInfo) && splitJID(st.to).domain == MUCDomain:
		sender.send(st.reply(typeResult, discoInfo("conference", "text", nsMUC, nsPing)))
	case st.asks("query", nsDiscoInfo):
		sender.send(st.reply(typeResult, discoInfo("server", "im", nsPing)))
	case st.kind != presence:
		bounce(sender, st, "service-unavailable")
	}
}

func discoInfo(category, kind string, features ...string) string {
	info := []byte("<query xmlns='" + nsDiscoInfo + "'><identity category='" + category + "' type='" + kind + "' name='Herna'/>")
	for _, feature := range features {
		info = append(info, "<feature var='"+feature+"'/>"...)
	}
	return string(info) + "</query>"
}
