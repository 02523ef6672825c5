package computer

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestAnEarlierEnginesReviewIsRenewedAndThenGivenAtOnce(t *testing.T) {
	for spec, log := range map[game.Spec]string{
		{Game: "gomoku", Opening: "none"}:                    "h8 a1 i8",
		{Game: "reversi", Opening: "none"}:                   "f5 d6",
		{Game: "go", Opening: "none", Options: `{"size":9}`}: "e5",
	} {
		h := sitetest.New(t, Mount)
		over := gameOf("over", h.Member("ann"), h.Member("bob"))
		over.Ended, over.End, over.Result = time.Now(), "resign", "black"
		storetest.SetLog(&over, spec, log)
		storetest.Finish(t, h.Store, over)
		_, err := played.KeepReview(t.Context(), h.Store, "over", "black", "earlier", &game.Review{Unit: "outdated"})
		sitetest.Check(t, err)
		var made sitetest.Answer
		for !strings.Contains(made.Body, `"review"`) {
			made = h.Visitor().Call("POST", "/api/v1/games/over/review", "").Want(200).Without("outdated")
		}

		second, err := kit.NewSite(kit.Settings{Store: h.Store, Rooms: []kit.Room{{Name: "main"}}})
		sitetest.Check(t, err)
		unlimited := &feature{Site: second} // with no limiter, it could not begin a review
		second.Handle("POST /api/v1/games/{code}/review", kit.Public, unlimited.review)
		h.Handler = second
		if again := h.Visitor().Call("POST", "/api/v1/games/over/review", "").Want(200); again.Body != made.Body {
			t.Errorf("%s: first %s, then %s", spec.Game, made.Body, again.Body)
		}
	}
}

func TestAStoredReviewIsWithheldWhileItsPositionIsInPlay(t *testing.T) {
	const moves = "h8 a1 i8 a15 j8 o1 k8"
	h := sitetest.New(t, Mount)
	ann := h.Member("ann")
	rated, copied := gameOf("rated", ann, h.Member("bob")), gameOf("copied", h.Member("eva"), h.Member("ida"))
	rated.Rated, copied.Ended, copied.End, copied.Result = true, time.Now(), "resign", "black"
	storetest.SetLog(&rated, rated.Spec, moves)
	storetest.SetLog(&copied, copied.Spec, moves+" g8")
	batch := leases.Batch{Started: []played.Game{rated}, Finished: []played.Game{copied}}
	for _, line := range rated.Actions {
		batch.Actions = append(batch.Actions, leases.LoggedAction{Game: rated.Code, Line: line})
	}
	commit(t, h, batch)
	_, err := played.KeepReview(t.Context(), h.Store, "copied", "black", games.All[0].Edition(), &game.Review{Chances: make([]int, 9)})
	sitetest.Check(t, err)
	h.Visitor().Call("POST", "/api/v1/games/copied/review", "").Want(403, "position-in-play")
	ann.Call("POST", "/api/v1/games/copied/review", "").Want(403, "playing-rated")
}
