package accounts

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// resetAnswerTime hides the commit that only an account with an address causes.
const resetAnswerTime = 200 * time.Millisecond

type resetView struct {
	CanMail bool
	Nick    string // set once a link has been followed
	Who     string // what was typed, if it must be sent again
	Problem string
}

func (f *feature) renderReset(r *kit.Request, view resetView) error {
	view.CanMail = f.mailer != nil
	return f.resetPage.Render(r, kit.Head{Title: r.T("account.reset-title"), Width: kit.Narrow}, view)
}

func (f *feature) showReset(r *kit.Request) error { return f.renderReset(r, resetView{}) }

// askForReset answers alike whether or not it sent anything, so that it tells nobody's address.
func (f *feature) askForReset(r *kit.Request) error {
	if f.mailer == nil {
		return r.Redirect("/reset")
	}
	if err := f.resetsByAddress.Take(r.AddrKey()); err != nil {
		return err
	}
	if !f.mailer.Works(r.Context()) {
		r.Status(http.StatusServiceUnavailable)
		return f.renderReset(r, resetView{Who: r.Line("who"), Problem: r.T("mail.down")})
	}
	answerable := time.After(resetAnswerTime)
	accounts, err := f.accountsNamed(r, r.Line("who"))
	if err != nil {
		return err
	}
	for _, account := range accounts {
		key := strconv.FormatInt(account.ID, 10)
		if account.Email == "" || f.resetsByAccount.Take(key) != nil {
			continue
		}
		refund := func() { f.resetsByAccount.Refund(key) }
		if err := f.mailResetLink(r, account, refund); err != nil {
			refund()
			f.Log.Error().Err(err).Int64("account", account.ID).Msg("a reset link was not sent")
		}
	}
	<-answerable
	r.Flash("mail.asked")
	return r.Redirect("/login")
}

func (f *feature) accountsNamed(r *kit.Request, who string) ([]users.Account, error) {
	if strings.Contains(who, "@") {
		return users.ByEmail(r.Context(), f.Store, strings.ToLower(who))
	}
	account, err := users.ByNick(r.Context(), f.Store, who)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return []users.Account{account}, err
}

func (f *feature) mailResetLink(r *kit.Request, account users.Account, lost func()) error {
	secret, err := users.NewResetLink(r.Context(), f.Store, account.ID)
	if err != nil {
		return err
	}
	l := locale.For(account.Language)
	body := l.T("account.reset-mail", "nick", account.Nick, "link", f.PublicURL+"/reset/"+secret, "count", int(users.ResetLinkLife/time.Hour))
	return f.mailer.Send(account.Email, l.T("account.reset-subject", "hall", f.Hall().Name()), body, lost)
}

// refuseLink answers a link that is used or too old with the way to a new one.
func (f *feature) refuseLink(r *kit.Request, err error) error {
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	r.Status(http.StatusNotFound)
	return f.renderReset(r, resetView{Problem: r.T("http.stale-link")})
}

// showNewPassword leaves the link unused, since mail scanners open links too.
func (f *feature) showNewPassword(r *kit.Request) error {
	account, err := users.ByResetLink(r.Context(), f.Store, r.PathValue("secret"))
	if err != nil {
		return f.refuseLink(r, err)
	}
	return f.renderReset(r, resetView{Nick: account.Nick})
}

func (f *feature) useResetLink(r *kit.Request) error {
	account, err := users.ByResetLink(r.Context(), f.Store, r.PathValue("secret"))
	if err != nil {
		return f.refuseLink(r, err)
	}
	hash, err := f.hashNewPassword(r)
	if err != nil {
		view := resetView{Nick: account.Nick}
		if view.Problem, err = r.Explain(err); err != nil {
			return err
		}
		return f.renderReset(r, view)
	}
	if err := users.UseResetLink(r.Context(), f.Store, r.PathValue("secret"), hash); err != nil {
		return f.refuseLink(r, err)
	}
	if account.Banned(time.Now()) {
		return kit.Banned(account)
	}
	// For the browser's session only: the link may have been opened on anybody's computer.
	if err := f.enter(r, account, 0); err != nil {
		return err
	}
	r.Flash("account.password-changed")
	return r.Redirect("/")
}
