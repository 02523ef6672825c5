package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/rating"
)

func wantLadder(t *testing.T, s *Store, q LadderQuery, want string) {
	t.Helper()
	if q.Limit == 0 {
		q.Limit = 50
	}
	lines, total, err := s.Ladder(t.Context(), q)
	check(t, err)
	parts := []string{fmt.Sprint(total, ":")}
	for _, line := range lines {
		parts = append(parts, fmt.Sprintf("%d.%s=%d", line.Place, line.Nick, line.Rating))
	}
	if got := strings.Join(parts, " "); got != want {
		t.Errorf("%+v\ngot  %s\nwant %s", q, got, want)
	}
}

func TestLaddersArePagedSearchedAndHideTheBanned(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, now := t.Context(), time.Now()
		ann, bob, andy, dan, eve := newMember(t, s, "Ann"), newMember(t, s, "Bob"), newMember(t, s, "Andy"), newMember(t, s, "Dan"), newMember(t, s, "Eve")
		official, friendly := wonGame(eve, bob, now), wonGame(eve, ann, now)
		official.Official, official.Game, official.Class.Ladder, friendly.Rated = true, "renju", "renju", false
		commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: []Game{wonGame(ann, bob, now), wonGame(andy, dan, now), official, friendly}})

		overall := LadderQuery{Ladder: rating.Overall}
		wantLadder(t, s, overall, "4: 1.Ann=1216 1.Andy=1216 3.Bob=1184 3.Dan=1184")
		wantLadder(t, s, LadderQuery{Ladder: rating.Overall, Span: Span{1, 2}}, "4: 1.Andy=1216 3.Bob=1184")
		wantLadder(t, s, LadderQuery{Ladder: rating.Overall, Span: Span{3, 2}}, "4: 3.Dan=1184")
		wantLadder(t, s, LadderQuery{Ladder: rating.Overall, Span: Span{9, 2}}, "4:")
		wantLadder(t, s, LadderQuery{Ladder: rating.Overall, Search: "AN"}, "2: 1.Ann=1216 1.Andy=1216")
		wantLadder(t, s, LadderQuery{Ladder: rating.Overall, Search: "%"}, "0:")
		wantLadder(t, s, LadderQuery{Ladder: rating.Monthly, Search: "b"}, "1: 5.Bob=1169")
		wantLadder(t, s, LadderQuery{Ladder: rating.Tournament}, "2: 1.Eve=1216 2.Bob=1184")
		wantLadder(t, s, LadderQuery{Ladder: "renju"}, "2: 1.Eve=1216 2.Bob=1184")
		wantRatings(t, s, eve, map[string]int{"tournament": 1216, "monthly": 1215, "renju": 1216})

		check(t, s.Ban(ctx, Sanction{Account: ann.ID, Until: now.Add(time.Hour)}))
		check(t, s.DeleteAccount(ctx, bob.ID))
		wantLadder(t, s, overall, "2: 1.Andy=1216 2.Dan=1184")
		if standings, err := s.Standings(ctx, dan.ID); err != nil || standings[rating.Overall].Place != 2 {
			t.Errorf("%v, %v", standings, err)
		}
		check(t, s.Maintain(ctx, now.Add(2*time.Hour)))
		wantLadder(t, s, overall, "3: 1.Ann=1216 1.Andy=1216 3.Dan=1184")
		ledgertest.Check(t, s.db)
	})
}

func TestTheMonthlyLadderStartsAfreshAtFourOnTheFirst(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ann, bob := newMember(t, s, "Ann"), newMember(t, s, "Bob")
		turn := inPrague("2030-04-01 04:00:00") // the day after the clocks went forward
		commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: []Game{wonGame(ann, bob, turn.Add(-time.Millisecond)), wonGame(bob, ann, turn)}})
		setClock(s, turn)
		wantLadder(t, s, LadderQuery{Ladder: rating.Monthly}, "2: 1.Bob=1216 2.Ann=1184")
		wantLadder(t, s, LadderQuery{Ladder: rating.Monthly, Month: s.Month() - 1}, "2: 1.Ann=1216 2.Bob=1184")
		setClock(s, turn.AddDate(0, 1, 0))
		wantRatings(t, s, ann, map[string]int{"overall": 1199, "gomoku": 1199})
		if months, err := s.LadderMonths(t.Context()); err != nil || fmt.Sprint(months) != "[2030-05 2030-04 2030-03]" {
			t.Errorf("%v, %v", months, err)
		}
	})
}

