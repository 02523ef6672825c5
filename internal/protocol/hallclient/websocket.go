package hallclient

import (
	"bytes"
	"context"
	"net/http"

	"github.com/coder/websocket"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// socket is RFC 7395. It uses no contexts, which would cost more than the
// stanzas do; closing it ends a read or write that hangs.
type socket struct {
	ws     *websocket.Conn
	domain string
	buffer bytes.Buffer
}

func dialWebSocket(ctx context.Context, client *http.Client, address, domain string) (carrier, error) {
	//nolint:bodyclose // The library owns the body.
	ws, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client, Subprotocols: []string{"xmpp"}})
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(maxReply)
	s := &socket{ws: ws, domain: domain}
	if err := s.restart(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *socket) restart() error {
	open := []byte("<open xmlns='urn:ietf:params:xml:ns:xmpp-framing' version='1.0'")
	return s.write(append(xmlstream.AppendAttr(open, "to", s.domain), "/>"...))
}

func (s *socket) read() (xmlstream.Element, error) {
	_, message, err := s.ws.Reader(context.Background())
	if err != nil {
		return xmlstream.Element{}, err
	}
	s.buffer.Reset()
	if _, err := s.buffer.ReadFrom(message); err != nil {
		return xmlstream.Element{}, err
	}
	return xmlstream.Parse(s.buffer.Bytes())
}

func (s *socket) write(element []byte) error {
	return s.ws.Write(context.Background(), websocket.MessageText, element)
}

func (s *socket) close() { _ = s.ws.CloseNow() }
