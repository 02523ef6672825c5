package api

import (
	"cmp"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

type player struct {
	Nick       string         `json:"nick"`
	Kind       users.Kind     `json:"kind"`
	Country    string         `json:"country,omitempty"`
	Joined     time.Time      `json:"joined"`
	LastSeen   time.Time      `json:"lastSeen,omitzero"`
	Ratings    map[string]int `json:"ratings"`
	Places     map[string]int `json:"places"`
	All        tally          `json:"all"`
	Month      tally          `json:"month"`
	Events     tally          `json:"events"`
	Streak     int            `json:"streak"`
	BestStreak int            `json:"bestStreak"`
}

type tally struct {
	Won        int `json:"won"`
	Drawn      int `json:"drawn"`
	Lost       int `json:"lost"`
	Unfinished int `json:"unfinished"`
}

// account returns the one that the path names. A deleted account is not found.
func (a api) account(r *kit.Request) (users.Account, error) {
	account, err := users.ByNick(r.Context(), a.store, r.PathValue("nick"))
	if err == nil && !account.Deleted.IsZero() {
		err = kit.ErrNotFound
	}
	return account, err
}

func (a api) player(r *kit.Request) (any, error) {
	account, err := a.account(r)
	if err != nil {
		return nil, err
	}
	standings, err := ranking.Standings(r.Context(), a.store, account.ID)
	if err != nil {
		return nil, err
	}
	career, err := played.CareerOf(r.Context(), a.store, account.ID)
	answer := player{
		Nick: account.Nick, Kind: account.Kind, Country: account.Country, Joined: account.Created, LastSeen: account.Seen,
		Ratings: map[string]int{}, Places: map[string]int{},
		All: tally(career.All), Month: tally(career.Month), Events: tally(career.Events), Streak: career.Streak, BestStreak: career.BestStreak,
	}
	if account.Banned(time.Now()) {
		answer.Country = "" // as on the profile
	}
	for ladder, standing := range standings {
		answer.Ratings[ladder] = standing.Rating
		if standing.Place > 0 {
			answer.Places[ladder] = standing.Place
		}
	}
	return answer, err
}

type opponent struct {
	Nick   string `json:"nick"`
	Rating int    `json:"rating,omitempty"`
	Score  tally  `json:"score"`
}

func (a api) opponents(r *kit.Request) (any, error) {
	account, err := a.account(r)
	if err != nil {
		return nil, err
	}
	page, err := r.Span()
	if err != nil {
		return nil, err
	}
	met, total, err := played.Opponents(r.Context(), a.store, played.OpponentsQuery{Account: account.ID, Span: page})
	return map[string]any{"total": total, "opponents": convert(met, func(o played.Opponent) opponent {
		return opponent{o.Nick, o.Rating, tally(o.Tally)}
	})}, err
}

type ratingPoint struct {
	At     time.Time `json:"at"`
	Rating int       `json:"rating"`
}

func (a api) ratingHistory(r *kit.Request) (any, error) {
	account, err := a.account(r)
	if err != nil {
		return nil, err
	}
	ladder := cmp.Or(r.Line("ladder"), rating.Overall)
	if !slices.Contains(games.Ladders(), ladder) {
		return nil, badParameter("ladder")
	}
	points, err := ranking.History(r.Context(), a.store, account.ID, ladder)
	return map[string]any{"ladder": ladder, "points": convert(points, func(p ranking.Point) ratingPoint { return ratingPoint(p) })}, err
}
