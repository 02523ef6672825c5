package played_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
)

func TestAProfileCountsOnlyRatedGames(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, now := t.Context(), time.Now()
		ann, bob, cyd := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "bob"), halltest.NewMember(t, s, "Cyd")
		games := []played.Game{
			halltest.WonGame(ann, bob, now.AddDate(0, -2, 0)), halltest.WonGame(ann, bob, now), halltest.WonGame(bob, ann, now), halltest.WonGame(cyd, ann, now),
			halltest.WonGame(cyd, ann, now), halltest.WonGame(bob, ann, now), halltest.WonGame(bob, ann, now),
		}
		games[2].Result, games[2].Event = "draw", 7
		games[3].End = "abandon"
		games[4].Black, games[4].Game, games[4].Class.Ladder = 1, "pente", "pente" // so Ann won
		games[5].Rated, games[6].Result = false, ""
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: games})

		career, err := played.CareerOf(ctx, s, ann.ID)
		want := played.Career{
			All:    played.Tally{Won: 3, Drawn: 1, Lost: 1, Unfinished: 1},
			Month:  played.Tally{Won: 2, Drawn: 1, Lost: 1, Unfinished: 1},
			Events: played.Tally{Won: 0, Drawn: 1, Lost: 0, Unfinished: 0},
			Streak: 1, BestStreak: 2,
		}
		if err != nil || career != want || career.All.WinPercent() != 60 {
			t.Errorf("%+v, %v", career, err)
		}
		for want, q := range map[string]played.HistoryQuery{
			"Cyd won,Cyd unfinished,bob drawn,bob won,bob won": {},
			"Cyd unfinished":  {Outcome: played.Lost},
			"Cyd won":         {Variant: "pente"},
			"bob won,bob won": {Outcome: played.Won, Opponent: bob.ID},
		} {
			q.Account = ann.ID
			past, total, err := played.History(ctx, s, q, store.Span{Limit: 10})
			var got []string
			for _, game := range past {
				got = append(got, game.Opponent+" "+string(game.Outcome))
			}
			visited := 0
			testenv.Check(t, played.EachRated(ctx, s, q, func(game played.Game) error { visited += len(game.Moves) / 9; return nil }))
			if err != nil || strings.Join(got, ",") != want || total != len(got) || visited != total {
				t.Errorf("%+v: %v of %d, %d visited, %v", q, got, total, visited, err)
			}
		}
		if oldest, _, err := played.History(ctx, s, played.HistoryQuery{Account: bob.ID}, store.Span{Offset: 2, Limit: 1}); err != nil || oldest[0].Points != -16 {
			t.Errorf("%+v, %v", oldest, err)
		}
		if latest, err := played.Latest(ctx, s, games[4].Code, 10); err != nil || len(latest) != 4 {
			t.Errorf("%d latest, %v", len(latest), err)
		}
		for sort, first := range map[string]string{"games": "bob", "nick": "bob", "score": "bob", "rating": "Cyd"} {
			met, total, err := played.Opponents(ctx, s, played.OpponentsQuery{Account: ann.ID, Sort: sort, Span: store.Span{Limit: 10}})
			at := slices.IndexFunc(met, func(o played.Opponent) bool { return o.Account == cyd.ID })
			if err != nil || total != 2 || met[0].Nick != first || met[at].Tally != (played.Tally{Won: 1, Drawn: 0, Lost: 1, Unfinished: 1}) {
				t.Errorf("by %s: %+v, %v", sort, met, err)
			}
		}
		if points, err := ranking.History(ctx, s, ann.ID, rating.Overall); err != nil || len(points) != 5 || points[0].Rating != 1216 {
			t.Errorf("%v, %v", points, err)
		}
	})
}

func TestCorrectingAndAnnullingAppendToTheLedger(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, lease := t.Context(), halltest.TakeRoom(t, s, "hall")
		ann, bob := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		first, second := halltest.WonGame(ann, bob, time.Now()), halltest.WonGame(ann, bob, time.Now())
		halltest.Commit(t, lease, leases.Batch{Finished: []played.Game{first, second}})
		want := func(points, won int) {
			t.Helper()
			halltest.WantRatings(t, s, ann, map[string]int{"overall": 1200 + points, "monthly": 1200 + points, "gomoku": 1200 + points})
			halltest.WantRatings(t, s, bob, map[string]int{"overall": 1200 - points, "monthly": 1200 - points, "gomoku": 1200 - points})
			standings, _ := ranking.Standings(ctx, s, ann.ID)
			if career, _ := played.CareerOf(ctx, s, ann.ID); career.All.Won != won || standings[rating.Overall].Won != won {
				t.Errorf("%+v and %+v, want %d wins", career, standings, won)
			}
		}
		want(16+15, 2)
		journal := contests.Journal{Verdicts: []contests.Verdict{{Game: first.Code, Points: [2]float64{0, 1}}, {Game: "none"}}}
		halltest.Commit(t, lease, leases.Batch{Extra: []store.Write{journal.Write(0)}})
		want(-16+15, 1)
		for range 2 {
			testenv.Check(t, played.SetAnnulled(ctx, s, 0, first.Code, true, ""))
			want(15, 1)
		}
		testenv.Check(t, played.SetAnnulled(ctx, s, 0, second.Code, true, ""))
		halltest.WantRatings(t, s, ann, map[string]int{})
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Overall}, "0:")
		testenv.Check(t, played.SetAnnulled(ctx, s, 0, first.Code, false, ""))
		want(-16, 0)

		game, err := played.Find(ctx, s, first.Code)
		if err != nil || game.End != "arbiter" || !slices.Contains(game.Changes, played.RatingChange{Game: first.Code, Account: ann.ID, Ladder: "overall", Before: 1200, After: 1184}) {
			t.Errorf("%+v, %v", game, err)
		}
		notices, _, err := lease.Poll(ctx)
		if ledger := dbtest.CountRows(t, s, "rating_changes"); err != nil || ledger != 6*6 || !slices.Contains(notices, store.Notice{Kind: store.NoticeAccount, Subject: bob.ID}) {
			t.Errorf("%d ledger rows, notices %v, %v", ledger, notices, err)
		}
	})
}

func TestHistoryShowsThePointsOfEachGamesMainLadder(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ann, bob := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		games := make([]played.Game, 5)
		for i := range games {
			games[i] = halltest.WonGame(ann, bob, time.Now())
		}
		games[1].Class.Ladder = "renju" // its own ladder is new, and would give 16
		games[2].Official = true
		games[3].Class = rating.Class{Family: "toy", Ladder: "noughts"}
		games[4].Class, games[4].Official = games[3].Class, true
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: games})
		history, _, err := played.History(t.Context(), s, played.HistoryQuery{Account: bob.ID}, store.Span{Limit: 10})
		testenv.Check(t, err)
		var points []int
		for _, game := range slices.Backward(history) {
			points = append(points, game.Points)
		}
		if want := []int{-16, -15, -16, -16, -15}; !slices.Equal(points, want) {
			t.Errorf("got %v, want %v", points, want)
		}
	})
}
