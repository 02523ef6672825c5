// Package doorway tries a player's way to the XMPP server, as a page of the site would take it.
package doorway

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// Way is a transport at an address, which may be a path on the site.
type Way struct {
	Name, Address string
	Setting       string // what the operator should check
	kind          hallclient.Transport
	scheme        string // without TLS
}

// BOSH is the way that every browser can take.
func BOSH(address string) Way {
	return Way{"BOSH", address, "--xmpp-bosh-url", hallclient.BOSH, "http"}
}

// WebSocket is the faster way.
func WebSocket(address string) Way {
	return Way{"WebSocket", address, "--xmpp-websocket-url", hallclient.WebSocket, "ws"}
}

// StepLogin is the step that follows reaching the server.
const StepLogin = "anonymous login"

// Failure says where a way ended, and what to change.
type Failure struct {
	Step string // the way's name, or StepLogin
	Err  error
	// SiteSilent is set if the address is the site's own, and nothing answered there.
	SiteSilent bool
	// LoopbackSilent is set if the site and the address are both on the browser's own machine, and nothing answered there.
	LoopbackSilent bool
}

// Visit is an anonymous session.
type Visit struct {
	Address *url.URL
	stream  *hallclient.Stream
}

// resolve gives the address that a page of the site would use.
func (w Way) resolve(site *url.URL) (*url.URL, error) {
	if site == nil {
		site = &url.URL{}
	}
	address, err := site.Parse(w.Address)
	if err == nil && strings.HasPrefix(w.Address, "/") {
		address.Scheme = strings.Replace(site.Scheme, "http", w.scheme, 1)
	}
	switch {
	case err != nil || address.Scheme != w.scheme && address.Scheme != w.scheme+"s":
		return nil, fmt.Errorf("%q is not a %s address; %s must begin with %ss://", w.Address, w.Name, w.Setting, w.scheme)
	case site.Scheme == "https" && address.Scheme == w.scheme:
		return nil, fmt.Errorf("browsers refuse %s from a page on HTTPS; %s must begin with %ss://", address, w.Setting, w.scheme)
	}
	return address, nil
}

// Enter logs in to the domain, for as long as ctx lasts. Without a site, a browser's rules on origins are not applied.
func (w Way) Enter(ctx context.Context, site *url.URL, domain string) (*Visit, *Failure) {
	address, err := w.resolve(site)
	if err != nil {
		return nil, &Failure{Step: w.Name, Err: err}
	}
	browser := newPage(site)
	ticket := wire.Ticket{Domain: domain, BOSH: address.String(), WebSocket: address.String()}
	stream, err := hallclient.Dial(ctx, browser, ticket, w.kind)
	switch refusal, forbidden := errors.AsType[*originError](err); {
	case forbidden:
		return nil, &Failure{Step: w.Name, Err: fmt.Errorf("%w; check --public-url, or ask the server's admin to allow that origin (CORS)", refusal)}
	case err != nil && !browser.reached.Load():
		return nil, &Failure{
			Step: w.Name, Err: fmt.Errorf("%w; check %s, or ask the server's admin to turn %s on", err, w.Setting, w.Name),
			SiteSilent:     !browser.answered.Load() && Origin(address) == browser.origin,
			LoopbackSilent: !browser.answered.Load() && site != nil && IsLoopback(site.Hostname()) && IsLoopback(address.Hostname()),
		}
	case err != nil:
		return nil, &Failure{
			Step: StepLogin, Err: fmt.Errorf("%w; check --xmpp-anonymous-domain, or ask the server's admin for a domain with SASL ANONYMOUS", err),
		}
	}
	context.AfterFunc(ctx, stream.Close)
	return &Visit{Address: address, stream: stream}, nil
}

// Refusal is the condition of a stanza error.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Ping times a round trip to a referee. An error that is no Refusal means silence.
func (v *Visit) Ping(referee string) (time.Duration, error) {
	began := time.Now()
	if err := v.exchange("iq", " type='get' id='doorway'", referee, "<ping xmlns='urn:xmpp:ping'/>"); err != nil {
		bare, _, _ := strings.Cut(referee, "/")
		return 0, fmt.Errorf("a player cannot reach %s: %w; if it runs, ask the server's admin to let anonymous users write to it", bare, err)
	}
	return time.Since(began), nil
}

// Knock asks for a seat in a room.
func (v *Visit) Knock(seat string) error {
	return v.exchange("presence", "", seat, "<x xmlns='http://jabber.org/protocol/muc'/>")
}

// exchange sends a stanza and waits for one of its kind from the addressee.
func (v *Visit) exchange(name, attributes, to, content string) error {
	err := v.stream.Send(fmt.Appendf(nil, "<%s xmlns='jabber:client'%s%s>%s</%[1]s>", name, attributes, xmlstream.AppendAttr(nil, "to", to), content))
	for err == nil {
		var answer xmlstream.Element
		if answer, err = v.stream.Next(); err != nil || !answer.Is(name) || !answer.Has("from", to) {
			continue
		}
		cause, _ := answer.Child("error", "")
		for condition := range cause.Children() {
			return Refusal(condition.Name())
		}
		return nil
	}
	return errors.New("no answer")
}
