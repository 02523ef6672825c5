// Package learn serves the rules of every game and opening, from the lessons of their modules.
package learn

import (
	"embed"
	"encoding/json"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

// view is any of the pages: text and figures, under tabs that lead to the others.
type view struct {
	Title, Lead string
	Games       []tab
	Openings    []tab
	Sections    []game.Section
}

type tab struct {
	kit.Link
	Current bool
}

// Mount adds the routes.
func Mount(s *kit.Site) {
	page := kit.NewPage[view](s, templates, "templates/rules.html")
	show := func(r *kit.Request) (err error) {
		name, opening := r.PathValue("game"), r.PathValue("opening")
		v := view{Games: []tab{{kit.Link{Title: r.T("learn.overview"), URL: "/rules"}, name == ""}}}
		for _, module := range taught() {
			v.Games = append(v.Games, tab{kit.Link{Title: r.T("game." + module.Name), URL: "/rules/" + module.Name}, module.Name == name})
		}
		if name == "" {
			err = v.addOverview(r)
		} else {
			err = v.addLesson(r, name, opening)
		}
		if err != nil {
			return err
		}
		head := kit.Head{Title: v.Title, Description: v.Lead, Styles: []string{"learn"}}
		if v.hasExercises() {
			head.Script, head.Messages = "learn", []string{"board"}
		}
		return page.Render(r, head, v)
	}
	s.Handle("GET /rules", kit.Public, show)
	s.Handle("GET /rules/{game}", kit.Public, show)
	s.Handle("GET /rules/{game}/{opening}", kit.Public, show)
}

func taught() []*game.Module {
	return slices.DeleteFunc(slices.Clone(games.All), func(module *game.Module) bool { return module.Lessons == nil })
}

func (v *view) addOverview(r *kit.Request) error {
	var emblems game.Section
	for _, module := range taught() {
		f, err := module.Lessons.Emblem(r.Locale)
		if err != nil {
			return err
		}
		emblems.Figures = append(emblems.Figures, game.Figure{
			Diagram: f.Diagram, Label: f.Label, Heading: r.T("game." + module.Name), URL: "/rules/" + module.Name, Text: r.T("learn.lead." + module.Name),
		})
	}
	hall := game.Section{ID: "hall", Title: r.T("learn.hall"), Paragraphs: r.Locale.Paragraphs("learn.hall")}
	v.Title, v.Lead, v.Sections = r.T("nav.rules"), r.T("learn.lead"), []game.Section{emblems, hall}
	return nil
}

func (v *view) addLesson(r *kit.Request, name, opening string) error {
	module, err := games.Find(name)
	if err != nil || module.Lessons == nil || opening != "" && !slices.Contains(module.Openings, opening) {
		return kit.ErrNotFound
	}
	for _, other := range module.Openings {
		v.Openings = append(v.Openings, tab{kit.Link{Title: r.T("opening." + other), URL: "/rules/" + name + "/" + other}, other == opening})
	}
	if opening == "" {
		v.Title, v.Lead = r.T("game."+name), r.T("learn.lead."+name)
		v.Sections, err = module.Lessons.Rules(r.Locale)
	} else {
		v.Title, v.Lead = r.T("game."+name)+": "+r.T("opening."+opening), r.T("learn.opening."+opening)
		if own := "learn.opening." + opening + "." + name; r.Locale.Has(own) {
			v.Lead = r.T(own)
		}
		v.Sections, err = module.Lessons.Opening(r.Locale, opening)
	}
	return err
}

func (v view) hasExercises() bool {
	return slices.ContainsFunc(v.Sections, func(s game.Section) bool {
		return slices.ContainsFunc(s.Figures, func(f game.Figure) bool { return f.Exercise != nil })
	})
}

// JSON hands an exercise to the page's script.
func (view) JSON(e *game.Exercise) (string, error) {
	data, err := json.Marshal(e)
	return string(data), err
}
