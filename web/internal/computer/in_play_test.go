package computer

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/fiveanalysis"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestNobodyIsAdvisedOnThePositionOfARatedGame(t *testing.T) {
	const moves = "h8 a1 i8 a15 j8 o1 k8"
	h := sitetest.New(t, Mount, fiveanalysis.Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	rated, copied := gameOf("rated", ann, bob), gameOf("copied", h.Member("eva"), h.Member("ida"))
	rated.Rated, copied.Ended, copied.End, copied.Result = true, time.Now(), "resign", "black"
	storetest.SetLog(&rated, rated.Spec, moves)
	storetest.SetLog(&copied, copied.Spec, moves+" g8")
	batch := leases.Batch{Started: []played.Game{rated}, Finished: []played.Game{copied}}
	for _, line := range rated.Actions {
		batch.Actions = append(batch.Actions, leases.LoggedAction{Game: rated.Code, Line: line})
	}
	commit(t, h, batch)

	visitor := h.Visitor()
	for name, body := range map[string]string{
		"as played":           `{"game":"gomoku","moves":["h8","a1","i8","a15","j8","o1","k8"]}`,
		"turned":              `{"game":"gomoku","moves":["h8","o1","h9","a1","h10","o15","h11"]}`,
		"under other rules":   `{"game":"freestyle","moves":["k8","o1","j8","a15","i8","a1","h8"]}`,
		"a move further":      `{"game":"gomoku","moves":["h8","a1","i8","a15","j8","o1","k8","g8"]}`,
		"set up":              `{"game":"gomoku","black":["h8","i8","j8","k8"],"white":["a1","a15","o1"],"next":"white"}`,
		"with colours turned": `{"game":"gomoku","white":["h8","i8","j8","k8"],"black":["a1","a15","o1"],"next":"black"}`,
	} {
		if answer := visitor.Call("POST", "/api/v1/hints", body); answer.Status != 403 {
			t.Errorf("the position %s gets %s", name, answer.Body)
		}
	}
	visitor.Call("POST", "/api/v1/games/copied/review", "").Want(403, "position-in-play")
	visitor.Call("POST", "/api/v1/hints", openThree).Want(200) // where the game was a move ago

	rated.Ended, rated.End = time.Now(), "abort"
	storetest.Finish(t, h.Store, rated)
	visitor.Call("POST", "/api/v1/hints", `{"game":"gomoku","moves":["h8","a1","i8","a15","j8","o1","k8"]}`).Want(200)
	visitor.Call("POST", "/api/v1/games/copied/review", "").Want(200)
}

func TestNoWinIsPlayedOutThroughARatedGame(t *testing.T) {
	h := sitetest.New(t, fiveanalysis.Mount)
	h.Visitor().Call("POST", "/api/v1/hints", openThree).Want(200, `"win"`)
	var batch leases.Batch
	for _, four := range []string{"g8", "k8"} { // the engine may win by either
		rated := gameOf(four, h.Member("ann"+four), h.Member("bob"+four))
		rated.Rated = true
		storetest.SetLog(&rated, rated.Spec, "h8 a1 i8 a15 j8 o1 "+four)
		batch.Started = append(batch.Started, rated)
		for _, line := range rated.Actions {
			batch.Actions = append(batch.Actions, leases.LoggedAction{Game: rated.Code, Line: line})
		}
	}
	commit(t, h, batch)
	h.Visitor().Call("POST", "/api/v1/hints", openThree).Want(200).Without(`"win"`)
}
