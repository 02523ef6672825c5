package imports_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
)

func run(t *testing.T, s *store.Store, adopt bool, want string, members ...imports.Member) []imports.Step {
	t.Helper()
	for i := range members {
		members[i].Line = i + 2
	}
	steps, err := imports.Run(t.Context(), s, 0, members, adopt)
	testenv.Check(t, err)
	var got []imports.Outcome
	for _, step := range steps {
		got = append(got, step.Outcome)
	}
	if fmt.Sprint(got) != "["+want+"]" {
		t.Fatalf("the outcomes are %v, want %s", got, want)
	}
	return steps
}

func wantRating(t *testing.T, s *store.Store, nick string, want int) users.Account {
	t.Helper()
	account, err := users.ByNick(t.Context(), s, nick)
	testenv.Check(t, err)
	standings, err := ranking.Standings(t.Context(), s, account.ID)
	testenv.Check(t, err)
	people, err := users.People(t.Context(), s, []int64{account.ID})
	if got := standings["overall"].Rating; err != nil || got != want || people[account.ID].Ratings["overall"] != want {
		t.Errorf("%s has %d, and %v for the referee, want %d: %v", nick, got, people[account.ID].Ratings, want, err)
	}
	return account
}

var (
	jana = imports.Member{Nick: "Jana", Rating: 2000, Name: "Jana Malá", Email: "jana@example.org", Country: "CZ"}
	petr = imports.Member{Nick: "Petr", Rating: 1600}
	nova = imports.Member{Nick: "Nova"}
)

func TestImportedRatingsCountAtOnceAndASecondRunChangesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		run(t, s, false, "created created created", jana, petr, nova)
		before := dbtest.ContentsOf(t, s.Config)
		run(t, s, false, "unchanged unchanged unchanged", jana, petr, nova)
		before["counters"] = dbtest.ContentsOf(t, s.Config)["counters"] // the ledger's lock counts
		dbtest.WantContents(t, s.Config, before)
		if lines, total, err := ranking.Ladder(t.Context(), s, ranking.Query{Ladder: "overall", Span: store.Span{Limit: 5}}); total != 2 || lines[0].Country != "CZ" {
			t.Errorf("the ladder is %v, %v", lines, err)
		}
		wantRating(t, s, "Nova", 0)
		upset := halltest.WonGame(wantRating(t, s, "Petr", 1600), wantRating(t, s, "Jana", 2000), s.Now())
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: []played.Game{upset}})
		wantRating(t, s, "Petr", 1629)
		testenv.Check(t, played.SetAnnulled(t.Context(), s, 0, upset.Code, true, ""))
		wantRating(t, s, "Petr", 1600)
		if n := dbtest.CountRows(t, s, `stats_rating_changes c JOIN stats_players p ON p.player_id = c.player_id
			WHERE cause = 'import' AND p.rating = c.rating_after`); n != 2 {
			t.Errorf("the views show %d imports", n)
		}
		ledgertest.Check(t, s.Reader)
	})
}

func TestOneRefusedRowStopsAll(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		halltest.NewMember(t, s, "Petr")
		halltest.NewMember(t, s, "Ilona")
		run(t, s, false, "created taken repeated bad-nick reserved", jana, petr,
			imports.Member{Nick: "JANA"}, imports.Member{Nick: "two words"}, imports.Member{Nick: "Guest12"})
		run(t, s, true, "taken", imports.Member{Nick: "llona", Rating: 2400})
		if n := dbtest.CountRows(t, s, "accounts") + dbtest.CountRows(t, s, "ratings"); n != 2 {
			t.Errorf("%d rows are stored", n)
		}
	})
}

func TestAnImportedRatingDoesNotDecayForSixMonths(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		s.Config.DecayPercent = 5
		dbtest.SetClock(s, dbtest.InPrague("2028-01-10 12:00:00"))
		halltest.NewMember(t, s, "Petr")
		dbtest.SetClock(s, dbtest.InPrague("2030-01-10 12:00:00"))
		testenv.Check(t, ranking.Decay(t.Context(), s, s.Now()))
		if steps := run(t, s, true, "created adopted", jana, petr); steps[1].Secret != "" {
			t.Error("an account that has an owner got a claim link")
		}
		testenv.Check(t, ranking.Decay(t.Context(), s, dbtest.InPrague("2030-07-31 12:00:00")))
		wantRating(t, s, "Jana", 2000)
		wantRating(t, s, "Petr", 1600)
		testenv.Check(t, ranking.Decay(t.Context(), s, dbtest.InPrague("2030-08-01 12:00:00")))
		run(t, s, false, "unchanged unchanged", jana, petr)
		wantRating(t, s, "Jana", 1900)
		wantRating(t, s, "Petr", 1520)
	})
}

func TestARowCanBeCorrectedUntilItsAccountIsClaimed(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		wantStale := func(secret string) {
			t.Helper()
			if _, err := imports.Claim(ctx, s, secret, "hash", "", "cs"); !errors.Is(err, store.ErrNotFound) {
				t.Errorf("a stale link gives %v", err)
			}
		}
		first := run(t, s, false, "created created", jana, petr)
		second := run(t, s, false, "corrected", imports.Member{Nick: "jana", Rating: 2100, Email: "right@example.org"})
		wantRating(t, s, "Jana", 2100)
		wantStale(first[0].Secret)
		account, err := imports.Claim(ctx, s, second[0].Secret, "hash", jana.Name, "cs")
		if err != nil || account.Email != "right@example.org" || account.Country != "CZ" {
			t.Fatalf("claimed %+v, %v", account, err)
		}
		wantStale(second[0].Secret)
		run(t, s, false, "kept", jana)
		wantRating(t, s, "Jana", 2100)
		testenv.Check(t, privacy.DeleteAccount(ctx, s, account.ID))
		run(t, s, false, "left", jana)

		renewed, err := imports.RenewLinks(ctx, s, 0)
		if err != nil || len(renewed) != 1 || renewed[0].Nick != "Petr" {
			t.Fatalf("renewed %v, %v", renewed, err)
		}
		wantStale(first[1].Secret)
		dbtest.SetClock(s, s.Now().AddDate(0, 0, imports.LinkDays+1))
		wantStale(renewed[0].Secret)
		ledgertest.Check(t, s.Reader)
	})
}

func TestEachMailIsTakenUntilItIsSettled(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		take := func(want string) imports.Invitation {
			t.Helper()
			testenv.Check(t, imports.QueueMail(ctx, s, "cs"))
			invited, err := imports.TakeMail(ctx, s)
			if invited.Nick != want || (want == "") != errors.Is(err, store.ErrNotFound) {
				t.Fatalf("took %+v, %v, want %q", invited, err, want)
			}
			return invited
		}
		run(t, s, false, "created created", jana, petr)
		take("Jana")
		take("")
		dbtest.SetClock(s, s.Now().AddDate(0, 0, 1))
		invited := take("Jana")
		testenv.Check(t, imports.SettleMail(ctx, s, invited.Account, true))
		dbtest.SetClock(s, s.Now().AddDate(0, 0, 1))
		take("")
		if found, err := imports.ByLink(ctx, s, invited.Secret); err != nil || found.Language != "cs" {
			t.Errorf("the mailed link finds %+v, %v", found, err)
		}
		if got, err := imports.CountProgress(ctx, s); got != (imports.Progress{Imported: 2, Unclaimed: 2, Mailed: 1}) {
			t.Errorf("the progress is %+v, %v", got, err)
		}
	})
}
