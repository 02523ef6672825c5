package referee

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/noughts"
)

func init() { games.All = append(games.All, noughts.Module) }

func noughtsWith(opening string, options game.Options) wire.Settings {
	return wire.Settings{Spec: game.Spec{Game: "noughts", Opening: opening, Options: options}, TimeControl: game.TimeControl{Minutes: 1, Increment: 5}, Rated: true}
}

func TestANewModuleIsPlayedStoredRestoredAndRated(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), noughtsWith("none", `{"size":4}`))
		m.act("a1 b1 " + noughts.Breather)
		want(t, "the clock after two turns, the second with a forced pass", m.clock(m.first).Round(time.Second), 70*time.Second)

		w.kill()
		w.start()
		m.first, m.second = m.first.connect(), m.second.connect()
		want(t, "the restored moves", fmt.Sprint(m.state().Size, m.state().Moves, m.state().Stones), "4 [a1 b1 pass pass]bw..")
		_, err := m.first.act(m.table, m.state().Step, noughts.Breather)
		want[error](t, "a second breather", err, wire.IllegalMove.Because("occupied"))

		m.act("a2 b2 a3 b3 a4")
		stored := m.stored()
		want(t, "the stored game", fmt.Sprint(stored.Options, " ", stored.Result, " ", len(stored.Changes)), `{"size":4} black 2`)
		want(t, "the ladder moved", fmt.Sprint(stored.Changes[0].Ladder, " ", stored.Changes[0].After), "noughts 1216")
		want(t, "the change shown", len(m.state().Ratings), 2)
		var won int
		want(t, "the rating at the table", m.state().Seats[m.state().BlackSeat].Rating, 1216)
		db := w.rawDatabase()
		defer db.Close()
		w.check(db.QueryRow(`SELECT won FROM stats_players WHERE nick = ? AND rating IS NULL`, m.first.nick()).Scan(&won))
		want(t, "wins in the statistics", won, 1)
	})
}

func TestTheHallActsInTheLog(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), noughtsWith("random", ""))
		w.pass(time.Second)
		drawn := m.state()
		want(t, "the hall's mark", drawn.Stones, "w")
		want(t, "the log", m.stored().Actions[0].Player, game.Hall)

		w.kill()
		w.start()
		m.first = m.first.connect()
		want(t, "the restored mark", fmt.Sprint(m.state().Moves), fmt.Sprint(drawn.Moves))
		m.first.must("abort", "table", m.table)
	})
}

func TestSeeksAndTheComputerTakeAModulesOptions(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		for seeker, size := range map[*tab]int{ann: 4, bob: 3, cyd: 4} {
			seeker.must("seek", "game", "noughts", "minutes", 1, "size", size)
		}
		w.pass(time.Second)
		want(t, "the paired table", fmt.Sprint(ann.state(1).Size, len(ann.state(1).People), cyd.view(1).Status), "4 2playing")

		settings := noughtsWith("centre", "")
		settings.Rated = false
		table := bob.challenge(settings, 1, "white").Table
		w.pass(time.Second)
		want(t, "the computer's game", fmt.Sprint(bob.state(table).Start, bob.state(table).Moves), "wb2[a1]")
	})
}
