package referee

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
)

func TestRoundWaitsForItsTimeAndHoldsNoTableMeanwhile(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		second := time.Now().Add(30 * time.Minute).Truncate(time.Second)
		c := w.cup(4, 3, func(e *contests.Event) { e.Timetable, e.Rated = contests.NewTimetable([]time.Time{second}), false })
		c.do(c.organiser, "hurry")
		c.playRound()
		want(t, "the next round's time", c.stored().NextRound.Equal(second), true)
		c.restart()
		w.pass(16 * time.Minute)
		want(t, "the round meanwhile", c.stored().Round, 1)
		var tables []int
		for range 4 {
			tables = append(tables, decode[struct{ Table int }](c.players[0].must("open", "game", "gomoku", "minutes", 5)).Table)
		}
		c.players[0].must("leave", "table", tables[0])

		w.pass(time.Until(second) + time.Second)
		want(t, "the round at its time", c.stored().Round, 2)
		c.playRound()
		w.pass(time.Second)
		want(t, "a round without a time follows at once", c.stored().Round, 3)
		want(t, "the log", c.log(), "hurry")
		var rated int
		w.check(w.store.Reader.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM rating_changes`).Scan(&rated))
		want(t, "ratings moved by an unrated event", rated, 0)
	})
}

func TestInvitationalRoomIsOnlyForItsField(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		c, stranger := w.cup(0, 1, func(e *contests.Event) { e.Invitational = true }), w.member("stranger")
		stranger.must("event.watch", "event", c.id)
		stranger.refused(tourney.NotInvited, "event.enter", "event", c.id)
		w.exec(`UPDATE events SET unlisted = 1`)
		c.restart()
		stranger.connect().refused(tourney.NoSuchEvent, "event.watch", "event", c.id)
		c.do(c.organiser.connect(), "watch")
	})
}
