package admin

import (
	"net/url"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/web/internal/kit"
)

// deed is a line of the audit log, worded for its reader.
type deed struct {
	audit.Deed
	Wording string
	Link    string // to its subject, or empty
}

func auditLog(db *store.Store, r *kit.Request, account int64, span store.Span) ([]deed, int, error) {
	stored, total, err := audit.Log(r.Context(), db, account, span)
	deeds := make([]deed, len(stored))
	for i, d := range stored {
		deeds[i] = deed{Deed: d, Wording: d.Action}
		// Each feature words its own deeds, in its own catalogue.
		if key := "deed." + d.Action; r.Locale.Has(key) {
			deeds[i].Wording = r.T(key)
		}
		switch d.Action {
		case "annul", "reinstate", "correct", "hold", "release", "refund":
			deeds[i].Link = "/admin/games?code=" + url.QueryEscape(d.Subject)
		case "appoint", "dismiss":
			deeds[i].Subject = r.T("role." + d.Subject)
		}
	}
	return deeds, total, err
}

func mountAudit(s *kit.Site) {
	page := newPage[list[deed]](s, "audit", "audit")
	s.Handle("GET /admin/audit", kit.Moderator, func(r *kit.Request) error {
		deeds, err := paged(r, pageSize, func(span store.Span) ([]deed, int, error) { return auditLog(s.Store, r, 0, span) })
		if err != nil {
			return err
		}
		return page.render(r, deeds)
	})
}
