package puzzles

import (
	"encoding/json"
	"errors"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/kit"
)

type tab struct{ Mode, Path string }

var tabs = []tab{{"daily", "/puzzles"}, {"rated", "/puzzles/rated"}, {"run", "/puzzles/run"}, {"own", "/puzzles/own"}}

// setup is what the page's script starts from.
type setup struct {
	Mode    string                  `json:"mode"` // a tab's, or "one"
	ID      string                  `json:"id,omitempty"`
	Games   []string                `json:"games"`
	Themes  map[string][]game.Theme `json:"themes"` // by game, and under "" all
	Member  bool                    `json:"member"`
	Seconds int                     `json:"seconds"` // of a run
	Misses  int                     `json:"misses"`
}

type pageView struct {
	setup
	Tabs  []tab
	Title string
	JSON  string
}

func (f *feature) showTab(r *kit.Request, shown tab) error {
	v := pageView{setup: setup{Mode: shown.Mode}}
	if shown.Mode == "daily" {
		p, err := f.stock.daily(r.Context(), f.Store.Now())
		if err != nil {
			return err
		}
		v.ID = p.ID
	}
	return f.render(r, v, "")
}

func (f *feature) showOne(r *kit.Request) error {
	p, err := f.find(r)
	if err != nil {
		return err
	}
	r.W.Header().Set("X-Robots-Tag", "noindex")
	return f.render(r, pageView{setup: setup{Mode: "one", ID: p.ID}}, r.Locale.NameOf("game", p.Game))
}

func (f *feature) render(r *kit.Request, v pageView, description string) error {
	offered := f.stock.offered()
	v.Tabs, v.Title, v.Member = tabs, r.T("puzzles.title."+v.Mode), r.Has(kit.Member)
	v.Games, v.Themes = namesOf(offered), map[string][]game.Theme{"": themesOf(offered)}
	for _, module := range offered {
		v.Themes[module.Name] = module.Puzzles.Themes()
	}
	v.Seconds, v.Misses = int(puzzles.RunLength.Seconds()), puzzles.RunMisses
	text, err := json.Marshal(v.setup)
	if err != nil {
		return err
	}
	v.JSON = string(text)
	return f.page.Render(r, kit.Head{
		Title: v.Title, Description: description, Script: "puzzles", Styles: []string{"puzzles"},
		Messages: []string{"puzzles", "study", "board", "game", "colour", "result", "end"},
	}, v)
}

// Teaser is the daily puzzle as the front page shows it.
type Teaser struct {
	Game, Task string
	Diagram    game.Diagram
}

// TeaserOf only reads, and is nil if today has no puzzle yet, or one of a game that the hall does not offer.
func TeaserOf(r *kit.Request, s *kit.Site) (*Teaser, error) {
	p, err := puzzles.Daily(r.Context(), s.Store, s.Store.Now())
	if errors.Is(err, store.ErrNotFound) || err == nil && !s.Hall().Offers(p.Game) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	start, err := startOf(p)
	if err != nil {
		return nil, err
	}
	return &Teaser{Game: p.Game, Task: r.T("puzzles.goal." + string(p.Goal) + "." + colourToMove(start)), Diagram: start.Diagram(false)}, nil
}
