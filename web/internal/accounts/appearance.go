package accounts

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// freshChoiceCookie marks a language chosen on the way to a login. An older choice may be
// that of the browser's last user, so it does not outrank the account's.
const (
	freshChoiceCookie = "herna_language_chosen"
	freshChoiceLife   = 30 * time.Minute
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
	if !r.Has(kit.Member) {
		r.SetCookie(freshChoiceCookie, code, freshChoiceLife)
	}
	r.SetCookie(kit.LanguageCookie, code, kit.LongLife)
	return r.Redirect(r.PostFormValue("next"))
}

func (f *feature) keepChosenLanguage(r *kit.Request, account *users.Account) error {
	if chosen, err := r.Cookie(freshChoiceCookie); err == nil && locale.Known(chosen.Value) {
		r.ClearCookie(freshChoiceCookie)
		account.Language = chosen.Value
		return users.SetLanguage(r.Context(), f.Store, account.ID, account.Language)
	}
	return nil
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
