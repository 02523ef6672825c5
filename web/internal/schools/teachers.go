package schools

import (
	"errors"
	"net/http"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/schools"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/admin"
	"github.com/herna-hall/herna/web/internal/kit"
)

type teachersView struct {
	Teachers      []users.Account
	Groups        []schools.Group
	Nick, Problem string
}

func mountTeachers(s *kit.Site) {
	page := admin.NewSection[teachersView](s, "schools", templates, "templates/teachers.html")
	show := func(r *kit.Request, v teachersView) (err error) {
		if v.Teachers, err = schools.Teachers(r.Context(), s.Store); err != nil {
			return err
		}
		if v.Groups, err = schools.Groups(r.Context(), s.Store, 0); err != nil {
			return err
		}
		return page.Render(r, v)
	}
	// withMember makes a change for the member whom the form names.
	withMember := func(change func(r *kit.Request, account int64) error) kit.Handler {
		return func(r *kit.Request) error {
			v := teachersView{Nick: r.Line("nick")}
			account, err := users.ByNick(r.Context(), s.Store, v.Nick)
			if errors.Is(err, store.ErrNotFound) {
				err = kit.Refuse(http.StatusNotFound, "not-a-member")
			} else if err == nil {
				err = change(r, account.ID)
			}
			if err == nil {
				r.Flash("admin.done")
				return r.Redirect("/admin/schools")
			}
			if v.Problem, err = explain(r, err); err != nil {
				return err
			}
			return show(r, v)
		}
	}
	s.Handle("GET /admin/schools", kit.Admin, func(r *kit.Request) error { return show(r, teachersView{}) })
	s.Handle("POST /admin/schools", kit.Admin, withMember(func(r *kit.Request, account int64) error {
		return schools.Appoint(r.Context(), s.Store, r.Account.ID, account, r.Line("dismiss") == "")
	}))
	s.Handle("POST /admin/schools/{id}", kit.Admin, withMember(func(r *kit.Request, account int64) error {
		id, err := r.PathID("id")
		if err != nil {
			return err
		}
		group, err := schools.Find(r.Context(), s.Store, id)
		if err != nil || group.Teacher == account {
			return err
		}
		return schools.HandOver(r.Context(), s.Store, r.Account.ID, group, account)
	}))
}
