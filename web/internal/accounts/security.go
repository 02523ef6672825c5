package accounts

import (
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

type securityView struct {
	Nick            string
	Email           string
	PasswordProblem string
	EmailProblem    string
}

func (f *feature) showSecurity(r *kit.Request) error {
	return f.securityPage.Render(r, settingsHead(r), securityView{Nick: r.Account.Nick, Email: r.Account.Email})
}

func (f *feature) changePassword(r *kit.Request) error {
	err := f.confirm(r)
	var hash string
	if err == nil {
		hash, err = f.hashNewPassword(r)
	}
	if err != nil {
		view := securityView{Nick: r.Account.Nick, Email: r.Account.Email}
		if view.PasswordProblem, err = r.Explain(err); err != nil {
			return err
		}
		return f.securityPage.Render(r, settingsHead(r), view)
	}
	if err := users.SetPassword(r.Context(), f.Store, r.Account.ID, hash, r.Session); err != nil {
		return err
	}
	r.Flash("account.password-changed")
	return r.Redirect("/account/security")
}

func (f *feature) hashNewPassword(r *kit.Request) (string, error) {
	chosen, err := typedTwice(r)
	if err != nil {
		return "", err
	}
	hash, err := f.hasher.Hash(r.Context(), chosen)
	return hash, refusal(err)
}

func (f *feature) changeEmail(r *kit.Request) error {
	email, err := cleanEmail(r.Line("email"))
	if err == nil {
		err = f.confirm(r)
	}
	if err != nil {
		view := securityView{Nick: r.Account.Nick, Email: r.Line("email")}
		if view.EmailProblem, err = r.Explain(err); err != nil {
			return err
		}
		return f.securityPage.Render(r, settingsHead(r), view)
	}
	if err := users.SetEmail(r.Context(), f.Store, r.Account.ID, email); err != nil {
		return err
	}
	r.Flash("account.saved")
	return r.Redirect("/account/security")
}

func (f *feature) logOutEverywhere(r *kit.Request) error {
	if err := users.EndSessions(r.Context(), f.Store, r.Account.ID, 0); err != nil {
		return err
	}
	if err := r.Leave(*r.Account); err != nil {
		return err
	}
	r.Flash("account.logged-out-everywhere")
	return r.Redirect("/login")
}
