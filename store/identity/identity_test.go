package identity_test

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/ranking"
)

func TestTheIdentityAndTheTermsAreKeptApart(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, ann := t.Context(), halltest.NewMember(t, s, "Ann")
		testenv.Check(t, identity.Publish(ctx, s, 0, "Rules", ""))
		testenv.Check(t, identity.Save(ctx, s, 0, identity.Identity{OwnName: "Klub", Games: []string{"renju"}}, identity.Logos{192: {1}}))
		got, err := identity.Read(ctx, s.Reader)
		if err != nil || got.Name() != "Klub" || got.Terms != 1 || got.Revision != 2 || !got.HasLogo || got.Offers("pente") || !got.Offers("renju") {
			t.Errorf("read %+v, %v", got, err)
		}
		for range 2 {
			testenv.Check(t, identity.Accept(ctx, s, ann.ID, 1))
		}
		before := dbtest.CountRows(t, s, "terms_accepted")
		testenv.Check(t, privacy.DeleteAccount(ctx, s, ann.ID))
		if after, err := identity.CountAccepted(ctx, s, 1); before != 1 || after != 0 {
			t.Errorf("%d acceptances, and %d after the deletion: %v", before, after, err)
		}
	})
}

func TestMonthsWithoutDecayAreNotMadeUpFor(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		s.Config.DecayPercent = 5
		dbtest.SetClock(s, dbtest.InPrague("2030-01-10 12:00:00"))
		_, err := imports.Run(ctx, s, 0, []imports.Member{{Line: 2, Nick: "Jana", Rating: 2000}}, false)
		testenv.Check(t, err)
		for _, step := range []struct {
			until, want string
			noDecay     bool
		}{{"2030-01-10", "2000", false}, {"2031-01-10", "2000", true}, {"2031-02-10", "1900", false}} {
			testenv.Check(t, identity.Save(ctx, s, 0, identity.Identity{NoDecay: step.noDecay}, nil))
			testenv.Check(t, ranking.Decay(ctx, s, dbtest.InPrague(step.until+" 12:00:00")))
			if n := dbtest.CountRows(t, s, "ratings WHERE rating = "+step.want); n != 1 {
				t.Errorf("on %s the rating is not %s", step.until, step.want)
			}
		}
	})
}
