package xmppd

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

func (s *Server) componentToRoom(c *component, st stanza, to jid) {
	r, status := s.rooms[to.bare], ""
	joins := st.kind == presence && st.typ == ""
	switch {
	case to.bare == MUCDomain:
		serve(c, st)
		return
	case joins && to.resource == "":
		bounce(c, st, "jid-malformed")
		return
	case r == nil && joins:
		r = &room{server: s, jid: to.bare, members: map[*session]*member{}, seated: map[string]*member{}}
		s.rooms[r.jid], status = r, statusCreated
	case r == nil:
		bounce(c, st, "item-not-found")
		return
	}
	isSender := func(o owner) bool { return o.jid == st.from }
	seat := slices.IndexFunc(r.owners, isSender)
	switch {
	case joins:
		r.seatOwner(owner{link: c, jid: st.from, nick: to.resource}, st, status)
	case st.kind == presence:
		if st.typ == typeUnavailable {
			r.dismissOwners(isSender)
		}
	case st.asks("query", nsMUCAdmin):
		r.administer(c, st)
	case st.asks("query", nsMUCOwner):
		r.configure(c, st)
	case st.kind == iq:
		r.answer(c, st, seat >= 0)
	case seat >= 0 && st.typ == typeGroupchat:
		st.from = r.jid + "/" + r.owners[seat].nick
		r.publish(st)
	default:
		bounce(c, st, "not-acceptable")
	}
}

// seatOwner lets an owner in, whoever holds its nickname.
func (r *room) seatOwner(newcomer owner, join stanza, status string) {
	if !slices.Contains(r.owners, newcomer) {
		r.expel(r.seated[newcomer.nick], asAbsent, statusKicked)
		r.dismissOwners(func(o owner) bool { return o.nick == newcomer.nick || o.jid == newcomer.jid })
		r.publish(r.presence(newcomer.nick, "", "", asOwner, ""))
		r.owners = append(r.owners, newcomer)
	}
	r.welcome(newcomer.link, join, newcomer.nick, asOwner+attr("jid", newcomer.jid), status)
}

func (r *room) dismissOwners(leaves func(owner) bool) {
	for i := slices.IndexFunc(r.owners, leaves); i >= 0; i = slices.IndexFunc(r.owners, leaves) {
		o := r.owners[i]
		r.owners = slices.Delete(r.owners, i, i+1)
		o.link.send(r.presence(o.nick, o.jid, typeUnavailable, asAbsentOwner, statusSelf))
		r.publish(r.presence(o.nick, "", typeUnavailable, asAbsentOwner, ""))
	}
}

// roomForm describes the only configuration there is.
const roomForm = "<query xmlns='" + nsMUCOwner + "'><x xmlns='jabber:x:data' type='form'>" +
	"<field var='FORM_TYPE' type='hidden'><value>" + nsMUC + "#roomconfig</value></field>" +
	"<field var='muc#roomconfig_persistentroom' type='boolean'><value>1</value></field>" +
	"<field var='muc#roomconfig_membersonly' type='boolean'><value>1</value></field>" +
	"<field var='muc#roomconfig_publicroom' type='boolean'><value>0</value></field>" +
	"<field var='muc#roomconfig_whois' type='list-single'><value>moderators</value></field>" +
	"<field var='muc#roomconfig_presencebroadcast' type='list-multi'><value>moderator</value></field>" +
	"</x></query>"

func (r *room) configure(c *component, request stanza) {
	if request.typ == typeGet {
		c.send(request.reply(typeResult, roomForm))
		return
	}
	query, _ := request.source.Child("query", nsMUCOwner)
	if _, destroy := query.Child("destroy", ""); destroy {
		for _, m := range r.members {
			r.revoke(m, "<destroy/>")
		}
		r.dismissOwners(func(owner) bool { return true })
		delete(r.server.rooms, r.jid)
	}
	c.send(request.reply(typeResult, ""))
}

func (r *room) administer(c *component, request stanza) {
	query, _ := request.source.Child("query", nsMUCAdmin)
	if request.typ == typeGet {
		wanted, _ := query.Child("item", "")
		c.send(request.reply(typeResult, r.list(wanted, request.from)))
		return
	}
	for item := range query.Children() {
		if condition := r.change(item); condition != "" {
			bounce(c, request, condition)
			return
		}
	}
	c.send(request.reply(typeResult, ""))
}

func (r *room) list(wanted xmlstream.Element, asker string) string {
	var list strings.Builder
	list.WriteString("<query xmlns='" + nsMUCAdmin + "'>")
	switch {
	case wanted.Has("affiliation", "owner"):
		list.WriteString("<item affiliation='owner'" + attr("jid", splitJID(asker).bare) + "/>")
	case wanted.Has("affiliation", "member"):
		for p := range r.members {
			list.WriteString("<item affiliation='member' jid='" + splitJID(p.jid).bare + "'/>")
		}
	case wanted.Has("role", "participant"):
		for nick, m := range r.seated {
			list.WriteString("<item" + asMember + " jid='" + m.session.jid + "'" + attr("nick", nick) + "/>")
		}
	}
	return list.String() + "</query>"
}

// change applies one item of an admin request, or returns the error's condition.
func (r *room) change(item xmlstream.Element) string {
	player := r.server.bound[splitJID(item.Attr("jid")).bare]
	m := r.members[player]
	if item.Attr("jid") == "" {
		if m = r.seated[item.Attr("nick")]; m == nil {
			return "item-not-found"
		}
	}
	switch affiliation := item.Attr("affiliation"); {
	case affiliation == "member":
		if player != nil && m == nil {
			r.members[player] = &member{session: player}
			player.rooms = append(player.rooms, r)
		}
	case affiliation == "none", affiliation == "outcast":
		r.revoke(m, statusRevoked)
	case item.Has("role", "none"):
		r.expel(m, asAbsent, statusKicked)
	case affiliation != "owner" || !isComponentDomain(splitJID(item.Attr("jid")).domain):
		return "not-allowed"
	}
	return ""
}

func (r *room) revoke(m *member, status string) {
	if m != nil {
		r.expel(m, asNobody, status)
		delete(r.members, m.session)
		m.session.rooms = slices.DeleteFunc(m.session.rooms, func(other *room) bool { return other == r })
	}
}
