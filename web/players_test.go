package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

func friendly(g *played.Game) { g.Rated = false }

func TestLaddersAreCurrentAfterEveryGame(t *testing.T) {
	h := newHall(t)
	ann, bob, visitor := h.Member("ann"), h.Member("bob"), h.Visitor()
	h.play(ann, bob, friendly)
	visitor.Get("/ladders").Want(http.StatusOK, "Nobody is here yet")
	visitor.Get("/").Want(http.StatusOK, "Nobody is here yet")

	h.play(bob, ann)
	for _, path := range []string{"/", "/ladders", "/ladders/monthly", "/ladders/gomoku"} {
		wantInOrder(t, visitor.Get(path), ">bob<", ">1216<", ">ann<", ">1184<")
	}
	visitor.Get("/ladders/renju").Want(http.StatusOK).Without(">bob<")
	visitor.Get("/ladders?q=AN").Want(http.StatusOK, ">ann<").Without(">bob<")
	ann.Get("/ladders").Want(http.StatusOK, "Your place: 2")
	visitor.Get("/ladders/chess").Want(http.StatusNotFound)
}

func TestPastMonthsAreKept(t *testing.T) {
	h := newHall(t)
	last := h.Store.Month() - 1
	h.play(h.Member("ann"), h.Member("bob"), func(g *played.Game) { g.Ended = last.Begins(time.UTC).Add(time.Hour) })
	h.Visitor().Get("/ladders/monthly").Want(http.StatusOK, `value="`+last.String()+`"`).Without(">ann<")
	h.Visitor().Get("/ladders/monthly?month="+last.String()).Want(http.StatusOK, ">ann<", ">1216<")
	h.Visitor().Get("/ladders/monthly?month=1999-01").Want(http.StatusNotFound)
}

func TestAProfileCountsAndFiltersRatedGames(t *testing.T) {
	h := newHall(t)
	ann, bob, cyril, visitor := h.Member("ann"), h.Member("bob"), h.Member("cyril"), h.Visitor()
	left := h.play(bob, ann, func(g *played.Game) { g.End, g.Moves, g.Actions = "abandon", g.Moves[:3], g.Actions[:3] })
	freestyle := h.play(ann, bob, func(g *played.Game) { g.Game = "freestyle" })
	unlisted := h.play(cyril, ann, friendly)
	last := h.play(ann, cyril)

	profile := bob.Get("/players/ann").Want(http.StatusOK, "<polyline").Without(unlisted)
	wantInOrder(t, profile, "Played", ">3<", "Won", ">2<", "Lost", ">1<", "unfinished", ">1<", "67%", "Winning streak</dt><dd>2", "+1 =0 −1")

	const games = "/players/ann/games"
	wantInOrder(t, visitor.Get(games).Without(unlisted), last, "2 min 5 s", freestyle, left, "Unfinished", "−16")
	visitor.Get(games+"?result=unfinished").Want(http.StatusOK, left).Without(last, freestyle)
	visitor.Get(games+"?game=freestyle").Want(http.StatusOK, freestyle).Without(last, left)
	visitor.Get(games+"?opponent=bob&result=won").Want(http.StatusOK, freestyle).Without(last, left)
	visitor.Get(games+"?opponent=nobody").Want(http.StatusNotFound, "no such player").Without(last)

	wantInOrder(t, visitor.Get("/players/ann/opponents"), ">bob<", games+"?opponent=bob", "+1 =0 −1", ">cyril<")
	wantInOrder(t, visitor.Get("/players/ann/opponents?sort=nick&reverse"), ">cyril<", ">bob<")

	for _, format := range []string{"sgf", "text", "plain"} {
		download := visitor.Get("/players/ann/download?opponent=bob&format=" + format).Want(http.StatusOK)
		file, err := record.Read(strings.NewReader(download.Body), record.Options{})
		if err != nil || len(file.Games) != 2 || len(file.Games[0].Moves()) != 9 {
			t.Errorf("%s does not read back as two games (%v):\n%s", format, err, download.Body)
		}
	}
}

func TestTheFrontPageShowsARatedGameInPlayButNoFriendlyOrPrivateOne(t *testing.T) {
	for _, c := range []struct{ rated, private, shown bool }{{true, false, true}, {false, false, false}, {true, true, false}} {
		h := newHall(t)
		ann := h.Member("ann")
		game := newGame(ann, h.Member("bob"))
		game.Rated, game.Private, game.Table = c.rated, c.private, 7
		h.commit(leases.Batch{
			Started: []played.Game{game}, Actions: []leases.LoggedAction{{Game: game.Code, Line: game.Actions[0]}},
			Presence: map[int64]bool{ann.Account.ID: true},
		})
		news := articles.Article{Kind: articles.News, Slug: "open", Title: "We are open", Body: "Come *in*", Published: time.Now()}
		check(t, articles.Save(t.Context(), h.Store, 0, news))

		page := h.Visitor().Get("/").Want(http.StatusOK, "/play?quick=first", "/play?computer", "1 player online", "1 game in play", "<em>in</em>")
		live := h.Visitor().Get("/live").Want(http.StatusOK, "<svg")
		if strings.Contains(page.Body, "table=7") != c.shown || strings.Contains(live.Body, "table=7") != c.shown {
			t.Errorf("%+v:\n%s", c, live.Body)
		}
	}
}
