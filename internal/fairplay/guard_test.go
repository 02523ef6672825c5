package fairplay

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

var gomoku = game.Spec{Game: "gomoku", Opening: "none"}

// room stores what a referee would.
type room struct {
	testing.TB
	lease *leases.Lease
	lines map[string]int
}

func takeRoom(t testing.TB, s *store.Store, name string) room {
	lease, err := leases.Acquire(t.Context(), s, leases.Request{Room: name, TTL: time.Hour})
	testenv.Check(t, err)
	return room{t, lease, map[string]int{}}
}

func (r room) commit(batch leases.Batch) {
	r.Helper()
	_, err := r.lease.Commit(r.Context(), &batch)
	testenv.Check(r, err)
}

func (r room) log(code, lines string) (logged []leases.LoggedAction) {
	for text := range strings.FieldsSeq(lines) {
		logged = append(logged, leases.LoggedAction{Game: code, Line: game.Line{Player: game.Player(r.lines[code] % 2), Text: text}})
		r.lines[code]++
	}
	return logged
}

func (r room) start(g played.Game, lines string) {
	r.commit(leases.Batch{Started: []played.Game{g}, Actions: r.log(g.Code, lines)})
}

func (r room) play(code, lines string) { r.commit(leases.Batch{Actions: r.log(code, lines)}) }

func keyAfter(t testing.TB, moves string) uint64 {
	play, err := games.Replay(gomoku)
	testenv.Check(t, err)
	testenv.Check(t, play.Continue(strings.Fields(moves)...))
	return play.Key()
}

func TestTheGuardFollowsTheContestedGamesOfEveryRoom(t *testing.T) {
	eachStore(t, func(t *testing.T, s *store.Store) {
		one, other, guard := takeRoom(t, s, "one"), takeRoom(t, s, "other"), NewGuard(s)
		want := func(moves string, want bool) {
			t.Helper()
			var askers sync.WaitGroup
			key := keyAfter(t, moves)
			for _, g := range []*Guard{guard, guard, guard, NewGuard(s)} {
				askers.Go(func() {
					if got, err := g.InPlay(t.Context(), 1, key); err != nil || got != want {
						t.Errorf("%s is in play: %v, %v", moves, got, err)
					}
				})
			}
			askers.Wait()
		}
		const opening = "h8 i9 j8 i8 i7 g9"
		rated := played.Game{Code: "rated", Spec: gomoku, Rated: true, Players: [2]int64{1, 2}}
		one.start(rated, opening)
		want(opening, false)
		one.play("rated", "h9")
		want(opening+" h9", true)
		want("h8 g9 f8 g8 g7 i9 h9", true) // in a mirror
		want("h9 g9 i7 i8 j8 i9 h8", true) // in another order
		want(opening+" h10", false)

		other.start(played.Game{Code: "paired", Spec: gomoku, Event: 1}, opening+" a1")
		other.start(played.Game{Code: "friendly", Spec: gomoku}, opening+" a2")
		other.start(played.Game{Code: "unknown", Spec: game.Spec{Game: "chess"}, Rated: true}, "e4")
		one.play("rated", "h10")
		want(opening+" a1", true)
		want(opening+" a2", false)
		want(opening+" h9", false)
		want(opening+" h9 h10", true)
		other.play("paired", "takeback:1")
		want(opening+" a1", false)

		rated.Ended, rated.End = time.Now(), "abort"
		one.commit(leases.Batch{Finished: []played.Game{rated}})
		want(opening+" h9 h10", false)
	})
}

// BenchmarkGuard is one question in a hall of 1,000 rated games of 20 moves: the first, and a later one.
func BenchmarkGuard(b *testing.B) {
	s := storetest.Open(b, store.Config{Dir: b.TempDir()})
	r := takeRoom(b, s, "one")
	var batch leases.Batch
	for i := range 1000 {
		batch.Started = append(batch.Started, played.Game{Code: fmt.Sprint(i), Spec: gomoku, Rated: true})
		batch.Actions = append(batch.Actions, r.log(fmt.Sprint(i), "h8 i9 j8 i8 i7 g9 h9 h10 j6 k5 j7 j9 k7 h7 l7 m7 l8 i5 m9 n10")...)
	}
	r.commit(batch)
	kept := NewGuard(s)
	for name, guard := range map[string]func() *Guard{"first": func() *Guard { return NewGuard(s) }, "later": func() *Guard { return kept }} {
		b.Run(name, func(b *testing.B) {
			_, err := kept.InPlay(b.Context(), 1)
			for err == nil && b.Loop() {
				_, err = guard().InPlay(b.Context(), 1)
			}
			testenv.Check(b, err)
		})
	}
}
