package events

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

// planJSON is a tournament's plan in the API.
type planJSON struct {
	Name   string          `json:"name"`
	Starts time.Time       `json:"starts"`
	Room   string          `json:"room"`
	Format contests.Format `json:"format"`
	game.Spec
	game.TimeControl
	Rounds    int      `json:"rounds"`
	Capacity  int      `json:"capacity"`
	MinRating int      `json:"minRating"`
	Break     int      `json:"break"`
	TieBreaks []string `json:"tieBreaks"`
	Vetted    bool     `json:"vetted"`
	cupJSON
}

func (f *feature) createByAPI(r *kit.Request) error {
	p := planJSON{Format: contests.Swiss, TieBreaks: strings.Fields(usualPlan(false).TieBreaks)}
	if err := r.ReadJSON(&p); err != nil {
		return err
	}
	plan, err := f.complete(p.addTo(contests.Plan{
		Name: p.Name, Format: p.Format, Room: p.Room, Spec: p.Spec, TimeControl: p.TimeControl,
		Rounds: p.Rounds, Capacity: p.Capacity, MinRating: p.MinRating, Break: p.Break, TieBreaks: strings.Join(p.TieBreaks, " "), Vetted: p.Vetted, Rated: true,
	}))
	var id int64
	if err = cmp.Or(err, checkStart(p.Starts)); err == nil {
		id, err = f.add(r, contests.Event{Plan: plan, Arbiter: r.Account.ID, Starts: p.Starts, Zone: f.Zone.String()})
	}
	if refusal, refused := refusalOf(err); refused {
		return r.JSON(http.StatusBadRequest, refusal)
	}
	if err != nil {
		return err
	}
	return r.JSON(http.StatusCreated, map[string]int64{"event": id})
}

func (f *feature) tournamentJSON(r *kit.Request) error {
	t, err := f.tournament(r)
	if err != nil {
		return err
	}
	answer := struct {
		Event int64 `json:"event"`
		planJSON
		aboutJSON
		Status    contests.Status       `json:"status"`
		Pairings  [][]wire.EventBoard   `json:"pairings"`
		Standings []wire.EventEntrant   `json:"standings"`
		Bracket   [][]wire.BracketMatch `json:"bracket,omitempty"`
	}{Event: t.ID, Status: t.Status, Pairings: make([][]wire.EventBoard, t.Round), Standings: []wire.EventEntrant{}, planJSON: planJSON{
		t.Name, t.Starts, t.Room, t.Format, t.Spec, t.TimeControl,
		t.Rounds, t.Capacity, t.MinRating, t.Break, strings.Fields(t.TieBreaks), t.Vetted, cupOf(t.Plan),
	}, Bracket: bracketJSON(t), aboutJSON: aboutOf(t.Event)}
	for round := range answer.Pairings {
		for _, b := range boardsOf(t, round+1) {
			answer.Pairings[round] = append(answer.Pairings[round], wire.EventBoard{Board: b.Board, First: b.First, Second: b.Second, Code: b.Game, Outcome: b.Outcome})
		}
	}
	for _, s := range t.Standings() {
		answer.Standings = append(answer.Standings, entrantOf(t, s))
	}
	return r.JSON(http.StatusOK, answer)
}

func entrantOf(t tourney.Tournament, s pairing.Standing) wire.EventEntrant {
	entry := t.Entry(s.Player)
	return wire.EventEntrant{
		Player: wire.Player{Nick: entry.Nick, Rating: entry.Rating, Country: entry.Country}, Place: s.Place, Points: s.Points, TieBreaks: s.TieBreaks,
	}
}
