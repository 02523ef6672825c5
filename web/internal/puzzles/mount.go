// Package puzzles serves the daily puzzle, the rated stream, the timed run and the puzzles of a member's own games,
// and mines finished games for more. A browser is told only what its solver has earned or given up.
package puzzles

import (
	"embed"
	"time"

	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	stock   *stock
	page    *kit.Page[pageView]
	changes *kit.Limiter
}

// Mount adds the package's routes and jobs to the site. The routes are public, and so open to
// pupils: they lead to nobody, and a puzzle of a school's game is its players' alone.
func Mount(s *kit.Site) {
	f := &feature{
		Site: s, stock: &stock{site: s}, page: kit.NewPage[pageView](s, templates, "templates/puzzles.html"),
		changes: s.NewLimiter(240, 250*time.Millisecond),
	}
	s.Lacks = func(section string) bool { return section == "puzzles" && len(f.stock.offered()) == 0 }
	for _, tab := range tabs {
		s.Handle("GET "+tab.Path, kit.Public, f.ifOffered(func(r *kit.Request) error { return f.showTab(r, tab) }))
	}
	s.Handle("GET /puzzles/{puzzle}", kit.Public, f.showOne)

	s.Handle("GET /api/v1/puzzles/daily", kit.Public, f.ifOffered(f.getDaily))
	s.Handle("GET /api/v1/puzzles/{puzzle}", kit.Public, f.getOne)
	s.Handle("POST /api/v1/puzzles/{puzzle}/moves", kit.Public, f.acting(move))
	s.Handle("POST /api/v1/puzzles/{puzzle}/solution", kit.Public, f.acting(giveUp))
	s.Handle("POST /api/v1/puzzles/{puzzle}/again", kit.Public, f.acting(tryAgain))
	s.Handle("POST /api/v1/puzzles/next", kit.Public, f.ifOffered(f.next))
	s.Handle("GET /api/v1/puzzles/run", kit.Public, f.ifOffered(f.getRun))
	s.Handle("POST /api/v1/puzzles/run", kit.Public, f.ifOffered(f.startRun))
	s.Handle("DELETE /api/v1/puzzles/run", kit.Player, f.ifOffered(f.stopRun))

	s.Every(time.Minute, "daily puzzle", f.stock.prepare)
	s.Every(time.Hour, "puzzles' upkeep", f.stock.purge)
	s.Every(2*time.Second, "puzzle mining", (&miner{site: s, queue: puzzles.Queue{Store: s.Store}}).step)
}

// accountOf is 0 for a visitor.
func accountOf(r *kit.Request) int64 {
	if r.Account == nil {
		return 0
	}
	return r.Account.ID
}

// admit lets the sender change something, as a guest if they have no account.
func (f *feature) admit(r *kit.Request) error {
	if err := f.AdmitGuest(r); err != nil {
		return err
	}
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	return f.RefuseIfPlaying(r)
}
