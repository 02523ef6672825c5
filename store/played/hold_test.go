package played_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// pair is two fresh accounts, and the room in which they play.
type pair struct {
	*testing.T
	s             *store.Store
	room          *leases.Lease
	winner, loser users.Account
}

func (p pair) resigned(moves int) played.Game {
	g := halltest.WonGame(p.winner, p.loser, p.s.Now())
	g.End, g.Moves, g.Quick = "resign", slices.Repeat([]string{"h8"}, moves), 9
	return g
}

func (p pair) finish(games ...played.Game) {
	for _, g := range games {
		halltest.Commit(p.T, p.room, leases.Batch{Finished: []played.Game{g}})
	}
}

func (p pair) resign(times, moves int) {
	for range times {
		p.finish(p.resigned(moves))
	}
}

// want takes 0 for a rating that is not earned.
func (p pair) want(rating, held int) {
	p.Helper()
	ratings := map[string]int{}
	if rating != 0 {
		ratings = map[string]int{"overall": rating, "monthly": rating, "gomoku": rating}
	}
	halltest.WantRatings(p.T, p.s, p.winner, ratings)
	p.wantHeld(held)
}

func (p pair) wantHeld(held int) {
	p.Helper()
	holds, _, err := played.Holds(p.Context(), p.s, store.Span{Limit: 50})
	testenv.Check(p.T, err)
	count := 0
	for _, h := range holds {
		if slices.Contains(h.Players[:], p.winner.ID) {
			count = h.Count
		}
	}
	if count != held {
		p.Errorf("%d games are held, want %d", count, held)
	}
}

func (p pair) rule(release bool, last int64) {
	p.Helper()
	_, err := played.RuleOnHold(p.Context(), p.s, played.HoldRuling{Players: [2]int64{p.loser.ID, p.winner.ID}, Last: last, Release: release})
	testenv.Check(p.T, err)
}

func (p pair) wantTold(account users.Account, kinds ...string) {
	p.Helper()
	got, err := query.Values[string](p.Context(), p.s.Reader, `SELECT kind FROM bell_notices WHERE account_id = ?`, account.ID)
	if err != nil || !slices.Equal(got, kinds) {
		p.Errorf("%s is told %v (%v), want %v", account.Nick, got, err, kinds)
	}
}

var holdCases = map[string]func(pair){
	"twenty quick resignations raise nobody until they are released": func(p pair) {
		moderator := halltest.NewMember(p.T, p.s, "Moderator")
		testenv.Check(p.T, moderation.Appoint(p.Context(), p.s, 0, moderator.ID, users.Moderator))
		p.resign(2, 2)
		p.want(1231, 0)
		p.resign(18, 2)
		p.want(0, 20)
		p.wantTold(p.winner, "game.held")
		p.wantTold(p.loser, "game.held")
		p.wantTold(moderator, "hall.points-held")
		for range 2 {
			p.rule(true, math.MaxInt64)
			p.want(1366, 0)
		}
		p.wantTold(p.loser, "game.released")
		p.resign(1, 2) // a release has cleared their record
		p.want(1370, 0)
	},
	"annulled games stay on the record": func(p pair) {
		p.resign(3, 9)
		p.rule(false, math.MaxInt64)
		p.want(0, 0)
		p.resign(1, 9)
		p.want(0, 1)
	},
	"a ruling covers only what its moderator saw": func(p pair) {
		p.resign(3, 2)
		seen, err := query.Value[int64](p.Context(), p.s.Reader, `SELECT MAX(id) FROM games`)
		testenv.Check(p.T, err)
		p.resign(1, 2)
		p.rule(true, seen)
		p.want(1244, 1)
	},
	"games that end in one batch": func(p pair) {
		halltest.Commit(p.T, p.room, leases.Batch{Finished: []played.Game{p.resigned(2), p.resigned(2), p.resigned(30), p.resigned(2)}})
		p.want(1216, 3)
	},
	"a few more moves only put it off": func(p pair) {
		p.resign(7, 12)
		p.want(1286, 0)
		p.resign(1, 18)
		p.want(0, 8)
	},
	"ordinary games are rated at once, also between those who are held": func(p pair) {
		p.resign(3, 2)
		p.resign(20, 19)
		p.want(1366, 3)
	},
	"friends' mishaps among real games are not held, but a run of them is": func(p pair) {
		for range 8 {
			p.resign(1, 4)
			p.resign(3, 40)
		}
		p.wantHeld(0)
		p.resign(8, 4)
		p.wantHeld(16)
	},
	"a beginner who plays to the end loses points like anybody": func(p pair) {
		for range 20 {
			g := p.resigned(13)
			g.End = "five"
			p.finish(g)
		}
		p.want(1366, 0)
	},
	"what is quick depends on the game": func(p pair) {
		for range 3 {
			g := p.resigned(20)
			g.Quick = 20
			p.finish(g)
		}
		p.want(0, 3)
	},
	"events and old games do not count": func(p pair) {
		old, paired := p.resigned(2), p.resigned(2)
		old.Ended, paired.Event = old.Ended.Add(-31*24*time.Hour), 1
		p.finish(old, paired)
		p.resign(1, 2)
		latest := p.resigned(2)
		p.finish(latest)
		if found, err := played.FindFinished(p.Context(), p.s, latest.Code); err != nil || found.Held || len(found.Changes) == 0 {
			p.Errorf("the game is %+v, %v", found, err)
		}
	},
}

func TestFarmedPointsAreHeld(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		dbtest.SetClock(s, dbtest.InPrague("2031-05-17 12:00:00"))
		room, pairs := halltest.TakeRoom(t, s, "hall"), 0
		for name, play := range holdCases {
			pairs++
			t.Run(name, func(t *testing.T) {
				play(pair{t, s, room, halltest.NewMember(t, s, fmt.Sprint("Winner-", pairs+1)), halltest.NewMember(t, s, fmt.Sprint("Loser-", pairs+1))})
			})
		}
	})
}
