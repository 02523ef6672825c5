package xmppd

import (
	"slices"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// room is the one kind of MUC room that a hall uses: persistent, members-only,
// without history, and showing members to nobody. Every component knows the
// secret, and so owns every room. Its fields are guarded by Server.mu.
type room struct {
	server  *Server
	jid     string
	owners  []owner
	members map[*session]*member // a membership ends with its session, whose JID never returns
	seated  map[string]*member   // by nickname

	news      []news // waiting to be spread
	published int64
	spreading bool
}

type owner struct {
	link      *component
	jid, nick string
}

type member struct {
	session *session
	nick    string // empty while outside the room
	since   int64  // how much news had been published when it entered
}

// XEP-0045's status codes.
const (
	statusSelf    = "<status code='110'/>"
	statusCreated = "<status code='201'/>"
	statusKicked  = "<status code='307'/>"
	statusRevoked = "<status code='321'/>"
)

const (
	asOwner       = " affiliation='owner' role='moderator'"
	asAbsentOwner = " affiliation='owner' role='none'"
	asMember      = " affiliation='member' role='participant'"
	asAbsent      = " affiliation='member' role='none'"
	asNobody      = " affiliation='none' role='none'"
)

func (r *room) presence(nick, to, typ, item, status string) stanza {
	content := "<x xmlns='" + nsMUCUser + "'><item" + item + "/>" + status + "</x>"
	return stanza{kind: presence, from: r.jid + "/" + nick, to: to, typ: typ, content: []byte(content)}
}

// welcome sends a newcomer what XEP-0045 prescribes: the others, itself, the subject.
func (r *room) welcome(newcomer peer, join stanza, nick, item, status string) {
	for _, o := range r.owners {
		if o.nick != nick {
			newcomer.send(r.presence(o.nick, join.from, "", asOwner, ""))
		}
	}
	self := r.presence(nick, join.from, "", item, statusSelf+status)
	self.id = join.id
	newcomer.send(self)
	newcomer.send(stanza{kind: message, from: r.jid, to: join.from, typ: typeGroupchat, content: []byte("<subject/>")})
}

func (s *Server) playerToRoom(p *session, st stanza, to jid) {
	r := s.rooms[to.bare]
	switch {
	case to.bare == MUCDomain:
		serve(p, st)
		return
	case r == nil && st.kind == presence:
		bounce(p, st, "not-allowed")
		return
	case r == nil:
		bounce(p, st, "item-not-found")
		return
	}
	m := r.members[p]
	inside := m != nil && m.nick != ""
	switch {
	case st.kind == presence && st.typ == "":
		r.enter(p, st, to.resource)
	case st.kind == presence:
		if inside && st.typ == typeUnavailable {
			r.expel(m, asAbsent, "")
		}
	case st.kind == iq:
		r.answer(p, st, inside)
	case inside && st.typ == typeGroupchat:
		// Only the owners hear a member, whom they will remove for it.
		st.from = r.jid + "/" + m.nick
		for _, o := range r.owners {
			st.to = o.jid
			o.link.offer(st)
		}
	default:
		bounce(p, st, "not-acceptable")
	}
}

func (r *room) enter(p *session, join stanza, nick string) {
	m := r.members[p]
	switch {
	case nick == "" || len(nick) > maxJIDBytes:
		bounce(p, join, "jid-malformed")
	case m == nil:
		bounce(p, join, "registration-required")
	case r.seated[nick] != nil && r.seated[nick] != m, slices.ContainsFunc(r.owners, func(o owner) bool { return o.nick == nick }):
		bounce(p, join, "conflict")
	default:
		r.unseat(m)
		m.nick, m.since, r.seated[nick] = nick, r.published, m
		r.welcome(p, join, nick, asMember, "")
	}
}

func (r *room) unseat(m *member) {
	if m != nil && m.nick != "" {
		delete(r.seated, m.nick)
		m.nick = ""
	}
}

// expel unseats a member and tells it so.
func (r *room) expel(m *member, item, status string) {
	if m != nil && m.nick != "" {
		m.session.send(r.presence(m.nick, m.session.jid, typeUnavailable, item, statusSelf+status))
		r.unseat(m)
	}
}

// answer serves the requests that need no privilege.
func (r *room) answer(sender peer, st stanza, inside bool) {
	switch {
	case st.asks("ping", nsPing) && (inside || st.to == r.jid):
		sender.send(st.reply(typeResult, ""))
	case st.asks("ping", nsPing):
		bounce(sender, st, "not-acceptable") // XEP-0410: you are not in the room
	case st.asks("query", nsDiscoInfo):
		sender.send(st.reply(typeResult, discoInfo("conference", "text", nsMUC,
			"muc_persistent", "muc_membersonly", "muc_semianonymous", "muc_hidden", "muc_unsecured")))
	case st.asks("query", nsMUCAdmin), st.asks("query", nsMUCOwner):
		bounce(sender, st, "forbidden")
	default:
		bounce(sender, st, "service-unavailable")
	}
}

func attr(name, value string) string { return string(xmlstream.AppendAttr(nil, name, value)) }
