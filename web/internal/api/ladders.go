package api

import (
	"slices"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/web/internal/kit"
)

func (a api) ladders(r *kit.Request) (any, error) {
	months, err := ranking.Months(r.Context(), a.store)
	return map[string]any{"ladders": games.Ladders(), "months": convert(months, rating.Month.String)}, err
}

type ladderPage struct {
	Ladder  string     `json:"ladder"`
	Month   string     `json:"month,omitempty"`
	Total   int        `json:"total"`
	Players []standing `json:"players"`
}

type standing struct {
	Place   int    `json:"place"`
	Nick    string `json:"nick"`
	Country string `json:"country,omitempty"`
	Rating  int    `json:"rating"`
	Won     int    `json:"won"`
	Drawn   int    `json:"drawn"`
	Lost    int    `json:"lost"`
}

func (a api) ladder(r *kit.Request) (_ any, err error) {
	query := ranking.Query{Ladder: r.PathValue("ladder"), Month: a.store.Month(), Search: r.Line("search")}
	if !slices.Contains(games.Ladders(), query.Ladder) {
		return nil, kit.ErrNotFound
	}
	if query.Span, err = r.Span(); err != nil {
		return nil, err
	}
	if month := r.Line("month"); month != "" {
		if query.Month, err = rating.ParseMonth(month); err != nil || query.Ladder != rating.Monthly {
			return nil, badParameter("month")
		}
	}
	lines, total, err := ranking.Ladder(r.Context(), a.store, query)
	page := ladderPage{Ladder: query.Ladder, Total: total, Players: convert(lines, func(s ranking.Standing) standing {
		return standing{s.Place, s.Nick, s.Country, s.Rating, s.Won, s.Drawn, s.Lost}
	})}
	if query.Ladder == rating.Monthly {
		page.Month = query.Month.String()
	}
	return page, err
}
