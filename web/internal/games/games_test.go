package games

import (
	"encoding/json"
	"fmt"
	"html"
	"image/color"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// hallWith stores a game that ann opened against bob, and bob won with Black.
func hallWith(t *testing.T, variant, opening, log string) *sitetest.Browser {
	t.Helper()
	h := sitetest.New(t, Mount)
	g := storetest.Won("code", h.Member("ann").Account, h.Member("bob").Account)
	g.End, g.Black = "resign", 1
	storetest.SetLog(&g, game.Spec{Game: variant, Opening: opening}, log)
	storetest.Finish(t, h.Store, g)
	return h.Visitor()
}

const rifGame = "h8 h9 j10 choose:black i9 offer:g7 offer:g9 pick:g9 a1 takeback:1 g8"

func replayOf(t *testing.T, page sitetest.Answer) replay {
	t.Helper()
	var data replay
	attribute := regexp.MustCompile(`data-replay="([^"]*)"`).FindStringSubmatch(page.Body)[1]
	sitetest.Check(t, json.Unmarshal([]byte(html.UnescapeString(attribute)), &data))
	return data
}

func TestAGameThatEndedBeforeTheChoiceNamesItsWinner(t *testing.T) {
	h := sitetest.New(t, Mount)
	early := storetest.Won("code", h.Member("ann").Account, h.Member("bob").Account)
	early.Opening, early.End, early.NoColours, early.Actions = "swap2", "resign", true, early.Actions[:1]
	storetest.Finish(t, h.Store, early)
	if page := h.Visitor().Get("/games/code").Want(http.StatusOK, "ann wins · Resignation"); strings.Contains(page.Body, "stone black") {
		t.Error("the page gives a player Black")
	}
}

func TestGamePage(t *testing.T) {
	visitor := hallWith(t, "renju", "rif", rifGame)
	page := visitor.Get("/games/code").Want(http.StatusOK, "<title>bob – ann", "Black wins · Resignation", "(D3)", `href="/rules/renju/rif"`, "&#43;16", "format=lib")
	var got []string
	for _, s := range replayOf(t, page).Steps {
		got = append(got, fmt.Sprint(s.Player, " ", s.Kind, " ", s.Value, " ", s.SpentMs/1000, s.Black, s.Moves, s.Offers))
	}
	want := "0 place h8 1 0 1 []|0 place h9 2 0 2 []|0 place j10 3 0 3 []|1 swap black 4 1 3 []|0 place i9 5 1 4 []|" +
		"1 offer g7 6 1 4 [g7]|1 offer g9 7 1 4 [g7 g9]|0 pick g9 8 1 5 []|0 place g8 11 1 6 []"
	if strings.Join(got, "|") != want {
		t.Errorf("got %s", strings.Join(got, "|"))
	}
	for query, shown := range map[string]int{"": 9, "move=0": 0, "move=3": 3, "move=5": 8, "move=99": 9, "move=x": 9, "step=6": 6, "step=-1": 0} {
		if got := replayOf(t, visitor.Get("/games/code?"+query)).Shown; got != shown {
			t.Errorf("?%s shows %d steps, want %d", query, got, shown)
		}
	}
	for _, path := range []string{"", "/download?format=sgf", "/picture.png"} {
		visitor.Get("/games/other" + path).Want(http.StatusNotFound)
	}
}

func TestARunningGameShowsNoMoves(t *testing.T) {
	h := sitetest.New(t, Mount)
	game := storetest.Won("live", h.Member("ann").Account, h.Member("bob").Account)
	lease, err := leases.Acquire(t.Context(), h.Store, leases.Request{Room: "main", TTL: time.Minute})
	sitetest.Check(t, err)
	_, err = lease.Commit(t.Context(), &leases.Batch{Started: []played.Game{game}, Actions: []leases.LoggedAction{{Game: "live", Line: game.Actions[0]}}})
	sitetest.Check(t, err)
	h.Visitor().Get("/games/live").Want(http.StatusOK, "still being played", "/play?room=main&amp;table=1").Without("data-replay")
	h.Visitor().Get("/games/live/download?format=text").Want(http.StatusNotFound)
	h.Visitor().Get("/games/live/picture.png").Want(http.StatusNotFound)
}

func TestDownloadsReadBack(t *testing.T) {
	visitor := hallWith(t, "renju", "rif", rifGame)
	for _, file := range five.Renju.Formats {
		answer := visitor.Get("/games/code/download?format=" + file.Name).Want(http.StatusOK)
		read, err := record.Read(strings.NewReader(answer.Body), record.Options{})
		sitetest.Check(t, err)
		if moves := fmt.Sprint(read.Games[0].Moves()); string(read.Format) != file.Name || moves != "[h8 h9 j10 i9 g9 g8]" ||
			!strings.Contains(answer.Header.Get("Content-Disposition"), "herna-code"+file.Suffix) {
			t.Errorf("%s reads as %s with %s, sent as %v", file.Name, read.Format, moves, answer.Header)
		}
	}
	visitor.Get("/games/code/download?format=text").Want(http.StatusOK, `[Black "bob"]`, "choose:black/4s", "offer:g7/6s")
	visitor.Get("/games/code/download?format=doc").Want(http.StatusBadRequest)

	pente := hallWith(t, "pente", "none", "j10 k10 a1 l10 m10")
	page := pente.Get("/games/code").Want(http.StatusOK, "format=sgf", "Moves only leaves out: names,", "the rules, the board’s size.").
		Without("format=lib", "SGF leaves out")
	if did := replayOf(t, page).Stones; did != "bwbwb(-l10 -k10)" {
		t.Errorf("the moves did %s", did)
	}
	pente.Get("/games/code/download?format=lib").Want(http.StatusUnprocessableEntity, "SGF can")
}

func TestPictureShowsTheMoveAskedFor(t *testing.T) {
	visitor := hallWith(t, "renju", "rif", rifGame)
	// Each sample is a little off a crossing, clear of the lines and the numbers.
	for query, want := range map[string]string{"move=1": "black wood", "move=2": "black white", "move=0": "wood wood"} {
		picture, err := png.Decode(strings.NewReader(visitor.Get("/games/code/picture.png?" + query).Want(http.StatusOK).Body))
		sitetest.Check(t, err)
		middle := picture.Bounds().Dx() / 2
		shade := func(rowsUp int) string {
			grey, _ := color.GrayModel.Convert(picture.At(middle+15, middle-48*rowsUp+5)).(color.Gray)
			return [...]string{"black", "", "", "", "", "wood", "", "white"}[grey.Y/32]
		}
		if got := shade(0) + " " + shade(1); got != want {
			t.Errorf("?%s has %s on h8 and h9, want %s", query, got, want)
		}
	}
}

func TestAGamesPageLabelsABot(t *testing.T) {
	h := sitetest.New(t, Mount)
	bot, err := users.Create(t.Context(), h.Store, users.NewAccount{Kind: users.Bot, Nick: "tin"})
	sitetest.Check(t, err)
	g := storetest.Won("code", h.Member("ann").Account, bot)
	g.End, g.Black = "resign", 1
	storetest.SetLog(&g, game.Spec{Game: "renju", Opening: "rif"}, rifGame)
	storetest.Finish(t, h.Store, g)
	page := h.Visitor().Get("/games/code").Want(http.StatusOK, `>tin</a> <span class="badge">Bot</span> – `, ">ann</a></h1>")
	if got := replayOf(t, page).Labels; got != [2]string{"", "Bot"} {
		t.Errorf("the seats are labelled %q", got)
	}
}
