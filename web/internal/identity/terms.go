package identity

import (
	"strconv"
	"time"

	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/web/internal/kit"
)

type terms struct {
	*kit.Site
	page *kit.Page[termsView]
}

type termsView struct {
	identity.Terms
	Accepted      time.Time // by the reader
	InForce, Asks bool
	Next, Problem string
}

func mountTerms(s *kit.Site) {
	f, contact := terms{s, kit.NewPage[termsView](s, templates, "templates/terms.html")}, kit.NewPage[kit.Hall](s, templates, "templates/contact.html")
	s.Handle("GET /terms", kit.Public, func(r *kit.Request) error { return f.show(r, "") })
	s.Handle("POST /terms", kit.Member, f.accept)
	s.Handle("GET /contact", kit.Public, func(r *kit.Request) error {
		if s.Hall().Contact == "" {
			return kit.ErrNotFound
		}
		return contact.Render(r, kit.Head{Title: r.T("identity.contact"), Width: kit.Medium}, s.Hall())
	})
}

func (f terms) show(r *kit.Request, problem string) (err error) {
	v, inForce := termsView{Next: kit.LocalPath(r.FormValue("next")), Problem: problem}, f.Hall().Terms
	version := inForce
	if asked := r.Line("version"); asked != "" {
		version, _ = strconv.Atoi(asked) // there is no version 0
	}
	if v.Terms, err = identity.TermsAt(r.Context(), f.Store, version); err != nil {
		return err
	}
	if r.Has(kit.Member) {
		if v.Accepted, err = identity.Accepted(r.Context(), f.Store, r.Account.ID, version); err != nil {
			return err
		}
	}
	v.InForce = version == inForce
	v.Asks = v.InForce && r.OwesTerms()
	return f.page.Render(r, kit.Head{Title: r.T("terms.title"), Width: kit.Medium}, v)
}

func (f terms) accept(r *kit.Request) error {
	version, err := r.CheckTerms(r.TickedTerms())
	if err != nil {
		problem, err := r.Explain(err)
		if err != nil {
			return err
		}
		return f.show(r, problem)
	}
	if err := identity.Accept(r.Context(), f.Store, r.Account.ID, version); err != nil {
		return err
	}
	return r.Redirect(r.FormValue("next"))
}
