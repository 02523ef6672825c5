package events

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/records"
	"github.com/herna-hall/herna/web/internal/spreadsheet"
)

func download(r *kit.Request, e contests.Event, contentType string) {
	r.Download(fmt.Sprintf("event-%d-%s", e.ID, path.Base(r.URL.Path)), contentType)
}

func (f *feature) sendCSV(r *kit.Request, e contests.Event, rows [][]any) error {
	names, err := f.realNames(r, e)
	if err != nil {
		return err
	}
	if names != nil {
		addNames(rows, names)
	}
	download(r, e, spreadsheet.ContentType)
	out := spreadsheet.NewWriter(r.W)
	for _, row := range rows {
		if err := out.Row(row...); err != nil {
			return err
		}
	}
	return out.Flush()
}

// kindOf says in a word how a game was decided, as a spreadsheet would take 1-0 for a date.
func kindOf(o pairing.Outcome, game string) string {
	switch {
	case o.Played() && game == "":
		return "awarded"
	case o.Played():
		return "played"
	case o.Forfeit():
		return "forfeit"
	case o == pairing.Bye:
		return "bye"
	}
	return "pending"
}

// scoreOf leaves a pending game's cell empty.
func scoreOf(o pairing.Outcome, score float64) any {
	if o == pairing.Pending {
		return nil
	}
	return score
}

func (f *feature) tournamentCSV(r *kit.Request) error {
	t, err := f.tournament(r)
	if err != nil {
		return err
	}
	header := []any{"place", "nick", "country", "rating", "points"}
	for _, name := range tourney.TieBreaks(t.Plan) {
		header = append(header, name)
	}
	for round := range roundsOf(t) {
		for _, column := range []string{"opponent", "opened", "score", "kind", "game"} {
			header = append(header, "r"+strconv.Itoa(round+1)+"_"+column)
		}
	}
	rows := [][]any{header}
	for _, line := range newCrossTable(t).Rows {
		row := []any{line.Standing.Place, line.Nick, line.Country, nil, line.Standing.Points}
		if line.Rating != 0 {
			row[3] = line.Rating
		}
		for _, value := range line.Standing.TieBreaks {
			row = append(row, value)
		}
		for _, c := range line.Rounds {
			if c.Mark == "" {
				row = append(row, nil, nil, nil, nil, nil)
			} else {
				row = append(row, c.Opponent, c.Opened && c.Line > 0, scoreOf(c.Outcome, c.Score), kindOf(c.Outcome, c.Game), c.Game)
			}
		}
		rows = append(rows, row)
	}
	return f.sendCSV(r, t.Event, rows)
}

func (f *feature) leagueCSV(r *kit.Request) error {
	l, err := f.league(r, 0)
	if err != nil {
		return err
	}
	rows := [][]any{{"place", "team", "played", "won", "drawn", "lost", "match_points", "game_points", "game_points_against"}}
	for _, t := range leagueTable(l) {
		rows = append(rows, []any{t.Place, t.Name, t.Played(), t.Won, t.Drawn, t.Lost, t.MatchPoints, t.For, t.Against})
	}
	return f.sendCSV(r, l.Event, rows)
}

func (f *feature) fixturesCSV(r *kit.Request) error {
	l, err := f.league(r, 0)
	if err != nil {
		return err
	}
	rows := [][]any{{"round", "match", "due_utc", "home_team", "away_team", "board", "number", "home", "away", "home_score", "away_score", "kind", "game"}}
	for _, m := range l.Matches {
		for _, x := range l.FixturesOf(m.Number) {
			result := pairing.Outcome(x.Outcome)
			rows = append(rows, []any{
				m.Round, m.Number, m.Due.UTC().Format(time.DateTime), l.Team(m.Teams[0]).Name, l.Team(m.Teams[1]).Name,
				x.Board, x.Game, x.Nicks[0], x.Nicks[1],
				scoreOf(result, result.Points()[0]), scoreOf(result, result.Points()[1]), kindOf(result, x.Code), x.Code,
			})
		}
	}
	return f.sendCSV(r, l.Event, rows)
}

// playedGames lists the codes of an event's games that were played out.
func (f *feature) playedGames(r *kit.Request, e contests.Event) (codes []string, err error) {
	add := func(code, result string) {
		if code != "" && pairing.Outcome(result).Played() {
			codes = append(codes, code)
		}
	}
	if e.Format == contests.TeamLeague {
		l, err := f.league(r, 0)
		for i := 0; err == nil && i < len(l.Fixtures); i++ {
			add(l.Fixtures[i].Code, l.Fixtures[i].Outcome)
		}
		return codes, err
	}
	t, err := f.tournament(r)
	for i := 0; err == nil && i < len(t.Pairings); i++ {
		add(t.Pairings[i].Game, t.Pairings[i].Outcome)
	}
	return codes, err
}

func (f *feature) downloadGames(r *kit.Request) error {
	e, err := f.event(r)
	if err != nil {
		return err
	}
	if err := f.downloads.Take(r.AddrKey()); err != nil {
		return err
	}
	codes, err := f.playedGames(r, e)
	if err != nil {
		return err
	}
	module, err := games.Find(e.Game)
	if err != nil {
		return err
	}
	format := module.Format(map[string]string{".sgf": "sgf", ".txt": "text"}[path.Ext(r.URL.Path)])
	if format == nil {
		return kit.ErrNotFound
	}
	names, err := f.realNames(r, e)
	if err != nil {
		return err
	}
	download(r, e, format.MediaType)
	file := records.Collection{To: r.W, Format: format.Name, Event: e.Name, BaseURL: r.BaseURL(), Zone: f.Zone}
	for _, code := range codes {
		game, err := played.Find(r.Context(), f.Store, code)
		if errors.Is(err, store.ErrNotFound) {
			continue // a friendly game that has been purged
		}
		if err == nil {
			game.Nicks = [2]string{cmp.Or(names[game.Nicks[0]], game.Nicks[0]), cmp.Or(names[game.Nicks[1]], game.Nicks[1])}
			err = file.Add(game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
