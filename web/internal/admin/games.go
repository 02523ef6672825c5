package admin

import (
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// gamesView shows one game, or the rated games of a player or a pair, or else the suspicious pairs.
type gamesView struct {
	Code, Player, Opponent string
	Searched               bool
	Games                  list[game]
	Suspects               []moderation.Suspects
	Here                   string
}

type game struct{ played.Game }

// Length is how long the game took.
func (g game) Length() time.Duration { return g.Ended.Sub(g.Started) }

// Score is the result from the opener's side.
func (g game) Score() string {
	if g.Result == "" {
		return "–"
	}
	return []string{"0 : 1", "½ : ½", "1 : 0"}[g.Game.Score(0)]
}

func mountGames(s *kit.Site) {
	page := newPage[gamesView](s, "games", "games")
	s.Handle("GET /admin/games", kit.Moderator, func(r *kit.Request) (err error) {
		view := gamesView{Code: games.PastedCode(r.Line("code")), Player: r.Line("player"), Opponent: r.Line("opponent"), Here: r.URL.RequestURI()}
		if view.Searched = view.Code+view.Player+view.Opponent != ""; view.Searched {
			view.Games, err = paged(r, pageSize, func(span store.Span) ([]game, int, error) { return findGames(s.Store, r, view, span) })
		} else {
			view.Suspects, err = moderation.Farming(r.Context(), s.Store, 0)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		return page.render(r, view)
	})
	s.Handle("POST /admin/games/annul", kit.Moderator, setAnnulled(s.Store, true))
	s.Handle("POST /admin/games/reinstate", kit.Moderator, setAnnulled(s.Store, false))
}

func findGames(db *store.Store, r *kit.Request, search gamesView, span store.Span) (games []game, total int, err error) {
	if search.Code != "" {
		found, err := played.FindFinished(r.Context(), db, search.Code)
		if err != nil {
			return nil, 0, err
		}
		return []game{{found}}, 1, nil
	}
	var ids []int64
	for _, nick := range slices.DeleteFunc([]string{search.Player, search.Opponent}, func(nick string) bool { return nick == "" }) {
		account, err := users.ByNick(r.Context(), db, nick)
		if err != nil {
			return nil, 0, err
		}
		ids = append(ids, account.ID)
	}
	ids = append(ids, 0)
	played, total, err := played.History(r.Context(), db, played.HistoryQuery{Account: ids[0], Opponent: ids[1]}, span)
	for _, g := range played {
		games = append(games, game{g.Game})
	}
	return games, total, err
}

func setAnnulled(db *store.Store, annulled bool) kit.Handler {
	return func(r *kit.Request) error {
		codes := r.PostForm["code"]
		if len(codes) == 0 || len(codes) > pageSize {
			r.Flash("admin.pick-games")
			return r.Redirect(r.Line("back"))
		}
		// All are checked first, so that a refusal leaves none of them changed.
		for _, code := range codes {
			found, err := played.FindFinished(r.Context(), db, code)
			if err != nil {
				return err
			}
			if slices.Contains(found.Players[:], r.Account.ID) && !r.Has(kit.Admin) {
				return refusal(moderation.ErrOutranked)
			}
		}
		for _, code := range codes {
			if err := played.SetAnnulled(r.Context(), db, r.Account.ID, code, annulled, r.Line("reason")); err != nil {
				return err
			}
		}
		if len(codes) == 1 {
			return finish(r, nil, "/admin/games?code="+url.QueryEscape(codes[0]))
		}
		return finish(r, nil, r.Line("back"))
	}
}
