// Package fiveanalysis serves the analysis board of the five-in-a-row games and
// pente: its rulings, hints and files. It is the one part of the site that knows their rules.
package fiveanalysis

import (
	"embed"
	"time"

	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/web/internal/advising"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type pages struct {
	*kit.Site
	analysis *kit.Page[analysisView]

	files, rulings *kit.Limiter
	hints          *kit.Limiter // by address, with room for a school class
	adviser        *advising.Adviser
	parsing        chan struct{} // holds a token for each upload that is in memory as a tree
}

// Mount adds the routes.
func Mount(s *kit.Site) {
	p := &pages{
		Site:     s,
		analysis: kit.NewPage[analysisView](s, templates, "templates/analysis.html"),
		files:    s.NewLimiter(60, time.Second),
		rulings:  s.NewLimiter(300, 50*time.Millisecond),
		hints:    s.NewLimiter(120, 500*time.Millisecond),
		adviser:  advising.New(s),
		parsing:  make(chan struct{}, 2),
	}
	s.Handle("GET "+five.Analysis, kit.Public, p.showAnalysis)
	s.Handle("POST /api/v1/analysis/line", kit.Public, p.ruleOnLine)
	s.Handle("POST /api/v1/analysis/why", kit.Public, p.explain)
	s.Handle("POST /api/v1/analysis/advice", kit.Public, p.advise)
	s.Handle("POST /api/v1/hints", kit.Public, p.hint)
	s.HandleUpload("POST /api/v1/analysis/read", kit.Public, uploadBytes, p.readUpload)
	s.HandleUpload("POST /api/v1/analysis/write", kit.Public, uploadBytes, p.writeTree)
}
