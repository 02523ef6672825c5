// Package ladders serves the rating ladders.
package ladders

import (
	"cmp"
	"embed"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

const linesPerPage = 50

type feature struct {
	*kit.Site
	page *kit.Page[view]
}

type view struct {
	Ladder  string
	About   string
	Ladders []string
	Months  []month // of the monthly ladder
	Search  string
	Lines   []ranking.Standing
	Total   int
	Pager   *kit.Pager
	Me      int64
	Mine    ranking.Standing // with no Place if the viewer is not on this ladder
	MyPage  int
}

type month struct {
	Value  string
	Begins time.Time
	Chosen bool
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	f := &feature{Site: s, page: kit.NewPage[view](s, templates, "templates/ladder.html")}
	s.Handle("GET /ladders", kit.Public, f.show)
	s.Handle("GET /ladders/{ladder}", kit.Public, f.show)
}

func (f *feature) show(r *kit.Request) error {
	v := view{
		Ladder: cmp.Or(r.PathValue("ladder"), rating.Overall), Ladders: games.Ladders(),
		Search: r.Line("q"), Pager: r.Pager(linesPerPage),
	}
	if !slices.Contains(v.Ladders, v.Ladder) {
		return kit.ErrNotFound
	}
	query := ranking.Query{Ladder: v.Ladder, Month: f.Store.Month(), Search: v.Search, Span: v.Pager.Span()}
	var err error
	if v.Ladder == rating.Monthly {
		if query.Month, v.Months, err = f.chooseMonth(r); err != nil {
			return err
		}
	}
	if v.Lines, v.Total, err = ranking.Ladder(r.Context(), f.Store, query); err != nil {
		return err
	}
	v.Pager.Total(v.Total)
	if r.Has(kit.Member) {
		v.Me = r.Account.ID
		standings, err := ranking.Standings(r.Context(), f.Store, v.Me)
		if err != nil {
			return err
		}
		if query.Month == f.Store.Month() {
			v.Mine = standings[v.Ladder]
		}
	}
	if v.Mine.Place != 0 {
		line, err := ranking.Line(r.Context(), f.Store, v.Ladder, v.Mine)
		if err != nil {
			return err
		}
		v.MyPage = (line + linesPerPage - 1) / linesPerPage
	}
	if key := "ladders.about." + v.Ladder; r.Locale.Has(key) {
		v.About = r.T(key, "start", rating.Start)
	} else if rating.IsByDays(v.Ladder) {
		v.About = r.T("ladders.about-by-days")
	}
	title := r.T("nav.ladders") + ": " + r.Locale.NameOf("ladder", v.Ladder)
	return f.page.Render(r, kit.Head{Title: title, Width: kit.Medium, Styles: []string{"site"}}, v)
}

func (f *feature) chooseMonth(r *kit.Request) (rating.Month, []month, error) {
	months, err := ranking.Months(r.Context(), f.Store)
	if err != nil {
		return 0, nil, err
	}
	chosen := months[0]
	if asked := r.Line("month"); asked != "" {
		if chosen, err = rating.ParseMonth(asked); err != nil || !slices.Contains(months, chosen) {
			return 0, nil, kit.ErrNotFound
		}
	}
	options := make([]month, len(months))
	for i, m := range months {
		options[i] = month{m.String(), m.Begins(f.Zone), m == chosen}
	}
	return chosen, options, nil
}
