package admin

import (
	"cmp"
	"html/template"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/markdown"
)

// The limits of an article, in characters.
const (
	longestSlug  = 64
	longestTitle = 200
	longestBody  = 50_000
)

type editorView struct {
	articles.Article
	Action  string // the article's path in the editor
	Preview template.HTML
	Problem string
}

type editor struct {
	db   *store.Store
	page page[editorView]
}

func mountEditor(s *kit.Site) {
	index := newPage[list[articles.Article]](s, "articles", "articles")
	s.Handle("GET /admin/articles", kit.Admin, func(r *kit.Request) error {
		articles, err := paged(r, pageSize, func(span store.Span) ([]articles.Article, int, error) {
			return articles.All(r.Context(), s.Store, span)
		})
		if err != nil {
			return err
		}
		return index.render(r, articles)
	})
	e := editor{s.Store, newPage[editorView](s, "articles", "editor")}
	for _, path := range []string{"/admin/articles/{kind}", "/admin/articles/{kind}/{slug}"} {
		s.Handle("GET "+path, kit.Admin, e.edit)
		// Form encoding takes up to twelve bytes for a character.
		s.HandleUpload("POST "+path, kit.Admin, 13*longestBody, e.edit)
	}
	s.Handle("POST /admin/articles/{kind}/{slug}/delete", kit.Admin, func(r *kit.Request) error {
		article, err := e.load(r)
		if err != nil {
			return err
		}
		return finish(r, articles.Delete(r.Context(), s.Store, r.Account.ID, article), "/admin/articles")
	})
}

// load returns the article that the path names, or a new one of its kind.
func (e editor) load(r *kit.Request) (articles.Article, error) {
	kind := articles.Kind(r.PathValue("kind"))
	switch {
	case kind != articles.News && kind != articles.Page:
		return articles.Article{}, kit.ErrNotFound
	case r.PathValue("slug") == "":
		return articles.Article{Kind: kind}, nil
	}
	return articles.Find(r.Context(), e.db, kind, r.PathValue("slug"))
}

func (e editor) edit(r *kit.Request) error {
	article, err := e.load(r)
	if err != nil {
		return err
	}
	view := editorView{Article: article, Action: r.URL.EscapedPath()}
	if r.Method == http.MethodPost {
		view.read(r)
		if err = view.check(); err == nil && r.Line("do") != "preview" {
			if err = articles.Save(r.Context(), e.db, r.Account.ID, view.Article); err == nil {
				return finish(r, nil, "/admin/articles")
			}
		}
		if err != nil {
			if view.Problem, err = r.Explain(refusal(err)); err != nil {
				return err
			}
		}
	}
	view.Preview = markdown.HTML(view.Body)
	return e.page.render(r, view)
}

func (v *editorView) read(r *kit.Request) {
	v.Title, v.Body = r.Line("title"), r.Text("body")
	v.Slug = cmp.Or(slugOf(r.Line("slug")), slugOf(v.Title))
	switch {
	case r.Line("published") == "":
		v.Published = time.Time{}
	case v.Published.IsZero():
		v.Published = time.Now()
	}
}

func (v *editorView) check() error {
	if v.Slug == "" || v.Title == "" || utf8.RuneCountInString(v.Title) > longestTitle || utf8.RuneCountInString(v.Body) > longestBody {
		return kit.Refuse(http.StatusBadRequest, "bad-article")
	}
	return nil
}

var notInSlug = regexp.MustCompile(`[^\pL\pN]+`)

// slugOf makes the last part of an address out of a title: "Vánoční turnaj!" gives vanocni-turnaj.
func slugOf(title string) string {
	bare := norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(title)))
	slug := []rune(strings.Trim(notInSlug.ReplaceAllString(bare, "-"), "-"))
	return strings.TrimRight(string(slug[:min(len(slug), longestSlug)]), "-")
}
