package admin

import (
	"errors"
	"net/http"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

type staffView struct {
	Staff         []users.Account
	Nick, Problem string
}

// Roles are those that an admin can give.
func (staffView) Roles() []users.Role {
	return []users.Role{users.Moderator, users.Arbiter, users.Admin}
}

func mountStaff(s *kit.Site) {
	page := newPage[staffView](s, "staff", "staff")
	show := func(r *kit.Request, view staffView) (err error) {
		if view.Staff, err = moderation.Staff(r.Context(), s.Store); err != nil {
			return err
		}
		return page.render(r, view)
	}
	s.Handle("GET /admin/staff", kit.Admin, func(r *kit.Request) error { return show(r, staffView{}) })
	s.Handle("POST /admin/staff", kit.Admin, func(r *kit.Request) error {
		view, role := staffView{Nick: r.Line("nick")}, users.Role(r.Line("role"))
		if role != "" && !slices.Contains(view.Roles(), role) {
			return kit.ErrBadRequest
		}
		account, err := users.ByNick(r.Context(), s.Store, view.Nick)
		if err == nil {
			err = moderation.Appoint(r.Context(), s.Store, r.Account.ID, account.ID, role)
		}
		switch {
		case err == nil && account.ID == r.Account.ID && role != users.Admin:
			return finish(r, nil, "/")
		case err == nil:
			return finish(r, nil, "/admin/staff")
		case errors.Is(err, store.ErrNotFound):
			err = kit.Refuse(http.StatusNotFound, "not-a-member")
		}
		if view.Problem, err = r.Explain(refusal(err)); err != nil {
			return err
		}
		return show(r, view)
	})
}
