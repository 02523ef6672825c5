package hallclient

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	boshWait     = 30 * time.Second
	boshRequests = 2
	boshTries    = 3
	// boshSpacing keeps a request from overtaking the one before it, which can crash a session on ejabberd 23.01.
	boshSpacing = 40 * time.Millisecond
)

// poller is XEP-0124 and XEP-0206.
type poller struct {
	client          *http.Client
	address, domain string
	sid             string
	spacing         time.Duration
	// The requests outlast the session a little, so that the farewell finds none missing before it.
	life, requests context.Context
	stop, cut      context.CancelFunc
	replies        chan chan reply // of the open requests, in order
	unread         []xmlstream.Element
	last           error // follows the unread elements

	mu       sync.Mutex
	rid      int64
	open     int
	lastSent time.Time
	outgoing []byte
	restarts bool
}

type reply struct {
	body xmlstream.Element
	err  error
}

func dialBOSH(ctx context.Context, client *http.Client, address, domain string) (carrier, error) {
	p := &poller{client: client, address: address, domain: domain, replies: make(chan chan reply, boshRequests)}
	p.rid = rand.Int64N(1 << 31)
	terms := fmt.Appendf(nil, " hold='1' wait='%d' ver='1.6' xml:lang='en' xmpp:version='1.0'", boshWait/time.Second)
	body, err := p.post(ctx, p.wrap(xmlstream.AppendAttr(terms, "to", domain), nil))
	if err != nil {
		return nil, err
	}
	if p.sid = body.Attr("sid"); p.sid == "" {
		return nil, fmt.Errorf("no BOSH session was created: %s", body.Attr("condition"))
	}
	if body.Attr("authid") != "" { // the built-in server, which needs no spacing, gives none
		p.spacing = boshSpacing
	}
	p.unread = slices.Collect(body.Children())
	p.requests, p.cut = context.WithCancel(context.WithoutCancel(ctx))
	p.life, p.stop = context.WithCancel(p.requests)
	return p, nil
}

func (p *poller) wrap(attributes, content []byte) []byte {
	p.rid++
	body := fmt.Appendf(make([]byte, 0, 160+len(content)), "<body xmlns='http://jabber.org/protocol/httpbind' rid='%d'", p.rid)
	if p.sid != "" {
		body = xmlstream.AppendAttr(body, "sid", p.sid)
	}
	if attributes != nil {
		body = append(append(body, " xmlns:xmpp='urn:xmpp:xbosh'"...), attributes...)
	}
	return append(append(append(body, '>'), content...), "</body>"...)
}

func (p *poller) post(ctx context.Context, body []byte) (xmlstream.Element, error) {
	ctx, cancel := context.WithTimeout(ctx, boshWait+10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.address, bytes.NewReader(body))
	if err != nil {
		return xmlstream.Element{}, err
	}
	request.Header.Set("Content-Type", "text/xml; charset=utf-8")
	status, answer, err := exchange(p.client, request)
	if err != nil {
		return xmlstream.Element{}, err
	}
	if status != http.StatusOK {
		return xmlstream.Element{}, fmt.Errorf("%d %s", status, http.StatusText(status))
	}
	return xmlstream.Parse(answer)
}

// pump starts a request if there is something to say and room for it, or if polling and none is open.
func (p *poller) pump(polling bool) {
	if p.life.Err() != nil || p.open == boshRequests || len(p.outgoing) == 0 && !p.restarts && (p.open > 0 || !polling) {
		return
	}
	var attributes []byte
	if p.restarts {
		attributes = xmlstream.AppendAttr([]byte(" xmpp:restart='true'"), "to", p.domain)
	}
	body, answer := p.wrap(attributes, p.outgoing), make(chan reply, 1)
	var delay time.Duration
	if p.open > 0 {
		delay = max(0, p.spacing-time.Since(p.lastSent))
	}
	p.outgoing, p.restarts, p.lastSent = p.outgoing[:0], false, time.Now().Add(delay)
	p.open++
	p.replies <- answer
	go func() {
		time.Sleep(delay)
		var r reply
		for range boshTries {
			if r.body, r.err = p.post(p.requests, body); r.err == nil && !r.body.Has("type", "error") {
				break
			}
		}
		answer <- r
	}()
}

func (p *poller) read() (xmlstream.Element, error) {
	for len(p.unread) == 0 {
		if p.last != nil {
			return xmlstream.Element{}, p.last
		}
		p.mu.Lock()
		p.pump(true)
		p.mu.Unlock()
		r := p.nextReply()
		p.mu.Lock()
		p.open--
		p.mu.Unlock()
		p.unread, p.last = slices.Collect(r.body.Children()), r.err
		if r.body.Attr("type") != "" {
			p.last = fmt.Errorf("%w: %s", errStreamClosed, r.body.Attr("condition"))
		}
	}
	e := p.unread[0]
	p.unread = p.unread[1:]
	return e, nil
}

func (p *poller) nextReply() reply {
	select {
	case answer := <-p.replies:
		select {
		case r := <-answer:
			return r
		case <-p.life.Done():
		}
	case <-p.life.Done():
	}
	return reply{err: net.ErrClosed}
}

func (p *poller) write(element []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outgoing = append(p.outgoing, element...)
	p.pump(false)
	return p.life.Err()
}

func (p *poller) restart() error {
	p.mu.Lock()
	p.restarts = true
	p.mu.Unlock()
	return p.write(nil)
}

func (p *poller) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.life.Err() != nil {
		return
	}
	p.stop()
	farewell := p.wrap([]byte(" type='terminate'"), nil)
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_, _ = p.post(ctx, farewell)
		p.cut()
	}()
}
