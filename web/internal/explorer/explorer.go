// Package explorer serves the opening explorer, and keeps its index in step with the games.
package explorer

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/explorer"
	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/games"
	index "github.com/herna-hall/herna/store/explorer"
	"github.com/herna-hall/herna/web/internal/kit"
)

// rest gives each source's indexing at most a fifth of one processor, also while it catches up with years of games.
const rest = 4

type feature struct {
	*kit.Site
	index     index.Index
	questions *kit.Limiter // by address, with room for a school class
}

// Mount adds the routes and the background work.
func Mount(s *kit.Site) {
	f := &feature{Site: s, index: explorer.IndexIn(s.Store), questions: s.NewLimiter(600, 25*time.Millisecond)}
	s.Handle("GET /api/v1/explorer", kit.Public, f.explore)
	s.Handle("GET /explorer/games/{id}", kit.Public, f.open)
	indexer := index.NewIndexer(f.index)
	indexer.Rest = rest
	s.Every(time.Second, "explorer's index of the hall's games", func(ctx context.Context) error { return indexer.Follow(ctx, index.Hall) })
	s.Every(time.Second, "explorer's index of collections", func(ctx context.Context) error { return indexer.Follow(ctx, index.Collected) })
}

func (f *feature) explore(r *kit.Request) error {
	r.W.Header().Set("Access-Control-Allow-Origin", "*")
	if err := f.questions.Take(r.AddrKey()); err != nil {
		return err
	}
	module, err := games.Find(r.Line("game"))
	if err != nil {
		return badParameter("game")
	}
	line, err := lineAsked(r, module)
	if err != nil {
		return err
	}
	question, err := filtersAsked(r, module, f.index.Tracer)
	if err != nil {
		return err
	}
	if err := f.RefuseIfPlaying(r); err != nil {
		return err
	}
	if len(line.Moves) > 0 { // no start is past an opening
		if err := f.RefuseIfInPlay(r, fairplay.KeysOf(line.Play)...); err != nil {
			return err
		}
	}
	answer, err := line.Ask(r.Context(), f.index, question)
	if err != nil {
		return err
	}
	answer.Openings = module.Openings
	return r.JSON(http.StatusOK, answer)
}

// open shows a collected game on its analysis board.
func (f *feature) open(r *kit.Request) error {
	id, err := r.PathID("id")
	if err != nil {
		return err
	}
	g, err := index.CollectedGame(r.Context(), f.Store, id)
	if err != nil {
		return err
	}
	module, err := games.Find(g.Game)
	if err != nil || module.Analysis == "" {
		return kit.ErrNotFound
	}
	about, _ := json.Marshal(map[string]string{"black": g.Black, "white": g.White, "result": g.Result, "date": g.Date, "event": g.Event}) // strings always encode
	fields := url.Values{"game": {g.Game}, "moves": {strings.Join(g.Moves, "")}, "about": {string(about)}}
	if g.Options != "" {
		fields.Set("options", string(g.Options))
	}
	if at, err := strconv.Atoi(r.Line("at")); err == nil {
		fields.Set("at", strconv.Itoa(min(max(at, 0), len(g.Moves))))
	}
	return r.Redirect(module.Analysis + "#" + fields.Encode())
}
