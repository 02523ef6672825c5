package accounts

import (
	"net/http"
	"strings"

	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// credentials is the body of the JSON calls.
type credentials struct {
	Nick     string
	Password string
	Email    string
	Stay     bool // logged in after the browser closes
	Terms    int  // the version accepted; a program may leave it out, and the member is asked later
}

// entryForm is the view of the sign-up and login pages.
type entryForm struct {
	Nick    string
	Email   string
	Stay    bool
	Next    string
	Unsent  *kit.Unsent // the form that found its session ended
	Problem string
}

func readEntryForm(r *kit.Request) entryForm {
	next := kit.LocalPath(r.FormValue("next"))
	for _, pointless := range []string{"/login", "/signup", "/reset"} {
		if strings.HasPrefix(next, pointless) {
			next = "/"
		}
	}
	return entryForm{Nick: r.Line("nick"), Email: r.Line("email"), Stay: asksToStay(r), Next: next, Unsent: kit.Unpack(r.PostFormValue("unsent"))}
}

func (f *feature) signUp(r *kit.Request, c credentials) error {
	if err := users.CheckNick(r.Context(), f.Store, c.Nick); err != nil {
		return refusal(err)
	}
	if err := checkPassword(c.Password); err != nil {
		return err
	}
	email, err := cleanEmail(c.Email)
	if err != nil {
		return err
	}
	if c.Terms != 0 {
		if c.Terms, err = r.CheckTerms(c.Terms); err != nil {
			return err
		}
	}
	predecessor, err := r.Predecessor()
	if err != nil {
		return err
	}
	if err := f.signUps.Take(r.AddrKey()); err != nil {
		return err
	}
	hash, err := f.hasher.Hash(r.Context(), c.Password)
	if err != nil {
		return refusal(err)
	}
	account, err := users.Create(r.Context(), f.Store, users.NewAccount{
		Nick: c.Nick, PasswordHash: hash, Email: email, Language: r.Locale.Code,
	})
	if err != nil {
		return refusal(err)
	}
	if err := moderation.PassMute(r.Context(), f.Store, predecessor, account.ID); err != nil {
		return err
	}
	if err := identity.Accept(r.Context(), f.Store, account.ID, c.Terms); err != nil {
		return err
	}
	if predecessor.Kind == users.Guest {
		if err := puzzles.PassOn(r.Context(), f.Store, predecessor.ID, account.ID); err != nil {
			return err
		}
	}
	return f.enter(r, account, cookieLife(c.Stay))
}

func (f *feature) signUpByJSON(r *kit.Request) error {
	var c credentials
	if err := r.ReadJSON(&c); err != nil {
		return err
	}
	if err := f.signUp(r, c); err != nil {
		return err
	}
	return r.JSON(http.StatusCreated, map[string]string{"nick": r.Account.Nick})
}

func (f *feature) showSignUp(r *kit.Request) error { return f.renderSignUp(r, readEntryForm(r)) }

func (f *feature) renderSignUp(r *kit.Request, form entryForm) error {
	return f.signUpPage.Render(r, kit.Head{Title: r.T("account.signup-title"), Width: kit.Narrow}, form)
}

func (f *feature) signUpByForm(r *kit.Request) error {
	form := readEntryForm(r)
	chosen, err := typedTwice(r)
	if err == nil {
		_, err = r.CheckTerms(r.TickedTerms())
	}
	if err == nil {
		err = f.signUp(r, credentials{form.Nick, chosen, form.Email, form.Stay, r.TickedTerms()})
	}
	if err == nil {
		return r.Redirect(form.Next)
	}
	if form.Problem, err = r.Explain(err); err != nil {
		return err
	}
	return f.renderSignUp(r, form)
}
