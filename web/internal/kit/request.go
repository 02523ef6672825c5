package kit

import (
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/platform/clientaddr"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/users"
)

// Request is one request with its writer, its sender and the sender's language.
type Request struct {
	*http.Request
	W       http.ResponseWriter
	Account *users.Account // nil for a visitor
	Session int64
	Locale  *locale.Locale

	site   *Site
	status int
	upload upload
	pager  *Pager
	sent   answer
}

func (s *Site) newRequest(w http.ResponseWriter, req *http.Request) *Request {
	r := &Request{Request: req, W: w, site: s, status: http.StatusOK}
	if chosen := r.cookie(LanguageCookie); locale.Known(chosen) {
		r.Locale = locale.For(chosen)
	} else {
		r.Locale = locale.Match(req.Header.Get("Accept-Language"))
	}
	return r
}

// T translates a message for the sender.
func (r *Request) T(key string, pairs ...any) string { return r.Locale.T(key, pairs...) }

// Has tells whether the sender has an access level.
func (r *Request) Has(access Access) bool { return access.Admits(r.Account) }

// Addr is the sender's address.
func (r *Request) Addr() netip.Addr { return r.site.Proxies.Client(r.Request) }

// AddrKey is the sender's key in a per-address Limiter.
func (r *Request) AddrKey() string { return clientaddr.Key(r.Addr()) }

// AccountKey is the sender's key in a per-account Limiter; a visitor's is AddrKey.
func (r *Request) AccountKey() string {
	if r.Account == nil {
		return r.AddrKey()
	}
	return strconv.FormatInt(r.Account.ID, 10)
}

// BaseURL is the site's address without a trailing slash. Unless the operator
// gave one it comes from the sender's Host header, so never put it in mail.
func (r *Request) BaseURL() string {
	switch {
	case r.site.PublicURL != "":
		return r.site.PublicURL
	case r.site.overHTTPS(r.Request):
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// PathID reads a positive number from the path, or returns ErrNotFound.
func (r *Request) PathID(name string) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue(name), 10, 64)
	if err != nil || id < 1 {
		return 0, ErrNotFound
	}
	return id, nil
}

// Line returns a form or query value as one trimmed line of valid text.
func (r *Request) Line(name string) string {
	return strings.Join(strings.Fields(r.Text(name)), " ")
}

// Text returns a form or query value as trimmed, valid text with plain line
// breaks and no control characters.
func (r *Request) Text(name string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return -1
		}
		return c
	}, r.FormValue(name)))
}

// Longer tells whether a text has more than so many characters.
func Longer(text string, most int) bool { return utf8.RuneCountInString(text) > most }

// ReadJSON decodes the body into v. An empty body leaves v as it is.
func (r *Request) ReadJSON(v any) error {
	body, err := io.ReadAll(r.Body)
	if err != nil || len(body) == 0 {
		return BodyError(err)
	}
	return BodyError(json.Unmarshal(body, v))
}

// JSON answers with v.
func (r *Request) JSON(status int, v any) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	r.send(status, "application/json", append(body, '\n'))
	return nil
}

// Status sets the status of the page about to be rendered, as for a form shown
// again with an error.
func (r *Request) Status(status int) { r.status = status }

// Redirect sends the browser to a path of this site; anything else leads to the front page.
func (r *Request) Redirect(path string) error {
	r.sent = answer{Status: http.StatusSeeOther, Location: LocalPath(path)}
	r.W.Header().Set("Location", r.sent.Location)
	r.W.WriteHeader(r.sent.Status)
	return nil
}

// Back sends the browser to the page whose form it posted.
func (r *Request) Back() error { return r.Redirect(r.here()) }

// LocalPath returns path if a browser would find it on this site, and "/" otherwise.
func LocalPath(path string) string {
	parsed, err := url.Parse(path)
	if err != nil || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) {
		return "/"
	}
	return parsed.String()
}

// PlayerURL is the path of a player's profile.
func PlayerURL(nick string) string { return "/players/" + url.PathEscape(nick) }

func (r *Request) isAPI() bool { return strings.HasPrefix(r.URL.Path, "/api/") }
