// Package embeds has what another site may put in a frame: the frame's page, and a game's board.
package embeds

import (
	"embed"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

const framePath = "templates/frame.html"

// Head is what a page tells its frame.
type Head struct {
	Title string
	URL   string // of the site's own page on the same thing
	Every int    // seconds between its updates; 0 for none
}

type frame[View any] struct {
	Head
	Language, Theme string
	View            View
}

// Page is one that any site may frame. It has no form, and is the same for every reader.
type Page[View any] struct{ page *kit.Page[frame[View]] }

// NewPage parses a page's templates, one of which defines "embedded".
func NewPage[View any](s *kit.Site, files fs.FS, patterns ...string) Page[View] {
	return Page[View]{kit.NewPage[frame[View]](s, withFrame{files}, append([]string{framePath}, patterns...)...)}
}

// Handler answers with what read gives a visitor. A refusal is the site's usual page, which cannot be framed.
func (p Page[View]) Handler(read func(*kit.Request) (Head, View, error)) kit.Handler {
	return func(r *kit.Request) error {
		r.Account = nil
		if language := r.Line("lang"); locale.Known(language) {
			r.Locale = locale.For(language)
		}
		head, view, err := read(r)
		if err != nil {
			return err
		}
		f := frame[View]{Head: head, Language: r.Locale.Code, Theme: "light", View: view}
		if theme := r.Line("theme"); slices.Contains(kit.Themes, theme) {
			f.Theme = theme
		}
		header := r.W.Header()
		policy := header.Get("Content-Security-Policy")
		header.Set("Content-Security-Policy", strings.TrimSuffix(policy, "; frame-ancestors 'none'"))
		header.Set("X-Robots-Tag", "noindex")
		if err = p.page.RenderPart(r, "frame", f); err != nil {
			header.Set("Content-Security-Policy", policy)
		}
		return err
	}
}

// Snippet is the HTML that puts a page into another site.
type Snippet struct{ Label, HTML string }

// NewSnippet gives the frame of a path below /embed, in the sender's language. Kind is table or board.
func NewSnippet(r *kit.Request, kind, path, title string) Snippet {
	address := r.BaseURL() + "/embed" + path + "?lang=" + url.QueryEscape(r.Locale.Code)
	return Snippet{r.T("embed." + kind), fmt.Sprintf(
		`<iframe src="%s" title="%s" width="420" height="520" style="max-width:100%%;border:0" loading="lazy"></iframe>`,
		html.EscapeString(address), html.EscapeString(title))}
}

// withFrame adds the frame to a package's files.
type withFrame struct{ fs.FS }

func (w withFrame) Open(name string) (fs.File, error) {
	if name == framePath {
		return templates.Open(name)
	}
	return w.FS.Open(name)
}
