package hallclient

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// Transport names what carries XMPP.
type Transport string

// The transports. The zero value means WebSocket if the hall offers one, else BOSH.
const (
	WebSocket Transport = "websocket"
	BOSH      Transport = "bosh"
)

// carrier moves elements. read is for one goroutine; write and close are for any.
type carrier interface {
	read() (xmlstream.Element, error)
	write(element []byte) error
	restart() error
	close()
}

// Stream is an anonymous XMPP session that knows nothing of the hall.
type Stream struct {
	JID     string
	carrier carrier
}

// loginPatience is how long a login may take before a second is tried. Under load,
// ejabberd 23.01 never answers the opening of about one WebSocket stream in 4,000.
var loginPatience = 10 * time.Second

// Dial logs in anonymously to the ticket's domain. A nil via is the shared HTTP transport.
func Dial(ctx context.Context, via http.RoundTripper, ticket wire.Ticket, transport Transport) (*Stream, error) {
	began := time.Now()
	s, err := dialOnce(ctx, via, ticket, transport, loginPatience)
	if err != nil && ctx.Err() == nil && time.Since(began) >= loginPatience {
		return dialOnce(ctx, via, ticket, transport, math.MaxInt64)
	}
	return s, err
}

func dialOnce(ctx context.Context, via http.RoundTripper, ticket wire.Ticket, transport Transport, patience time.Duration) (*Stream, error) {
	if via == nil {
		via = sharedTransport
	}
	dial, address := dialWebSocket, ticket.WebSocket
	if transport == BOSH || transport == "" && address == "" {
		dial, address = dialBOSH, ticket.BOSH
	}
	if address == "" {
		return nil, fmt.Errorf("the hall names no address for the transport %q", transport)
	}
	c, err := dial(ctx, &http.Client{Transport: via}, address, ticket.Domain)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", address, err)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	s := &Stream{carrier: c}
	stop := context.AfterFunc(ctx, c.close)
	err = s.logIn()
	if !stop() {
		err = errors.Join(ctx.Err(), err)
	}
	if err != nil {
		c.close()
		return nil, fmt.Errorf("log in anonymously to %s at %s: %w", ticket.Domain, address, err)
	}
	return s, nil
}

func (s *Stream) logIn() error {
	features, err := s.await("features")
	if err != nil {
		return err
	}
	// Trying anyway would count as a failed login, for which servers ban an address.
	if !offersAnonymous(features) {
		return errors.New("the domain does not offer SASL ANONYMOUS")
	}
	if err := s.Send([]byte("<auth xmlns='urn:ietf:params:xml:ns:xmpp-sasl' mechanism='ANONYMOUS'/>")); err != nil {
		return err
	}
	if _, err := s.await("success"); err != nil {
		return err
	}
	if err := s.carrier.restart(); err != nil {
		return err
	}
	if _, err := s.await("features"); err != nil {
		return err
	}
	if err := s.Send([]byte("<iq xmlns='jabber:client' type='set' id='bind'><bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'/></iq>")); err != nil {
		return err
	}
	result, err := s.await("iq")
	if err != nil {
		return err
	}
	bind, _ := result.Child("bind", "")
	jid, _ := bind.Child("jid", "")
	if s.JID = string(jid.Text()); s.JID == "" {
		return fmt.Errorf("no JID was bound: %s", result.Raw)
	}
	return nil
}

func offersAnonymous(features xmlstream.Element) bool {
	mechanisms, _ := features.Child("mechanisms", "")
	for mechanism := range mechanisms.Children() {
		if string(mechanism.Text()) == "ANONYMOUS" {
			return true
		}
	}
	return false
}

func (s *Stream) await(name string) (xmlstream.Element, error) {
	for {
		e, err := s.Next()
		if err != nil {
			return e, fmt.Errorf("waiting for <%s>: %w", name, err)
		}
		if e.Is(name) {
			return e, nil
		}
		if e.Is("failure") {
			return e, fmt.Errorf("the server refused: %s", condition(e))
		}
	}
}

var errStreamClosed = errors.New("the server closed the stream")

// Next returns the next element, valid until the next call.
func (s *Stream) Next() (xmlstream.Element, error) {
	e, err := s.carrier.read()
	switch {
	case e.Is("close"):
		err = errStreamClosed
	case e.Is("error"):
		text, _ := e.Child("text", "")
		err = fmt.Errorf("%w: %s %s", errStreamClosed, condition(e), text.Text())
	}
	return e, err
}

// Send writes one stanza, which must declare xmlns='jabber:client'.
func (s *Stream) Send(stanza []byte) error { return s.carrier.write(stanza) }

// Close ends the session without waiting for the server.
func (s *Stream) Close() { s.carrier.close() }

// condition names the first child of an error that is not its text.
func condition(failure xmlstream.Element) string {
	for child := range failure.Children() {
		if !child.Is("text") {
			return child.Name()
		}
	}
	return "no reason given"
}
