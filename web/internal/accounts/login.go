package accounts

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// loginBytes leaves room for the longest form that a login may carry, which is an article.
const loginBytes = 512 << 10

func (f *feature) logIn(r *kit.Request, c credentials) error {
	if err := f.logins.Take(r.AddrKey()); err != nil {
		return err
	}
	// Nicknames are public, so an unknown one may be refused faster than a wrong password.
	account, err := users.ByNick(r.Context(), f.Store, strings.TrimSpace(c.Nick))
	if errors.Is(err, store.ErrNotFound) {
		return errBadLogin
	}
	if err != nil {
		return err
	}
	switch matches, err := f.verify(r, account, c.Password); {
	case err != nil:
		return err
	case !matches:
		return errBadLogin
	case account.Banned(time.Now()):
		return f.refuseBanned(r, account)
	}
	return f.enter(r, account, cookieLife(c.Stay))
}

// refuseBanned marks the browser, unless somebody is logged in there, so that it does not come in as a guest instead.
func (f *feature) refuseBanned(r *kit.Request, account users.Account) error {
	if !r.Has(kit.Member) {
		if err := r.Leave(account); err != nil {
			return err
		}
	}
	return kit.Banned(account)
}

// cookieLife ends a login with the browser, which others may use, unless the member asked to stay.
func cookieLife(stay bool) time.Duration {
	if stay {
		return kit.LongLife
	}
	return 0
}

func asksToStay(r *kit.Request) bool { return r.PostFormValue("stay") != "" }

// enter starts a session in place of the sender's. A guest's is left to expire,
// so that signing up in one tab does not end a game in another.
func (f *feature) enter(r *kit.Request, account users.Account, life time.Duration) error {
	if r.Has(kit.Member) && r.Account.ID != account.ID {
		if err := users.EndSession(r.Context(), f.Store, r.Session); err != nil {
			return err
		}
	}
	if err := f.keepChosenLanguage(r, &account); err != nil {
		return err
	}
	session, err := users.StartSession(r.Context(), f.Store, account, r.Addr().String())
	if err == nil {
		r.Enter(session, life)
	}
	return err
}

func (f *feature) logInByJSON(r *kit.Request) error {
	var c credentials
	if err := r.ReadJSON(&c); err != nil {
		return err
	}
	if err := f.logIn(r, c); err != nil {
		return err
	}
	return r.JSON(http.StatusOK, map[string]string{"nick": r.Account.Nick})
}

func (f *feature) showLogin(r *kit.Request) error {
	form := readEntryForm(r)
	if r.Has(kit.Member) {
		return r.Redirect(form.Next)
	}
	return f.renderLogin(r, form)
}

// askToLogIn carries a form through a login, after which its sender is asked before it is sent: it may be somebody else who logs in.
func (f *feature) askToLogIn(r *kit.Request, unsent *kit.Unsent) error {
	return f.renderLogin(r, entryForm{Next: unsent.From(), Unsent: unsent})
}

func (f *feature) renderLogin(r *kit.Request, form entryForm) error {
	return f.loginPage.Render(r, kit.Head{Title: r.T("account.login-title"), Width: kit.Narrow}, form)
}

func (f *feature) logInByForm(r *kit.Request) error {
	form := readEntryForm(r)
	err := f.logIn(r, credentials{Nick: form.Nick, Password: r.PostFormValue("password"), Stay: form.Stay})
	if err == nil && form.Unsent != nil {
		form.Nick = r.Account.Nick
		return f.unsentPage.Render(r, kit.Head{Title: r.T("unsent.title"), Width: kit.Narrow}, form)
	}
	if err == nil && r.OwesTerms() {
		return r.Redirect("/terms?next=" + url.QueryEscape(form.Next))
	}
	if err == nil {
		return r.Redirect(form.Next)
	}
	if form.Problem, err = r.Explain(err); err != nil {
		return err
	}
	return f.renderLogin(r, form)
}

func (f *feature) logOut(r *kit.Request) error {
	if r.Account == nil {
		return nil
	}
	if err := users.EndSession(r.Context(), f.Store, r.Session); err != nil {
		return err
	}
	return r.Leave(*r.Account)
}

func (f *feature) logOutByJSON(r *kit.Request) error {
	if err := f.logOut(r); err != nil {
		return err
	}
	return r.JSON(http.StatusOK, struct{}{})
}

func (f *feature) logOutByForm(r *kit.Request) error {
	if err := f.logOut(r); err != nil {
		return err
	}
	return r.Redirect("/")
}
