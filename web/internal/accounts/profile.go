package accounts

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// formOverhead is room for a multipart form's own headers.
const formOverhead = 4 << 10

var (
	errBadBirthDate  = kit.Refuse(http.StatusBadRequest, "bad-birth-date")
	errBadLink       = kit.Refuse(http.StatusBadRequest, "bad-link")
	errBadPhoto      = kit.Refuse(http.StatusBadRequest, "bad-photo")
	errPhotoTooLarge = kit.Refuse(http.StatusRequestEntityTooLarge, "photo-too-large")
)

type profileView struct {
	users.Profile
	Nick         string
	Countries    []locale.Country
	Problem      string
	PhotoProblem string
}

func (f *feature) profileView(r *kit.Request) (profileView, error) {
	profile, err := users.ProfileOf(r.Context(), f.Store, r.Account.ID)
	return profileView{Profile: profile, Nick: r.Account.Nick, Countries: r.Locale.Countries()}, err
}

func settingsHead(r *kit.Request) kit.Head {
	return kit.Head{Title: r.T("nav.account"), Width: kit.Medium, Styles: []string{"site"}}
}

func (f *feature) showProfile(r *kit.Request) error {
	view, err := f.profileView(r)
	if err != nil {
		return err
	}
	return f.profilePage.Render(r, settingsHead(r), view)
}

func (f *feature) saveProfile(r *kit.Request) error {
	view, err := f.profileView(r)
	if err != nil {
		return err
	}
	p := &view.Profile
	p.Name, p.Born, p.Country = r.Line("name"), r.Line("born"), r.Line("country")
	p.City, p.Link, p.About = r.Line("city"), r.Line("link"), r.Text("about")
	if p.Link != "" && !strings.Contains(p.Link, ":") {
		p.Link = "https://" + p.Link
	}
	if err = checkProfile(r.Locale, *p); err == nil {
		err = f.changes.Take(r.AccountKey())
	}
	if err != nil {
		if view.Problem, err = r.Explain(err); err != nil {
			return err
		}
		return f.profilePage.Render(r, settingsHead(r), view)
	}
	if err := users.SetProfile(r.Context(), f.Store, r.Account.ID, *p); err != nil {
		return err
	}
	r.Flash("account.saved")
	return r.Redirect("/account")
}

func checkProfile(l *locale.Locale, p users.Profile) error {
	if kit.Longer(p.Name, users.LongestName) || kit.Longer(p.City, users.LongestName) ||
		kit.Longer(p.Link, users.LongestLink) || kit.Longer(p.About, users.LongestAbout) {
		return kit.ErrTooLong
	}
	if p.Country != "" && l.Country(p.Country) == "" {
		return kit.ErrBadRequest
	}
	born, err := time.Parse(time.DateOnly, p.Born)
	if p.Born != "" && (err != nil || born.Year() < 1900 || born.After(time.Now())) {
		return errBadBirthDate
	}
	link, err := url.Parse(p.Link)
	if p.Link != "" && (err != nil || link.Host == "" || link.User != nil || link.Scheme != "https" && link.Scheme != "http") {
		return errBadLink
	}
	return nil
}

func (f *feature) savePhoto(r *kit.Request) error {
	portrait, refused := f.readPhoto(r)
	if refused != nil {
		view, err := f.profileView(r)
		if err != nil {
			return err
		}
		if view.PhotoProblem, err = r.Explain(refused); err != nil {
			return err
		}
		return f.profilePage.Render(r, settingsHead(r), view)
	}
	return f.setPhoto(r, portrait)
}

func (f *feature) deletePhoto(r *kit.Request) error { return f.setPhoto(r, nil) }

func (f *feature) setPhoto(r *kit.Request, portrait []byte) error {
	if err := users.SetPhoto(r.Context(), f.Store, r.Account.ID, portrait); err != nil {
		return err
	}
	r.Flash("account.saved")
	return r.Redirect("/account")
}