func TestAProfileCountsOnlyRatedGames(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, now := t.Context(), time.Now()
		ann, bob, cyd := newMember(t, s, "Ann"), newMember(t, s, "bob"), newMember(t, s, "Cyd")
		games := []Game{
			wonGame(ann, bob, now.AddDate(0, -2, 0)), wonGame(ann, bob, now), wonGame(bob, ann, now), wonGame(cyd, ann, now),
			wonGame(cyd, ann, now), wonGame(bob, ann, now), wonGame(bob, ann, now),
		}
		games[2].Result, games[2].Event = "draw", 7
		games[3].End = "abandon"
		games[4].Black, games[4].Game, games[4].Class.Ladder = 1, "pente", "pente" // so Ann won
		games[5].Rated, games[6].Result = false, ""
		commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: games})

		career, err := s.Career(ctx, ann.ID)
		if want := (Career{Tally{3, 1, 1, 1}, Tally{2, 1, 1, 1}, Tally{0, 1, 0, 0}, 1, 2}); err != nil || career != want || career.All.WinPercent() != 60 {
			t.Errorf("%+v, %v", career, err)
		}
		for want, q := range map[string]HistoryQuery{
			"Cyd won,Cyd unfinished,bob drawn,bob won,bob won": {},
			"Cyd unfinished":  {Outcome: Lost},
			"Cyd won":         {Variant: "pente"},
			"bob won,bob won": {Outcome: Won, Opponent: bob.ID},
		} {
			q.Account = ann.ID
			played, total, err := s.History(ctx, q, Span{Limit: 10})
			var got []string
			for _, game := range played {
				got = append(got, game.Opponent+" "+string(game.Outcome))
			}
			visited := 0
			check(t, s.EachRatedGame(ctx, q, func(game Game) error { visited += len(game.Moves) / 9; return nil }))
			if err != nil || strings.Join(got, ",") != want || total != len(got) || visited != total {
				t.Errorf("%+v: %v of %d, %d visited, %v", q, got, total, visited, err)
			}
		}
		if oldest, _, err := s.History(ctx, HistoryQuery{Account: bob.ID}, Span{2, 1}); err != nil || oldest[0].Points != -16 {
			t.Errorf("%+v, %v", oldest, err)
		}
		if latest, err := s.LatestGames(ctx, games[4].Code, 10); err != nil || len(latest) != 4 {
			t.Errorf("%d latest, %v", len(latest), err)
		}
		for sort, first := range map[string]string{"games": "bob", "nick": "bob", "score": "bob", "rating": "Cyd"} {
			met, total, err := s.Opponents(ctx, OpponentsQuery{Account: ann.ID, Sort: sort, Span: Span{Limit: 10}})
			at := slices.IndexFunc(met, func(o Opponent) bool { return o.Account == cyd.ID })
			if err != nil || total != 2 || met[0].Nick != first || met[at].Tally != (Tally{1, 0, 1, 1}) {
				t.Errorf("by %s: %+v, %v", sort, met, err)
			}
		}
		if points, err := s.RatingHistory(ctx, ann.ID, rating.Overall); err != nil || len(points) != 5 || points[0].Rating != 1216 {
			t.Errorf("%v, %v", points, err)
		}
	})
}

func TestCorrectingAndAnnullingAppendToTheLedger(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, lease := t.Context(), takeRoom(t, s, "hall")
		ann, bob := newMember(t, s, "Ann"), newMember(t, s, "Bob")
		first, second := wonGame(ann, bob, time.Now()), wonGame(ann, bob, time.Now())
		commitBatch(t, lease, Batch{Finished: []Game{first, second}})
		want := func(points, won int) {
			t.Helper()
			wantRatings(t, s, ann, map[string]int{"overall": 1200 + points, "monthly": 1200 + points, "gomoku": 1200 + points})
			wantRatings(t, s, bob, map[string]int{"overall": 1200 - points, "monthly": 1200 - points, "gomoku": 1200 - points})
			standings, _ := s.Standings(ctx, ann.ID)
			if career, _ := s.Career(ctx, ann.ID); career.All.Won != won || standings[rating.Overall].Won != won {
				t.Errorf("%+v and %+v, want %d wins", career, standings, won)
			}
		}
		want(16+15, 2)
		journal := Journal{Verdicts: []Verdict{{Game: first.Code, Points: [2]float64{0, 1}}, {Game: "none"}}}
		commitBatch(t, lease, Batch{Extra: []Write{journal.Write(0)}})
		want(-16+15, 1)
		for range 2 {
			check(t, s.SetAnnulled(ctx, 0, first.Code, true, ""))
			want(15, 1)
		}
		check(t, s.SetAnnulled(ctx, 0, second.Code, true, ""))
		wantRatings(t, s, ann, map[string]int{})
		wantLadder(t, s, LadderQuery{Ladder: rating.Overall}, "0:")
		check(t, s.SetAnnulled(ctx, 0, first.Code, false, ""))
		want(-16, 0)

		game, err := s.Game(ctx, first.Code)
		if err != nil || game.End != "arbiter" || !slices.Contains(game.Changes, RatingChange{first.Code, ann.ID, "overall", 1200, 1184}) {
			t.Errorf("%+v, %v", game, err)
		}
		notices, _, err := lease.Poll(ctx)
		if ledger := countRows(t, s, "rating_changes"); err != nil || ledger != 6*6 || !slices.Contains(notices, Notice{Kind: NoticeAccount, Subject: bob.ID}) {
			t.Errorf("%d ledger rows, notices %v, %v", ledger, notices, err)
		}
	})
}
