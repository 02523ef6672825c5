package web

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestTheStoneBesideAnOpponentIsTheirs(t *testing.T) {
	h := newHall(t)
	h.play(h.Member("ann"), h.Member("bob"))
	wantInOrder(t, h.Visitor().Get("/players/ann/games"), `class="stone white"`, ">bob<")
	wantInOrder(t, h.Visitor().Get("/players/bob/games"), `class="stone black"`, ">ann<")
}

func TestAnAnnulledGameLeavesTheGraphAndEntersBothAuditLogs(t *testing.T) {
	h := newHall(t)
	ann, mod := h.Member("ann"), h.staff("mod", users.Moderator)
	farmed := h.play(ann, h.Member("bob"))
	h.play(ann, h.Member("cyd"))
	ann.Get("/players/ann").Want(http.StatusOK, "1216", "1231")
	mod.Post("/admin/games/annul", "code", farmed, "reason", "arranged").Redirected()
	ann.Get("/players/ann").Want(http.StatusOK, "1215").Without("1216", "1231")
	mod.Get("/admin/players/ann").Want(http.StatusOK, "Annulled a game", "arranged")
	mod.Get("/admin/players/bob").Want(http.StatusOK, "Annulled a game")
	mod.Get("/admin/players/cyd").Without("Annulled a game")
	mod.Post("/admin/games/reinstate", "code", farmed).Redirected()
	ann.Get("/players/ann").Want(http.StatusOK, "1216", "1231")
}

func TestYourPlaceLeadsToYourLineAmongEqualRatings(t *testing.T) {
	h := newHall(t)
	var winners []*sitetest.Browser
	var games []played.Game
	for i := range 51 {
		winners = append(winners, h.Member(fmt.Sprint("winner", i)))
		games = append(games, newGame(winners[i], h.Member(fmt.Sprint("loser", i))))
	}
	h.commit(leases.Batch{Finished: games})
	winners[49].Get("/ladders").Want(http.StatusOK, `href="?page=1#me"`, `id="me"`)
	winners[50].Get("/ladders").Want(http.StatusOK, `href="?page=2#me"`)
	winners[50].Get("/ladders?page=2").Want(http.StatusOK, `id="me"`)
	if to := h.Visitor().Get("/ladders?page=9").Redirected(); to != "/ladders?page=3" {
		t.Errorf("a page past the end leads to %s", to)
	}
}

func TestTheFrontPageShowsNothingLiveInAnOutage(t *testing.T) {
	h := newHall(t)
	ann := h.Member("ann")
	game := newGame(ann, h.Member("bob"))
	game.Ended, game.Result = time.Time{}, ""
	h.commit(leases.Batch{Started: []played.Game{game}, Presence: map[int64]bool{ann.Account.ID: true}})
	h.Visitor().Get("/").Want(http.StatusOK, "Watch this game", ">ann</a></li>")
	check(t, h.referee().Renew(t.Context(), false))
	uncached := newHall(t, func(c *Config) { c.Store = h.Store })
	uncached.Visitor().Get("/").Want(http.StatusOK, "out of service").Without("Watch this game", `class="online"`)
}
