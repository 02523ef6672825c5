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

const deletePhotoPath = "/account/photo/delete"

var (
	errBadBirthDate = kit.Refuse(http.StatusBadRequest, "bad-birth-date")
	errBadLink      = kit.Refuse(http.StatusBadRequest, "bad-link")
)

type profileView struct {
	users.Profile
	Nick      string
	Countries []locale.Country
	Problem   string
}

func (f *feature) profileView(r *kit.Request) (profileView, error) {
	profile, err := users.ProfileOf(r.Context(), f.Store, r.Account.ID)
	return profileView{Profile: profile, Nick: r.Account.Nick, Countries: r.Locale.Countries()}, err
}

func settingsHead(r *kit.Request) kit.Head {
	return kit.Head{Title: r.T("nav.account"), Width: kit.Medium, Styles: []string{"site"}}
}

func (f *feature) renderProfile(r *kit.Request, view profileView) error {
	head := settingsHead(r)
	head.Script = "profile"
	return f.profilePage.Render(r, head, view)
}

func (f *feature) showProfile(r *kit.Request) error {
	view, err := f.profileView(r)
	if err != nil {
		return err
	}
	return f.renderProfile(r, view)
}

// saveProfile serves all the buttons of the page's one form, so that none of them loses what was typed.
func (f *feature) saveProfile(r *kit.Request) error {
	view, err := f.profileView(r)
	if err != nil {
		return err
	}
	readProfile(r, &view.Profile)
	if err := f.storeProfile(r, view.Profile); err != nil {
		if view.Problem, err = r.Explain(err); err != nil {
			return err
		}
		return f.renderProfile(r, view)
	}
	r.Flash("account.saved")
	return r.Redirect("/account")
}

// readProfile leaves alone the fields that the form lacks.
func readProfile(r *kit.Request, p *users.Profile) {
	for name, line := range map[string]*string{"name": &p.Name, "born": &p.Born, "country": &p.Country, "city": &p.City, "link": &p.Link} {
		if r.Form.Has(name) {
			*line = r.Line(name)
		}
	}
	if r.Form.Has("name") { // an empty box is not sent
		p.NameInExports = r.Form.Has("nameInExports")
	}
	if r.Form.Has("about") {
		p.About = r.Text("about")
	}
	if p.Link != "" && !strings.Contains(p.Link, ":") {
		p.Link = "https://" + p.Link
	}
}

func (f *feature) storeProfile(r *kit.Request, p users.Profile) (err error) {
	if err := checkProfile(r.Locale, p); err != nil {
		return err
	}
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	var portrait []byte
	deleting := r.URL.Path == deletePhotoPath
	if !deleting {
		if portrait, err = f.readPhoto(r); err != nil {
			return err
		}
	}
	if err := users.SetProfile(r.Context(), f.Store, r.Account.ID, p); err != nil || portrait == nil && !deleting {
		return err
	}
	return users.SetPhoto(r.Context(), f.Store, r.Account.ID, portrait)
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
