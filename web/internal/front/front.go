// Package front serves the front page, and what it leads a member to: their games, challenges and seeks.
package front

import (
	"embed"
	"io"
	"net/http"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/markdown"
	"github.com/herna-hall/herna/web/internal/puzzles"
)

//go:embed templates
var templates embed.FS

const (
	listLength   = 10
	comingEvents = 4
	newsItems    = 3
)

type feature struct {
	*kit.Site
	page      *kit.Page[view]
	seeksPage *kit.Page[seeksView]
	gamesPage *kit.Page[gamesView]
	live      liveCache
}

type view struct {
	changing
	Puzzle *puzzles.Teaser
	Tops   []top
	Newest []users.Account
	Events []contests.Event
	News   []article
}

// changing is the part of the front page that its script keeps up to date.
type changing struct {
	Live  *live
	Seeks seekList
	Desk  *desk // a member's
}

type article struct{ articles.Article }

// HTML is the article's text.
func (a article) HTML() any { return markdown.HTML(a.Body) }

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	const rows = "templates/rows.html"
	f := &feature{
		Site: s, page: kit.NewPage[view](s, templates, "templates/front.html", "templates/live.html", "templates/desk.html", rows),
		seeksPage: kit.NewPage[seeksView](s, templates, "templates/seeks.html", rows),
		gamesPage: kit.NewPage[gamesView](s, templates, "templates/my-games.html", rows),
	}
	s.Handle("GET /{$}", kit.Public, f.show)
	s.Handle("GET /live", kit.Public, f.showLive)
	s.Handle("GET /my/games", kit.Member, f.showMyGames)
	s.Handle("GET /seeks", kit.Public, f.showSeeks)
	s.Handle("POST /challenges/{code}/take", kit.Member, f.takeByForm)
	s.Handle("POST /challenges/{code}/end", kit.Member, f.endByForm)
	s.Handle("GET /api/v1/challenges", kit.MemberOrBot, f.listChallenges)
	s.Handle("DELETE /api/v1/challenges/{code}", kit.MemberOrBot, f.endChallenge)
	s.HandleBare("GET /robots.txt", robots)
}

func (f *feature) show(r *kit.Request) (err error) {
	ctx, v := r.Context(), view{}
	if v.changing, err = f.changing(r, true); err != nil {
		return err
	}
	if v.Puzzle, err = puzzles.TeaserOf(r, f.Site); err != nil {
		return err
	}
	if v.Tops, err = f.tops(ctx); err != nil {
		return err
	}
	if v.Newest, err = users.NewestMembers(ctx, f.Store, listLength); err != nil {
		return err
	}
	if v.Events, err = contests.List(ctx, f.Store, contests.Query{Span: store.Span{Limit: comingEvents}}); err != nil {
		return err
	}
	news, _, err := articles.Published(ctx, f.Store, articles.News, store.Span{Limit: newsItems})
	if err != nil {
		return err
	}
	for _, item := range news {
		v.News = append(v.News, article{item})
	}
	return f.page.Render(r, kit.Head{Script: "front", Styles: []string{"site"}}, v)
}

// showLive gives the front page's script the parts that change.
func (f *feature) showLive(r *kit.Request) error {
	now, err := f.changing(r, r.URL.Query().Has("desk"))
	if err != nil {
		return err
	}
	return f.page.RenderPart(r, "live", now)
}

func (f *feature) changing(r *kit.Request, withDesk bool) (c changing, err error) {
	if c.Live, err = f.live.get(r.Context(), f.Store); err != nil {
		return c, err
	}
	if c.Seeks, err = f.seeksFor(r, c.Live.Seeks); err != nil || !withDesk || !r.Has(kit.Member) {
		return c, err
	}
	c.Desk, err = f.deskOf(r)
	return c, err
}

// robots keeps crawlers out of rooms, where each would become a guest, and out of endless filtered lists.
func robots(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, "User-agent: *\nDisallow: /api/\nDisallow: /play$\nDisallow: /*?\nDisallow: /players/*/\nAllow: /static/\n")
}
