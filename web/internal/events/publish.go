package events

import (
	"fmt"
	"slices"

	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/embeds"
	"github.com/herna-hall/herna/web/internal/kit"
)

// Seconds between an embedded table's updates.
const (
	liveTablePace = 5
	slowTablePace = 30
)

type embedView struct {
	heading
	Players []crossRow
	Teams   []teamRow
}

func (f *feature) mountPublishing() {
	table := embeds.NewPage[embedView](f.Site, templates, "templates/shared.html", "templates/terms.html", "templates/cups.html", "templates/embed.html")
	f.Handle("GET /embed/events/{id}", kit.Public, table.Handler(f.embeddedTable))
	f.Handle("GET /api/v1/events", kit.Public, forAnybody(f.listJSON("events")))
	f.Handle("GET /api/v1/leagues", kit.Public, forAnybody(f.listJSON("leagues")))
	f.Handle("GET /api/v1/leagues/{id}", kit.Public, forAnybody(f.leagueJSON))
}

func (f *feature) embeddedTable(r *kit.Request) (head embeds.Head, v embedView, err error) {
	if v.Event, err = f.event(r); err != nil {
		return head, v, err
	}
	head = embeds.Head{Title: v.Name, URL: v.Path()}
	if v.InRoom() && !v.IsLeague() {
		head.Every = liveTablePace
	} else if !v.Status.Over() {
		head.Every = slowTablePace
	}
	if v.IsLeague() {
		l, err := f.league(r, 0)
		if err == nil {
			v.Teams = leagueTable(l)
		}
		return head, v, err
	}
	t, err := f.tournament(r)
	if err == nil {
		v.Players = newCrossTable(t).Rows
	}
	return head, v, err
}

// snippetsOf gives what another site may embed of an event.
func snippetsOf(r *kit.Request, e contests.Event) []embeds.Snippet {
	if e.Private() {
		return nil
	}
	path := fmt.Sprint("/events/", e.ID)
	snippets := []embeds.Snippet{embeds.NewSnippet(r, "table", path, e.Name)}
	if e.Format != contests.TeamLeague {
		snippets = append(snippets, embeds.NewSnippet(r, "board", path+"/board", e.Name))
	}
	return snippets
}

// realNames is nil unless the sender asks for them, which only an organiser may.
func (f *feature) realNames(r *kit.Request, e contests.Event) (map[string]string, error) {
	switch {
	case r.Line("names") != "1":
		return nil, nil
	case r.Account == nil || !actorOf(r).Organises(e):
		return nil, kit.ErrForbidden
	}
	return contests.RealNames(r.Context(), f.Store, e.ID)
}

// nameColumns gives the heading for the real name beside each column of nicknames.
var nameColumns = map[any]string{
	"nick": "real_name", "first": "first_real_name", "second": "second_real_name", "home": "home_real_name", "away": "away_real_name",
}

// addNames puts its columns last, so that the others keep their places.
func addNames(rows [][]any, names map[string]string) {
	for column, heading := range slices.Clone(rows[0]) {
		if nameColumns[heading] == "" {
			continue
		}
		rows[0] = append(rows[0], nameColumns[heading])
		for i := 1; i < len(rows); i++ {
			rows[i] = append(rows[i], names[fmt.Sprint(rows[i][column])])
		}
	}
}
