package explorer

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestACrowdedPositionIsFetchedOnceAndNeverOutOfDate(t *testing.T) {
	onEachDatabase(t, func(h hall) {
		t, ctx := h.t, h.t.Context()
		h.add("many", manyGames(0, 3500)...)
		h.catchUp()
		h.want("gomoku", unfiltered, "3500 +3500=0-0 h8:3500")
		testenv.Check(t, h.Store.Exec(ctx, `DELETE FROM explorer_pages`))
		h.add("one", gameOf("gomoku", "i9", "white"))
		h.catchUp()
		h.want("gomoku", unfiltered, "3501 +3500=0-1 h8:3500 i9:1")
		_, err := h.Remove(ctx, "many")
		testenv.Check(t, err)
		h.catchUp()
		h.want("gomoku", unfiltered, "1 +0=0-1 i9:1")
	})
}
