// Package admin serves the pages of admins and moderators, the form that reports
// a player to them, and the news and extra pages that they write.
package admin

import (
	"embed"
	"errors"
	"net/http"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/presence"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

const pageSize = 50

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	mountOverview(s)
	mountReports(s)
	mountReportForm(s)
	mountPlayers(s)
	mountPlayer(s)
	mountGames(s)
	mountHeld(s)
	mountFairPlay(s)
	mountAudit(s)
	mountStaff(s)
	mountStatistics(s)
	mountEditor(s)
	mountArticles(s)
}

// tab is a part of the administration.
type tab struct {
	Name    string // the end of its path, and of its title's message
	access  kit.Access
	Current bool
}

var tabs = []tab{
	{Name: "reports", access: kit.Moderator},
	{Name: "players", access: kit.Moderator},
	{Name: "games", access: kit.Moderator},
	{Name: "held", access: kit.Moderator},
	{Name: "audit", access: kit.Moderator},
	{Name: "statistics", access: kit.Admin},
	{Name: "articles", access: kit.Admin},
	{Name: "schedule", access: kit.Admin}, // served by package events
	{Name: "hall", access: kit.Admin},     // served by package identity
	{Name: "members", access: kit.Admin},  // served by package members
	{Name: "schools", access: kit.Admin},  // served by package schools
	{Name: "staff", access: kit.Admin},
	{Name: "health", access: kit.Admin},
}

// page is a page under the administration's tabs. Its template defines "section".
type page[View any] struct {
	tab  string
	page *kit.Page[frame[View]]
}

type frame[View any] struct {
	Tabs []tab
	View View
}

func newPage[View any](s *kit.Site, tab, file string) page[View] {
	return page[View]{tab, kit.NewPage[frame[View]](s, templates, "templates/frame.html", "templates/"+file+".html")}
}

func (p page[View]) render(r *kit.Request, view View) error {
	head, f := kit.Head{Title: r.T("nav.admin"), Styles: []string{"admin"}}, frame[View]{View: view}
	for _, tab := range tabs {
		if tab.Current = tab.Name == p.tab; tab.Current {
			head.Title = r.T("admin.tab."+tab.Name) + " · " + head.Title
		}
		if r.Has(tab.access) {
			f.Tabs = append(f.Tabs, tab)
		}
	}
	return p.page.Render(r, head, f)
}

// list is a page of rows.
type list[Row any] struct {
	Rows  []Row
	Total int
	Pager *kit.Pager
}

// paged fetches the page that the request asks for.
func paged[Row any](r *kit.Request, size int, fetch func(store.Span) ([]Row, int, error)) (list[Row], error) {
	pager := r.Pager(size)
	rows, total, err := fetch(pager.Span())
	pager.Total(total)
	return list[Row]{rows, total, pager}, err
}

var refusals = map[error]error{
	moderation.ErrOutranked: kit.Refuse(http.StatusForbidden, "outranked"),
	moderation.ErrLastAdmin: kit.Refuse(http.StatusConflict, "last-admin"),
	moderation.ErrNotMember: kit.Refuse(http.StatusConflict, "not-a-member"),
	social.ErrTooSoon:       kit.Refuse(http.StatusTooManyRequests, "too-many-reports"),
	articles.ErrSlugTaken:   kit.Refuse(http.StatusConflict, "slug-taken"),
}

// refusal turns the store's reasons for saying no into the site's.
func refusal(err error) error {
	for reason, refusal := range refusals {
		if errors.Is(err, reason) {
			return refusal
		}
	}
	return err
}

// finish answers a posted action: with its refusal, or by going on to a page.
func finish(r *kit.Request, err error, next string) error {
	if err != nil {
		return refusal(err)
	}
	r.Flash("admin.done")
	return r.Redirect(next)
}

type overviewView struct {
	Moderator   bool
	OpenReports int
	Crowd       presence.Crowd
	Rooms       []presence.Room
}

func mountOverview(s *kit.Site) {
	page := newPage[overviewView](s, "", "overview")
	s.Handle("GET /admin", kit.Staff, func(r *kit.Request) (err error) {
		view := overviewView{Moderator: r.Has(kit.Moderator)}
		if _, view.OpenReports, err = moderation.Reports(r.Context(), s.Store, moderation.ReportsQuery{}); err != nil {
			return err
		}
		if view.Crowd, err = presence.CountCrowd(r.Context(), s.Store, 0); err != nil {
			return err
		}
		for _, configured := range s.Rooms {
			room, err := presence.FindRoom(r.Context(), s.Store, configured.Name)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
			view.Rooms = append(view.Rooms, presence.Room{Name: configured.Name, Ready: room.Ready})
		}
		return page.render(r, view)
	})
}
