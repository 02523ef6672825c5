package api

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/events"
	"github.com/herna-hall/herna/web/internal/explorer"
	"github.com/herna-hall/herna/web/internal/kept"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/puzzles"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func playedHall(t *testing.T, mounts ...func(*kit.Site)) *sitetest.Hall {
	h := sitetest.New(t, append([]func(*kit.Site){Mount}, mounts...)...)
	ann, bob := h.Member("Ann").Account, h.Member("Bob").Account
	h.Member("New")
	friendly := storetest.Won("friendly", bob, ann)
	friendly.Rated = false
	storetest.Finish(t, h.Store, storetest.Won("first", ann, bob), storetest.Won("second", ann, bob), friendly)
	return h
}

func TestAnswers(t *testing.T) {
	visitor := playedHall(t).Visitor()
	for path, want := range map[string]string{
		"players/ann":                          `"ratings":{"gomoku":1231,"monthly":1231,"overall":1231}`,
		"catalogue":                            `{"name":"pente","size":19,"openings":["none","tournament"],"family":"five","ladder":"pente"}`,
		"players/new":                          `"ratings":{}`,
		"players/bob/games?outcome=won":        `{"games":[],"total":0}`,
		"players/bob/games?limit=1&offset=1":   `{"games":[{"code":"first"`,
		"players/bob/opponents":                `{"nick":"Ann","rating":1231,"score":{"won":0,"drawn":0,"lost":2,"unfinished":0}}`,
		"players/bob/ratings?ladder=gomoku":    `"rating":1184}`,
		"ladders/overall?search=b":             `"total":1,"players":[{"place":2,"nick":"Bob","rating":1169,`,
		"ladders/monthly?month=2001-01":        `{"ladder":"monthly","month":"2001-01","total":0,"players":[]}`,
		"games?limit=1":                        `{"games":[{"code":"second"`,
		"games?before=second":                  `{"games":[{"code":"first"`,
		"games/second":                         `{"nick":"Bob","ladder":"overall","before":1184,"after":1169}`,
		"games/friendly":                       `"black":"Bob","white":"Ann"`,
		"players/ann/games?opponent=bob&game=": `"total":2`,
	} {
		visitor.Get("/api/v1/"+path).Want(200, want)
	}
	visitor.Get("/api/v1/games").Without("friendly")
}

func TestRefusalsNameTheParameter(t *testing.T) {
	visitor := playedHall(t).Visitor()
	for _, path := range []string{"players/nobody", "players/%ff%00", "ladders/chess", "games/nothing"} {
		visitor.Get("/api/v1/"+path).Want(404, `{"error":"not-found"}`)
	}
	for _, path := range []string{
		"games?limit=201", "games?before=nothing", "ladders/overall?offset=-1", "ladders/monthly?month=May", "ladders/overall?month=2031-05",
		"players/ann/games?outcome=tie", "players/ann/games?game=chess", "players/ann/games?opponent=nobody", "players/ann/ratings?ladder=chess",
	} {
		name := path[strings.Index(path, "?")+1 : strings.Index(path, "=")]
		visitor.Get("/api/v1/"+path).Want(400, `"bad-`+name+`"`)
	}
}

// schema is the part of JSON Schema that openapi.json uses.
type schema struct {
	Ref                  string `json:"$ref"`
	Type                 string
	Enum                 []any
	Required             []string
	Properties           map[string]schema
	Items                *schema
	AdditionalProperties *schema
	OneOf                []schema
}

type document struct {
	Paths map[string]map[string]struct { // by path and method
		Responses map[string]struct {
			Content map[string]struct{ Schema schema }
		}
	}
	Components struct{ Schemas map[string]schema }
}

func (d document) check(t *testing.T, at string, s schema, value any) {
	if s.Ref != "" {
		s = d.Components.Schemas[strings.TrimPrefix(s.Ref, "#/components/schemas/")]
	}
	var types []string
	switch value := value.(type) {
	case string:
		types = []string{"string"}
	case bool:
		types = []string{"boolean"}
	case float64:
		types = []string{"number", "integer"}
	case []any:
		if types = []string{"array"}; len(value) == 0 {
			t.Errorf("%s is empty, so its items go unchecked", at)
		}
		for _, item := range value {
			d.check(t, at+"[]", *s.Items, item)
		}
	case map[string]any:
		types = []string{"object"}
		for name, field := range value {
			property := s.Properties[name]
			if s.AdditionalProperties != nil {
				property = *s.AdditionalProperties
			}
			d.check(t, at+"."+name, property, field)
		}
		for _, name := range s.Required {
			if value[name] == nil {
				t.Errorf("%s lacks %s", at, name)
			}
		}
	}
	if slices.ContainsFunc(s.OneOf, func(one schema) bool { return slices.Contains(types, one.Type) }) {
		return
	}
	if !slices.Contains(types, s.Type) || s.Enum != nil && !slices.Contains(s.Enum, value) {
		t.Errorf("%s is %v, but is described as %+v", at, value, s)
	}
}

