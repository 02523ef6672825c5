package api

import (
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

type gameJSON struct {
	Code string `json:"code"`
	game.Spec
	game.TimeControl
	Rated    bool           `json:"rated"`
	Annulled bool           `json:"annulled"`
	Event    int64          `json:"event,omitempty"`
	Opener   string         `json:"opener"`
	Black    string         `json:"black"`
	White    string         `json:"white"`
	Started  time.Time      `json:"started"`
	Ended    time.Time      `json:"ended"`
	Result   string         `json:"result,omitempty"`
	End      string         `json:"end"`
	Moves    []string       `json:"moves"`
	Changes  []ratingChange `json:"ratingChanges,omitempty"`
}

type ratingChange struct {
	Nick   string `json:"nick"`
	Ladder string `json:"ladder"`
	Before int    `json:"before"`
	After  int    `json:"after"`
}

func gameOf(g played.Game) gameJSON {
	return gameJSON{
		Code: g.Code, Spec: g.Spec, TimeControl: g.TimeControl,
		Rated: g.Rated, Annulled: g.Annulled, Event: g.Event, Opener: g.Nicks[0], Black: g.Nicks[g.Black&1], White: g.Nicks[1-g.Black&1],
		Started: g.Started, Ended: g.Ended, Result: g.Result, End: g.End, Moves: append([]string{}, g.Moves...),
		Changes: convert(g.Changes, func(c played.RatingChange) ratingChange {
			return ratingChange{g.Nicks[slices.Index(g.Players[:], c.Account)], c.Ladder, c.Before, c.After}
		}),
	}
}

func (a api) game(r *kit.Request) (any, error) {
	found, err := played.FindFinished(r.Context(), a.store, r.PathValue("code"))
	return gameOf(found), err
}

func (a api) latestGames(r *kit.Request) (any, error) {
	limit, err := r.Limit()
	if err != nil {
		return nil, err
	}
	listed, err := played.Latest(r.Context(), a.store, r.Line("before"), limit)
	if errors.Is(err, store.ErrNotFound) {
		return nil, badParameter("before")
	}
	return map[string]any{"games": convert(listed, gameOf)}, err
}

func (a api) playerGames(r *kit.Request) (any, error) {
	query, err := a.historyQuery(r)
	if err != nil {
		return nil, err
	}
	page, err := r.Span()
	if err != nil {
		return nil, err
	}
	listed, total, err := played.History(r.Context(), a.store, query, page)
	return map[string]any{"total": total, "games": convert(listed, func(g played.HistoryGame) gameJSON { return gameOf(g.Game) })}, err
}

func (a api) historyQuery(r *kit.Request) (played.HistoryQuery, error) {
	account, err := a.account(r)
	query := played.HistoryQuery{Account: account.ID, Outcome: played.Outcome(r.Line("outcome")), Variant: r.Line("game")}
	_, unknown := games.Find(query.Variant)
	switch {
	case err != nil:
		return query, err
	case !slices.Contains([]played.Outcome{"", played.Won, played.Drawn, played.Lost, played.Unfinished}, query.Outcome):
		return query, badParameter("outcome")
	case query.Variant != "" && unknown != nil:
		return query, badParameter("game")
	case r.Line("opponent") == "":
		return query, nil
	}
	opponent, err := users.ByNick(r.Context(), a.store, r.Line("opponent"))
	if errors.Is(err, store.ErrNotFound) {
		err = badParameter("opponent")
	}
	query.Opponent = opponent.ID
	return query, err
}
