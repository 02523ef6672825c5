// Package schools serves a teacher's groups and the admin's list of teachers, and fences pupils' accounts off on the site.
package schools

import (
	"embed"
	"errors"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/platform/password"
	"github.com/herna-hall/herna/store/schools"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	hasher  *password.Hasher
	changes *kit.Limiter // that hash passwords

	listPage, groupPage, sheetPage *kit.Page[view]
}

// Mount adds the package's routes to the site, and its fence to every route.
func Mount(s *kit.Site) {
	page := func(name string) *kit.Page[view] {
		return kit.NewPage[view](s, templates, "templates/fields.html", "templates/"+name+".html")
	}
	f := &feature{s, password.NewHasher(), s.NewLimiter(60, 20*time.Second), page("groups"), page("group"), page("sheet")}
	s.Fence = f.fence
	s.Handle("GET /school", kit.Member, func(r *kit.Request) error { return f.showGroups(r, view{}) })
	s.Handle("POST /school", kit.Member, f.createGroup)
	s.Handle("GET /school/{id}", kit.Member, f.inGroup(f.showGroup))
	s.Handle("POST /school/{id}/pupils", kit.Member, f.inGroup(f.addPupils))
	s.Handle("POST /school/{id}/passwords", kit.Member, f.inGroup(f.resetPasswords))
	s.Handle("POST /school/{id}/remove", kit.Member, f.inGroup(f.removePupil))
	s.Handle("POST /school/{id}/dissolve", kit.Member, f.inGroup(f.dissolve))
	mountTeachers(s)
}

// explain words a refusal for a form, and hands any other error back.
func explain(r *kit.Request, err error) (string, error) {
	if bad, ok := errors.AsType[badLine](err); ok {
		r.Status(http.StatusBadRequest)
		return r.T("sheet.line", "line", bad.line, "problem", r.T(bad.key, "longest", schools.LongestName)), nil
	}
	switch {
	case errors.Is(err, schools.ErrFull):
		r.Status(http.StatusConflict)
		return r.T("school.full", "pupils", schools.MostPupils, "groups", schools.MostGroups), nil
	case errors.Is(err, schools.ErrNotTeacher):
		err = errNotTeacher
	case errors.Is(err, users.ErrNickTaken): // since it was chosen, a moment ago
		err = kit.ErrBusy
	}
	return r.Explain(err)
}

var errNotTeacher = kit.Refuse(http.StatusConflict, "not-a-teacher")
