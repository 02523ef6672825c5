// Package games serves the permanent page of every game.
package games

import (
	"embed"
	"time"

	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type pages struct {
	*kit.Site
	game     *kit.Page[gameView]
	pictures *kit.Limiter
}

// Mount adds the routes.
func Mount(s *kit.Site) {
	p := &pages{Site: s, game: kit.NewPage[gameView](s, templates, "templates/game.html"), pictures: s.NewLimiter(60, time.Second)}
	s.Handle("GET /games/{code}", kit.Public, p.showGame)
	s.Handle("GET /games/{code}/download", kit.Public, p.download)
	s.Handle("GET /games/{code}/picture.png", kit.Public, p.picture)
}
