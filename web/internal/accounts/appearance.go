package accounts

import (
	"slices"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// chooseLanguage keeps the choice in the browser, and with a member's account.
func (f *feature) chooseLanguage(r *kit.Request) error {
	code := r.PostFormValue("language")
	if !locale.Known(code) {
		return kit.ErrBadRequest
	}
	if r.Has(kit.Member) && r.Account.Language != code {
		if err := f.changes.Take(r.AccountKey()); err != nil {
			return err
		}
		if err := users.SetLanguage(r.Context(), f.Store, r.Account.ID, code); err != nil {
			return err
		}
	}
	r.SetCookie(kit.LanguageCookie, code, kit.LongLife)
	return r.Redirect(r.PostFormValue("next"))
}

// chooseTheme keeps the choice in the browser alone: it belongs to a screen, not to a person.
func chooseTheme(r *kit.Request) error {
	theme := r.PostFormValue("theme")
	if !slices.Contains(kit.Themes, theme) {
		return kit.ErrBadRequest
	}
	r.SetCookie(kit.ThemeCookie, theme, kit.LongLife)
	return r.Redirect(r.PostFormValue("next"))
}
