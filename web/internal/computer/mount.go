// Package computer serves reviews, and the accounts of other programs.
package computer

import (
	"embed"
	"time"

	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	reviews  reviews
	botsPage *kit.Page[botsView]

	newReviews *kit.Limiter // by address, with room for a school class
	newBots    *kit.Limiter
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	f := &feature{
		Site:       s,
		botsPage:   kit.NewPage[botsView](s, templates, "templates/bots.html"),
		newReviews: s.NewLimiter(60, 10*time.Second),
		newBots:    s.NewLimiter(6, 8*time.Hour),
	}
	s.Bearer = f.identifyBot
	s.Handle("POST /api/v1/games/{code}/review", kit.Public, f.review)
	s.Handle("GET /account/bots", kit.Member, f.showBots)
	s.Handle("POST /account/bots", kit.Member, f.createBot)
	s.Handle("POST /account/bots/{id}/{deed}", kit.Member, f.changeBot)
}
