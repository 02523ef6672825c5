package puzzles

import (
	"errors"
	"net/http"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

// ifOffered is for the routes that deal. The link to one puzzle outlasts the hall's choice of games.
func (f *feature) ifOffered(handle kit.Handler) kit.Handler {
	return func(r *kit.Request) error {
		if len(f.stock.offered()) == 0 {
			return kit.ErrNotFound
		}
		return handle(r)
	}
}

func (f *feature) getDaily(r *kit.Request) error {
	r.W.Header().Set("Access-Control-Allow-Origin", "*") // it is the same for everybody
	now := f.Store.Now()
	p, err := f.stock.daily(r.Context(), now)
	if err != nil {
		return err
	}
	start, err := startOf(p)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, struct {
		task
		Day string `json:"day"`
	}{taskOf(p, start), f.Store.Day(now)})
}

func (f *feature) getOne(r *kit.Request) error {
	p, err := f.find(r)
	if err != nil {
		return err
	}
	return f.reply(r, &p, answer{})
}

// next answers without a puzzle if there is none of the kind.
func (f *feature) next(r *kit.Request) error {
	var asked struct {
		Game, After string
		Theme       game.Theme
		Own         bool
	}
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	if asked.Own && !r.Has(kit.Member) {
		return kit.Refuse(http.StatusUnauthorized, "account-required")
	}
	filter, err := f.filter(asked.Game, asked.Theme)
	if err != nil {
		return err
	}
	filter.Own = asked.Own
	if err := f.stock.install(r.Context()); err != nil {
		return err
	}
	if err := f.admit(r); err != nil {
		return err
	}
	p, err := puzzles.Next(r.Context(), f.Store, r.Account.ID, filter, asked.After)
	return f.replyIfAny(r, p, err)
}

func (f *feature) replyIfAny(r *kit.Request, p puzzles.Puzzle, err error) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return f.reply(r, nil, answer{})
	case err != nil:
		return err
	}
	return f.reply(r, &p, answer{})
}

// filter checks a game and a theme, either of which may be empty for all.
func (f *feature) filter(name string, theme game.Theme) (puzzles.Filter, error) {
	offered := f.stock.offered()
	filter := puzzles.Filter{Games: namesOf(offered), Theme: theme}
	switch {
	case theme != "" && !slices.Contains(themesOf(offered), theme):
		return filter, kit.Refuse(http.StatusBadRequest, "bad-theme")
	case name == "":
	case slices.Contains(filter.Games, name):
		filter.Games = []string{name}
	default:
		return filter, kit.Refuse(http.StatusBadRequest, "bad-game")
	}
	return filter, nil
}

func themesOf(modules []*game.Module) (themes []game.Theme) {
	for _, module := range modules {
		for _, theme := range module.Puzzles.Themes() {
			if !slices.Contains(themes, theme) {
				themes = append(themes, theme)
			}
		}
	}
	return themes
}
