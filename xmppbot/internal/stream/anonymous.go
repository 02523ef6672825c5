package stream

import (
	"context"
	"slices"

	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// AdmitsAnonymous asks this stream's server, at the same port, whether one of its domains offers SASL ANONYMOUS.
func (s *Stream) AdmitsAnonymous(ctx context.Context, o Options, domain string) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*dialTimeout)
	defer cancel()
	o.JID = &stanza.Jid{Domain: domain}
	asking := &Stream{target: s.target, silence: 2 * dialTimeout, onlyAsking: true}
	if asking.dial(ctx, &o) != nil {
		return false
	}
	defer asking.Close()
	asking.conn, asking.reader = asking.socket, xmlstream.NewReader((*source)(asking), limits)
	if s.target.directTLS && asking.handshake(ctx, &o) != nil {
		return false
	}
	features, err := asking.features(&o)
	if _, offered := features.DoesStartTLS(); err == nil && offered && !s.target.directTLS && asking.startTLS(ctx, &o) == nil {
		features, err = asking.features(&o)
	}
	return err == nil && slices.Contains(features.Mechanisms.Mechanism, "ANONYMOUS")
}
