// Package hallclient speaks a hall's public protocol (docs/protocol.md): the
// HTTP API, and anonymous XMPP over WebSocket or BOSH.
//
//	site := hallclient.NewSite("http://127.0.0.1:8080")
//	err := site.SignUp(ctx, "nick", "password") // or nothing for a guest
//	client, err := hallclient.Connect(ctx, site, hallclient.Options{Follow: true})
//	err = client.Do(ctx, wire.Command{Op: "join", Table: 3}, nil)
//	table, err := client.WaitTable(ctx, 3, func(t wire.Table) bool { return t.Turn == client.Nick() })
package hallclient

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// maxReply bounds an HTTP reply or a stanza.
const maxReply = 4 << 20

// sharedTransport keeps enough idle connections for thousands of BOSH clients.
var sharedTransport = &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	MaxIdleConnsPerHost: 8192,
	IdleConnTimeout:     30 * time.Second,
	DisableCompression:  true,
}

// CloseIdleConnections drops the HTTP connections that clients share.
func CloseIdleConnections() { sharedTransport.CloseIdleConnections() }

// Site is one person's session with the HTTP API.
type Site struct {
	URL    string
	HTTP   *http.Client // holds the session's cookie; its Transport also carries XMPP
	Header http.Header  // added to every API call; may be nil
}

// NewSite returns a visitor of the hall at a base URL.
func NewSite(baseURL string) *Site {
	jar, _ := cookiejar.New(nil) // fails only on options
	return &Site{URL: strings.TrimRight(baseURL, "/"), HTTP: &http.Client{Transport: sharedTransport, Jar: jar}}
}

// Call posts body to a path such as "/api/v1/tokens", or gets the path if body
// is nil, and decodes the answer into out unless that is nil. A refusal is a wire.Refusal.
func (s *Site) Call(ctx context.Context, path string, body, out any) error {
	if body == nil {
		return s.Send(ctx, http.MethodGet, path, nil, out)
	}
	return s.Send(ctx, http.MethodPost, path, body, out)
}

// Send is Call with any method.
func (s *Site) Send(ctx context.Context, method, path string, body, out any) error {
	var content io.Reader
	if body != nil {
		content = bytes.NewReader(wire.Encode(body))
	}
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, content)
	if err != nil {
		return err
	}
	maps.Copy(request.Header, s.Header)
	request.Header.Set("Content-Type", "application/json")
	status, reply, err := exchange(s.HTTP, request)
	var refusal wire.Refusal
	switch {
	case err != nil:
		return err
	case status < http.StatusMultipleChoices && out == nil:
		return nil
	case status < http.StatusMultipleChoices:
		err = json.Unmarshal(reply, out)
	case json.Unmarshal(reply, &refusal) == nil && refusal.Code != "":
		err = refusal
	default:
		err = fmt.Errorf("%d %s", status, http.StatusText(status))
	}
	if err != nil {
		return fmt.Errorf("%s %s: %w", method, request.URL, err)
	}
	return nil
}

func exchange(client *http.Client, request *http.Request) (status int, body []byte, err error) {
	response, err := client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxReply))
	return response.StatusCode, body, err
}

// SignUp creates an account and logs in to it.
func (s *Site) SignUp(ctx context.Context, nick, password string) error {
	return s.Call(ctx, "/api/v1/accounts", map[string]string{"nick": nick, "password": password}, nil)
}

// Ratings are a player's ratings by ladder.
func (s *Site) Ratings(ctx context.Context, nick string) (map[string]int, error) {
	var player struct{ Ratings map[string]int }
	err := s.Call(ctx, "/api/v1/players/"+url.PathEscape(nick), nil, &player)
	return player.Ratings, err
}

// Ticket fetches a token for a room ("" for the default one), with its URLs
// made absolute. A visitor becomes a guest.
func (s *Site) Ticket(ctx context.Context, room string) (wire.Ticket, error) {
	var t wire.Ticket
	body := struct {
		Room string `json:"room,omitempty"`
	}{room}
	if err := s.Call(ctx, "/api/v1/tokens", body, &t); err != nil {
		return t, err
	}
	base, err := url.Parse(s.URL + "/")
	if err != nil {
		return t, err
	}
	for _, address := range []*string{&t.BOSH, &t.WebSocket} {
		if *address == "" {
			continue
		}
		absolute, err := base.Parse(*address)
		if err != nil {
			return t, fmt.Errorf("the hall gave a bad XMPP address: %w", err)
		}
		*address = absolute.String()
	}
	return t, nil
}
