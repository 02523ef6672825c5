package kit

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/users"
)

//go:embed templates
var templates embed.FS

// Width is how much of the window a page takes.
type Width string

// The widths; the zero value is the usual page.
const (
	Narrow Width = "narrow" // one form
	Medium Width = "medium" // text to read
	Full   Width = "full"   // the whole window, with no footer
)

// Head is what a page tells the layout.
type Head struct {
	Title       string
	Description string   // for search engines and link previews
	Image       string   // absolute address of a link preview's picture
	Script      string   // name of a script in web/client/src/pages
	Styles      []string // names of sheets in web/client/src/styles
	Messages    []string // prefixes of the messages that the script needs
	Width       Width
}

// Page renders views of one type in the site's layout.
type Page[View any] struct {
	byLanguage map[string]func() (*template.Template, error)
}

// NewPage parses a page's templates, one of which defines "content". Dot is the
// view, and the functions are those of templateFuncs. It panics on a faulty template.
func NewPage[View any](s *Site, files fs.FS, patterns ...string) *Page[View] {
	parsed := template.New("").Funcs(s.templateFuncs(locale.For("")))
	template.Must(parsed.ParseFS(templates, "templates/layout.html", "templates/parts.html"))
	template.Must(parsed.ParseFS(files, patterns...))
	page := &Page[View]{byLanguage: map[string]func() (*template.Template, error){}}
	for _, lang := range locale.Languages {
		page.byLanguage[lang.Code] = sync.OnceValues(func() (*template.Template, error) {
			own, err := parsed.Clone()
			if err != nil {
				return nil, err
			}
			return own.Funcs(s.templateFuncs(locale.For(lang.Code))), nil
		})
	}
	return page
}

// Render answers with the page, or leads from one past the end of its list to one that exists.
func (p *Page[View]) Render(r *Request, head Head, view View) error {
	if r.Method == http.MethodGet && r.pager != nil && r.pager.instead != 0 {
		r.Flash("nav.past-the-end")
		return r.Redirect(r.pager.link(r.pager.instead))
	}
	frame, err := r.frame(head, view)
	if err != nil {
		return err
	}
	page, err := p.execute(r, "layout", frame)
	if err == nil {
		r.send(r.status, htmlType, stampForms(page))
	}
	return err
}

// RenderPart answers with one of the page's templates, for a script to put in place.
// Its forms are stamped in the browser, so that a part that has not changed is the same text.
func (p *Page[View]) RenderPart(r *Request, name string, data any) error {
	part, err := p.execute(r, name, data)
	if err == nil {
		r.send(r.status, htmlType, part)
	}
	return err
}

const htmlType = "text/html; charset=utf-8"

// execute sends nothing, so that a failure half-way shows the error page alone.
func (p *Page[View]) execute(r *Request, name string, data any) ([]byte, error) {
	parsed, err := p.byLanguage[r.Locale.Code]()
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	err = parsed.ExecuteTemplate(&body, name, data)
	return body.Bytes(), err
}

// frame is the layout's view.
type frame struct {
	Head
	View        any
	Language    string
	Languages   []locale.Language
	Theme       string
	MessagesURL string
	Here        string
	Sections    []section
	Member      *users.Account
	Staff       bool
	Unread      int
	Notices     int // unread
	OwesTerms   bool
	Flash       string
	Footer      []Link
}

type section struct {
	Link
	Current bool
}

// Themes are the values of the theme cookie; the first follows the device.
var Themes = []string{"auto", "light", "dark"}

// Themes lists the themes for the layout.
func (frame) Themes() []string { return Themes }

func (r *Request) frame(head Head, view any) (frame, error) {
	f := frame{
		Head: head, View: view, Language: r.Locale.Code, Languages: locale.Languages, Theme: Themes[0],
		Here: r.here(), Staff: r.Has(Staff), Flash: r.takeFlash(),
	}
	if theme := r.cookie(ThemeCookie); theme == "light" || theme == "dark" {
		f.Theme = theme
	}
	for _, name := range []string{"play", "events", "leagues", "ladders", "puzzles", "rules", "analysis", "forum"} {
		if r.site.Lacks != nil && r.site.Lacks(name) {
			continue
		}
		link := Link{r.T("nav." + name), "/" + name}
		f.Sections = append(f.Sections, section{link, strings.HasPrefix(r.URL.Path, link.URL+"/") || r.URL.Path == link.URL})
	}
	if r.Has(Member) {
		f.Member, f.Unread = r.Account, r.unreadMail()
		f.OwesTerms = head.Width != Full && r.URL.Path != "/terms" && r.OwesTerms()
		f.Notices, _ = bell.Unread(r.Context(), r.site.Store, r.Account.ID) // the error page must still be drawn
	}
	if r.site.FooterLinks != nil && head.Width != Full {
		f.Footer = r.site.FooterLinks(r)
	}
	var err error
	if len(head.Messages) > 0 {
		f.MessagesURL, err = r.site.messagesURL(r.Locale, head.Messages)
	}
	return f, err
}
