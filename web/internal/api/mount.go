// Package api serves the read-only JSON API for the catalogue, players, ladders and games.
package api

import (
	_ "embed"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed openapi.json
var description string

type api struct{ store *store.Store }

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	a := api{s.Store}
	for path, answer := range map[string]func(*kit.Request) (any, error){
		"/players/{nick}":           a.player,
		"/players/{nick}/games":     a.playerGames,
		"/players/{nick}/opponents": a.opponents,
		"/players/{nick}/ratings":   a.ratingHistory,
		"/ladders":                  a.ladders,
		"/ladders/{ladder}":         a.ladder,
		"/games":                    a.latestGames,
		"/games/{code}":             a.game,
		"/catalogue":                func(*kit.Request) (any, error) { return games.Offered().Only(s.Hall().Offers), nil },
		"/openapi.json":             func(*kit.Request) (any, error) { return described(), nil },
	} {
		s.Handle("GET /api/v1"+path, kit.Public, func(r *kit.Request) error {
			// No answer depends on who asks, so a club's own site may read them.
			r.W.Header().Set("Access-Control-Allow-Origin", "*")
			body, err := answer(r)
			if err != nil {
				return err
			}
			return r.JSON(http.StatusOK, body)
		})
	}
}

// described fills the hall's games and ladders into the description.
func described() json.RawMessage {
	names := convert(games.Offered().Games, func(info game.Info) string { return info.Name })
	const between = `", "`
	return []byte(strings.NewReplacer("$games", strings.Join(names, between), "$ladders", strings.Join(games.Ladders(), between)).Replace(description))
}

// badParameter refuses a query parameter by its name, as in bad-limit.
func badParameter(name string) error { return kit.Refuse(http.StatusBadRequest, "bad-"+name) }

// convert maps a list, and makes an empty one [] and not null.
func convert[From, To any](list []From, each func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = each(item)
	}
	return converted
}
