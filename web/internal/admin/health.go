package admin

import (
	"slices"

	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/watch"
)

type healthView struct {
	Lines   []watch.Line
	Mails   bool
	Address string // of the admin who looks
}

// Trouble tells whether any part is failing.
func (v healthView) Trouble() bool {
	return slices.ContainsFunc(v.Lines, func(line watch.Line) bool { return line.State == "bad" })
}

// MountHealth adds the page that says how the hall fares.
func MountHealth(s *kit.Site, w *watch.Watch) {
	page := newPage[healthView](s, "health", "health")
	s.Handle("GET /admin/health", kit.Admin, func(r *kit.Request) error {
		lines, err := w.Lines(r.Context(), r.Locale)
		if err != nil {
			return err
		}
		return page.render(r, healthView{lines, w.Mails(), r.Account.Email})
	})
}
