// Package freeboard serves an analysis board for any game, through its module alone.
package freeboard

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/web/internal/advising"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

const mostMoves = 1000

type feature struct {
	*kit.Site
	page           *kit.Page[view]
	rulings, files *kit.Limiter // by address, with room for a school class
	adviser        *advising.Adviser
}

type view struct {
	*game.Module
}

// Mount adds the routes.
func Mount(s *kit.Site) {
	f := &feature{
		Site: s, page: kit.NewPage[view](s, templates, "templates/board.html"),
		rulings: s.NewLimiter(300, 50*time.Millisecond), files: s.NewLimiter(60, time.Second), adviser: advising.New(s),
	}
	s.Handle("GET "+game.SharedBoard("{game}"), kit.Public, withModule(f.show))
	s.Handle("POST /api/v1/analysis/{game}/line", kit.Public, withModule(f.ruleOnLine))
	s.Handle("POST /api/v1/analysis/{game}/advice", kit.Public, withModule(f.advise))
	s.HandleUpload("POST /api/v1/analysis/{game}/read", kit.Public, uploadBytes, withModule(f.readUpload))
	s.HandleUpload("POST /api/v1/analysis/{game}/write", kit.Public, uploadBytes, withModule(f.download))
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
		Title: r.T("nav.analysis") + ": " + r.T("game."+module.Name), Script: "freeboard", Styles: []string{"study", "analysis", "explorer"},
		Messages: []string{"analysis", "study", "board", "colour", "result", "end", "http", "computer", "game", "kept", "explorer", "opening"},
	}, view{module})
}

// followed is a line played for as long as it is legal, with the refusal of the next move in words.
type followed struct {
	*game.Play
	about   about
	setUp   bool
	illegal string
}

func followAsked(r *kit.Request, module *game.Module, limiter *kit.Limiter) (followed, error) {
	asked, err := readStudy(r, limiter)
	if err != nil {
		return followed{}, err
	} else if len(asked.Moves) > mostMoves {
		return followed{}, kit.ErrTooLarge
	}
	opened, err := asked.opened(module)
	if err != nil {
		return followed{}, err
	}
	play := followed{Play: opened.Play.After(0), about: aboutOf(opened), setUp: !fromUsualStart(opened)}
	i, err := play.Follow(asked.Moves...)
	if rule, refused := errors.AsType[game.Illegal](err); refused {
		play.illegal, err = r.DescribeFault(&game.Fault{Move: i + 1, Code: string(rule), Value: module.Layout.Shown(asked.Moves[i])}), nil
	}
	return play, err
}

func (f *feature) advise(r *kit.Request, module *game.Module) error {
	play, err := followAsked(r, module, f.rulings)
	switch {
	case err != nil:
		return err
	case play.illegal != "":
		return kit.Refuse(http.StatusBadRequest, "illegal-move")
	case play.Outcome().End != "":
		return kit.Refuse(http.StatusBadRequest, "game-over")
	}
	return f.adviser.Answer(r, advising.Subject{
		Keys: append(fairplay.KeysOf(play.Play), play.After(0).Key()),
		Ask: func(ctx context.Context, inquiry game.Inquiry) (game.Advice, error) {
			return module.Advise(ctx, play.Position, inquiry)
		},
		Follow: func(line []string) (keys []uint64) {
			ahead := game.Begin(play.Position)
			for i, move := range line {
				if i == len(ahead.Moves) && ahead.Continue(move) != nil { // else it is a pass that the rules have made
					break
				}
				keys = append(keys, ahead.Key())
			}
			return keys
		},
	})
}

// OptionsJSON hands the game's options to the page's script.
func (v view) OptionsJSON() (string, error) {
	data, err := json.Marshal(v.Options)
	return string(data), err
}
