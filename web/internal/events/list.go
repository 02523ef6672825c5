package events

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

const listSize = 30

type listView struct {
	Base     string // /events or /leagues
	Leagues  bool
	Finished bool
	Admin    bool
	Nick     string // the reader's, if a member
	Events   []heading
	Duties   []duties
	Pager    *kit.Pager
}

func aboutLeagues(r *kit.Request) bool { return strings.HasPrefix(r.URL.Path, "/leagues") }

func (f *feature) list(r *kit.Request) error {
	v := listView{Base: r.URL.Path, Leagues: aboutLeagues(r), Finished: r.Line("show") == "finished", Admin: r.Has(kit.Admin), Pager: r.Pager(listSize)}
	events, err := contests.List(r.Context(), f.Store, contests.Query{Leagues: v.Leagues, Finished: v.Finished, CalledOff: true, Reader: actorOf(r).ID, Span: v.Pager.Ahead()})
	if err != nil {
		return err
	}
	for _, e := range kit.Trim(v.Pager, events) {
		v.Events = append(v.Events, heading{e})
	}
	if r.Has(kit.Member) {
		v.Nick = r.Account.Nick
	}
	if v.Leagues && v.Nick != "" {
		if v.Duties, err = f.allDuties(r); err != nil {
			return err
		}
	}
	return f.listPage.Render(r, head(r.T("nav."+v.Base[1:])), v)
}

type playerView struct {
	Nick  string
	Parts []part
	Pager *kit.Pager
}

type part struct {
	heading
	Place  int
	Points points
	Team   string
}

func (f *feature) showPlayer(r *kit.Request) error {
	account, err := users.ByNick(r.Context(), f.Store, r.PathValue("nick"))
	if err != nil {
		return err
	}
	v := playerView{Nick: account.Nick, Pager: r.Pager(listSize)}
	all, err := contests.ParticipationsFor(r.Context(), f.Store, actorOf(r).ID, account.ID, v.Pager.Ahead())
	if err != nil {
		return err
	}
	for _, p := range kit.Trim(v.Pager, all) {
		row := part{heading: heading{p.Event}, Place: p.Place, Points: points(p.Points)}
		if p.Team != 0 {
			stored, err := contests.FindLeague(r.Context(), f.Store, p.ID, 0)
			if err != nil {
				return err
			}
			row.inLeague(tourney.League{League: stored}, p.Team)
		}
		v.Parts = append(v.Parts, row)
	}
	return f.playerPage.Render(r, head(r.T("tournament.of-player", "nick", v.Nick)), v)
}

// inLeague gives a player their team's place.
func (p *part) inLeague(l tourney.League, team int) {
	table := leagueTable(l)
	if at := slices.IndexFunc(table, func(row teamRow) bool { return row.Number == team }); at >= 0 {
		p.Team = table[at].Name
		if l.Status == contests.Finished {
			p.Place, p.Points = table[at].Place, points(table[at].MatchPoints)
		}
	}
}

func (f *feature) event(r *kit.Request) (contests.Event, error) {
	id, err := r.PathID("id")
	if err != nil {
		return contests.Event{}, err
	}
	e, err := contests.Find(r.Context(), f.Store, id)
	if err == nil {
		err = f.admitReader(r, e)
	}
	return e, err
}
