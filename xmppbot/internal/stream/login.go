package stream

import (
	"context"
	"crypto/sha1" //nolint:gosec // XEP-0114 prescribes it
	"fmt"
	"strings"

	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

func (s *Stream) logIn(ctx context.Context, o *Options) error {
	s.conn, s.reader = s.socket, xmlstream.NewReader((*source)(s), limits)
	if s.target.directTLS {
		s.pass(Connection, s.socket.RemoteAddr().String()+", by direct TLS")
		if err := s.handshake(ctx, o); err != nil {
			return err
		}
	}
	if o.Component {
		return s.logInComponent(o)
	}
	return s.logInAccount(ctx, o)
}

// recognised notes that the port speaks our kind of XMPP.
func (s *Stream) recognised() {
	if !s.target.directTLS {
		s.pass(Connection, s.socket.RemoteAddr().String())
	}
}

func (s *Stream) logInComponent(o *Options) error {
	// XEP-0114 has no STARTTLS, and players' tokens and whispers would follow the secret's hash in the clear.
	if !s.target.directTLS && crossesInternet(s.socket) {
		return Lasting(Connection, "write --xmpp-addr as tls://HOST:PORT, for a component port with TLS, or use a private network",
			"%s is a public address, and the connection would not be encrypted", s.socket.RemoteAddr())
	}
	opening, err := s.begin(stanza.NSComponent, string(xmlstream.AppendAttr(nil, "to", o.JID.Domain)))
	if err != nil {
		return err
	}
	if !opening.Has("xmlns", stanza.NSComponent) {
		return Lasting(Connection, "give --xmpp-addr the component port (5347), or drop --xmpp-component", "this port is not for components")
	}
	s.recognised()
	digest := sha1.Sum([]byte(opening.Attr("id") + o.Password)) //nolint:gosec // as above
	s.identified = true
	// A refusal may already be on its way, and says more than a failed write.
	_ = s.send(stanza.Handshake{Value: fmt.Sprintf("%x", digest)})
	answer, err := s.Next()
	if err != nil {
		return err
	}
	if !answer.Is("handshake") {
		return fmt.Errorf("the server answered the handshake with <%s>", answer.Name())
	}
	s.pass(Login, "as the component "+o.JID.Domain)
	return nil
}

func (s *Stream) logInAccount(ctx context.Context, o *Options) error {
	features, err := s.features(o)
	if err != nil {
		return err
	}
	s.recognised()
	if _, offered := features.DoesStartTLS(); offered && !s.target.directTLS {
		if err := s.startTLS(ctx, o); err != nil {
			return err
		}
		if features, err = s.features(o); err != nil {
			return err
		}
	} else if o.Dial == nil && !s.target.directTLS {
		return Lasting(Certificate, "ask its admin to install a certificate for "+o.JID.Domain,
			"the server does not offer STARTTLS, so the password was not sent")
	}
	mechanism, err := s.authenticate(o, features.Mechanisms.Mechanism)
	if err != nil {
		return err
	}
	if _, err = s.features(o); err != nil {
		return err
	}
	if err := s.bind(o.JID); err != nil {
		return err
	}
	s.pass(Login, fmt.Sprintf("as %s, by %s", o.JID.Bare(), mechanism))
	return nil
}

func (s *Stream) features(o *Options) (stanza.StreamFeatures, error) {
	opening, err := s.begin(stanza.NSClient, string(xmlstream.AppendAttr(nil, "to", o.JID.Domain))+" version='1.0'")
	if err != nil {
		return stanza.StreamFeatures{}, err
	}
	if opening.Has("xmlns", stanza.NSComponent) {
		return stanza.StreamFeatures{}, Lasting(Connection, "add --xmpp-component, or give --xmpp-addr the client port (5222)", "this port is for components")
	}
	return expect[stanza.StreamFeatures](s)
}

func (s *Stream) bind(jid *stanza.Jid) error {
	request := &stanza.IQ{Attrs: stanza.Attrs{Type: stanza.IQTypeSet, Id: "bind"}, Payload: &stanza.Bind{Resource: jid.Resource}}
	if err := s.send(request); err != nil {
		return err
	}
	answer, err := s.Next()
	if err != nil {
		return err
	}
	if !answer.Has("type", "result") {
		cause, _ := answer.Child("error", "")
		return &Fault{
			Step: Login, Cause: fmt.Errorf("the server refused a session: %s", reasonIn(cause, nsStanzaErrors)),
			Remedy: "ask its admin whether the account may have one, and how many",
		}
	}
	bound, _ := answer.Child("bind", "")
	named, _ := bound.Child("jid", "")
	// Players are told our JID before we connect, so it cannot change.
	if got := strings.TrimSpace(string(named.Text())); got != jid.Full() {
		return Lasting(Login, "write --xmpp-jid as the server does, or ask its admin to let clients choose their resource",
			"the server named this session %q instead of %q", got, jid.Full())
	}
	return nil
}
