package accounts

import (
	"errors"
	"net/http"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// claims serves the link by which an imported member takes their account over.
type claims struct {
	*feature
	page *kit.Page[claimView]
}

type claimView struct {
	imports.Invitation
	ShowName bool
	Problem  string
}

func (f *feature) mountClaim() {
	c := claims{f, newPage[claimView](f.Site, "claim")}
	f.Handle("GET /claim/{secret}", kit.Public, c.show)
	f.Handle("POST /claim/{secret}", kit.Public, c.claim)
}

func (c claims) render(r *kit.Request, view claimView) error {
	return c.page.Render(r, kit.Head{Title: r.T("claim.title"), Width: kit.Narrow}, view)
}

func staleClaim(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return kit.Refuse(http.StatusNotFound, "stale-claim")
	}
	return err
}

// show leaves the link unused, since mail scanners open links too.
func (c claims) show(r *kit.Request) error {
	invited, err := imports.ByLink(r.Context(), c.Store, r.PathValue("secret"))
	if err != nil {
		return staleClaim(err)
	}
	return c.render(r, claimView{Invitation: invited})
}

func (c claims) claim(r *kit.Request) error {
	invited, err := imports.ByLink(r.Context(), c.Store, r.PathValue("secret"))
	if err != nil {
		return staleClaim(err)
	}
	view := claimView{Invitation: invited, ShowName: r.PostFormValue("show-name") != ""}
	account, err := c.takeOver(r, view)
	if err != nil {
		if view.Problem, err = r.Explain(err); err != nil {
			return staleClaim(err)
		}
		return c.render(r, view)
	}
	if account.Banned(time.Now()) {
		return kit.Banned(account)
	}
	if err := c.enter(r, account, 0); err != nil {
		return err
	}
	r.Flash("claim.done")
	return r.Redirect(kit.PlayerURL(account.Nick))
}

func (c claims) takeOver(r *kit.Request, view claimView) (account users.Account, err error) {
	predecessor, err := r.Predecessor()
	if err != nil {
		return account, err
	}
	terms, err := r.CheckTerms(r.TickedTerms())
	if err != nil {
		return account, err
	}
	hash, err := c.hashNewPassword(r)
	if err != nil {
		return account, err
	}
	if !view.ShowName {
		view.Name = ""
	}
	if account, err = imports.Claim(r.Context(), c.Store, r.PathValue("secret"), hash, view.Name, r.Locale.Code); err != nil {
		return account, err
	}
	if err := identity.Accept(r.Context(), c.Store, account.ID, terms); err != nil {
		return account, err
	}
	return account, moderation.PassMute(r.Context(), c.Store, predecessor, account.ID)
}
