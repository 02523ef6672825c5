package challenges_test

import (
	"testing"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/leases"
)

func TestAChallengeFromARemovedRoomBeginsItsGameInOneThatExists(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		h := hall{t, s}
		ann, bob := h.member("Ann"), h.member("Bob")
		code := h.post(ann, bob, 3).Code
		_, _, err := leases.Rehome(t.Context(), s, []string{"attic"})
		h.check(err)
		h.refused(nil)(challenges.Take(t.Context(), s, code, bob, ""))
		g, err := correspondence.Find(t.Context(), s, code)
		h.check(err)
		h.want("its home", g.Room, "attic")
	})
}
