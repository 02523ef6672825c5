// Package kept serves the analyses that members keep: their saving, their list and their links. It names no game.
package kept

import (
	"embed"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store/analyses"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	list  *kit.Page[listView]
	saves *kit.Limiter // by account
}

// Mount adds the routes.
func Mount(s *kit.Site) {
	f := &feature{Site: s, list: kit.NewPage[listView](s, templates, "templates/list.html"), saves: s.NewLimiter(120, 500*time.Millisecond)}
	s.Handle("GET /analyses", kit.Member, f.showList)
	s.Handle("POST /analyses/{key}/name", kit.Member, keyed(f.rename))
	s.Handle("POST /analyses/{key}/delete", kit.Member, keyed(f.remove))
	s.Handle("POST /analyses/{key}/link", kit.Member, keyed(f.shareFromList))

	s.Handle("GET /api/v1/analyses/{key}", kit.Member, keyed(f.open))
	s.HandleUpload("PUT /api/v1/analyses/{key}", kit.Member, analyses.MostBytes+envelopeBytes, keyed(f.save))
	s.Handle("PUT /api/v1/analyses/{key}/link", kit.Member, keyed(f.shareFromBoard))
	s.Handle("DELETE /api/v1/analyses/{key}/link", kit.Member, keyed(f.shareFromBoard))

	s.Handle("GET /a/{link}", kit.Public, f.followLink)
	s.Handle("GET /api/v1/shared-analyses/{link}", kit.Public, f.openShared)
	s.Handle("DELETE /api/v1/shared-analyses/{link}", kit.Moderator, f.bar)
}

// token is the form of a key, and of a stamp.
var token = regexp.MustCompile(`^[a-z0-9]{1,32}$`)

func ownerOf(r *kit.Request) string { return strconv.FormatInt(r.Account.ID, 10) }

// keyed refuses a call that names another owner than the session's: a page outlasts its login, and saves unasked.
func keyed(handle func(r *kit.Request, key string) error) kit.Handler {
	return func(r *kit.Request) error {
		if !token.MatchString(r.PathValue("key")) {
			return kit.ErrNotFound
		}
		if owner := r.URL.Query().Get("owner"); owner != "" && owner != ownerOf(r) {
			return kit.Refuse(http.StatusForbidden, "other-member")
		}
		return refusal(handle(r, r.PathValue("key")))
	}
}

// refusal gives the store's refusals their HTTP form.
func refusal(err error) error {
	switch {
	case errors.Is(err, analyses.ErrChanged):
		return kit.Refuse(http.StatusConflict, "analysis-changed")
	case errors.Is(err, analyses.ErrFull):
		return kit.Refuse(http.StatusConflict, "analyses-full")
	case errors.Is(err, analyses.ErrBarred):
		return kit.Refuse(http.StatusForbidden, "analysis-barred")
	}
	return err
}
