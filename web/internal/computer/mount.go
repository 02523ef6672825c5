// Package computer serves hints and reviews, and the accounts of other programs.
package computer

import (
	"embed"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	pool     *engine.Pool
	reviews  reviews
	botsPage *kit.Page[botsView]

	hints, newReviews *kit.Limiter // by address, with room for a school class
	newBots           *kit.Limiter
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	f := &feature{
		Site:       s,
		pool:       engine.Shared,
		botsPage:   kit.NewPage[botsView](s, templates, "templates/bots.html"),
		hints:      s.NewLimiter(120, 500*time.Millisecond),
		newReviews: s.NewLimiter(60, 10*time.Second),
		newBots:    s.NewLimiter(6, 8*time.Hour),
	}
	s.Bearer = f.identifyBot
	s.Handle("POST /api/v1/hints", kit.Public, f.hint)
	s.Handle("POST /api/v1/games/{code}/review", kit.Public, f.review)
	s.Handle("GET /account/bots", kit.Member, f.showBots)
	s.Handle("POST /account/bots", kit.Member, f.createBot)
	s.Handle("POST /account/bots/{id}/{deed}", kit.Member, f.changeBot)
}

var errPlaying = kit.Refuse(http.StatusForbidden, "playing-rated")

// refuseIfPlaying keeps the engine from anyone with a rated or event game in any room.
func (f *feature) refuseIfPlaying(r *kit.Request) error {
	if r.Account == nil {
		return nil
	}
	rated, err := f.Store.PlaysRated(r.Context(), r.Account.ID)
	if rated {
		return errPlaying
	}
	return err
}
