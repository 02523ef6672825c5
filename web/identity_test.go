package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestEachGamesLadderComesFirst(t *testing.T) {
	h := newHall(t)
	ann, bob, visitor := h.Member("ann"), h.Member("bob"), h.Visitor()
	_, err := imports.Run(t.Context(), h.Store, 0, []imports.Member{{Line: 2, Nick: "Sokol", Rating: 2140}}, false)
	sitetest.Check(t, err)
	visitor.Get("/").Want(http.StatusOK, "/ladders/overall", ">2140<").Without("/ladders/gomoku")
	visitor.Get("/players/Sokol").Want(http.StatusOK, `"more-ladders" open`, ">2140<")

	h.play(ann, bob)
	wantInOrder(t, visitor.Get("/"), "/ladders/gomoku", "/ladders/overall")
	profile := visitor.Get("/players/ann").Without(`"more-ladders" open`)
	wantInOrder(t, profile, `ladder=gomoku" aria-current`, "More ladders", "ladder=overall")

	h.play(ann, bob, func(g *played.Game) { g.Game, g.Class.Ladder = "renju", "renju" })
	wantInOrder(t, visitor.Get("/").Without("/ladders/overall"), "/ladders/gomoku", "/ladders/renju")
}

func TestEventsKeepToTheGamesOnOfferAndLettersToTheHallsName(t *testing.T) {
	h := newHall(t)
	admin, ann := h.Member("Secretary"), h.Member("ann")
	sitetest.Check(t, moderation.Appoint(t.Context(), h.Store, 0, admin.Account.ID, users.Admin))
	form := func(game string) []string {
		return []string{
			"name", "Cup", "starts", time.Now().AddDate(0, 0, 2).Format("2006-01-02T12:00"), "zone", "UTC", "game", game,
			"minutes", "5", "format", "swiss", "rounds", "1",
		}
	}
	announced := admin.Post("/events/new", form("gomoku/none")...).Redirected()
	admin.Post("/admin/hall", "name", "Renju Club", "colour", "#35241a", "game", "renju").Redirected()

	admin.Get("/events/new").Want(http.StatusOK, `"renju/`).Without(`"gomoku/`)
	admin.Post("/events/new", form("gomoku/none")...).Want(http.StatusUnprocessableEntity, "does not offer")
	admin.Post("/events/new", form("renju/none")...).Redirected()
	admin.Get(announced+"/edit").Want(http.StatusOK, `"gomoku/none" selected`).Without(`"pente/`)
	admin.Post(announced+"/edit", form("pente/none")...).Want(http.StatusUnprocessableEntity, "does not offer")
	admin.Post(announced+"/edit", form("gomoku/none")...).Redirected()

	ann.Post(announced, "do", "enter").Redirected()
	sitetest.Check(t, contests.ChangeTournament(t.Context(), h.Store, 1, func(e *contests.Tournament) error {
		e.Status, e.Ended = contests.Cancelled, time.Now()
		return nil
	}))
	sitetest.Check(t, contests.TellCalledOff(t.Context(), h.Store, func(contests.Event, string) (string, string) { return "Called off", "Sorry" }))
	for _, path := range []string{"/mail", "/mail/1"} {
		wantInOrder(t, ann.Get(path).Without("Herna", "Reply"), "Called off", "Renju Club")
	}
}

func TestImportedRatingsGoOnTheirGamesLadder(t *testing.T) {
	h := newHall(t)
	run := func(game, row string) error {
		return MemberImport{Store: h.Store, Encoding: "utf-8", Game: game, Out: io.Discard, Notes: io.Discard}.Run(t.Context(), strings.NewReader("nick,rating\n"+row))
	}
	wantRatings := func(nick, wanted string) {
		t.Helper()
		account, err := users.ByNick(t.Context(), h.Store, nick)
		sitetest.Check(t, err)
		standings, err := ranking.Standings(t.Context(), h.Store, account.ID)
		sitetest.Check(t, err)
		ratings := map[string]int{}
		for ladder, line := range standings {
			ratings[ladder] = line.Rating
		}
		if fmt.Sprint(ratings) != "map["+wanted+"]" {
			t.Errorf("%s has %v, want %s", nick, ratings, wanted)
		}
	}
	sitetest.Check(t, run("", "Sokol,2140"))
	wantRatings("Sokol", "overall:2140")
	sitetest.Check(t, errors.Join(run("renju", "Sokol,2140"), run("renju", "Sokol,2140")))
	wantRatings("Sokol", "overall:2140 renju:2140")
	sitetest.Check(t, run("", "Sokol,2150"))
	wantRatings("Sokol", "overall:2150 renju:2150")
	if err := run("chess", "Kos,1900"); err == nil || !strings.Contains(err.Error(), "choose from gomoku") {
		t.Errorf("an unknown game gives %v", err)
	}

	admin := h.Member("Secretary")
	sitetest.Check(t, moderation.Appoint(t.Context(), h.Store, 0, admin.Account.ID, users.Admin))
	admin.Post("/admin/hall", "colour", "#35241a", "game", "reversi").Redirected()
	sitetest.Check(t, run("", "Kos,1900"))
	wantRatings("Kos", "reversi:1900")
}
