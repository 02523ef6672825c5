package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"

	"github.com/herna-hall/herna/internal/platform/clientaddr"
)

const sharedLimits = ", so all visitors share one address and one set of limits; "

// checkProxy visits the site with no forwarding header, so whichever arrives was set on the way.
func (d *doctor) checkProxy(ctx context.Context) {
	const step = "proxy"
	sight, port, err := d.askHowSeen(ctx)
	proxiedHTTPS := d.Site.Scheme == "https" && d.Domain == ""
	switch {
	case err != nil && proxiedHTTPS && len(d.Proxies) == 0:
		d.fail(step, errors.New("HTTPS comes from a proxy, and --trusted-proxies names none"+sharedLimits+"add its address, which is 127.0.0.1 on this machine"))
	case err != nil:
		d.skip(step, fmt.Sprintf("%v; run doctor again while the hall runs", err))
	default:
		if detail, err := judgeSight(sight, port, proxiedHTTPS); err != nil {
			d.fail(step, err)
		} else {
			d.pass(step, d.Site.String()+" "+detail)
		}
	}
}

// judgeSight compares ports and not addresses: a router changes only the second, as a rule, and a proxy always the first.
func judgeSight(sight clientaddr.Sight, port int, https bool) (string, error) {
	named, direct := sight.Port == 0, int(sight.Port) == port && !sight.Forwarded && !https
	unlisted := func(proxy fmt.Stringer) error {
		return fmt.Errorf("the proxy at %s is not in the running hall's --trusted-proxies%ssee that it sets X-Forwarded-For, add it and restart the hall", proxy, sharedLimits)
	}
	switch {
	case sight.Forwarded && (named || !sight.Trusted):
		return "", unlisted(sight.Address)
	case !named && !direct && sight.Trusted:
		return "", fmt.Errorf("the proxy at %s sends no X-Forwarded-For%shave it set that header", sight.Address, sharedLimits)
	case !named && !direct:
		return "", fmt.Errorf("something at %s relays the site's connections and sends no X-Forwarded-For%shave it set that header, and only then add it to --trusted-proxies", sight.Address, sharedLimits)
	case sight.LocalProxy.IsValid():
		return "", unlisted(sight.LocalProxy)
	case named:
		return "is behind a trusted proxy, and counts this visit as from " + sight.Address.String(), nil
	}
	return "is reached with no proxy; if players open another address, set --public-url", nil
}

// askHowSeen also returns the port from which it asked.
func (d *doctor) askHowSeen(ctx context.Context) (sight clientaddr.Sight, port int, err error) {
	ctx, cancel := context.WithTimeout(ctx, d.Patience)
	defer cancel()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) {
		port = got.Conn.LocalAddr().(*net.TCPAddr).Port
	}})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.Site.JoinPath(clientaddr.Path).String(), http.NoBody)
	if err != nil {
		return sight, 0, err
	}
	// The default transport would go through the environment's proxy, which is not the hall's.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return sight, 0, fmt.Errorf("%s does not answer: %w", d.Site, err)
	}
	defer response.Body.Close()
	if json.NewDecoder(io.LimitReader(response.Body, 1<<10)).Decode(&sight) != nil || !sight.Address.IsValid() {
		return sight, 0, fmt.Errorf("%s answers %s, and not as this build of the hall does", request.URL, response.Status)
	}
	return sight, port, nil
}
