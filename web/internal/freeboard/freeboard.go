// Package freeboard serves an analysis board for any game, through its module alone.
package freeboard

import (
	"embed"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

const (
	mostMoves  = 1000
	adviceTime = time.Second
)

type feature struct {
	*kit.Site
	page                   *kit.Page[view]
	rulings, advice, files *kit.Limiter // by address, with room for a school class
}

type view struct {
	*game.Module
}

// Mount adds the routes.
func Mount(s *kit.Site) {
	f := &feature{
		Site: s, page: kit.NewPage[view](s, templates, "templates/board.html"),
		rulings: s.NewLimiter(300, 50*time.Millisecond), advice: s.NewLimiter(120, 500*time.Millisecond), files: s.NewLimiter(60, time.Second),
	}
	s.Handle("GET "+game.SharedBoard("{game}"), kit.Public, withModule(f.show))
	s.Handle("GET "+game.SharedBoard("{game}")+"/download", kit.Public, withModule(f.download))
	s.Handle("POST /api/v1/analysis/{game}/line", kit.Public, withModule(f.ruleOnLine))
	s.Handle("POST /api/v1/analysis/{game}/advice", kit.Public, withModule(f.advise))
	s.HandleUpload("POST /api/v1/analysis/{game}/read", kit.Public, uploadBytes, withModule(f.readUpload))
}

func withModule(handle func(*kit.Request, *game.Module) error) func(*kit.Request) error {
	return func(r *kit.Request) error {
		module, err := games.Find(r.PathValue("game"))
		if err != nil || module.Analysis != game.SharedBoard(module.Name) {
			return kit.ErrNotFound
		}
		return handle(r, module)
	}
}

func (f *feature) show(r *kit.Request, module *game.Module) error {
	return f.page.Render(r, kit.Head{
		Title: r.T("nav.analysis") + ": " + r.T("game."+module.Name), Script: "freeboard", Styles: []string{"study"},
		Messages: []string{"analysis", "study", "board", "colour", "result", "end", "http", "computer", "game"},
	}, view{module})
}

// follow plays moves for as long as they are legal, and words the refusal of the next.
func follow(r *kit.Request, module *game.Module, options game.Options, moves []string) (play *game.Play, illegal string, err error) {
	if len(moves) > mostMoves {
		return nil, "", kit.ErrTooLarge
	}
	if play, err = games.BeginRecord(game.Spec{Game: module.Name, Options: options}); err != nil {
		return nil, "", kit.ErrBadRequest
	}
	i, err := play.Follow(moves...)
	if rule, refused := errors.AsType[game.Illegal](err); refused {
		return play, r.DescribeFault(&game.Fault{Move: i + 1, Code: string(rule), Value: module.Layout.Shown(moves[i])}), nil
	}
	return play, "", err
}

func followAsked(r *kit.Request, module *game.Module, limiter *kit.Limiter) (play *game.Play, illegal string, err error) {
	var asked struct {
		Moves   []string
		Options game.Options
	}
	if err := limiter.Take(r.AddrKey()); err != nil {
		return nil, "", err
	}
	if err := r.ReadJSON(&asked); err != nil {
		return nil, "", err
	}
	return follow(r, module, asked.Options, asked.Moves)
}

func (f *feature) advise(r *kit.Request, module *game.Module) error {
	play, illegal, err := followAsked(r, module, f.advice)
	switch {
	case err != nil:
		return err
	case illegal != "":
		return kit.Refuse(http.StatusBadRequest, "illegal-move")
	case play.Outcome().End != "":
		return kit.Refuse(http.StatusBadRequest, "game-over")
	}
	if err := f.RefuseIfPlaying(r); err != nil {
		return err
	}
	if err := f.RefuseIfInPlay(r, fairplay.KeysOf(play)...); err != nil {
		return err
	}
	advice, err := module.Advise(r.Context(), play.Position, game.Inquiry{Effort: game.Effort{Time: adviceTime}, Every: true})
	if err != nil {
		return kit.QueueError(err)
	}
	return r.JSON(http.StatusOK, advice)
}

// OptionsJSON hands the game's options to the page's script.
func (v view) OptionsJSON() (string, error) {
	data, err := json.Marshal(v.Options)
	return string(data), err
}
