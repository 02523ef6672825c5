package gateway_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/privacy"
)

func TestGateway(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		oneProcessHoldsTheLease(t, s)
		aCodeLinksOnce(t, s)
		aBoardKeepsItsFirstTime(t, s)
	})
}

func oneProcessHoldsTheLease(t *testing.T, s *store.Store) {
	ctx := t.Context()
	acquire := func(holder string) (*gateway.Lease, error) {
		return gateway.Acquire(ctx, s, gateway.Request{Address: "hall@example.org", Holder: holder, TTL: time.Hour})
	}
	wantState := func(address string, up bool) {
		t.Helper()
		if state, err := gateway.Status(ctx, s); err != nil || state.Address != address || state.Up != up {
			t.Errorf("the state is %+v, %v", state, err)
		}
	}
	wantState("", false)
	deposed, err := acquire("here")
	testenv.Check(t, err)
	_, err = acquire("there")
	dbtest.WantRefusal(t, err, gateway.ErrHeld)
	restarted, err := acquire("here")
	testenv.Check(t, err)
	dbtest.WantRefusal(t, deposed.Renew(ctx, gateway.State{}), gateway.ErrHeld)
	_, err = deposed.Once(ctx, "h8")
	dbtest.WantRefusal(t, err, gateway.ErrHeld)
	for _, want := range []bool{true, false} {
		if first, err := restarted.Once(ctx, "h8"); first != want || err != nil {
			t.Errorf("first: %v, %v", first, err)
		}
	}
	testenv.Check(t, restarted.Renew(ctx, gateway.State{Up: true}))
	testenv.Check(t, gateway.Retire(ctx, s))
	wantState("hall@example.org", true)
	testenv.Check(t, restarted.Release(ctx))
	wantState("hall@example.org", false)
	testenv.Check(t, gateway.Retire(ctx, s))
	wantState("", false)
	_, err = acquire("there")
	testenv.Check(t, err)
}

func newCode(t *testing.T, s *store.Store, account int64) string {
	code, err := gateway.NewCode(t.Context(), s, account)
	testenv.Check(t, err)
	return code
}

func aCodeLinksOnce(t *testing.T, s *store.Store) {
	ctx, ann, bob := t.Context(), halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
	link := func(code, jid string) error { _, err := gateway.Link(ctx, s, code, jid); return err }
	replaced, expired := newCode(t, s, ann.ID), newCode(t, s, ann.ID)
	dbtest.WantRefusal(t, link(replaced, "ann@example.org"), store.ErrNotFound)
	dbtest.SetClock(s, s.Now().Add(gateway.CodeLife))
	dbtest.WantRefusal(t, link(expired, "ann@example.org"), store.ErrNotFound)
	overheard := newCode(t, s, ann.ID)
	testenv.Check(t, gateway.VoidCode(ctx, s, overheard))
	dbtest.WantRefusal(t, link(overheard, "ann@example.org"), store.ErrNotFound)

	code := newCode(t, s, ann.ID)
	testenv.Check(t, link(strings.ToLower(code), "old@example.org"))
	dbtest.WantRefusal(t, link(code, "eve@example.org"), store.ErrNotFound)
	testenv.Check(t, link(newCode(t, s, ann.ID), "žofie@example.org"))
	dbtest.WantRefusal(t, link(newCode(t, s, bob.ID), "žofie@example.org"), gateway.ErrLinkedElsewhere)
	for _, jid := range []string{"old@example.org", "zofie@example.org"} {
		_, err := gateway.ByJID(ctx, s, jid)
		dbtest.WantRefusal(t, err, store.ErrNotFound)
	}

	var export bytes.Buffer
	if testenv.Check(t, privacy.Export(ctx, s, ann.ID, &export)); !strings.Contains(export.String(), "žofie@example.org") {
		t.Error("the export lacks the address")
	}
	testenv.Check(t, privacy.DeleteAccount(ctx, s, ann.ID))
	if dbtest.CountRows(t, s, "jabber_links") != 0 {
		t.Error("a deleted account's address stays")
	}
}

func aBoardKeepsItsFirstTime(t *testing.T, s *store.Store) {
	ctx, began := t.Context(), s.Now().Truncate(time.Second)
	m, err := gateway.Link(ctx, s, newCode(t, s, halltest.NewMember(t, s, "Cyril").ID), "cyril@example.org")
	testenv.Check(t, err)
	for second, want := range []struct{ step, shown int64 }{{4, 0}, {4, 0}, {6, 2}} {
		testenv.Check(t, gateway.Show(ctx, s, m, gateway.Board{Game: 7, Step: want.step, At: began.Add(time.Duration(second) * time.Second)}))
		if got, err := gateway.LastBoard(ctx, s, m.ID, 7); err != nil || got.Step != want.step || got.At.Unix()-began.Unix() != want.shown {
			t.Errorf("after %d s: %+v, %v", second, got, err)
		}
	}
	testenv.Check(t, gateway.Purge(ctx, s, began.Add(gateway.Memory+time.Minute)))
	for _, table := range []string{"jabber_boards", "jabber_codes", "jabber_done"} {
		if dbtest.CountRows(t, s, table) != 0 {
			t.Errorf("%s is not purged", table)
		}
	}
}
