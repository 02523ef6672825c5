package social

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/users"
)

// TestCommunity shares one database of each kind among its parts, which use their own members.
func TestCommunity(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		start := dbtest.InPrague("2031-05-17 12:00:00")
		for i, part := range []func(*testing.T, *store.Store, time.Time, users.Account, users.Account){
			lettersArePurgedAfterAYear, newcomersAreSlowed, resetLinksExpire, aBlockEndsContact,
		} {
			dbtest.SetClock(s, start)
			part(t, s, start, halltest.NewMember(t, s, fmt.Sprint("ann-", i+2)), halltest.NewMember(t, s, fmt.Sprint("bob-", i+2)))
		}
	})
}

func lettersArePurgedAfterAYear(t *testing.T, s *store.Store, start time.Time, ann, bob users.Account) {
	ctx := t.Context()
	testenv.Check(t, SendLetter(ctx, s, ann.ID, []users.Account{bob, bob}, "old", "🀄"))
	dbtest.SetClock(s, start.AddDate(0, 0, 2))
	testenv.Check(t, SendLetter(ctx, s, ann.ID, []users.Account{bob}, "new", "🀄"))
	testenv.Check(t, PurgeLetters(ctx, s, start.AddDate(1, 0, 1)))
	inbox, err := Inbox(ctx, s, bob.ID, store.Span{Limit: 10})
	testenv.Check(t, err)
	unread, err := UnreadLetters(ctx, s, bob.ID)
	testenv.Check(t, err)
	if len(inbox) != 1 || inbox[0].Subject != "new" || inbox[0].Body != "🀄" || !slices.Equal(inbox[0].To, []string{bob.Nick}) || unread != 1 {
		t.Fatalf("%d unread in %+v", unread, inbox)
	}
	testenv.Check(t, DiscardLetter(ctx, s, ann.ID, inbox[0].ID))
	_, err = OpenLetter(ctx, s, ann.ID, inbox[0].ID)
	dbtest.WantRefusal(t, err, store.ErrNotFound)
	_, err = OpenLetter(ctx, s, bob.ID, inbox[0].ID)
	testenv.Check(t, err)

	testenv.Check(t, users.SetMailFrom(ctx, s, bob.ID, users.MailFromContacts))
	if _, refused := errors.AsType[*NotAcceptedError](SendLetter(ctx, s, ann.ID, []users.Account{bob}, "x", "x")); !refused {
		t.Error("a stranger's letter was accepted")
	}
}

func newcomersAreSlowed(t *testing.T, s *store.Store, start time.Time, ann, _ users.Account) {
	ctx := t.Context()
	id, err := StartTopic(ctx, s, ann.ID, "Openings", "first")
	testenv.Check(t, err)
	posts, err := Posts(ctx, s, 0, id, store.Span{Limit: 10})
	testenv.Check(t, err)
	testenv.Check(t, AddPost(ctx, s, ann.ID, id, "second"))
	testenv.Check(t, DeletePost(ctx, s, ann.ID, posts[0]))
	dbtest.WantRefusal(t, AddPost(ctx, s, ann.ID, id, "deleting earns no more"), ErrTooSoon)

	dbtest.SetClock(s, start.Add(newcomerTime))
	for range 15 {
		testenv.Check(t, AddPost(ctx, s, ann.ID, id, "more"))
	}
	_, err = StartTopic(ctx, s, ann.ID, "One too many", "x")
	dbtest.WantRefusal(t, err, ErrTooSoon)
	testenv.Check(t, Retitle(ctx, s, 0, id, ""))
	if topics, err := Topics(ctx, s, 0, store.Span{Limit: 10}); err != nil || len(topics) != 1 || topics[0].Posts != 16 || topics[0].Title != "" {
		t.Errorf("topics %+v, %v", topics, err)
	}
}

func resetLinksExpire(t *testing.T, s *store.Store, start time.Time, ann, _ users.Account) {
	secret, err := users.NewResetLink(t.Context(), s, ann.ID)
	testenv.Check(t, err)
	dbtest.SetClock(s, start.Add(users.ResetLinkLife))
	dbtest.WantRefusal(t, users.UseResetLink(t.Context(), s, secret, "hash"), store.ErrNotFound)
	dbtest.SetClock(s, start.Add(users.ResetLinkLife-time.Second))
	testenv.Check(t, users.UseResetLink(t.Context(), s, secret, "hash"))
	dbtest.WantRefusal(t, users.UseResetLink(t.Context(), s, secret, "another"), store.ErrNotFound)
}

func aBlockEndsContact(t *testing.T, s *store.Store, _ time.Time, ann, bob users.Account) {
	ctx := t.Context()
	for range 2 { // repeating changes nothing
		testenv.Check(t, SetContact(ctx, s, ann.ID, bob.ID, true))
		testenv.Check(t, SetMark(ctx, s, bob.ID, ann.ID, "fraud"))
	}
	testenv.Check(t, SetBlock(ctx, s, bob.ID, ann.ID, true))
	dbtest.WantRefusal(t, SetContact(ctx, s, ann.ID, bob.ID, true), ErrBlocked)
	relation, err := RelationTo(ctx, s, bob.ID, ann.ID)
	testenv.Check(t, err)
	added, err := AddedBy(ctx, s, bob.ID)
	if err != nil || len(added) != 0 || !relation.Blocked || relation.Mark != "fraud" || len(relation.Marks) != 1 {
		t.Errorf("%+v, added by %v, %v", relation, added, err)
	}
}
