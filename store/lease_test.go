package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestOneRefereeHoldsARoomAndADeposedOneWritesNothing(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, ann := t.Context(), newMember(t, s, "Ann")
		acquire := func(holder string) (*Lease, error) {
			return s.AcquireLease(ctx, LeaseRequest{Room: "hall", JID: "jid-" + holder, Holder: holder, TTL: time.Hour})
		}
		first, err := acquire("here")
		check(t, err)
		check(t, first.Renew(ctx, true))
		commitBatch(t, first, Batch{Presence: map[int64]bool{ann.ID: true}})
		if online, err := s.Online(ctx, []int64{ann.ID}); err != nil || online[ann.ID] != "hall" {
			t.Errorf("online: %v, %v", online, err)
		}
		if room, err := s.Room(ctx, "hall"); err != nil || room != (Room{"hall", "jid-here", true}) {
			t.Errorf("room: %v, %v", room, err)
		}
		for _, stranger := range []string{"there", ""} {
			if _, err := acquire(stranger); !errors.Is(err, errLeaseHeld) {
				t.Errorf("holder %q: %v", stranger, err)
			}
		}

		restarted, err := acquire("here")
		check(t, err)
		check(t, restarted.Renew(ctx, true))
		if crowd, err := s.Crowd(ctx, 10); err != nil || crowd.People != 0 {
			t.Errorf("the old referee's people are still online: %v, %v", crowd, err)
		}
		check(t, s.exec(ctx, `UPDATE leases SET expires_at = `+s.sql.now+` - 1`))
		if room, _ := s.Room(ctx, "hall"); room.Ready {
			t.Error("a room with an expired lease is ready")
		}
		standby, err := acquire("")
		check(t, err)
		for _, deposed := range []*Lease{first, restarted} {
			_, err := deposed.Commit(ctx, &Batch{Actions: []LoggedAction{{Game: "g"}}})
			if renewal := deposed.Renew(ctx, true); !errors.Is(err, ErrFenced) || !errors.Is(renewal, ErrFenced) {
				t.Errorf("commit: %v; renewal: %v", err, renewal)
			}
			check(t, deposed.Release(ctx))
		}
		if _, err := acquire(""); !errors.Is(err, errLeaseHeld) || countRows(t, s, "action_log") != 0 {
			t.Errorf("the deposed referees changed something: %v", err)
		}
		commitBatch(t, standby, Batch{})
	})
}

func TestARefereeFrozenInATransactionDoesNotKeepTheStandbyOut(t *testing.T) {
	t.Parallel() // it mostly waits for the server's time-out
	for _, kind := range []testenv.DatabaseKind{testenv.MariaDB, testenv.MySQL} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			s := emptyStore(t, string(kind))
			lease, err := s.AcquireLease(t.Context(), LeaseRequest{Room: "hall", TTL: time.Millisecond})
			check(t, err)
			batch := &Batch{Actions: []LoggedAction{{Game: "g"}}, Extra: []Write{{apply: func(context.Context, *tx) error {
				_, err := s.AcquireLease(t.Context(), LeaseRequest{Room: "hall", TTL: time.Hour})
				for errors.Is(err, errLeaseHeld) {
					_, err = s.AcquireLease(t.Context(), LeaseRequest{Room: "hall", TTL: time.Hour})
				}
				check(t, err)
				return nil
			}}}}
			if _, err := lease.Commit(t.Context(), batch); err == nil {
				t.Fatal("the frozen transaction was committed")
			}
			if _, err := lease.Commit(t.Context(), batch); !errors.Is(err, ErrFenced) || countRows(t, s, "action_log") != 0 {
				t.Errorf("after waking: %v", err)
			}
		})
	}
}

func TestATokenAdmitsOnceToItsOwnRoom(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, lease := t.Context(), takeRoom(t, s, "hall")
		ann, bob := newMember(t, s, "Ann"), newMember(t, s, "Bob")
		check(t, s.SetBlock(ctx, ann.ID, bob.ID, true))
		issue := func(account Account, room string) (string, int64) {
			session, err := s.StartSession(ctx, account, "")
			check(t, err)
			token, err := s.IssueToken(ctx, session.ID, room)
			check(t, err)
			return token, session.ID
		}
		expired, _ := issue(ann, "hall")
		check(t, s.exec(ctx, `UPDATE tokens SET expires_at = expires_at - 60000`))
		good, session := issue(ann, "hall")
		elsewhere, _ := issue(ann, "cellar")
		loggedOut, ended := issue(ann, "hall")
		check(t, s.EndSession(ctx, ended))
		check(t, s.Ban(ctx, Sanction{Account: bob.ID, Until: Forever}))
		banned, _ := issue(bob, "hall")

		all := []string{expired, good, elsewhere, loggedOut, banned, "invented", hashSecret(good)}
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
	eachDatabase(t, func(t *testing.T, s *Store) {
		send := func(kind string, subject int64) error {
			return s.write(t.Context(), func(tx *tx) error { tx.notify(kind, subject, ""); return nil })
		}
		check(t, send("before the lease", 0))
		lease := takeRoom(t, s, "hall")
		var senders errgroup.Group
		var want, got []int64
		for i := range int64(40) {
			want = append(want, i)
			senders.Go(func() error { return send(NoticeAccount, i) })
		}
		sent := make(chan error)
		go func() { sent <- senders.Wait() }()
		for sending := true; sending; {
			select {
			case err := <-sent:
				check(t, err)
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
			check(t, s.Beat(t.Context()))
			if _, alive, err := lease.Poll(t.Context()); alive {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("the beat is not heard: %v", err)
			}
		}
	})
}

func TestOneRefusalInAGroupFailsNoOtherWrite(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		var crowd sync.WaitGroup
		errs := make([]error, 40)
		for i := range errs {
			crowd.Go(func() { _, errs[i] = s.CreateAccount(t.Context(), NewAccount{Nick: fmt.Sprint("Twin", i/2)}) })
		}
		crowd.Wait()
		for pair := range slices.Chunk(errs, 2) {
			if !slices.Contains(pair, nil) || !errors.Is(errors.Join(pair...), ErrNickTaken) {
				t.Errorf("one nickname twice: %v", pair)
			}
		}
	})
}

func TestARefereePassesTheQueueForSQLitesWriter(t *testing.T) {
	turns := newTurns()
	check(t, turns.take(t.Context(), false))
	var order []string
	var writers sync.WaitGroup
	for i, name := range []string{"page", "page", "page", "referee", "referee"} {
		writers.Go(func() {
			if turns.take(t.Context(), name == "referee") == nil {
				order = append(order, name)
				turns.pass()
			}
		})
		for waiting := 0; waiting <= i; time.Sleep(time.Millisecond) {
			turns.mu.Lock()
			waiting = len(turns.urgent) + len(turns.ordinary)
			turns.mu.Unlock()
		}
	}
	gaveUp, cancel := context.WithCancel(t.Context())
	cancel()
	if err := turns.take(gaveUp, true); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	turns.pass()
	writers.Wait()
	if want := []string{"referee", "page", "referee", "page", "page"}; !slices.Equal(order, want) {
		t.Errorf("order %v, want %v", order, want)
	}
}
