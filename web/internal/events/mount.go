// Package events has the pages of tournaments and team leagues.
package events

import (
	"context"
	"embed"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type feature struct {
	*kit.Site
	creations, changes, lines, downloads *kit.Limiter

	listPage       *kit.Page[listView]
	playerPage     *kit.Page[playerView]
	formPage       *kit.Page[formView]
	schedulePage   *kit.Page[scheduleView]
	tournamentPage *kit.Page[tournamentView]
	calendarPage   *kit.Page[calendarView]
	logPage        *kit.Page[logView]
	timelinePage   *kit.Page[timelineView]
	leaguePage     *kit.Page[leagueView]
	teamPage       *kit.Page[teamView]
	matchPage      *kit.Page[matchView]
}

func page[View any](s *kit.Site, name string) *kit.Page[View] {
	return kit.NewPage[View](s, templates, "templates/shared.html", "templates/terms.html", "templates/cups.html", "templates/"+name+".html")
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	f := &feature{
		Site:      s,
		creations: s.NewLimiter(10, 10*time.Minute),
		changes:   s.NewLimiter(100, time.Second),
		lines:     s.NewLimiter(8, 2*time.Second),
		downloads: s.NewLimiter(10, 10*time.Second),

		listPage: page[listView](s, "list"), playerPage: page[playerView](s, "player"), formPage: page[formView](s, "form"),
		schedulePage: page[scheduleView](s, "schedule"), tournamentPage: page[tournamentView](s, "tournament"),
		calendarPage: page[calendarView](s, "calendar"), logPage: page[logView](s, "log"), timelinePage: page[timelineView](s, "timeline"),
		leaguePage: page[leagueView](s, "league"), teamPage: page[teamView](s, "team"), matchPage: page[matchView](s, "match"),
	}
	f.mountCalendars()
	f.mountPublishing()
	for _, base := range []string{"/events", "/leagues"} {
		s.Handle("GET "+base, kit.Public, f.list)
		s.Handle("GET "+base+"/new", kit.Member, f.showNew)
		s.Handle("POST "+base+"/new", kit.Member, f.create)
		s.Handle("GET "+base+"/{id}/edit", kit.Member, f.showEdit)
		s.Handle("POST "+base+"/{id}/edit", kit.Member, f.edit)
		s.Handle("GET "+base+"/{id}/log", kit.Public, f.showLog)
		s.Handle("GET "+base+"/{id}/games.sgf", kit.Public, f.downloadGames)
		s.Handle("GET "+base+"/{id}/games.txt", kit.Public, f.downloadGames)
	}
	s.Handle("GET /events/{id}", kit.Public, shown(f.showTournament))
	s.Handle("POST /events/{id}", kit.Member, f.acting(f.changeTournament, f.showTournament))
	s.Handle("GET /events/{id}/table.csv", kit.Public, f.tournamentCSV)
	s.Handle("GET /events/{id}/results.csv", kit.Public, f.pairingsCSV)
	s.Handle("GET /leagues/{id}", kit.Public, shown(f.showLeague))
	s.Handle("POST /leagues/{id}", kit.Member, f.acting(f.changeLeague, f.showLeague))
	s.Handle("GET /leagues/{id}/table.csv", kit.Public, f.leagueCSV)
	s.Handle("GET /leagues/{id}/results.csv", kit.Public, f.fixturesCSV)
	s.Handle("GET /leagues/{id}/teams/{team}", kit.Public, shown(f.showTeam))
	s.Handle("POST /leagues/{id}/teams/{team}", kit.Member, f.acting(f.changeLeague, f.showTeam))
	s.Handle("GET /leagues/{id}/matches/{match}", kit.Public, shown(f.showMatch))
	s.Handle("POST /leagues/{id}/matches/{match}", kit.Member, f.acting(f.changeLeague, f.showMatch))

	s.Handle("GET /admin/schedule", kit.Admin, f.showSchedule)
	s.Handle("GET /admin/schedule/{slot}", kit.Admin, f.showSlot)
	s.Handle("POST /admin/schedule/{slot}", kit.Admin, f.saveSlot)
	s.Handle("GET /players/{nick}/events", kit.Public, f.showPlayer)
	s.Handle("GET /games/{code}/timeline", kit.Public, f.showTimeline)
	s.Handle("POST /api/v1/events", kit.Member, f.createByAPI)
	s.Handle("GET /api/v1/events/{id}", kit.Public, forAnybodyAbroad(f.tournamentJSON))
	s.Every(5*time.Second, "letters about called-off events", f.tellCalledOff)
	s.Every(5*time.Second, "weekly events", func(ctx context.Context) error { return contests.PlanRepeats(ctx, s.Store) })
	s.Every(time.Minute, "official tournaments", func(ctx context.Context) error { return contests.PlanOfficial(ctx, s.Store) })
}

// showing renders a page, with what was wrong with the form just sent, if anything.
type showing func(r *kit.Request, problem string) error

func shown(show showing) kit.Handler { return func(r *kit.Request) error { return show(r, "") } }

// acting handles a page's forms: it makes the change, and shows the page again.
// A change returns where to go instead, if the page is no more.
func (f *feature) acting(change func(*kit.Request) (next string, err error), show showing) kit.Handler {
	return func(r *kit.Request) error {
		if err := f.changes.Take(r.AccountKey()); err != nil {
			return err
		}
		next, err := change(r)
		if err == nil && next == "" {
			next = r.URL.RequestURI()
		}
		if err == nil {
			return r.Redirect(next)
		}
		problem, err := explain(r, err)
		if err != nil {
			return err
		}
		return show(r, problem)
	}
}

func actorOf(r *kit.Request) tourney.Actor {
	if r.Account == nil {
		return tourney.Actor{Now: time.Now()}
	}
	return tourney.Actor{ID: r.Account.ID, Role: r.Account.Role, Now: time.Now()}
}

// number reads a form's whole number: 0 if it is empty, and -1, which no field allows, if it is none.
func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil && text != "" {
		return -1
	}
	return n
}

func head(title string) kit.Head {
	return kit.Head{Title: title, Script: "events", Styles: []string{"events", "cups"}}
}

func eventURL(e contests.Event) string { return e.Path() }
