package played_test

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

func TestOwnGamesAndTheStrongestInPlay(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ann, bob, cyd := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob"), halltest.NewMember(t, s, "Cyd")
		bot, err := users.Create(t.Context(), s, users.NewAccount{Kind: users.Bot, Nick: "Robot"})
		testenv.Check(t, err)
		game := func(code string, winner, loser users.Account, rated bool) played.Game {
			g := halltest.WonGame(winner, loser, time.Now())
			g.Code, g.Rated = code, rated
			return g
		}
		aborted, private := game("aborted", ann, bob, false), game("private", ann, cyd, true)
		aborted.Result, aborted.End, private.Private = "", "abort", true
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{
			Finished: []played.Game{
				game("rated", ann, bob, true), game("friendly", bob, ann, false), game("others", cyd, bob, true), game("bot", ann, bot, false), aborted,
			},
			Started: []played.Game{game("a-weak", bob, cyd, true), game("strong", cyd, ann, true), game("b-friendly", ann, cyd, false), private},
		})
		for _, c := range []struct {
			company played.Company
			span    store.Span
			want    string
		}{
			{"", store.Span{Limit: 9}, "bot friendly rated"},
			{"", store.Span{Offset: 1, Limit: 1}, "friendly"},
			{played.RatedGames, store.Span{Limit: 9}, "rated"},
			{played.FriendlyGames, store.Span{Limit: 9}, "friendly"},
			{played.ProgramGames, store.Span{Limit: 9}, "bot"},
		} {
			games, err := played.Own(t.Context(), s, ann.ID, c.company, c.span)
			testenv.Check(t, err)
			var codes []string
			for _, g := range games {
				codes = append(codes, g.Code)
			}
			if got := strings.Join(codes, " "); got != c.want {
				t.Errorf("%+v: got %q", c, got)
			}
		}
		if code, err := played.Strongest(t.Context(), s, []string{"hall"}); code != "strong" {
			t.Errorf("the strongest game is %q, %v", code, err)
		}
		if code, _ := played.Strongest(t.Context(), s, nil); code != "" {
			t.Errorf("with no room open the strongest game is %q", code)
		}
	})
}
