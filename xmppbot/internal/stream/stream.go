// Package stream opens an XMPP stream and logs in, as an account (RFC 6120) or
// as a component (XEP-0114).
package stream

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// The largest honest stanza is the member list of a full room.
var limits = xmlstream.Limits{Size: 8 << 20, Depth: 16}

// Options say where to connect and as whom.
type Options struct {
	JID       *stanza.Jid
	Password  string
	Component bool
	Addr      string
	DirectTLS bool           // at Addr
	Roots     *x509.CertPool // nil for the system's
	Resolver  *net.Resolver
	// Dial replaces the network. What it returns is trusted without TLS.
	Dial func(context.Context) (net.Conn, error)
	// LastEnd is why the last connection ended. If the server named another host then, that is where to go.
	LastEnd error
	// Silence bounds each read and write once logged in.
	Silence time.Duration
	// Passed, if set, hears of each step that succeeded.
	Passed func(step Step, detail string)
}

// Stream is a logged-in connection, for one reader and one writer.
type Stream struct {
	socket  net.Conn // under conn; closing it never waits for the peer
	conn    net.Conn
	reader  *xmlstream.Reader
	silence time.Duration

	target     target
	passed     []passage
	identified bool // the server has been told who we are
	onlyAsking bool // it will never be, and the domain, which browsers reach by HTTPS, may have no certificate here
}

func (s *Stream) pass(step Step, detail string) { s.passed = append(s.passed, passage{step, detail}) }

// source reads from whichever connection is current, with a deadline.
type source Stream

func (s *source) Read(p []byte) (int, error) {
	_ = s.conn.SetReadDeadline(time.Now().Add(s.silence)) // Read reports a closed connection
	return s.conn.Read(p)
}

// Next returns the next element, valid until the next call. One that is too
// large, too deep or malformed is dropped alone: anybody may have sent it.
func (s *Stream) Next() (xmlstream.Element, error) {
	for {
		element, err := s.reader.Next()
		switch {
		case xmlstream.Skipped(err):
			continue
		case errors.Is(err, io.EOF):
			return element, errors.New("the server closed the connection")
		case err == nil && element.Is("error"):
			return element, s.streamError(element)
		}
		return element, err
	}
}

// Write sends data, or fails if the server does not take it in time.
func (s *Stream) Write(data []byte) (int, error) {
	_ = s.conn.SetWriteDeadline(time.Now().Add(s.silence)) // Write reports a closed connection
	return s.conn.Write(data)
}

// Close cuts the connection at once. Any goroutine may call it.
func (s *Stream) Close() { _ = s.socket.Close() }

func (s *Stream) send(packet any) error {
	data, err := xml.Marshal(packet)
	if err == nil {
		_, err = s.Write(data)
	}
	return err
}

// begin opens or restarts the stream, and returns the server's header.
func (s *Stream) begin(namespace, attributes string) (xmlstream.Element, error) {
	if _, err := io.WriteString(s, header(namespace, attributes)); err != nil {
		return xmlstream.Element{}, err
	}
	return s.reader.Open()
}

// header has a line break so that a web server, named by mistake, answers at once.
func header(namespace, attributes string) string {
	return fmt.Sprintf("<?xml version='1.0'?>\n<stream:stream xmlns='%s' xmlns:stream='%s'%s>", namespace, stanza.NSStream, attributes)
}

// decode gives one of the server's own elements its type. Other people's stanzas
// never come here: the stanza package takes q:from for from, and fails on much that is legal.
func decode[T stanza.Packet](element xmlstream.Element) (T, error) {
	var typed T
	decoder := xml.NewDecoder(io.MultiReader(strings.NewReader(header(stanza.NSClient, "")), bytes.NewReader(element.Raw)))
	if _, err := stanza.InitStream(decoder); err != nil {
		return typed, err
	}
	packet, err := stanza.NextPacket(decoder)
	typed, ok := packet.(T)
	if err != nil || !ok {
		return typed, fmt.Errorf("the server sent an unexpected <%s>", element.Name())
	}
	return typed, nil
}

func expect[T stanza.Packet](s *Stream) (T, error) {
	element, err := s.Next()
	if err != nil {
		var none T
		return none, err
	}
	return decode[T](element)
}