const analysis = `{"name":"Mine","stamp":"s","tree":{"start":{"game":"gomoku","size":15,"black":["a1"],"white":["b1"],"next":"black"},
	"about":{"black":"Ann"},"moves":["h8"],"depths":[0],"notes":{"0":{"comment":"Centre","labels":[["c1","a"]],"marked":true,"spentMs":5}}}}`

func TestOpenAPIDescribesEveryRouteAndItsAnswer(t *testing.T) {
	var routes, calls []string
	h := playedHall(t, events.Mount, explorer.Mount, kept.Mount, puzzles.Mount, func(s *kit.Site) {
		for _, route := range s.Routes() {
			if method, path, ok := strings.Cut(route.Pattern, " /api/v1"); ok && path != "/openapi.json" {
				routes = append(routes, strings.ToLower(method)+" "+path)
			}
		}
	})
	visitor := h.Visitor()
	var described document
	sitetest.Check(t, json.Unmarshal([]byte(visitor.Get("/api/v1/openapi.json").Want(200).Body), &described))
	check := func(method, path string, status int, answer sitetest.Answer) {
		var body any
		sitetest.Check(t, json.Unmarshal([]byte(answer.Want(status).Body), &body))
		described.check(t, path, described.Paths[path][method].Responses[strconv.Itoa(status)].Content["application/json"].Schema, body)
	}

	plan := `{"name":"Cup","game":"renju","minutes":5,"rounds":1,"starts":"` + time.Now().Add(time.Hour).Format(time.RFC3339) + `"}`
	check("post", "/events", 201, h.Member("Organiser").Call("POST", "/api/v1/events", plan))
	playOneRound(t, h)
	startLeague(h)
	indexGames(t, h)

	examples := map[string]string{"{nick}": "Ann", "{ladder}": "monthly", "{code}": "first", "{id}": "1"}
	var daily struct{ ID string }
	sitetest.Check(t, json.Unmarshal([]byte(visitor.Get("/api/v1/puzzles/daily").Want(200).Body), &daily))
	examples["{puzzle}"] = daily.ID
	check("post", "/puzzles/run", 200, h.Visitor().Call("POST", "/api/v1/puzzles/run", ""))
	author := h.Member("Author")
	check("put", "/analyses/{key}", 200, author.Call("PUT", "/api/v1/analyses/k", analysis))
	check("delete", "/analyses/{key}/link", 200, author.Call("DELETE", "/api/v1/analyses/k/link", ""))
	shared := author.Call("PUT", "/api/v1/analyses/k/link", "")
	check("put", "/analyses/{key}/link", 200, shared)
	examples["{key}"], examples["{link}"] = "k", regexp.MustCompile(`/a/(\w+)`).FindStringSubmatch(shared.Body)[1]
	for path, methods := range described.Paths {
		reader := visitor
		if strings.HasPrefix(path, "/analyses/") {
			reader = author
		}
		for method := range methods {
			if calls = append(calls, method+" "+path); method == "get" {
				example := regexp.MustCompile(`{\w+}`).ReplaceAllStringFunc(path, func(name string) string { return examples[name] })
				check(method, path, 200, reader.Get("/api/v1"+strings.NewReplacer("leagues/1", "leagues/2", "explorer", "explorer?game=gomoku").Replace(example)))
			}
		}
	}
	slices.Sort(calls)
	if slices.Sort(routes); !slices.Equal(calls, routes) {
		t.Errorf("it describes %v; the routes are %v", calls, routes)
	}
}

func playOneRound(t *testing.T, h *sitetest.Hall) {
	players := [2]int64{h.Member("Cyd").Account.ID, h.Member("Dan").Account.ID}
	sitetest.Check(t, contests.ChangeTournament(t.Context(), h.Store, 1, func(cup *contests.Tournament) error {
		cup.Entries = []contests.Entry{{Account: players[0], Rating: 1300, State: contests.EntryEntered}, {Account: players[1], State: contests.EntryEntered}}
		cup.Round, cup.Pairings = 1, []contests.Pairing{{Round: 1, Board: 1, Players: players, Game: "cup", Outcome: "1-0"}}
		return nil
	}))
}

func startLeague(h *sitetest.Hall) {
	eve := h.Member("Eve")
	page := eve.Post("/leagues/new", "name", "League", "starts", time.Now().AddDate(0, 0, 2).Format("2006-01-02T15:04"), "zone", "UTC",
		"game", "gomoku/none", "minutes", "5", "boards", "1", "games", "1", "days", "7", "cycles", "1").Redirected()
	for _, nick := range []string{"Fay", "Gus"} {
		h.Member(nick).Post(page, "do", "add-team", "team", nick).Redirected()
	}
	eve.Post(page, "do", "start").Redirected()
}
