package explorer

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/backups"
	index "github.com/herna-hall/herna/store/explorer"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
)

func TestTheIndexFollowsTheHallsGames(t *testing.T) {
	onEachDatabase(t, func(h hall) {
		t, s, ctx := h.t, h.Store, h.t.Context()
		ann, bob := storetest.Member(t, s, "Ann"), storetest.Member(t, s, "Bob")
		friendly, swapped, early := storetest.Won("friendly", ann, bob), storetest.Won("swapped", ann, bob), storetest.Won("early", ann, bob)
		friendly.Rated = false
		swapped.Opening, swapped.Black = "swap2", 1
		early.Opening, early.NoColours, early.Moves, early.End = "swap2", true, []string{"g7"}, "resign"
		storetest.Finish(t, s, storetest.Won("first", ann, bob), friendly)
		h.catchUp()
		h.want("gomoku", unfiltered, "1 +1=0-0 h8:1")
		storetest.Finish(t, s, swapped, early)
		h.catchUp()
		h.want("gomoku", unfiltered, "3 +2=0-0 h8:2 i9:1")
		h.want("gomoku h8 o15", index.Question{Player: "ann", Colour: "white"}, "1 +1=0-0 g8:1")
		h.want("gomoku", index.Question{Opening: h.Tracer.Opening(swapped.Spec)}, "2 +1=0-0 h8:1 i9:1")
		h.want("gomoku", index.Question{Rating: 1200}, "3 +2=0-0 h8:2 i9:1")
		h.want("gomoku", index.Question{Rating: 1201}, "0 +0=0-0")
		h.want("gomoku", index.Question{Sources: []index.Source{index.Collected}}, "0 +0=0-0")

		testenv.Check(t, played.SetAnnulled(ctx, s, 0, "early", true, "test"))
		h.wantListed(firstTen, "Bob-Ann Ann-Bob") // even before the index has followed
		testenv.Check(t, s.Write(ctx, func(tx *store.Tx) error {
			return played.Revise(ctx, tx, "first", audit.Deed{Action: "correct"}, func(g *played.Game) { g.Result = "draw" })
		}))
		h.catchUp()
		h.want("gomoku", unfiltered, "2 +1=1-0 h8:2")
		testenv.Check(t, played.SetAnnulled(ctx, s, 0, "early", false, "test"))
		h.catchUp()
		h.want("gomoku", index.Question{Player: "Bob"}, "3 +1=1-0 h8:2 i9:1")

		testenv.Check(t, privacy.DeleteAccount(ctx, s, bob.ID))
		gone := privacy.DeletedNick(bob.ID)
		h.wantListed(index.Question{Span: store.Span{Offset: 1, Limit: 1}}, gone+"-Ann")
		h.want("gomoku", index.Question{Player: "Bob"}, "0 +0=0-0")
		h.want("gomoku", index.Question{Player: gone}, "0 +0=0-0")
	})
}

func TestAGameThatIsCommittedLateIsFound(t *testing.T) {
	h := newHall(t, store.Config{})
	ann, bob := storetest.Member(t, h.Store, "Ann"), storetest.Member(t, h.Store, "Bob")
	storetest.Finish(t, h.Store, storetest.Won("late", ann, bob), storetest.Won("next", ann, bob))
	testenv.Check(t, h.Store.Exec(t.Context(), `CREATE TABLE aside AS SELECT * FROM games WHERE code = 'late'; DELETE FROM games WHERE code = 'late'`))
	h.catchUp()
	h.want("gomoku", unfiltered, "1 +1=0-0 h8:1")
	testenv.Check(t, h.Store.Exec(t.Context(), `INSERT INTO games SELECT * FROM aside`))
	h.catchUp()
	h.want("gomoku", unfiltered, "2 +2=0-0 h8:2")
}

func named(moves, black, white string, rating int) index.Game {
	g := gameOf("gomoku", moves, "black")
	g.Black, g.White, g.Rating = black, white, rating
	return g
}

