package ranking_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/upkeep"
)

func TestLaddersArePagedSearchedAndHideTheBanned(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, now := t.Context(), time.Now()
		ann, bob, andy, dan, eve := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob"), halltest.NewMember(t, s, "Andy"), halltest.NewMember(t, s, "Dan"), halltest.NewMember(t, s, "Eve")
		official, friendly := halltest.WonGame(eve, bob, now), halltest.WonGame(eve, ann, now)
		official.Official, official.Game, official.Class.Ladder, friendly.Rated = true, "renju", "renju", false
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: []played.Game{halltest.WonGame(ann, bob, now), halltest.WonGame(andy, dan, now), official, friendly}})

		overall := ranking.Query{Ladder: rating.Overall}
		halltest.WantLadder(t, s, overall, "4: 1.Ann=1216 1.Andy=1216 3.Bob=1184 3.Dan=1184")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Overall, Span: store.Span{Offset: 1, Limit: 2}}, "4: 1.Andy=1216 3.Bob=1184")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Overall, Span: store.Span{Offset: 3, Limit: 2}}, "4: 3.Dan=1184")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Overall, Span: store.Span{Offset: 9, Limit: 2}}, "4:")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Overall, Search: "AN"}, "2: 1.Ann=1216 1.Andy=1216")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Overall, Search: "%"}, "0:")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Monthly, Search: "b"}, "1: 5.Bob=1169")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Tournament}, "2: 1.Eve=1216 2.Bob=1184")
		halltest.WantLadder(t, s, ranking.Query{Ladder: "renju"}, "2: 1.Eve=1216 2.Bob=1184")
		halltest.WantRatings(t, s, eve, map[string]int{"tournament": 1216, "monthly": 1215, "renju": 1216})

		testenv.Check(t, moderation.Ban(ctx, s, moderation.Sanction{Account: ann.ID, Until: now.Add(time.Hour)}))
		testenv.Check(t, privacy.DeleteAccount(ctx, s, bob.ID))
		halltest.WantLadder(t, s, overall, "2: 1.Andy=1216 2.Dan=1184")
		if standings, err := ranking.Standings(ctx, s, dan.ID); err != nil || standings[rating.Overall].Place != 2 {
			t.Errorf("%v, %v", standings, err)
		}
		testenv.Check(t, upkeep.Run(ctx, s, now.Add(2*time.Hour)))
		halltest.WantLadder(t, s, overall, "3: 1.Ann=1216 1.Andy=1216 3.Dan=1184")
		ledgertest.Check(t, s.Reader)
	})
}

func TestTheMonthlyLadderStartsAfreshAtFourOnTheFirst(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ann, bob := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		turn := dbtest.InPrague("2030-04-01 04:00:00") // the day after the clocks went forward
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: []played.Game{halltest.WonGame(ann, bob, turn.Add(-time.Millisecond)), halltest.WonGame(bob, ann, turn)}})
		dbtest.SetClock(s, turn)
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Monthly}, "2: 1.Bob=1216 2.Ann=1184")
		halltest.WantLadder(t, s, ranking.Query{Ladder: rating.Monthly, Month: s.Month() - 1}, "2: 1.Ann=1216 2.Bob=1184")
		dbtest.SetClock(s, turn.AddDate(0, 1, 0))
		halltest.WantRatings(t, s, ann, map[string]int{"overall": 1199, "gomoku": 1199})
		if months, err := ranking.Months(t.Context(), s); err != nil || fmt.Sprint(months) != "[2030-05 2030-04 2030-03]" {
			t.Errorf("%v, %v", months, err)
		}
	})
}
