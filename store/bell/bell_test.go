package bell_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/users"
)

// hall has Jana, who is told things by Jabber, and Karel.
type hall struct {
	*testing.T
	s           *store.Store
	now         time.Time
	jana, karel users.Account
}

func eachHall(t *testing.T, test func(h *hall)) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		h := &hall{T: t, s: s, now: dbtest.InPrague("2026-11-17 12:00:00")}
		s.Config.Now = func() time.Time { return h.now }
		h.jana, h.karel = halltest.NewMember(t, s, "Jana"), halltest.NewMember(t, s, "Karel")
		h.write(func(tx *store.Tx) error { return bell.OpenJabber(t.Context(), tx, h.jana.ID) })
		test(h)
	})
}

func (h *hall) check(err error) { h.Helper(); testenv.Check(h.T, err) }

func (h *hall) write(do func(*store.Tx) error) { h.Helper(); h.check(h.s.Write(h.Context(), do)) }

func (h *hall) wait(d time.Duration) { h.now = h.now.Add(d) }

func (h *hall) post(notices ...bell.Notice) {
	h.Helper()
	h.write(func(tx *store.Tx) error { return bell.Post(h.Context(), tx, notices...) })
}

func (h *hall) turn(code string, step int) bell.Notice {
	return bell.Turn(h.jana.ID, h.karel.ID, code, step, "/play#"+code)
}

// claim wants one parcel with turns such as "a3 b1", or none.
func (h *hall) claim(channel bell.Channel, want string) (p bell.Parcel) {
	h.Helper()
	parcels, err := bell.Claim(h.Context(), h.s, channel, 2)
	h.check(err)
	var got []string
	for _, p = range parcels {
		for _, n := range p.Notices {
			code, step, _ := n.Game()
			got = append(got, fmt.Sprint(code, step))
		}
	}
	if strings.Join(got, " ") != want || len(parcels) > 1 {
		h.Fatalf("%d parcels by %s hold %q, want %q", len(parcels), channel, got, want)
	}
	return p
}

func (h *hall) deliver(channel bell.Channel, want string) {
	h.Helper()
	h.check(bell.Finish(h.Context(), h.s, h.claim(channel, want)))
}

func (h *hall) wantUnread(account users.Account, want int) {
	h.Helper()
	if got, err := bell.Unread(h.Context(), h.s, account.ID); err != nil || got != want {
		h.Fatalf("%s has %d unread, %v; want %d", account.Nick, got, err, want)
	}
}

func TestStaleNoticesAreNotSent(t *testing.T) {
	eachHall(t, func(h *hall) {
		ctx, brief := h.Context(), h.turn("expired", 1)
		brief.Expires = h.now.Add(time.Second)
		h.post(h.turn("played", 1), h.turn("read", 1), brief, h.turn("a", 1), h.turn("a", 3), h.turn("b", 1))
		h.post(bell.Hurry(h.jana.ID, h.karel.ID, "muted", 1, "/", h.now))
		h.write(func(tx *store.Tx) error {
			return errors.Join(bell.Withdraw(ctx, tx, bell.GameKey("played")), bell.Withdraw(ctx, tx, bell.GameKey("b"), h.karel.ID),
				bell.ReadIn(ctx, tx, h.jana.ID, bell.GameKey("read")))
		})
		h.check(bell.Choose(ctx, h.s, h.jana.ID, bell.Jabber, []string{bell.KindTurn}))
		h.wait(time.Second)
		h.deliver(bell.Jabber, "a3 b1")
		h.wantUnread(h.jana, 3)
		h.wait(time.Hour)
		h.claim(bell.Jabber, "")
	})
}

func TestOnlyItsMemberReadsANotice(t *testing.T) {
	eachHall(t, func(h *hall) {
		ctx := h.Context()
		guest, err := users.StartGuest(ctx, h.s, "", "")
		h.check(err)
		h.post(h.turn("a", 1), bell.Hurry(h.jana.ID, h.karel.ID, "b", 1, "/b", h.now), bell.Turn(guest.Account.ID, h.jana.ID, "a", 1, "/"))
		h.wantUnread(guest.Account, 0)
		notices, total, err := bell.List(ctx, h.s, h.jana.ID, store.Span{Limit: 1})
		h.check(err)
		const want = "Little time is left in your game with Karel: move by 17 Nov 2026, 11:00 UTC."
		if got := notices[0].Text(locale.For("en"), time.UTC); total != 2 || got != want {
			h.Fatalf("the first of %d says %q", total, got)
		}
		h.check(bell.Read(ctx, h.s, h.karel.ID, notices[0].ID))
		h.wantUnread(h.jana, 2)
		h.check(bell.Read(ctx, h.s, h.jana.ID, notices[0].ID))
		h.deliver(bell.Jabber, "a1")
	})
}

func TestAParcelIsClaimedOnceAndRetriedWithALimit(t *testing.T) {
	eachHall(t, func(h *hall) {
		h.post(h.turn("a", 1))
		var claims atomic.Int32
		var crowd sync.WaitGroup
		for range 6 {
			crowd.Go(func() {
				parcels, err := bell.Claim(h.Context(), h.s, bell.Jabber, 5)
				if err != nil || len(parcels) > 0 {
					claims.Add(1)
				}
			})
		}
		if crowd.Wait(); claims.Load() != 1 {
			h.Fatalf("%d of 6 were not left empty-handed", claims.Load())
		}
		h.wait(bell.ClaimLife) // its sender has died
		for _, minutes := range []int{4, 16, 64, 256} {
			h.check(bell.Fail(h.Context(), h.s, h.claim(bell.Jabber, "a1")))
			h.wait(time.Duration(minutes)*time.Minute - time.Second)
			h.claim(bell.Jabber, "")
			h.wait(time.Second)
		}
		h.check(bell.Fail(h.Context(), h.s, h.claim(bell.Jabber, "a1")))
		h.wait(24 * time.Hour)
		h.claim(bell.Jabber, "")

		h.post(h.turn("b", 1))
		underway := h.claim(bell.Jabber, "b1")
		h.post(h.turn("b", 3))
		h.check(bell.Finish(h.Context(), h.s, underway))
		h.deliver(bell.Jabber, "b3")
	})
}

func TestADeletedMemberLeavesNoNotice(t *testing.T) {
	eachHall(t, func(h *hall) {
		h.post(h.turn("a", 1), bell.Turn(h.karel.ID, h.jana.ID, "b", 1, "/"))
		h.check(privacy.DeleteAccount(h.Context(), h.s, h.jana.ID))
		h.post(h.turn("c", 1))
		h.wantRows(map[string]int{"bell_notices": 0, "bell_routes": 0, "bell_queue": 0})
	})
}

func TestWhatNobodyDeliversIsPurged(t *testing.T) {
	eachHall(t, func(h *hall) {
		h.post(h.turn("a", 1))
		h.check(bell.Purge(h.Context(), h.s, h.now.Add(time.Hour)))
		h.wantRows(map[string]int{"bell_notices": 1, "bell_queue": 1})
		h.check(bell.Purge(h.Context(), h.s, h.now.Add(bell.Life)))
		h.wantRows(map[string]int{"bell_notices": 0, "bell_routes": 1, "bell_queue": 0})
	})
}

func (h *hall) wantRows(tables map[string]int) {
	h.Helper()
	for table, want := range tables {
		var got int
		if h.check(h.s.Reader.QueryRowContext(h.Context(), `SELECT COUNT(*) FROM `+table).Scan(&got)); got != want {
			h.Errorf("%s has %d rows, want %d", table, got, want)
		}
	}
}
