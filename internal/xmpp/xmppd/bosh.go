package xmppd

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	// maxWait stays under the minute after which proxies give up on a response.
	maxWait = 50 * time.Second
	// stanzasPerBody is how many stanzas of the greatest size one request may hold.
	stanzasPerBody = 4
	bodyTag        = "<body xmlns='" + nsBOSH + "'"
)

// terminate is a response that ends a session with one of XEP-0124's conditions.
func terminate(condition string) []byte {
	return []byte(bodyTag + " type='terminate' condition='" + condition + "'/>")
}

// BOSH is the handler for XMPP over HTTP long polling (XEP-0124 and XEP-0206).
func (s *Server) BOSH() http.Handler { return http.HandlerFunc(s.serveBOSH) }

func (s *Server) serveBOSH(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "this is a BOSH endpoint: POST XMPP to it", http.StatusMethodNotAllowed)
		return
	}
	address, control := s.config.ClientAddress(r), http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(s.config.IOTimeout))
	if !s.uploads.add(address, s.config.MaxPerAddress) {
		refuse(w, errAddressFull)
		return
	}
	limits := xmlstream.Limits{Size: stanzasPerBody * s.config.MaxStanzaBytes, Depth: maxStanzaDepth + 1}
	data, err := readAtMost(r.Body, make([]byte, 0, usualStanza), limits.Size)
	s.uploads.remove(address)
	if err != nil {
		http.Error(w, "the request's body did not arrive", http.StatusRequestTimeout)
		return
	}

	var response []byte
	body, err := xmlstream.ParseWithin(data, limits)
	rid, badRID := strconv.ParseUint(body.Attr("rid"), 10, 53)
	switch {
	case err != nil && badXML(err).condition == "policy-violation":
		response = terminate("policy-violation")
	case err != nil, badRID != nil, !body.Is("body"), !body.In(nsBOSH):
		response = terminate("bad-request")
	case body.Attr("sid") == "":
		if response, err = s.createBOSH(address, rid, body); err != nil {
			refuse(w, err)
			return
		}
	default:
		// The HTTP server's own time-outs are shorter than a held request.
		_ = control.SetReadDeadline(time.Time{})
		_ = control.SetWriteDeadline(time.Time{})
		response = s.continueBOSH(r, rid, body)
	}
	_ = control.SetWriteDeadline(time.Now().Add(s.config.IOTimeout))
	w.Header().Set("Content-Type", "text/xml; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(response)))
	_, _ = w.Write(response)
}

func (s *Server) continueBOSH(r *http.Request, rid uint64, body xmlstream.Element) []byte {
	s.mu.RLock()
	b := s.polled[string(body.AttrBytes("sid"))]
	s.mu.RUnlock()
	if b == nil {
		return terminate("item-not-found")
	}
	return b.exchange(r.Context(), rid, body)
}

func (s *Server) createBOSH(address string, rid uint64, body xmlstream.Element) ([]byte, error) {
	if splitJID(body.Attr("to")).bare != AnonymousDomain {
		return terminate("host-unknown"), nil
	}
	// A held request is a sign of life, so it must be answered well within the idle time.
	b := &boshSession{sid: rand.Text(), next: rid + 1, hold: 1, wait: min(maxWait, s.config.IdleTimeout*2/3)}
	if seconds, err := strconv.ParseUint(body.Attr("wait"), 10, 16); err == nil {
		b.wait = min(b.wait, time.Duration(seconds)*time.Second)
	}
	if body.Has("hold", "0") {
		b.hold = 0
	}
	b.session = s.newSession(address, b)
	b.stage = opened
	if err := s.admit(b.session, func() { s.polled[b.sid] = b }); err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, bodyTag+" xmlns:xmpp='"+nsXBOSH+"' xmpp:version='1.0' xmpp:restartlogic='true' ver='1.11'"+
		" from='"+AnonymousDomain+"' sid='%s' wait='%d' hold='%d' requests='%d' inactivity='%d' polling='1'>%s</body>",
		b.sid, b.wait/time.Second, b.hold, b.hold+1, s.config.IdleTimeout/time.Second, saslFeatures), nil
}
