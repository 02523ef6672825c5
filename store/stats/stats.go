// Package stats reads the statistics views.
package stats

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/query"
)

// Views returns the names of the statistics views.
func Views(ctx context.Context, s *store.Store) ([]string, error) {
	views, err := catalog.OwnObjects(ctx, s.Reader, s.SQL, true)
	return slices.DeleteFunc(views, func(name string) bool { return !strings.HasPrefix(name, "stats_") }), err
}

// ReadView calls columns once and then row for each row of a statistics view, or returns ErrNotFound.
// A value is nil, a number or a string; MySQL gives sums as strings.
func ReadView(ctx context.Context, s *store.Store, view string, columns func([]string) error, row func([]any) error) error {
	views, err := Views(ctx, s)
	if err != nil || !slices.Contains(views, view) {
		return query.RefuseIf(true, store.ErrNotFound, err)
	}
	// A connection of its own, since a slow download holds it for minutes.
	db, _, err := dbconn.OpenBulk(s.Config.Place())
	if err != nil {
		return err
	}
	defer db.Close()
	return query.Dump(ctx, db, "SELECT * FROM "+view, columns, row)
}

// Day is a row of stats_daily.
type Day struct {
	Date                                         time.Time // its midnight in the hall's zone
	Games, RatedGames, ActivePlayers, NewMembers int
}

// Days returns the figures of the last n days, today included, oldest first and with none left out.
func Days(ctx context.Context, s *store.Store, n int) ([]Day, error) {
	year, month, today := s.Now().In(s.Config.Zone).Date()
	days, places := make([]Day, n), map[string]int{}
	for i := range days {
		days[i].Date = time.Date(year, month, today-(n-1-i), 0, 0, 0, 0, s.Config.Zone)
		places[s.Day(days[i].Date.Add(12*time.Hour))] = i // noon, for zones that skip a midnight
	}
	return days, query.Each(ctx, s.Reader, func(row query.Row) error {
		var date string
		var day Day
		err := row.Scan(&date, &day.Games, &day.RatedGames, &day.ActivePlayers, &day.NewMembers)
		if i, ok := places[date]; ok {
			day.Date = days[i].Date
			days[i] = day
		}
		return err
	}, `SELECT day, games, rated_games, active_players, new_members FROM stats_daily WHERE day >= ?`, s.Day(s.Now().AddDate(0, 0, -n)))
}
