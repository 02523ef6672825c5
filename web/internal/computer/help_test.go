package computer

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/fiveanalysis"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const openThree = `{"game":"gomoku","moves":["h8","a1","i8","a15","j8","o1"]}`

func decode[T any](t *testing.T, answer sitetest.Answer) (value T) {
	t.Helper()
	sitetest.Check(t, json.Unmarshal([]byte(answer.Want(200).Body), &value))
	return value
}

// commit stores batches as a referee would.
func commit(t *testing.T, h *sitetest.Hall, batches ...leases.Batch) {
	t.Helper()
	lease, err := leases.Acquire(t.Context(), h.Store, leases.Request{Room: "main", JID: "referee", TTL: time.Hour})
	sitetest.Check(t, err)
	for _, batch := range batches {
		_, err := lease.Commit(t.Context(), &batch)
		sitetest.Check(t, err)
	}
}

func gameOf(code string, one, other *sitetest.Browser) played.Game {
	return played.Game{
		Code: code, Room: "main", Table: 1, Spec: game.Spec{Game: "gomoku", Opening: "none"}, Started: time.Now(),
		Players: [2]int64{one.Account.ID, other.Account.ID},
	}
}

func TestHints(t *testing.T) {
	visitor := sitetest.New(t, Mount, fiveanalysis.Mount).Visitor()
	advice := decode[engine.Advice](t, visitor.Call("POST", "/api/v1/hints", openThree))
	if advice.At != "g8" && advice.At != "k8" || advice.Chance != 100 || len(advice.Win) != 3 {
		t.Errorf("the advice is %+v", advice)
	}
	visitor.Call("POST", "/api/v1/hints", `{"game":"renju","size":9,"white":["a1","a2","a3","a4"],"next":"white"}`).Want(200, `"at":"a5"`)
	visitor.Call("POST", "/api/v1/hints", `{"game":"gomoku","moves":["pass","a1","pass","a2","pass","a3","pass","a4","pass"]}`).Want(200, `"at":"a5","chance":0`)
	for body, code := range map[string]string{
		`{"game":"chess"}`:                      "unknown-game",
		`{"game":"gomoku","size":26}`:           "bad-size",
		`{"game":"gomoku","black":["8h"]}`:      "bad-point",
		`{"game":"gomoku","moves":["h8","h8"]}`: "occupied",
		`{"game":"gomoku","moves":["a1","b1","a2","b2","a3","b3","a4","b4","a5"]}`: "game-over",
	} {
		visitor.Call("POST", "/api/v1/hints", body).Want(400, code)
	}
}

func TestReviewOfAStoredGame(t *testing.T) {
	h := sitetest.New(t, Mount, fiveanalysis.Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	past, running := gameOf("played", ann, bob), gameOf("running", ann, bob)
	over := past
	over.Ended, over.End, over.Result, over.Moves = time.Now(), "resign", "black", strings.Fields("h8 a1 i8")
	storetest.SetLog(&over, over.Spec, "h8 a1 i8")
	commit(t, h, leases.Batch{Started: []played.Game{past, running}}, leases.Batch{Finished: []played.Game{over}})

	ann.Call("POST", "/api/v1/games/running/review", "").Want(409, "game-running")
	ann.Call("POST", "/api/v1/games/unknown/review", "").Want(404)
	var progress game.Progress
	for progress.Review == nil {
		before := progress.Done
		if progress = decode[game.Progress](t, ann.Call("POST", "/api/v1/games/played/review", "")); progress.Done <= before {
			t.Fatalf("no progress from %d: %+v", before, progress)
		}
	}
	if review := progress.Review; len(review.Chances) != 4 || review.Losing == nil || review.Losing.Played != "a1" {
		t.Errorf("the review is %+v", review)
	}
}

func TestNoHelpDuringARatedGame(t *testing.T) {
	h := sitetest.New(t, Mount, fiveanalysis.Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	rated := gameOf("rated", ann, bob)
	rated.Rated = true
	commit(t, h, leases.Batch{Started: []played.Game{rated}})
	for _, player := range []*sitetest.Browser{ann, bob} {
		player.Call("POST", "/api/v1/hints", openThree).Want(403, "playing-rated")
		player.Call("POST", "/api/v1/games/any/review", "").Want(403, "playing-rated")
	}
	h.Member("eva").Call("POST", "/api/v1/hints", openThree).Want(200)
}

func TestAClassOfFortyGetsItsHints(t *testing.T) {
	h := sitetest.New(t, Mount, fiveanalysis.Mount)
	for range 40 {
		h.Visitor().Call("POST", "/api/v1/hints", `{"game":"gomoku","black":["a1","a2","a3","a4"]}`).Want(200, `"at":"a5"`)
	}
}
