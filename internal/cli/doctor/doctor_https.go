package doctor

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/internal/platform/certificate"
)

// checkHTTPS is for a hall that gets its own certificates.
func (d *doctor) checkHTTPS(ctx context.Context, running bool) {
	switch place := certificate.Locate(ctx, nil, d.Domain); {
	case len(place.Here)+len(place.Elsewhere) == 0:
		d.fail("name", errors.New(place.Advice()))
	case len(place.Elsewhere) > 0: // as it does behind any router
		d.skip("name", place.Advice())
	default:
		d.pass("name", d.Domain+" points here")
	}
	if !running {
		d.skip("HTTPS", "run doctor again while the hall runs")
		return
	}
	ctx, cancel := context.WithTimeout(ctx, d.Patience)
	defer cancel()
	conn, err := (&tls.Dialer{Config: &tls.Config{ServerName: d.Domain}}).DialContext(ctx, "tcp", d.HTTPSListen)
	if err != nil {
		d.fail("HTTPS", fmt.Errorf("a browser would not accept it: %w; see the hall's log", err))
		return
	}
	defer conn.Close()
	// Renewal begins with a third of the life left.
	leaf := conn.(*tls.Conn).ConnectionState().PeerCertificates[0]
	if ends := leaf.NotAfter.Format(time.DateOnly); time.Until(leaf.NotAfter) < leaf.NotAfter.Sub(leaf.NotBefore)/4 {
		d.fail("HTTPS", fmt.Errorf("the certificate ends on %s, and has not been renewed; the hall's log says why", ends))
	} else {
		d.pass("HTTPS", "the certificate is good until "+ends)
	}
}
