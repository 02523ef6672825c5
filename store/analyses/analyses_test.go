package analyses_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/analyses"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/privacy"
)

func TestAnalyses(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		for i, part := range []func(*testing.T, *store.Store, analyses.Analysis){oneOfRacingSavesWins, latestStampsAreKept, roomIsLimited, sharedExportedAndErased} {
			account := halltest.NewMember(t, s, fmt.Sprint("ann", i)).ID
			part(t, s, analyses.Analysis{Account: account, Key: "k", Game: "renju", Name: "花月 🙂", Tree: `{"comment":"🙂"}`})
		}
	})
}

func oneOfRacingSavesWins(t *testing.T, s *store.Store, a analyses.Analysis) {
	for a.Revision = range 2 {
		var racers sync.WaitGroup
		var won atomic.Int32
		for range 4 {
			racers.Go(func() {
				if err := analyses.Save(t.Context(), s, a, "s"); err == nil {
					won.Add(1)
				} else if !errors.Is(err, analyses.ErrChanged) {
					t.Error(err)
				}
			})
		}
		if racers.Wait(); won.Load() != 1 {
			t.Errorf("%d saves from revision %d succeeded", won.Load(), a.Revision)
		}
	}
	testenv.Check(t, analyses.Rename(t.Context(), s, a.Account, a.Key, a.Name))
	testenv.Check(t, analyses.Delete(t.Context(), s, a.Account, a.Key))
	dbtest.WantRefusal(t, analyses.Save(t.Context(), s, a, "s"), store.ErrNotFound)
}

func latestStampsAreKept(t *testing.T, s *store.Store, a analyses.Analysis) {
	save := func(stamp string) {
		testenv.Check(t, analyses.Save(t.Context(), s, a, stamp))
		a.Revision++
	}
	save("oldest")
	save("away")
	save("busy")
	var others []string
	for i := range analyses.MostStamps - 3 {
		others = append(others, fmt.Sprintf(`"%032d":%d`, i, i+4))
	}
	a.Revision = analyses.MostStamps
	testenv.Check(t, s.Exec(t.Context(), `UPDATE analyses SET revision = ?, stamps = REPLACE(stamps, '}', ?) WHERE account_id = ?`,
		a.Revision, ","+strings.Join(others, ",")+"}", a.Account))
	save("busy")
	save("new")
	save("busy")
	found, err := analyses.Find(t.Context(), s, a.Account, a.Key)
	if got := found.Stamps; err != nil || len(got) != analyses.MostStamps || got["oldest"] != 0 || got["away"] != 2 || got["busy"] != a.Revision {
		t.Errorf("the stamps are %v, %v", got, err)
	}
}

func roomIsLimited(t *testing.T, s *store.Store, a analyses.Analysis) {
	ctx, largest, another := t.Context(), a, a
	largest.Tree, another.Key = strings.Repeat("x", analyses.MostBytes), "another"
	testenv.Check(t, analyses.Save(ctx, s, largest, "s"))
	found, err := analyses.Find(ctx, s, a.Account, a.Key)
	if err != nil || found.Tree != largest.Tree {
		t.Errorf("the largest tree came back with %d bytes, %v", len(found.Tree), err)
	}
	testenv.Check(t, s.Exec(ctx, `UPDATE analyses SET bytes = ? WHERE account_id = ?`, analyses.BytesEach, a.Account))
	dbtest.WantRefusal(t, analyses.Save(ctx, s, another, "s"), analyses.ErrFull)
	a.Revision = 1
	testenv.Check(t, analyses.Save(ctx, s, a, "s"))

	var rows [][]any
	for i := range analyses.MostEach - 1 {
		rows = append(rows, []any{a.Account, fmt.Sprint(i), "renju", "", 1, "{}", 0, 0, 0, ""})
	}
	testenv.Check(t, s.Write(ctx, func(tx *store.Tx) error {
		return tx.InsertRows(ctx, `analyses (account_id, own_key, variant, name, revision, stamps, bytes, created_at, changed_at, tree)`, rows, "")
	}))
	dbtest.WantRefusal(t, analyses.Save(ctx, s, another, "s"), analyses.ErrFull)
	a.Revision = 2
	testenv.Check(t, analyses.Save(ctx, s, a, "s"))
	if page, total, err := analyses.Of(ctx, s, a.Account, store.Span{Limit: 1}); err != nil || total != analyses.MostEach || page[0].Key != a.Key {
		t.Errorf("the list has %d and begins with %v, %v", total, page, err)
	}
}

func sharedExportedAndErased(t *testing.T, s *store.Store, a analyses.Analysis) {
	ctx := t.Context()
	testenv.Check(t, analyses.Save(ctx, s, a, "s"))
	_, err := analyses.ByLink(ctx, s, strings.Repeat(" ", 16)) // which MySQL finds equal to no link
	dbtest.WantRefusal(t, err, store.ErrNotFound)
	link, err := analyses.Share(ctx, s, a.Account, a.Key)
	testenv.Check(t, err)
	if shared, err := analyses.ByLink(ctx, s, link); err != nil || shared.Tree != a.Tree || shared.Name != a.Name || shared.Silenced {
		t.Errorf("the link shows %+v, %v", shared, err)
	}
	var export bytes.Buffer
	testenv.Check(t, privacy.Export(ctx, s, a.Account, &export))
	if text := export.String(); !strings.Contains(text, a.Name) || !strings.Contains(text, `{\"comment\":\"🙂\"}`) {
		t.Errorf("the export is %s", text)
	}
	testenv.Check(t, privacy.DeleteAccount(ctx, s, a.Account))
	_, err = analyses.ByLink(ctx, s, link)
	dbtest.WantRefusal(t, err, store.ErrNotFound)
	_, err = analyses.Find(ctx, s, a.Account, a.Key)
	dbtest.WantRefusal(t, err, store.ErrNotFound)
}
