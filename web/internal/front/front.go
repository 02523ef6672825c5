// Package front serves the front page.
package front

import (
	"embed"
	"io"
	"net/http"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/markdown"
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
	page *kit.Page[view]
	live liveCache
}

type view struct {
	Live   *live
	Member bool
	Tops   []top
	Newest []users.Account
	Events []contests.Event
	News   []article
}

type top struct {
	Ladder string
	Lines  []ranking.Standing
}

type article struct{ articles.Article }

// HTML is the article's text.
func (a article) HTML() any { return markdown.HTML(a.Body) }

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	f := &feature{Site: s, page: kit.NewPage[view](s, templates, "templates/*.html")}
	s.Handle("GET /{$}", kit.Public, f.show)
	s.Handle("GET /live", kit.Public, f.showLive)
	s.HandleBare("GET /robots.txt", robots)
}

func (f *feature) show(r *kit.Request) (err error) {
	ctx, v := r.Context(), view{Member: r.Has(kit.Member)}
	if v.Live, err = f.live.get(ctx, f.Store); err != nil {
		return err
	}
	for _, ladder := range []string{rating.Overall, rating.Monthly} {
		lines, _, err := ranking.Ladder(ctx, f.Store, ranking.Query{Ladder: ladder, Span: store.Span{Limit: listLength}})
		if err != nil {
			return err
		}
		v.Tops = append(v.Tops, top{ladder, lines})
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
	now, err := f.live.get(r.Context(), f.Store)
	if err != nil {
		return err
	}
	return f.page.RenderPart(r, "live", now)
}

// robots keeps crawlers out of rooms, where each would become a guest, and out of endless filtered lists.
func robots(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, "User-agent: *\nDisallow: /api/\nDisallow: /play$\nDisallow: /*?\nDisallow: /players/*/\nAllow: /static/\n")
}
