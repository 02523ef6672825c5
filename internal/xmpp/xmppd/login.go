package xmppd

import (
	"crypto/rand"
	"strings"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// stage is how far a session has come through RFC 6120's login.
type stage uint8

const (
	connected stage = iota
	opened
	authenticated
	reopened
	loggedIn
)

// playerResource is every player's resource; the local part tells them apart.
const playerResource = "p"

const featuresTag = "<stream:features xmlns:stream='" + nsStreams + "'>"

var (
	saslFeatures = []byte(featuresTag + "<mechanisms xmlns='" + nsSASL + "'><mechanism>ANONYMOUS</mechanism></mechanisms></stream:features>")
	bindFeatures = []byte(featuresTag + "<bind xmlns='" + nsBind + "'/></stream:features>")
	saslSuccess  = []byte("<success xmlns='" + nsSASL + "'/>")
	saslFailure  = []byte("<failure xmlns='" + nsSASL + "'><invalid-mechanism/></failure>")
)

// open starts the stream, or restarts it after SASL.
func (p *session) open(domain string) {
	switch {
	case domain != "" && !strings.EqualFold(domain, AnonymousDomain):
		p.end(unknownHost)
	case p.stage == connected:
		p.stage = opened
		p.write(saslFeatures)
	case p.stage == authenticated:
		p.stage = reopened
		p.write(bindFeatures)
	default:
		p.end(ending{"bad-format", "the stream is already open"})
	}
}

func (p *session) logIn(e xmlstream.Element) {
	st, _ := readStanza(e, "", "")
	switch {
	case p.stage == opened && e.Is("auth") && e.Has("mechanism", "ANONYMOUS"):
		p.stage = authenticated
		p.write(saslSuccess)
	case p.stage == opened && e.Is("auth"):
		p.write(saslFailure)
	case p.stage == reopened && st.asks("bind", nsBind):
		p.bind(st)
	default:
		p.end(notLoggedIn)
	}
}

// bind gives the session a JID that nobody has had or can guess.
func (p *session) bind(request stanza) {
	s := p.server
	bare := strings.ToLower(rand.Text()[:16]) + "@" + AnonymousDomain
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.ended.Load() != nil {
		return
	}
	p.stage, p.jid = loggedIn, bare+"/"+playerResource
	s.bound[bare] = p
	p.send(request.reply(typeResult, "<bind xmlns='"+nsBind+"'><jid>"+p.jid+"</jid></bind>"))
}
