// Package ladders serves the rating ladders.
package ladders

import (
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
	Ladder     string
	About      string
	Main, More []string // one ladder a game, and the rest
	Months     []month  // of the monthly ladder
	Search     string
	Lines      []ranking.Standing
	Total      int
	Pager      *kit.Pager
	Me         int64
	Mine       ranking.Standing // with no Place if the viewer is not on this ladder
	MyPage     int
}

// AmongMore tells whether the ladder shown is one of the rest.
func (v view) AmongMore() bool { return slices.Contains(v.More, v.Ladder) }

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
		Ladder: r.PathValue("ladder"), Main: games.MainLadders(f.Hall().Offers),
		Search: r.Line("q"), Pager: r.Pager(linesPerPage),
	}
	v.More = slices.DeleteFunc(games.Ladders(), func(ladder string) bool { return slices.Contains(v.Main, ladder) })
	var err error
	if v.Ladder == "" {
		if v.Ladder, err = f.firstInUse(r, append(slices.Clone(v.Main), rating.Overall)); err != nil {
			return err
		}
	}
	if !slices.Contains(games.Ladders(), v.Ladder) {
		return kit.ErrNotFound
	}
	query := ranking.Query{Ladder: v.Ladder, Month: f.Store.Month(), Search: v.Search, Span: v.Pager.Span()}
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

// firstInUse spares a hall whose members have only imported ratings an empty first page.
func (f *feature) firstInUse(r *kit.Request, ladders []string) (string, error) {
	for _, ladder := range ladders {
		if _, total, err := ranking.Ladder(r.Context(), f.Store, ranking.Query{Ladder: ladder}); err != nil || total > 0 {
			return ladder, err
		}
	}
	return ladders[0], nil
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
