package events

import (
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

// forAnybody answers as to a visitor, whoever asks, so that any site may read it.
func forAnybody(handler kit.Handler) kit.Handler {
	return func(r *kit.Request) error {
		r.Account = nil
		r.W.Header().Set("Access-Control-Allow-Origin", "*")
		return handler(r)
	}
}

// forAnybodyAbroad lets a program or the hall's own page use its session, and no page of another site.
func forAnybodyAbroad(handler kit.Handler) kit.Handler {
	return func(r *kit.Request) error {
		r.W.Header().Add("Vary", "Origin")
		if r.Account != nil && r.Header.Get("Origin") == "" {
			return handler(r)
		}
		return forAnybody(handler)(r)
	}
}

// eventJSON is a line of a list, and a league's heading.
type eventJSON struct {
	Event  int64           `json:"event"`
	Name   string          `json:"name"`
	Format contests.Format `json:"format"`
	Status contests.Status `json:"status"`
	game.Spec
	game.TimeControl
	Starts  time.Time `json:"starts"`
	Rounds  int       `json:"rounds"`
	Turnout int       `json:"turnout"`
	aboutJSON
}

// aboutJSON is what the API tells of every event beyond its plan.
type aboutJSON struct {
	Description string    `json:"description,omitempty"`
	Organiser   string    `json:"organiser,omitempty"`
	Official    bool      `json:"official"`
	Rated       bool      `json:"rated"`
	Ended       time.Time `json:"ended,omitzero"`
}

func aboutOf(e contests.Event) aboutJSON {
	return aboutJSON{e.Description, e.OrganiserNick, e.Official(), e.Rated, e.Ended}
}

func eventOf(e contests.Event) eventJSON {
	return eventJSON{e.ID, e.Name, e.Format, e.Status, e.Spec, e.TimeControl, e.Starts, e.Rounds, e.Turnout, aboutOf(e)}
}

func (f *feature) listJSON(kind string) kit.Handler {
	return func(r *kit.Request) error {
		page, err := r.Span()
		if err != nil {
			return err
		}
		show := r.Line("show")
		if show != "" && show != "coming" && show != "finished" {
			return kit.Refuse(http.StatusBadRequest, "bad-show")
		}
		events, err := contests.List(r.Context(), f.Store, contests.Query{
			Leagues: kind == "leagues", Finished: show == "finished", Span: store.Span{Offset: page.Offset, Limit: page.Limit + 1},
		})
		if err != nil {
			return err
		}
		listed := []eventJSON{}
		for _, e := range events[:min(len(events), page.Limit)] {
			listed = append(listed, eventOf(e))
		}
		return r.JSON(http.StatusOK, map[string]any{kind: listed, "more": len(events) > page.Limit})
	}
}

type teamJSON struct {
	Place       int      `json:"place"`
	Name        string   `json:"name"`
	Captain     string   `json:"captain"`
	Players     []string `json:"players"`
	Won         int      `json:"won"`
	Drawn       int      `json:"drawn"`
	Lost        int      `json:"lost"`
	MatchPoints int      `json:"matchPoints"`
	GamePoints  float64  `json:"gamePoints"`
}

type matchJSON struct {
	Match    int           `json:"match"`
	Round    int           `json:"round"`
	Teams    [2]string     `json:"teams"`
	Due      time.Time     `json:"due"`
	Score    [2]points     `json:"score"`
	Complete bool          `json:"complete"`
	Games    []fixtureJSON `json:"games"`
}

type fixtureJSON struct {
	Board   int       `json:"board"`
	Number  int       `json:"number"`
	Players [2]string `json:"players"`
	Code    string    `json:"code,omitempty"`
	Outcome string    `json:"outcome,omitempty"`
}

func (f *feature) leagueJSON(r *kit.Request) error {
	l, err := f.league(r, 0)
	if err != nil {
		return err
	}
	answer := struct {
		eventJSON
		Table   []teamJSON  `json:"table"`
		Matches []matchJSON `json:"matches"`
	}{eventOf(l.Event), []teamJSON{}, []matchJSON{}}
	for _, t := range leagueTable(l) {
		team := teamJSON{t.Place, t.Name, t.Captain, []string{}, t.Won, t.Drawn, t.Lost, t.MatchPoints, t.For}
		for _, p := range l.Roster(t.Number) {
			team.Players = append(team.Players, p.Nick)
		}
		answer.Table = append(answer.Table, team)
	}
	for _, m := range l.Matches {
		row := matchRowOf(l, m)
		match := matchJSON{m.Number, m.Round, row.Names, m.Due, row.Score, row.Complete, []fixtureJSON{}}
		for _, x := range l.FixturesOf(m.Number) {
			match.Games = append(match.Games, fixtureJSON{x.Board, x.Game, x.Nicks, x.Code, x.Outcome})
		}
		answer.Matches = append(answer.Matches, match)
	}
	return r.JSON(http.StatusOK, answer)
}
