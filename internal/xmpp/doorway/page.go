package doorway

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// page makes requests under the rules that a browser sets for a page of the site.
type page struct {
	origin  string // empty if it is not known, and then there are no rules
	network *http.Transport
	// answered is set once anything has come back.
	answered atomic.Bool
	// reached is set once the server has accepted a request, so that a later failure is the login's.
	reached atomic.Bool
}

func newPage(site *url.URL) *page {
	p := &page{network: http.DefaultTransport.(*http.Transport).Clone()}
	p.network.IdleConnTimeout = 2 * time.Second // a BOSH session's farewell outlives the visit
	if site != nil {
		p.origin = Origin(site)
	}
	return p
}

// Origin is an address's scheme, host and port as a browser sends them, with ws as http.
func Origin(address *url.URL) string {
	scheme := strings.Replace(address.Scheme, "ws", "http", 1)
	usualPort := map[string]string{"http": ":80", "https": ":443"}[scheme]
	return scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), usualPort)
}

// IsLoopback reports whether a host means whichever machine it is used on.
func IsLoopback(host string) bool {
	return strings.HasSuffix("."+strings.ToLower(host), ".localhost") || net.ParseIP(host).IsLoopback()
}

// originError means that the server is there, and that a browser would not be allowed to use it.
type originError struct{ origin, reason string }

func (e *originError) Error() string {
	return fmt.Sprintf("pages of %s may not use it: %s", e.origin, e.reason)
}

func (p *page) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if p.origin != "" {
		request.Header.Set("Origin", p.origin)
	}
	webSocket := request.Header.Get("Upgrade") != ""
	foreign := !webSocket && p.origin != "" && Origin(request.URL) != p.origin
	response, err := p.network.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	p.answered.Store(true)
	accepted := response.StatusCode == http.StatusSwitchingProtocols ||
		!webSocket && response.StatusCode == http.StatusOK && strings.Contains(response.Header.Get("Content-Type"), "xml")
	switch {
	case response.StatusCode == http.StatusForbidden && p.origin != "":
		err = &originError{p.origin, "it answers " + response.Status}
	case accepted && foreign && !p.reached.Load():
		err = p.checkCORS(request, response)
	}
	if err != nil {
		_ = response.Body.Close()
		return nil, err
	}
	if accepted {
		p.reached.Store(true)
	}
	return response, nil
}

// checkCORS looks at the answer's headers, and makes the preflight request that a text/xml body needs.
func (p *page) checkCORS(request *http.Request, response *http.Response) error {
	if !p.allowedBy(response) {
		return &originError{p.origin, "its answers have no matching Access-Control-Allow-Origin"}
	}
	preflight, err := http.NewRequestWithContext(request.Context(), http.MethodOptions, request.URL.String(), http.NoBody)
	if err != nil {
		return err
	}
	preflight.Header = http.Header{
		"Origin": {p.origin}, "Access-Control-Request-Method": {http.MethodPost}, "Access-Control-Request-Headers": {"content-type"},
	}
	answer, err := p.network.RoundTrip(preflight)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	headers := strings.ToLower(strings.Join(answer.Header.Values("Access-Control-Allow-Headers"), ","))
	if answer.StatusCode/100 != 2 || !p.allowedBy(answer) || headers != "*" && !strings.Contains(headers, "content-type") {
		return &originError{p.origin, "its answer to a preflight (OPTIONS) does not allow the origin and Content-Type"}
	}
	return nil
}

// allowedBy refuses a repeated header, as browsers do; a proxy that adds its own causes one.
func (p *page) allowedBy(response *http.Response) bool {
	allowed := response.Header.Values("Access-Control-Allow-Origin")
	return len(allowed) == 1 && (allowed[0] == "*" || allowed[0] == p.origin)
}
