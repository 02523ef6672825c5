package xmppbot

import (
	"strings"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	nsHall    = "urn:herna:1"
	nsPing    = "urn:xmpp:ping"
	nsStanzas = "urn:ietf:params:xml:ns:xmpp-stanzas"
	nsDisco   = "http://jabber.org/protocol/disco#info"
	nsMUC     = "http://jabber.org/protocol/muc"
	nsUser    = nsMUC + "#user"
	nsAdmin   = nsMUC + "#admin"
	nsOwner   = nsMUC + "#owner"
	nsForm    = "jabber:x:data"

	hallOpen  = "<hall xmlns='" + nsHall + "'>"
	hallClose = "</hall>"
	barePing  = "<ping xmlns='" + nsPing + "'/>"

	// markupRoom is enough for the markup and addresses of nearly every stanza.
	markupRoom = 256
)

// writer builds stanzas by hand: encoding/xml spends five bytes on each quote
// in JSON, and most of a move's time on reflection.
type writer struct {
	from []byte // the attribute, which only a component sends
}

func speakingAs(jid string) writer { return writer{from: xmlstream.AppendAttr(nil, "from", jid)} }

// open appends a start tag. An empty kind or id is left out.
func (w writer) open(dst []byte, name, kind, id, to string) []byte {
	dst = append(append(dst, '<'), name...)
	if kind != "" {
		dst = xmlstream.AppendAttr(dst, "type", kind)
	}
	if id != "" {
		dst = xmlstream.AppendAttr(dst, "id", id)
	}
	return append(append(xmlstream.AppendAttr(dst, "to", to), w.from...), '>')
}

func (w writer) stanza(name, kind, id, to, content string) []byte {
	dst := w.open(make([]byte, 0, markupRoom+len(content)), name, kind, id, to)
	return append(append(append(append(dst, content...), "</"...), name...), '>')
}

func (w writer) result(to link.Request, payload []byte) []byte {
	const markup = len("<iq type='result' id='' to=''></iq>" + hallOpen + hallClose)
	dst := w.open(make([]byte, 0, markup+len(to.ID)+len(to.From)+len(w.from)+len(payload)), "iq", "result", to.ID, to.From)
	return append(appendHall(dst, payload), "</iq>"...)
}

func (w writer) refusal(to link.Request, condition link.Condition, payload []byte) []byte {
	dst := w.open(make([]byte, 0, 2*markupRoom+len(payload)), "iq", "error", to.ID, to.From)
	dst = append(dst, "<error type='"+errorType(condition)+"'><"+string(condition)+" xmlns='"+nsStanzas+"'/>"...)
	return append(appendHall(dst, payload), "</error></iq>"...)
}

// errorType is the type that RFC 6120, 8.3.3 pairs with a condition.
func errorType(condition link.Condition) string {
	switch condition {
	case "bad-request", "not-acceptable", "policy-violation":
		return "modify"
	case "forbidden", "not-authorized", "registration-required":
		return "auth"
	case "resource-constraint", "recipient-unavailable", "unexpected-request":
		return "wait"
	}
	return "cancel"
}

func appendHall(dst, payload []byte) []byte {
	if len(payload) == 0 {
		return dst
	}
	return append(xmlstream.AppendJSON(append(dst, hallOpen...), payload), hallClose...)
}

// messageTail is all of a message after its start tag.
func messageTail(payload []byte) []byte {
	return append(appendHall(make([]byte, 0, len(payload)+64), payload), "</message>"...)
}

func pingWith(payload []byte) string {
	if len(payload) == 0 {
		return barePing
	}
	return "<ping xmlns='" + nsPing + "'>" + string(appendHall(nil, payload)) + "</ping>"
}

func query(namespace, content string) string {
	return "<query xmlns='" + namespace + "'>" + content + "</query>"
}

// item is a room's <item/> that sets one attribute of whoever another names.
func item(whoKey, who, key, value string) string {
	return "<item" + string(xmlstream.AppendAttr(xmlstream.AppendAttr(nil, whoKey, who), key, value)) + "/>"
}

// condition names the error in a stanza of type error.
func condition(e xmlstream.Element) string {
	cause, _ := e.Child("error", "")
	for child := range cause.Children() {
		if child.In(nsStanzas) && !child.Is("text") {
			return child.Name()
		}
	}
	return "undefined-condition"
}

func bare(jid string) string {
	bare, _, _ := strings.Cut(jid, "/")
	return bare
}

func domain(jid string) string {
	jid = bare(jid)
	return jid[strings.IndexByte(jid, '@')+1:]
}
