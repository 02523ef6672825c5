package admin

import (
	"html/template"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/markdown"
)

// article is one as the public reads it.
type article struct{ articles.Article }

// HTML is the rendered body.
func (a article) HTML() template.HTML { return markdown.HTML(a.Body) }

func mountArticles(s *kit.Site) {
	news := kit.NewPage[list[article]](s, templates, "templates/news.html")
	s.Handle("GET /news", kit.Public, func(r *kit.Request) error {
		view, err := paged(r, 10, func(span store.Span) (items []article, total int, err error) {
			stored, total, err := articles.Published(r.Context(), s.Store, articles.News, span)
			for _, item := range stored {
				items = append(items, article{item})
			}
			return items, total, err
		})
		if err != nil {
			return err
		}
		return news.Render(r, kit.Head{Title: r.T("article.all-news"), Width: kit.Medium}, view)
	})
	one := kit.NewPage[article](s, templates, "templates/article.html")
	for _, kind := range []articles.Kind{articles.News, articles.Page} {
		s.Handle("GET /"+string(kind)+"/{slug}", kit.Public, func(r *kit.Request) error {
			found, err := articles.Find(r.Context(), s.Store, kind, r.PathValue("slug"))
			if err != nil {
				return err
			}
			if found.Published.IsZero() && !r.Has(kit.Admin) {
				return kit.ErrNotFound
			}
			return one.Render(r, kit.Head{Title: found.Title, Width: kit.Medium}, article{found})
		})
	}
	s.FooterLinks = (&footer{db: s.Store}).links
}

// footer lists the extra pages under every page, from a copy that is a few seconds old at most.
type footer struct {
	db *store.Store

	mu     sync.Mutex
	cached []kit.Link
	asked  time.Time
}

func (f *footer) links(r *kit.Request) []kit.Link {
	const most, fresh = 12, 5 * time.Second
	f.mu.Lock()
	// An admin, who may just have saved a page, always gets the latest.
	links, stale := f.cached, time.Since(f.asked) > fresh || r.Has(kit.Admin)
	if stale {
		f.asked = time.Now()
	}
	f.mu.Unlock()
	if !stale {
		return links
	}
	pages, _, err := articles.Published(r.Context(), f.db, articles.Page, store.Span{Limit: most})
	if err != nil {
		return links // the page is worth more than its footer
	}
	links = nil
	for _, page := range slices.Backward(pages) {
		links = append(links, kit.Link{Title: page.Title, URL: page.Path()})
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.cached = links
	return links
}
