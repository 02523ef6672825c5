// Package report has the yearly report's page, and replays finished games for the statistics views.
package report

import (
	"context"
	"embed"
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store/stats"
	"github.com/herna-hall/herna/web/internal/admin"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

type yearView struct {
	stats.Year
	Number int
	Years  []int // latest first
	zone   *time.Location
}

// Mount adds the page and the background work.
func Mount(s *kit.Site) {
	page := admin.NewSection[yearView](s, "statistics", templates, "templates/year.html")
	s.Handle("GET /admin/statistics/year", kit.Admin, func(r *kit.Request) error {
		first, err := stats.FirstYear(r.Context(), s.Store)
		if err != nil {
			return err
		}
		v := yearView{Number: s.Store.Now().In(s.Zone).Year(), zone: s.Zone}
		for year := v.Number; year >= first; year-- {
			v.Years = append(v.Years, year)
		}
		if asked := r.Line("year"); asked != "" {
			if v.Number, _ = strconv.Atoi(asked); !slices.Contains(v.Years, v.Number) {
				return kit.ErrNotFound
			}
		}
		if v.Year, err = stats.ReadYear(r.Context(), s.Store, v.Number); err != nil {
			return err
		}
		return page.Render(r, v)
	})
	digester := &stats.Digester{Store: s.Store, Read: digest}
	s.Every(digestEvery, "statistics of moves", func(ctx context.Context) error { return digestAWhile(ctx, digester) })
}

// Noon is that of a day, or of a month's first, since some zones skip a midnight.
func (v yearView) Noon(period string) (time.Time, error) {
	return time.ParseInLocation("2006-01-02 15", (period + "-01")[:len(time.DateOnly)]+" 12", v.zone)
}

// Percent is a share, rounded.
func (yearView) Percent(part, whole int) int { return (200*part + whole) / max(1, 2*whole) }

// Seconds has one decimal.
func (yearView) Seconds(ms float64) string { return strconv.FormatFloat(ms/1000, 'f', 1, 64) }
