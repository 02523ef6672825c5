package admin

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/store/stats"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/spreadsheet"
)

type statisticsView struct {
	Period int
	Charts []chart
	Days   []stats.Day // newest first
	Views  []string
}

// Periods are the numbers of days that can be charted; the first is the default.
func (statisticsView) Periods() []int { return []int{30, 90, 365} }

func mountStatistics(s *kit.Site) {
	page := newPage[statisticsView](s, "statistics", "statistics")
	s.Handle("GET /admin/statistics", kit.Admin, func(r *kit.Request) (err error) {
		var view statisticsView
		if view.Period, _ = strconv.Atoi(r.Line("days")); !slices.Contains(view.Periods(), view.Period) {
			view.Period = view.Periods()[0]
		}
		if view.Days, err = stats.Days(r.Context(), s.Store, view.Period); err != nil {
			return err
		}
		if view.Views, err = stats.Views(r.Context(), s.Store); err != nil {
			return err
		}
		view.Charts = []chart{
			newChart(r.T("admin.figure.games"), view.Days, func(d stats.Day) int { return d.Games }),
			newChart(r.T("admin.figure.rated"), view.Days, func(d stats.Day) int { return d.RatedGames }),
			newChart(r.T("admin.figure.active"), view.Days, func(d stats.Day) int { return d.ActivePlayers }),
			newChart(r.T("admin.figure.new"), view.Days, func(d stats.Day) int { return d.NewMembers }),
		}
		slices.Reverse(view.Days)
		return page.render(r, view)
	})
	s.Handle("GET /admin/statistics/{file}", kit.Admin, func(r *kit.Request) error { return downloadView(s, r) })
}

func downloadView(s *kit.Site, r *kit.Request) error {
	view, isCSV := strings.CutSuffix(r.PathValue("file"), ".csv")
	if !isCSV {
		return kit.ErrNotFound
	}
	sheet, begun := spreadsheet.NewWriter(r.W), false
	err := stats.ReadView(r.Context(), s.Store, view, func(columns []string) error {
		r.Download(view+".csv", spreadsheet.ContentType)
		begun = true
		header := make([]any, len(columns))
		for i, column := range columns {
			header[i] = column
		}
		return sheet.Row(header...)
	}, func(row []any) error { return sheet.Row(row...) })
	if err == nil {
		err = sheet.Flush()
	}
	if err != nil && begun {
		// Breaking the connection is the only way left to say that the file is not whole.
		s.Log.Warn().Err(err).Str("view", view).Msg("download broken off")
		panic(http.ErrAbortHandler)
	}
	return err
}

// chart is a bar for each day, in a drawing one unit wide for each day and Top units high.
type chart struct {
	Title       string
	Bars        []bar
	Top, Most   int
	First, Last time.Time
}

type bar struct {
	Date     time.Time
	X        string
	Y, Value int
}

func newChart(title string, days []stats.Day, figure func(stats.Day) int) chart {
	c := chart{Title: title, First: days[0].Date, Last: days[len(days)-1].Date}
	for _, day := range days {
		c.Most = max(c.Most, figure(day))
	}
	c.Top = roundUp(c.Most)
	for i, day := range days {
		c.Bars = append(c.Bars, bar{Date: day.Date, X: fmt.Sprintf("%d.1", i), Y: c.Top - figure(day), Value: figure(day)})
	}
	return c
}

// Half is where the middle grid line runs.
func (c chart) Half() int { return c.Top / 2 }

// roundUp returns a round number, at least n, whose half is whole.
func roundUp(n int) int {
	for scale := 1; ; scale *= 10 {
		for _, step := range []int{2, 4, 6, 8, 10} {
			if step*scale >= n {
				return step * scale
			}
		}
	}
}
