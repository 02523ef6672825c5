package leases_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/presence"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

func TestOneRefereeHoldsARoomAndADeposedOneWritesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, ann := t.Context(), halltest.NewMember(t, s, "Ann")
		acquire := func(holder string) (*leases.Lease, error) {
			return leases.Acquire(ctx, s, leases.Request{Room: "hall", JID: "jid-" + holder, Holder: holder, TTL: time.Hour})
		}
		first, err := acquire("here")
		testenv.Check(t, err)
		testenv.Check(t, first.Renew(ctx, true))
		halltest.Commit(t, first, leases.Batch{Presence: map[int64]bool{ann.ID: true}})
		if online, err := presence.Online(ctx, s, []int64{ann.ID}); err != nil || online[ann.ID] != "hall" {
			t.Errorf("online: %v, %v", online, err)
		}
		if room, err := presence.FindRoom(ctx, s, "hall"); err != nil || room != (presence.Room{Name: "hall", Referee: "jid-here", Ready: true}) {
			t.Errorf("room: %v, %v", room, err)
		}
		for _, stranger := range []string{"there", ""} {
			if _, err := acquire(stranger); !errors.Is(err, leases.ErrHeld) {
				t.Errorf("holder %q: %v", stranger, err)
			}
		}

		restarted, err := acquire("here")
		testenv.Check(t, err)
		testenv.Check(t, restarted.Renew(ctx, true))
		if crowd, err := presence.CountCrowd(ctx, s, 10); err != nil || crowd.People != 0 {
			t.Errorf("the old referee's people are still online: %v, %v", crowd, err)
		}
		testenv.Check(t, s.Exec(ctx, `UPDATE leases SET expires_at = `+s.SQL.Now+` - 1`))
		if room, _ := presence.FindRoom(ctx, s, "hall"); room.Ready {
			t.Error("a room with an expired lease is ready")
		}
		standby, err := acquire("")
		testenv.Check(t, err)
		for _, deposed := range []*leases.Lease{first, restarted} {
			_, err := deposed.Commit(ctx, &leases.Batch{Actions: []leases.LoggedAction{{Game: "g"}}})
			if renewal := deposed.Renew(ctx, true); !errors.Is(err, leases.ErrFenced) || !errors.Is(renewal, leases.ErrFenced) {
				t.Errorf("commit: %v; renewal: %v", err, renewal)
			}
			testenv.Check(t, deposed.Release(ctx))
		}
		if _, err := acquire(""); !errors.Is(err, leases.ErrHeld) || dbtest.CountRows(t, s, "action_log") != 0 {
			t.Errorf("the deposed referees changed something: %v", err)
		}
		halltest.Commit(t, standby, leases.Batch{})
	})
}

func TestARefereeFrozenInATransactionDoesNotKeepTheStandbyOut(t *testing.T) {
	t.Parallel() // it mostly waits for the server's time-out
	for _, kind := range []scratch.DatabaseKind{scratch.MariaDB, scratch.MySQL} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			s := dbtest.Empty(t, string(kind))
			lease, err := leases.Acquire(t.Context(), s, leases.Request{Room: "hall", TTL: time.Millisecond})
			testenv.Check(t, err)
			batch := &leases.Batch{Actions: []leases.LoggedAction{{Game: "g"}}, Extra: []store.Write{func(context.Context, *store.Tx) error {
				_, err := leases.Acquire(t.Context(), s, leases.Request{Room: "hall", TTL: time.Hour})
				for errors.Is(err, leases.ErrHeld) {
					_, err = leases.Acquire(t.Context(), s, leases.Request{Room: "hall", TTL: time.Hour})
				}
				testenv.Check(t, err)
				return nil
			}}}
			if _, err := lease.Commit(t.Context(), batch); err == nil {
				t.Fatal("the frozen transaction was committed")
			}
			if _, err := lease.Commit(t.Context(), batch); !errors.Is(err, leases.ErrFenced) || dbtest.CountRows(t, s, "action_log") != 0 {
				t.Errorf("after waking: %v", err)
			}
		})
	}
}

func TestATokenAdmitsOnceToItsOwnRoom(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, lease := t.Context(), halltest.TakeRoom(t, s, "hall")
		ann, bob := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		testenv.Check(t, social.SetBlock(ctx, s, ann.ID, bob.ID, true))
		issue := func(account users.Account, room string) (string, int64) {
			session, err := users.StartSession(ctx, s, account, "")
			testenv.Check(t, err)
			token, err := users.IssueToken(ctx, s, session.ID, room)
			testenv.Check(t, err)
			return token, session.ID
		}
		expired, _ := issue(ann, "hall")
		testenv.Check(t, s.Exec(ctx, `UPDATE tokens SET expires_at = expires_at - 60000`))
		good, session := issue(ann, "hall")
		elsewhere, _ := issue(ann, "cellar")
		loggedOut, ended := issue(ann, "hall")
		testenv.Check(t, users.EndSession(ctx, s, ended))
		testenv.Check(t, moderation.Ban(ctx, s, moderation.Sanction{Account: bob.ID, Until: users.Forever}))
		banned, _ := issue(bob, "hall")

		all := []string{expired, good, elsewhere, loggedOut, banned, "invented", col.HashSecret(good)}
		admitted, err := lease.Redeem(ctx, all)
		if got := admitted[good]; err != nil || len(admitted) != 1 || got.Session != session || got.Person.Blocked[bob.ID] != "Bob" {
			t.Errorf("admitted %+v, %v", admitted, err)
		}
		if again, err := lease.Redeem(ctx, all); err != nil || len(again) != 0 {
			t.Errorf("admitted again %+v, %v", again, err)
		}
	})
}

func TestNoNoticeIsMissedWhileManyAreSent(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		send := func(kind string, subject int64) error {
			return s.Write(t.Context(), func(tx *store.Tx) error { tx.Notify(kind, subject); return nil })
		}
		testenv.Check(t, send("before the lease", 0))
		lease := halltest.TakeRoom(t, s, "hall")
		var senders errgroup.Group
		var want, got []int64
		for i := range int64(40) {
			want = append(want, i)
			senders.Go(func() error { return send(store.NoticeAccount, i) })
		}
		sent := make(chan error)
		go func() { sent <- senders.Wait() }()
		for sending := true; sending; {
			select {
			case err := <-sent:
				testenv.Check(t, err)
				sending = false
			case <-time.After(time.Millisecond):
			}
			notices, alive, err := lease.Poll(t.Context())
			if err != nil || alive {
				t.Fatalf("web alive without a beat: %v, %v", alive, err)
			}
			for _, notice := range notices {
				got = append(got, notice.Subject)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("heard %v", got)
		}
		for deadline := time.Now().Add(time.Minute); ; {
			testenv.Check(t, presence.Beat(t.Context(), s))
			if _, alive, err := lease.Poll(t.Context()); alive {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("the beat is not heard: %v", err)
			}
		}
	})
}
