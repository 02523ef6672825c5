package correspondence

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	gamepages "github.com/herna-hall/herna/web/internal/games"
	"github.com/herna-hall/herna/web/internal/ladders"
	"github.com/herna-hall/herna/web/internal/players"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestARunningGameIsListedForItsPlayersAndHasItsPages(t *testing.T) {
	h := sitetest.New(t, Mount, gamepages.Mount)
	ann, bob := h.Member("Ann"), h.Member("Bob")
	sitetest.Check(t, h.Store.Write(t.Context(), func(tx *store.Tx) error {
		return correspondence.Begin(t.Context(), tx, correspondence.New{
			Code: "abc", Room: "attic", Spec: games.Usual, Days: 3, Players: [2]int64{ann.Account.ID, bob.Account.ID},
		})
	}))
	g, err := correspondence.Find(t.Context(), h.Store, "abc")
	sitetest.Check(t, err)
	bob.Get("/api/v1/correspondence").Want(200, `"code":"abc","room":"attic","turn":"Ann","deadline":"`+g.Deadline.Format(time.RFC3339Nano)+`","opponent":"Ann"`, `"leave":{"daysLeft":30}`)
	h.Member("Eve").Get("/api/v1/correspondence").Want(200, `"games":[]`)
	h.Visitor().Get("/api/v1/correspondence").Want(401)

	h.Visitor().Get("/games/abc").Want(200, "3 days a move", "/play?room=attic&amp;visit=abc")
	h.Visitor().Get("/games/abc/picture.png").Want(200, "PNG")
	h.Visitor().Get("/games/abc/download?format=sgf").Want(404)
}

func TestAFinishedGameShowsOnALadderOfItsOwn(t *testing.T) {
	h := sitetest.New(t, gamepages.Mount, ladders.Mount, players.Mount)
	won := storetest.Won("abc", h.Member("Ann").Account, h.Member("Bob").Account)
	won.Minutes, won.Increment, won.Days, won.Class = 0, 0, 1, won.Class.ByDays()
	won.Started = won.Ended.Add(-100 * time.Hour)
	storetest.Finish(t, h.Store, won)
	visitor := h.Visitor()
	visitor.Get("/ladders/gomoku-days").Want(200, "Gomoku by days", "1216")
	visitor.Get("/ladders/overall").Want(200).Without("1216")
	visitor.Get("/players/Ann").Want(200, "Gomoku by days", "1216").Without("Renju by days")
	visitor.Get("/games/abc").Want(200, "1 day a move", "4 d 4 h", "1200")
}
