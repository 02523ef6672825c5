package kit

import (
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

// LongLife is the longest that browsers keep a cookie. The store ends an unused session sooner.
const LongLife = 400 * 24 * time.Hour

func (r *Request) identify() error {
	if key, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok && r.site.Bearer != nil {
		return r.site.Bearer(r, key)
	}
	secret := r.cookie(SessionCookie)
	if secret == "" {
		return nil
	}
	session, err := users.ResumeSession(r.Context(), r.site.Store, secret)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err == nil {
		r.adopt(session)
	}
	return err
}

// Enter gives the sender a new session's cookie; one with no life ends with the browser.
func (r *Request) Enter(session users.Session, life time.Duration) {
	r.SetCookie(SessionCookie, session.Secret, life)
	r.adopt(session)
}

// Leave takes the cookie of an account's ended session away. A banned or muted
// account gets a trace in its place, by which Predecessor knows the browser.
func (r *Request) Leave(account users.Account) error {
	if now := time.Now(); !account.Banned(now) && !account.Muted(now) {
		r.ClearCookie(SessionCookie)
		return nil
	}
	secret, err := users.NewTrace(r.Context(), r.site.Store, account.ID)
	if err == nil {
		r.SetCookie(SessionCookie, secret, users.TraceLife)
	}
	return err
}

// Predecessor is for a sender who wants a new account, a guest's too. It returns the account whose
// mute must pass to that one, or the zero Account; for a banned account's browser, its refusal.
func (r *Request) Predecessor() (users.Account, error) {
	if r.Account != nil {
		return *r.Account, nil
	}
	secret := r.cookie(SessionCookie)
	account, err := users.Traced(r.Context(), r.site.Store, secret)
	if err == nil && account.Banned(time.Now()) {
		r.SetCookie(SessionCookie, secret, users.TraceLife) // a login's cookie would end with the browser
		err = Banned(account)
	}
	return account, err
}

func (r *Request) adopt(session users.Session) {
	r.Account, r.Session = &session.Account, session.ID
	r.W.Header().Set("Cache-Control", "no-store") // or Back would show the page to the browser's next user
	if r.Account.Kind == users.Member && locale.Known(r.Account.Language) {
		r.Locale = locale.For(r.Account.Language)
	}
}

// unreadMail is 0 when the database fails, since the error page must still be drawn.
func (r *Request) unreadMail() int {
	unread, _ := social.UnreadLetters(r.Context(), r.site.Store, r.Account.ID)
	return unread
}
