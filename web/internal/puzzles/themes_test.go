package puzzles

import (
	"fmt"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/web/internal/accounts"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestLongAttacksComeOnlyByNameAndAreNotRated(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("Ann")
	a := read(t, ann.Call("POST", api+"next", `{"theme":"attack"}`)).Puzzle
	if a == nil || a.Rated {
		t.Fatalf("the long attack is %+v", a)
	}
	send(ann, a.ID, "solution", a.Step, "").Want(200, `"theme":"attack"`, `"failed":0`)

	sitetest.Check(t, h.Store.Exec(t.Context(), `UPDATE puzzles SET pooled = 0 WHERE partly_proven = 0`))
	ann.Get(api + "daily").Want(404)
	ann.Call("POST", api+"next", "").Want(200).Without(`"puzzle"`)
	ann.Call("POST", api+"run", "").Want(200).Without(`"puzzle"`)
}

func TestAnUnprovenMoveIsTakenBackWithItsParry(t *testing.T) {
	ann := sitetest.New(t, Mount).Member("Ann")
	for _, module := range withPuzzles(games.Any) {
		shipped, err := module.Puzzles.Shipped()
		sitetest.Check(t, err)
		for _, p := range shipped {
			if !p.Partial {
				continue
			}
			if j, _ := module.Puzzles.Judge(t.Context(), p, []string{"a1"}); j.Verdict == game.Unproven && len(j.Reply) == 1 {
				send(ann, p.ID, "moves", 0, "a1").Want(200, fmt.Sprintf(`"unproven":["a1",%q]`, j.Reply[0]), `"step":0`, `"state":"open"`)
				return
			}
		}
	}
	t.Error("no idle move is parried")
}

func TestTheThreatIsToldOnlyWithTheDefence(t *testing.T) {
	ann := sitetest.New(t, Mount).Member("Ann")
	a := read(t, ann.Call("POST", api+"next", `{"game":"gomoku","theme":"defence"}`).Without(`"threat"`)).Puzzle
	corners := slices.DeleteFunc([]string{"a1", "o15"}, func(at string) bool { return slices.Contains(a.Moves, at) })
	send(ann, a.ID, "moves", a.Step, corners[0]).Want(200, `"state":"wrong"`).Without(`"threat"`)
	send(ann, a.ID, "solution", a.Step+1, "").Want(200, `"threat":["`)
}

func TestAGuestWhoSignsUpKeepsTheirRating(t *testing.T) {
	h := sitetest.New(t, Mount, func(s *kit.Site) { accounts.Mount(s, nil) })
	guest, e := h.Visitor(), exampleOf(t, withPuzzles(games.Any)[0])
	before := read(t, send(guest, e.ID, "moves", 0, e.wrong))
	for i, nick := range []string{"Ann", "Bob"} {
		guest.Call("POST", "/api/v1/accounts", fmt.Sprintf(`{"nick":%q,"password":"a long enough phrase"}`, nick)).Want(201)
		after := read(t, guest.Get(api+e.ID))
		if kept := after.Solver == before.Solver && after.Puzzle.State == puzzles.Wrong; kept != (i == 0) {
			t.Errorf("%s has %+v and %+v; only a guest passes anything on", nick, after.Solver, after.Puzzle)
		}
	}
}

func TestAHallWithoutThoseGamesHasNoPuzzles(t *testing.T) {
	var site *kit.Site
	h := sitetest.New(t, Mount, func(s *kit.Site) { site = s })
	visitor, e := h.Visitor(), exampleOf(t, withPuzzles(games.Any)[0])
	sitetest.Check(t, identity.Save(t.Context(), h.Store, 0, identity.Identity{Games: []string{"go", "pente"}}, nil))
	sitetest.Check(t, site.RereadHall(t.Context()))
	for _, path := range []string{"/puzzles", "/puzzles/rated", api + "daily", api + "run"} {
		visitor.Get(path).Want(404).Without(`href="/puzzles"`)
	}
	visitor.Call("POST", api+"next", "").Want(404)
	visitor.Get("/puzzles/" + e.ID).Want(200)
}
