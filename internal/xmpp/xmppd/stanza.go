package xmppd

import (
	"errors"
	"strings"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	nsStreams      = "http://etherx.jabber.org/streams"
	nsStreamErrors = "urn:ietf:params:xml:ns:xmpp-streams"
	nsStanzaErrors = "urn:ietf:params:xml:ns:xmpp-stanzas"
	nsFraming      = "urn:ietf:params:xml:ns:xmpp-framing"
	nsSASL         = "urn:ietf:params:xml:ns:xmpp-sasl"
	nsBind         = "urn:ietf:params:xml:ns:xmpp-bind"
	nsSession      = "urn:ietf:params:xml:ns:xmpp-session"
	nsPing         = "urn:xmpp:ping"
	nsBOSH         = "http://jabber.org/protocol/httpbind"
	nsXBOSH        = "urn:xmpp:xbosh"
	nsDiscoInfo    = "http://jabber.org/protocol/disco#info"
	nsMUC          = "http://jabber.org/protocol/muc"
	nsMUCUser      = nsMUC + "#user"
	nsMUCAdmin     = nsMUC + "#admin"
	nsMUCOwner     = nsMUC + "#owner"
)

// Kinds of stanza, and the types that routing looks at.
const (
	iq       = "iq"
	message  = "message"
	presence = "presence"

	typeGet         = "get"
	typeSet         = "set"
	typeResult      = "result"
	typeError       = "error"
	typeUnavailable = "unavailable"
	typeGroupchat   = "groupchat"
)

// stanza is what routing knows. Its opening tag is always written anew, so no
// attribute of the sender's but these survives. It may point into a read
// buffer, and must be encoded before that is used again.
type stanza struct {
	kind, from, to, typ string
	id, content         []byte
	source              xmlstream.Element
}

// readStanza reports false for an element that is not a stanza. For one that goes where the last did, it
// allocates nothing: a goroutine that allocates during a collection is made to help, and each player has one.
func readStanza(e xmlstream.Element, from, lastTo string) (stanza, bool) {
	for _, kind := range [...]string{iq, message, presence} {
		if e.Is(kind) {
			return stanza{
				kind: kind, from: from, to: usually(e.AttrBytes("to"), lastTo), id: e.AttrBytes("id"),
				typ:     usually(e.AttrBytes("type"), typeSet, typeResult, typeGet),
				content: e.Inner(), source: e,
			}, true
		}
	}
	return stanza{}, false
}

// usually makes a string of text, and no copy if it is a known one.
func usually(text []byte, known ...string) string {
	for _, s := range known {
		if string(text) == s {
			return s
		}
	}
	return string(text)
}

// forPlayer encodes the stanza as a document of its own.
func (st stanza) forPlayer() []byte {
	const markup = len("<presence xmlns='jabber:client' from='' to='' id='' type=''></presence>")
	size := markup + len(st.from) + len(st.to) + len(st.id) + len(st.typ) + len(st.content)
	return st.append(make([]byte, 0, size), " xmlns='jabber:client'")
}

func (st stanza) append(dst []byte, namespace string) []byte {
	dst = append(append(append(dst, '<'), st.kind...), namespace...)
	for _, attr := range [...][2]string{{"from", st.from}, {"to", st.to}, {"id", string(st.id)}, {"type", st.typ}} {
		if attr[1] != "" {
			dst = xmlstream.AppendAttr(dst, attr[0], attr[1])
		}
	}
	dst = append(append(dst, '>'), st.content...)
	return append(append(append(dst, "</"...), st.kind...), '>')
}

func (st stanza) isRequest() bool { return st.kind == iq && (st.typ == typeGet || st.typ == typeSet) }

// asks reports whether the stanza is a request with this payload.
func (st stanza) asks(name, namespace string) bool {
	_, found := st.source.Child(name, namespace)
	return found && st.isRequest()
}

func (st stanza) reply(typ, content string) stanza {
	return stanza{kind: st.kind, from: st.to, to: st.from, id: st.id, typ: typ, content: []byte(content)}
}

// peer is a player's session or a component. Sending never blocks, and may be done under Server.mu.
type peer interface {
	send(stanza)
}

// bounce answers with a stanza error, unless the stanza is itself an answer or a farewell.
func bounce(sender peer, st stanza, condition string) {
	if st.typ == typeError || st.typ == typeResult || st.typ == typeUnavailable {
		return
	}
	kind := "cancel"
	switch condition {
	case "resource-constraint":
		kind = "wait"
	case "forbidden", "registration-required":
		kind = "auth"
	case "bad-request", "jid-malformed", "not-acceptable":
		kind = "modify"
	}
	sender.send(st.reply(typeError, "<error type='"+kind+"'><"+condition+" xmlns='"+nsStanzaErrors+"'/></error>"))
}

// jid is an address in parts. Only the resource is sensitive to case.
type jid struct{ bare, domain, resource string }

func splitJID(address string) jid {
	bare, resource, _ := strings.Cut(address, "/")
	bare = strings.ToLower(bare)
	return jid{bare: bare, domain: bare[strings.IndexByte(bare, '@')+1:], resource: resource}
}

func isComponentDomain(domain string) bool {
	return domain == ComponentDomain || strings.HasSuffix(domain, "."+ComponentDomain)
}

// ending says why a stream ended. Without a condition, the peer ended it.
type ending struct{ condition, text string }

var (
	farewell     = ending{}
	shutdown     = ending{"system-shutdown", "the hall is stopping"}
	unknownHost  = ending{"host-unknown", "this server has no such domain"}
	notLoggedIn  = ending{"not-authorized", "log in first"}
	notAStanza   = ending{"unsupported-stanza-type", "expected iq, message or presence"}
	tooFast      = ending{"policy-violation", "too many stanzas a second"}
	tooSlow      = ending{"resource-constraint", "too much is waiting to be read"}
	loginTooLong = ending{"connection-timeout", "the login took too long"}
	silent       = ending{"connection-timeout", "nothing was heard for too long"}
)

func badXML(err error) ending {
	if errors.Is(err, xmlstream.ErrTooLarge) || errors.Is(err, xmlstream.ErrTooDeep) {
		return ending{"policy-violation", err.Error()}
	}
	return ending{"not-well-formed", err.Error()}
}

func (e ending) streamError() string {
	if e == farewell {
		return ""
	}
	return "<stream:error xmlns:stream='" + nsStreams + "'><" + e.condition + " xmlns='" + nsStreamErrors + "'/>" +
		"<text xmlns='" + nsStreamErrors + "'>" + e.text + "</text></stream:error>"
}
