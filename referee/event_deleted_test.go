package referee

import (
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/upkeep"
)

func TestADeletedAccountLeavesALiveTournament(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(4, 2)
		c.do(c.players[0], "say", "text", "hello")
		w.check(privacy.DeleteAccount(t.Context(), w.store, c.players[0].account.ID))
		w.pass(time.Second)
		want(t, "the entry", c.stored().Entries[0].State, contests.EntryWithdrawn)
		shown := string(c.organiser.must("event.watch", "event", c.id))
		want(t, "the line is shown", strings.Contains(shown, "hello"), true)
		want(t, "the nickname is shown", strings.Contains(shown, "player1"), false)

		// A referee that was down hears of it from upkeep.
		w.kill()
		w.check(privacy.DeleteAccount(t.Context(), w.store, c.players[1].account.ID))
		w.start()
		w.check(upkeep.Run(t.Context(), w.store, time.Now()))
		w.pass(time.Second)
		want(t, "the entry", c.stored().Entries[1].State, contests.EntryWithdrawn)
	})
}
