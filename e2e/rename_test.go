package e2e

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestGamesAndEventsOutliveTheirRoomsName(t *testing.T) {
	t.Parallel()
	before := testenv.NewHerna(t, scratch.HernaOptions{})
	v := visitHall(t, before.URL, hallclient.WebSocket)
	ann, bob := v.member(), v.member()
	g := v.startGame(v.tab(ann), v.tab(bob), ratedGomoku)
	g.play("h8 a1")
	var cup struct{ Event int64 }
	plan := map[string]any{"name": "Cup", "starts": time.Now().Add(5 * time.Minute), "game": "gomoku", "minutes": 10, "rounds": 3}
	v.must(ann.Call(v.ctx, "/api/v1/events", plan, &cup))
	enter := map[string]any{"op": "event.enter", "event": cup.Event}
	v.until("the tournament to open", func() bool { return g.first.Do(v.ctx, enter, nil) == nil })
	v.must(before.Stop())

	testenv.NewHerna(t, scratch.HernaOptions{Addr: before.URL[len("http://"):], Flags: []string{"--data=" + before.DataDir, "--room=hall"}})
	hallclient.CloseIdleConnections()
	g.first, g.second = v.tab(ann), v.tab(bob)
	if end := g.play("i8 a3 j8 a5 k8 a7 l8"); end.End != "five" {
		t.Errorf("the game ended by %q", end.End)
	}
	var news wire.EventNews
	v.must(g.first.Do(v.ctx, map[string]any{"op": "event.watch", "event": cup.Event}, &news))
	if news.View.Entered != 1 {
		t.Errorf("the tournament has %d players", news.View.Entered)
	}
}