func TestCollections(t *testing.T) {
	onEachDatabase(t, func(h hall) {
		t, ctx := h.t, h.t.Context()
		first := h.add("old", named("h8 i9 j8", "Jan Novák", "Li", 0), named("h8 g7 f8", "li", "NOVÁK, Jan", 0), named("h8 i9 j8", "Eva", "Li", 2000))
		second := h.add("new", named("h8 i7 j8", "", "", 0), named("j8 i9 h8", "", "", 0), named("j8 i9 h8", "Eva", "Li", 0))
		if first != 2 || second != 1 {
			t.Errorf("added %d and %d games", first, second)
		}
		h.catchUp()
		h.want("gomoku h8 i9 j8", unfiltered, "3 +3=0-0")
		h.want("gomoku", index.Question{Player: "novák jan"}, "1 +1=0-0 h8:1")
		h.wantListed(firstTen, "Eva-Li - Jan Novák-Li")

		if removed, err := h.Remove(ctx, "old"); removed != 2 || err != nil {
			t.Fatalf("removed %d: %v", removed, err)
		}
		h.catchUp()
		h.want("gomoku h8 i9 j8", unfiltered, "1 +1=0-0")
		if left, err := index.Collections(ctx, h.Store); err != nil || len(left) != 1 || left[0].Name != "new" || left[0].Games != 1 {
			t.Errorf("left %v: %v", left, err)
		}

		testenv.Check(t, h.Store.Exec(ctx, `DELETE FROM explorer_pages`))
		testenv.Check(t, h.Outdate(ctx))
		h.catchUp()
		h.want("gomoku h8 i9 j8", unfiltered, "1 +1=0-0")
	})
}

func manyGames(from, to int) (all []index.Game) {
	for i := from; i < to; i++ {
		all = append(all, named("h8 "+game.Point(i%7, i/7%15)+" o1 o3", fmt.Sprint(i), "", i*37%101))
	}
	return all
}

func TestTheHighestRatedAreListedAndSpansStayFew(t *testing.T) {
	h := newHall(t, store.Config{})
	for i := range 101 {
		h.add("a", manyGames(i, i+1)...)
		h.catchUp()
	}
	h.wantListed(index.Question{Span: store.Span{Offset: 1, Limit: 3}}, "60- 90- 19-")
	for _, player := range []string{"0", "50", "100"} {
		h.wantListed(index.Question{Player: player, Span: firstTen.Span}, player+"-")
	}
	if spans, pages := h.count("explorer_spans"), h.count("explorer_pages"); spans > 12 || pages > 12 {
		t.Errorf("%d spans with %d pages", spans, pages)
	}
}

func TestIndexersMayBeInterruptedAndMayMeet(t *testing.T) {
	onEachDatabase(t, func(h hall) {
		h.SpanEntries = 100
		h.add("a", manyGames(0, 100)...)
		ctx, interrupt := context.WithCancel(h.t.Context())
		h.Progress = func(int64, int64) { interrupt() }
		if err := h.CatchUp(ctx, index.Collected); err == nil || h.count("explorer_spans") != 1 {
			h.t.Fatalf("it went on: %v", err)
		}
		var all sync.WaitGroup
		for range 3 {
			all.Go(func() {
				other := index.NewIndexer(h.Index)
				other.SpanEntries = 100
				if err := other.CatchUp(h.t.Context(), index.Collected); err != nil {
					h.t.Error(err)
				}
			})
		}
		all.Wait()
		h.want("gomoku", unfiltered, "100 +100=0-0 h8:100")
	})
}

type laterTracer struct{ tracer }

func (laterTracer) Version() uint32 { return version() + 1 }

func TestAnotherReleasesIndexIsMadeAnew(t *testing.T) {
	h := newHall(t, store.Config{})
	h.add("a", manyGames(0, 3)...)
	h.catchUp()
	h.Indexer = index.NewIndexer(index.Index{Store: h.Store, Tracer: laterTracer{}, Crowded: h.Crowded})
	if a := h.ask(game.Spec{Game: "gomoku"}, nil, unfiltered); a.Total != 0 || !a.Indexing {
		t.Errorf("answered %+v from the old index", a)
	}
	testenv.Check(t, h.Store.Exec(t.Context(), `DELETE FROM job_leases`))
	h.catchUp()
	h.want("gomoku", unfiltered, "3 +3=0-0 h8:3")
}

func TestABackupHasTheGamesAndNotTheIndex(t *testing.T) {
	h := newHall(t, store.Config{})
	storetest.Finish(t, h.Store, storetest.Won("first", storetest.Member(t, h.Store, "Ann"), storetest.Member(t, h.Store, "Bob")))
	h.add("a", manyGames(0, 3)...)
	h.catchUp()
	var backup bytes.Buffer
	testenv.Check(t, backups.Write(t.Context(), h.Store.Config, &backup, nil))
	config := store.Config{Dir: t.TempDir()}
	testenv.Check(t, backups.Restore(t.Context(), config, strings.NewReader(backup.String()), backups.RestoreOptions{}))
	restored := newHall(t, config)
	if rows := restored.count("explorer_pages") + restored.count("explorer_spans") + restored.count("job_leases"); rows != 0 {
		t.Errorf("the backup had %d rows of the index", rows)
	}
	restored.catchUp()
	restored.want("gomoku", unfiltered, "4 +4=0-0 h8:4")
	if added := restored.add("again", manyGames(0, 3)...); added != 0 {
		t.Errorf("%d twins were not known after the restore", added)
	}
}
