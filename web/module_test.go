package web

import (
	"html"
	"image/png"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/noughts"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// hallWithToy offers a game of which the site knows nothing, and in which ann has beaten bob
// on a larger board than the usual, with a preset stone and a forced pass.
func hallWithToy(t *testing.T) (h *hall, ann *sitetest.Browser, code string) {
	usual := games.All
	games.All = append([]*game.Module{noughts.Module}, usual...)
	t.Cleanup(func() { games.All = usual })
	h = newHall(t)
	ann = h.Member("ann")
	return h, ann, h.play(ann, h.Member("bob"), func(g *played.Game) {
		spec := game.Spec{Game: "noughts", Opening: "centre", Options: `{"size":4}`}
		storetest.SetLog(g, spec, "a1 c2 "+game.ActionText(noughts.Breather)+" b1 c3 c1 d4 d1")
		play, err := games.Replay(spec, g.Actions...)
		check(t, err)
		g.SetPlayed(play)
	})
}

func wantStones(t *testing.T, page sitetest.Answer, black, white int) {
	t.Helper()
	if b, w := strings.Count(page.Body, `<circle class="black"`), strings.Count(page.Body, `<circle class="white"`); b != black || w != white {
		t.Errorf("the diagram has %d black and %d white stones, want %d and %d", b, w, black, white)
	}
}

func TestAnotherGameGetsItsPages(t *testing.T) {
	_, ann, code := hallWithToy(t)
	page := ann.Get("/games/"+code).Want(http.StatusOK, "noughts, centre · Board: 4", "&#43;16",
		html.EscapeString(`"size":4,`), html.EscapeString(`"start":"wb2"`), html.EscapeString(`"stones":"bw..bwbwb"`), html.EscapeString(`"review":false,"opening":"centre","about":`))
	page.Without("/rules/noughts", "/download")
	picture, err := png.Decode(strings.NewReader(ann.Get("/games/" + code + "/picture.png?move=0").Want(http.StatusOK).Body))
	check(t, err)
	if _, _, blue, _ := picture.At(103, 151).RGBA(); picture.Bounds().Dx() != 254 || blue < 0xe000 {
		t.Errorf("the picture is %v, with %v on b2", picture.Bounds(), picture.At(103, 151))
	}
	wantStones(t, ann.Get("/").Want(http.StatusOK, "/games/"+code), 4, 4)

	for path, want := range map[string]string{
		"/games/" + code + "/timeline":    noughts.Breather,
		"/players/ann":                    `?ladder=noughts" aria-current="true"`,
		"/players/ann/games?game=noughts": "/games/" + code,
		"/ladders/noughts":                "1216",
		"/play":                           html.EscapeString(`{"games":[{"name":"noughts"`),
		"/api/v1/catalogue":               `"options":[{"name":"size","values":[3,4]}]`,
		"/api/v1/openapi.json":            `"enum":["noughts",`,
		"/api/v1/games/" + code:           `"game":"noughts","opening":"centre","options":{"size":4}`,
		"/api/v1/players/ann":             `"ratings":{"noughts":1216}`,
	} {
		ann.Get(path).Want(http.StatusOK, want)
	}

	// What its module lacks is neither offered nor borrowed from another game.
	ann.Get("/players/ann/games?game=noughts").Without(`name="format"`)
	ann.Get("/rules").Want(http.StatusOK).Without("noughts")
	ann.Get("/rules/noughts").Want(http.StatusNotFound)
	ann.Get("/games/" + code + "/download?format=sgf").Want(http.StatusBadRequest)
	ann.Call(http.MethodPost, "/api/v1/games/"+code+"/review", "{}").Want(http.StatusNotFound)
	ann.Call(http.MethodPost, "/api/v1/hints", `{"game":"noughts"}`).Want(http.StatusBadRequest)
}

func TestAnotherGameGetsItsEvents(t *testing.T) {
	h, ann, code := hallWithToy(t)
	ann.Get("/leagues/new").Want(http.StatusOK, `<option value="noughts/centre">`, `<select name="noughts/size">`)
	create := func(size string) sitetest.Answer {
		return ann.Post("/leagues/new", "name", "Toys", "starts", time.Now().AddDate(0, 0, 2).Format("2006-01-02T15:04"), "zone", "UTC", "rated", "on",
			"game", "noughts/centre", "noughts/size", size, "minutes", "5", "increment", "0", "boards", "1", "games", "1", "days", "7", "cycles", "1")
	}
	create("5").Want(http.StatusUnprocessableEntity)
	league := create("4").Redirected()
	ann.Get(league+"/edit").Want(http.StatusOK, `<option value="4" selected>`)

	ann.Post(league, "do", "add-team", "team", "Noughts").Redirected()
	ann.Post(league, "do", "add-team", "team", "Crosses", "nick", "bob").Redirected()
	ann.Post(league, "do", "start").Redirected()
	ann.Get(league).Want(http.StatusOK, "Board: 4", "<dd>noughts</dd>").Without("games.sgf")
	wantStones(t, ann.Get(league+"/matches/1").Want(http.StatusOK), 0, 1)
	played, err := played.Find(t.Context(), h.Store, code)
	check(t, err)
	h.commit(leases.Batch{Extra: []store.Write{contests.FixtureBegun(contests.FixtureKey{League: 1, Match: 1, Board: 1, Game: 1}, played.Players, code)}})
	wantStones(t, ann.Get(league+"/matches/1").Want(http.StatusOK), 4, 4)
}
