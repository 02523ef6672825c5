package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// offerOf is a rated game of renju, from a room that the hall no longer has.
func offerOf(from *sitetest.Browser, to int64, control game.TimeControl) challenges.Challenge {
	return challenges.Challenge{From: from.Account.ID, To: to, Room: "gone", Spec: game.Spec{Game: "renju", Opening: "rif"}, TimeControl: control, Rated: true}
}

func (h *hall) challenge(from *sitetest.Browser, to int64, control game.TimeControl) string {
	h.T.Helper()
	c, err := challenges.Post(h.T.Context(), h.Store, offerOf(from, to, control))
	check(h.T, err)
	return c.Code
}

func TestTheFrontPageOffersSeeksToThoseWhoMayTakeThem(t *testing.T) {
	h := newHall(t)
	ann, bob, cyd, dan := h.Member("ann"), h.Member("bob"), h.Member("cyd"), h.Member("dan")
	live := offerOf(ann, 0, game.TimeControl{Minutes: 3, Increment: 2})
	live.Code, live.Room = "livecode", "main"
	h.commit(leases.Batch{Presence: map[int64]bool{ann.Account.ID: true}, Extra: []store.Write{challenges.SaveLiveSeek(live)}})
	code := h.challenge(ann, 0, game.TimeControl{Days: 3})
	take := "/challenges/" + code + "/take"
	ann.Post("/blocks/cyd").Redirected()

	h.Visitor().Get("/").Want(http.StatusOK, take, "3 days a move", "3+2", "/login?next=%2fplay%3froom%3dmain%26take%3dlivecode")
	bob.Get("/live").Want(http.StatusOK, take, `"/play?room=main&amp;take=livecode"`)
	bob.Get("/seeks").Want(http.StatusOK, take)
	for _, path := range []string{"/", "/seeks"} {
		ann.Get(path).Want(http.StatusOK).Without(take, "livecode")
		cyd.Get(path).Want(http.StatusOK).Without(take, "livecode")
	}
	if to := bob.Post(take).Redirected(); to != "/play?room=main&visit="+code {
		t.Errorf("the taker is sent to %s", to)
	}
	dan.Get(dan.Post(take).Redirected()).Want(http.StatusOK, "no longer on offer")
	for _, player := range []*sitetest.Browser{ann, bob} {
		player.Get("/my/games").Want(http.StatusOK, "visit="+code, "turn, until")
	}
	if annsTurn, bobsTurn := strings.Contains(ann.Get("/").Body, "visit="), strings.Contains(bob.Get("/live?desk").Body, "visit="); annsTurn == bobsTurn {
		t.Errorf("the game is on Ann's front page: %v; on Bob's: %v", annsTurn, bobsTurn)
	}
}

func TestAMembersFrontPageHasTheirChallengesAndNextEvent(t *testing.T) {
	h := newHall(t)
	ann, bob, cyd := h.Member("ann"), h.Member("bob"), h.Member("cyd")
	live, byDays := h.challenge(ann, bob.Account.ID, game.TimeControl{Minutes: 5}), h.challenge(ann, bob.Account.ID, game.TimeControl{Days: 1})
	for wait, name := range map[time.Duration]string{2 * time.Hour: "Soon", 30 * time.Hour: "Later"} {
		plan := `{"name":"` + name + `","game":"renju","minutes":5,"rounds":1,"starts":"` + time.Now().Add(wait).Format(time.RFC3339) + `"}`
		h.Member("host"+name).Call("POST", "/api/v1/events", plan).Want(http.StatusCreated)
	}
	bob.Post("/events/1", "do", "enter").Redirected()
	bob.Post("/events/2", "do", "enter").Redirected()
	bob.Get("/live?desk").Want(http.StatusOK, live+"/take", byDays+"/end", "1 day a move", "Your next event", "Soon").Without("Later")
	ann.Get("/").Want(http.StatusOK, "Waiting for bob").Without("/take", "Your next event")
	cyd.Get("/").Want(http.StatusOK).Without(live, byDays)
	bob.Get("/players/ann").Want(http.StatusOK, "/play?challenge=ann")

	if to := bob.Post("/challenges/" + live + "/take").Redirected(); to != "/play?room=main&take="+live {
		t.Errorf("a live challenge leads to %s", to)
	}
	cyd.Call("DELETE", "/api/v1/challenges/"+live, "").Want(http.StatusNotFound, "no-such-challenge")
	ann.Call("DELETE", "/api/v1/challenges/"+live, "").Want(http.StatusOK, byDays).Without(live)
	bob.Post("/challenges/" + byDays + "/end").Redirected()
	ann.Get("/api/v1/challenges").Want(http.StatusOK, `"sent":[]`, `"state":"declined"`)
}

func TestMyGamesListsUnlistedGamesForTheirPlayersAlone(t *testing.T) {
	h := newHall(t)
	ann, bob, cyd := h.Member("ann"), h.Member("bob"), h.Member("cyd")
	rated, friendly := h.play(ann, bob), h.play(bob, ann, func(g *played.Game) { g.Rated = false })
	running := newGame(ann, bob)
	running.Table = 7
	h.commit(leases.Batch{Started: []played.Game{running}})
	wantInOrder(t, ann.Get("/my/games").Want(http.StatusOK), "table=7", friendly, "Lost", rated, "Won")
	ann.Get("/my/games?kind=friendly").Want(http.StatusOK, friendly).Without(rated)
	ann.Get("/my/games?kind=odd").Want(http.StatusBadRequest)
	cyd.Get("/my/games").Want(http.StatusOK, "No games yet").Without(friendly, rated, "table=7")
	h.Visitor().Get("/my/games").Redirected()
}
