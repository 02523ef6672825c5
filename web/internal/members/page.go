package members

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/base64"
	"errors"
	"html/template"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/admin"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
	"github.com/herna-hall/herna/web/internal/spreadsheet"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	mailer *mailer.Mailer // nil without SMTP
	page   admin.Section[view]
}

type view struct {
	Order
	Report
	Carried   string       // the checked file, for the form that imports it
	Links     template.URL // a file in its address, since the hall keeps only the links' hashes
	Progress  imports.Progress
	CanMail   bool
	Encodings []string
	Games     []string // by their ladders
	LinkDays  int
}

// Mount adds the admin's page, and with a mailer the sending of links.
func Mount(s *kit.Site, sender *mailer.Mailer) {
	f := &feature{s, sender, admin.NewSection[view](s, "members", templates, "templates/members.html")}
	s.Handle("GET /admin/members", kit.Admin, func(r *kit.Request) error { return f.show(r, view{}) })
	s.HandleUpload("POST /admin/members", kit.Admin, MostBytes, f.check)
	s.Repeatable("POST /admin/members")
	s.HandleUpload("POST /admin/members/import", kit.Admin, 2*MostBytes, f.confirm)
	s.Handle("POST /admin/members/links", kit.Admin, f.renewLinks)
	if sender != nil {
		s.Handle("POST /admin/members/mail", kit.Admin, f.queueMail)
		s.Every(2*time.Second, "claim links", f.sendMail)
	}
}

func (f *feature) show(r *kit.Request, v view) (err error) {
	v.CanMail, v.Encodings, v.LinkDays = f.mailer != nil, spreadsheet.Encodings, imports.LinkDays
	v.Games = games.MainLadders(f.Hall().Offers)
	if v.Progress, err = imports.CountProgress(r.Context(), f.Store); err != nil {
		return err
	}
	if len(v.Invited) > 0 {
		var file bytes.Buffer
		if err := WriteLinks(&file, r.BaseURL(), v.Invited); err != nil {
			return err
		}
		v.Links = template.URL("data:text/csv;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(file.Bytes())) //nolint:gosec // our own file
	}
	if len(v.Problems) > 0 {
		r.Status(http.StatusBadRequest)
	}
	return f.page.Render(r, v)
}

func (f *feature) check(r *kit.Request) error {
	file, err := r.Upload()
	if err != nil {
		return f.show(r, view{Report: Report{Problems: word([]problem{{key: "members.too-large"}}, r.Locale)}})
	}
	return f.run(r, file, true)
}

func (f *feature) confirm(r *kit.Request) error {
	file, err := base64.RawURLEncoding.DecodeString(r.PostFormValue("checked"))
	if err != nil {
		return kit.ErrBadRequest
	}
	return f.run(r, file, false)
}

func (f *feature) run(r *kit.Request, file []byte, dry bool) (err error) {
	v := view{Order: Order{
		File: file, Encoding: cmp.Or(r.Line("encoding"), spreadsheet.Encodings[0]), Adopt: r.Line("adopt") != "", DryRun: dry, By: r.Account.ID,
		Game: r.Line("game"),
	}}
	if v.Report, err = Import(r.Context(), f.Store, v.Order, r.Locale); errors.Is(err, users.ErrNickTaken) {
		return kit.Refuse(http.StatusConflict, "nick-taken")
	} else if errors.Is(err, errNoSuchGame) {
		return kit.ErrBadRequest
	} else if err != nil {
		return err
	}
	if dry && v.Changes {
		v.Carried = base64.RawURLEncoding.EncodeToString(file)
	}
	return f.show(r, v)
}

func (f *feature) renewLinks(r *kit.Request) error {
	invited, err := imports.RenewLinks(r.Context(), f.Store, r.Account.ID)
	if err != nil {
		return err
	}
	return f.show(r, view{Report: Report{Invited: invited}})
}
