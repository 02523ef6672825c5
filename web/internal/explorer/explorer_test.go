package explorer

import (
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/cli/gameimport"
	"github.com/herna-hall/herna/internal/explorer"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	index "github.com/herna-hall/herna/store/explorer"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/events"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func collectingHall(t *testing.T) *sitetest.Hall {
	h := sitetest.New(t, Mount)
	run := gameimport.New(h.Store, gameimport.Options{Collection: "club"}, io.Discard)
	for _, file := range []string{
		"(;GM[4]SZ[15]RU[renju]PB[Jan #1]PW[Li & Co]RE[W+R]DT[2020-01-02];B[hh];W[ig];B[jh])",
		"(;GM[1]SZ[9]RU[Chinese]KM[7]RE[B+2.5];B[cc];W[gg])",
	} {
		sitetest.Check(t, run.Load(t.Context(), gameimport.File{Reader: strings.NewReader(file)}))
	}
	sitetest.Check(t, run.Finish(t.Context()))
	sitetest.Check(t, run.Err())
	return h
}

func TestAnswers(t *testing.T) {
	visitor := collectingHall(t).Visitor()
	for query, want := range map[string]string{
		"game=renju&moves=H8,g7":                  `{"total":1,"black":0,"draw":0,"white":1,"moves":[{"at":"f8","same":["h6"],"total":1,`,
		"game=renju&moves=h8":                     `"games":[{"url":"/explorer/games/1?at=1","collection":"club","black":"Jan #1",`,
		"game=renju&player=li+co&colour=white":    `{"total":1,`,
		"game=renju&player=li+co&colour=black":    `{"total":0,"black":0,"draw":0,"white":0,"moves":[],"games":[],`,
		"game=renju&opening=rif":                  `{"total":0,`,
		"game=renju&source=hall":                  `{"total":0,`,
		"game=renju&rating=1":                     `{"total":0,`,
		"game=renju&limit=0&opening=&rating=":     `"white":1}],"games":[]`,
		"game=go&size=9&rules=japanese&moves=g3":  `"moves":[{"at":"c7","total":1,"black":1`,
		"game=go&moves=c7":                        `{"total":0,`,
		"game=go&size=9&handicap=2&komi=usual":    `{"total":0,`,
		"game=renju&player=%ff%00%27&offset=1000": `{"total":0,`,
	} {
		visitor.Get("/api/v1/explorer?"+query).Want(200, want)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	for query, code := range map[string]string{
		"": "bad-game", "game=chess": "bad-game", "game=go&size=12": "bad-size", "game=go&size=[9]": "bad-size", "game=go&komi=1e99": "bad-komi",
		"game=renju&opening=pro": "bad-opening", "game=renju&rating=-1": "bad-rating", "game=renju&limit=101": "bad-limit",
		"game=renju&offset=x": "bad-offset", "game=renju&colour=black": "bad-colour", "game=renju&source=all": "bad-source",
		"game=renju&player=" + strings.Repeat("a", 101): "bad-player", "game=go&moves=" + strings.Repeat("pass,", 1001): "bad-moves",
		"game=renju&moves=h8,h8": "illegal-move", "game=renju&moves=z99": "illegal-move", "game=reversi&moves=a1": "illegal-move",
		"game=gomoku&moves=choose:black": "illegal-move", "game=go&moves=pass,pass,dead:a1": "illegal-move",
	} {
		visitor.Get("/api/v1/explorer?"+query).Want(400, `"`+code+`"`)
	}
}

func TestACollectedGameOpensOnItsBoard(t *testing.T) {
	visitor := collectingHall(t).Visitor()
	board, fragment, _ := strings.Cut(visitor.Get("/explorer/games/1?at=2").Redirected(), "#")
	fields, err := url.ParseQuery(fragment)
	sitetest.Check(t, err)
	if board != "/analysis" || fields.Get("game") != "renju" || fields.Get("moves") != "h8i9j8" || fields.Get("at") != "2" ||
		!strings.Contains(fields.Get("about"), `"black":"Jan #1"`) {
		t.Errorf("it opens at %s with %v", board, fields)
	}
	if to := visitor.Get("/explorer/games/2").Redirected(); !strings.HasPrefix(to, "/analysis/go#") || !strings.Contains(to, url.QueryEscape(`"size":9`)) {
		t.Errorf("it opens at %s", to)
	}
	visitor.Get("/explorer/games/3").Want(404)
}

func TestItKeepsOutOfRatedGames(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("Ann")
	running := storetest.Won("running", ann.Account, h.Member("Bob").Account)
	lease, err := leases.Acquire(t.Context(), h.Store, leases.Request{Room: "main", TTL: time.Minute})
	sitetest.Check(t, err)
	log := running.Actions[:7]
	running.Actions = nil
	batch := leases.Batch{Started: []played.Game{running}}
	for _, line := range log {
		batch.Actions = append(batch.Actions, leases.LoggedAction{Game: running.Code, Line: line})
	}
	_, err = lease.Commit(t.Context(), &batch)
	sitetest.Check(t, err)
	ann.Get("/api/v1/explorer?game=gomoku").Want(403, "playing-rated")
	h.Visitor().Get("/api/v1/explorer?game=gomoku&moves=h8,a1,i8,a2,j8,a3,k8").Want(403, "position-in-play")
	h.Visitor().Get("/api/v1/explorer?game=gomoku&moves=h8,a1").Want(200)
}

func TestAnUnlistedEventsGamesNeverShow(t *testing.T) {
	h := sitetest.New(t, Mount, events.Mount)
	ann, bob := h.Member("Ann").Account, h.Member("Bob").Account
	for i, name := range []string{"Secret", "Open"} {
		plan := fmt.Sprintf(`{"name":%q,"game":"gomoku","minutes":5,"rounds":1,"starts":%q}`, name, time.Now().Add(time.Hour).Format(time.RFC3339))
		h.Member(name+"Host").Call("POST", "/api/v1/events", plan).Want(201)
		g := storetest.Won(name, ann, bob)
		g.Event = int64(i + 1)
		storetest.Finish(t, h.Store, g)
	}
	sitetest.Check(t, h.Store.Exec(t.Context(), `UPDATE events SET unlisted = 1 WHERE name = 'Secret'`))
	sitetest.Check(t, index.NewIndexer(explorer.IndexIn(h.Store)).CatchUp(t.Context(), index.Hall))
	h.Visitor().Get("/api/v1/explorer?game=gomoku").Want(200, `{"total":1,`, `"event":"Open"`).Without("Secret")
}
