package kit

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store/users"
)

// Access says who may use a route.
type Access int

// The access levels. An admin passes them all.
const (
	Public    Access = iota
	Player           // anybody with a session, guests too
	Member           // a registered account
	Arbiter          // arbiters
	Moderator        // moderators
	Staff            // anybody with a role
	Admin
	MemberOrBot // or the key of a bot
)

// Admits tells whether an account, nil for a visitor, has this access.
func (a Access) Admits(account *users.Account) bool {
	switch {
	case a == Public:
		return true
	case account == nil:
		return false
	case a == Player:
		return true
	case a == MemberOrBot:
		return account.Kind == users.Member || account.Kind == users.Bot
	case account.Kind != users.Member:
		return false
	}
	return a == Member || account.Role == users.Admin ||
		a == Staff && account.Role != "" ||
		a == Arbiter && account.Role == users.Arbiter ||
		a == Moderator && account.Role == users.Moderator
}

// Route is a registered pattern.
type Route struct {
	Pattern string
	Access  Access
}

// Handler answers a request, or returns why it does not: a *Refusal,
// store.ErrNotFound, or a failure that is logged and shown as an error page.
type Handler func(*Request) error

// Handle adds a route, in the pattern syntax of http.ServeMux. The handler runs in
// its sender's turn, with the body received and a posted form parsed, and once for each press.
func (s *Site) Handle(pattern string, access Access, handler Handler) {
	s.HandleUpload(pattern, access, bodyLimit, handler)
}

// HandleUpload is Handle for a route with its own limit on the body, or on a form's file, in bytes.
func (s *Site) HandleUpload(pattern string, access Access, limit int64, handler Handler) {
	s.routes = append(s.routes, Route{pattern, access})
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, req *http.Request) {
		r := s.newRequest(w, req)
		defer r.recoverPanic()
		r.allowReadTime() // also for the body of a request that is refused
		err := s.admit(r, limit)
		if err == nil {
			err = r.serve(access, limit, handler)
		}
		if err != nil {
			r.fail(err)
		}
	})
}

// HandleBare adds a public route that needs no session and counts against no limit.
func (s *Site) HandleBare(pattern string, handler http.HandlerFunc) {
	s.routes = append(s.routes, Route{pattern, Public})
	s.mux.Handle(pattern, handler)
}

// Routes lists every route.
func (s *Site) Routes() []Route { return slices.Clone(s.routes) }

func (s *Site) admit(r *Request, limit int64) error {
	r.W.Header().Set("Cache-Control", "private, no-cache")
	if err := s.requests.Take(r.AddrKey()); err != nil {
		return err
	}
	if s.origins.Check(r.Request) != nil {
		return Refuse(http.StatusForbidden, "cross-site")
	}
	if r.isMultipart() && limit > bodyLimit {
		limit = drainLimit
	}
	if r.ContentLength > limit {
		return ErrTooLarge
	}
	return r.identify()
}

func (r *Request) serve(access Access, limit int64, handler Handler) error {
	if !access.Admits(r.Account) {
		if r.isAPI() || r.Has(Member) {
			return r.turnAway()
		}
		// The form is read all the same, to be offered again after a login, but no file is kept.
		if handler = (*Request).turnAway; r.isMultipart() {
			limit = bodyLimit
		}
	}
	r.nameAsker()
	release, err := r.receiveBody(limit)
	if err != nil {
		return err
	}
	defer release()
	if r.PostForm.Has(stampField) && access.Admits(r.Account) && !slices.Contains(r.site.repeatable, r.Pattern) {
		handler = once(access, handler)
	}
	return r.inTurn(func(r *Request) error {
		if r.site.Fence != nil && access.Admits(r.Account) {
			if err := r.site.Fence(r, access); err != nil {
				return err
			}
		}
		return handler(r)
	})
}

func (r *Request) turnAway() error {
	switch {
	case r.Account == nil:
		return Refuse(http.StatusUnauthorized, "not-authenticated")
	case r.Account.Kind == users.Guest:
		return Refuse(http.StatusUnauthorized, "account-required")
	}
	return ErrForbidden
}

// unrouted tells a wrong method from a wrong path.
func (s *Site) unrouted(r *Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		probe := &http.Request{Method: method, URL: r.URL, Host: r.Host}
		if _, pattern := s.mux.Handler(probe); strings.HasPrefix(pattern, method) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return ErrNotFound
	}
	r.W.Header().Set("Allow", strings.Join(allowed, ", "))
	return Refuse(http.StatusMethodNotAllowed, "method-not-allowed")
}

func (r *Request) recoverPanic() {
	switch cause := recover(); cause {
	case nil:
	case http.ErrAbortHandler:
		panic(cause)
	default:
		r.fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}
