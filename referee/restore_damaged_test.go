package referee

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/played"
)

const spoilFirstTable = `UPDATE room_tables SET state = '{"settings":' WHERE table_no = 1`

func TestADamagedGameIsAbortedAndTheRoomGoesOn(t *testing.T) {
	for name, c := range map[string]struct{ damage, moves, logged string }{
		"unreadable table": {spoilFirstTable, "c3 d4 e5", `d4`},
		"empty table":      {`UPDATE room_tables SET state = '{}' WHERE table_no = 1`, "c3 d4 e5", `d4`},
		"no such seat":     {`UPDATE room_tables SET state = json_set(state, '$.opener', 7) WHERE table_no = 1`, "c3 d4 e5", `d4`},
		"no such player":   {`UPDATE action_log SET action = '1 7 0 0 0 0 0 "d4"' WHERE action LIKE '%"d4"%'`, "c3", `void:damaged:1 7 0 0 0 0 0 "d4"`},
		"missing table":    {`DELETE FROM room_tables WHERE table_no = 1`, "c3 d4 e5", `d4`},
		"refused move":     {`UPDATE action_log SET action = REPLACE(action, '"d4"', '"c3"')`, "c3", `void:c3`},
		"unreadable move":  {`UPDATE action_log SET action = 'd4?' WHERE action LIKE '%"d4"%'`, "c3", `void:damaged:d4?`},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				ann, bob := w.member("ann"), w.member("bob")
				damaged, sound := w.play(ann, bob, ratedGomoku), w.play(w.member("cid"), w.member("dan"), ratedGomoku)
				damaged.act("c3 d4 e5")
				sound.act("h8")
				code := damaged.state().Code
				w.kill()
				w.exec(c.damage)
				w.start()

				ann = ann.connect()
				ann.refused(wire.NoSuchTable, "state", "table", damaged.table)
				stored, err := played.FindFinished(t.Context(), w.store, code)
				w.check(err)
				want(t, "the end and the moves", stored.End+" "+strings.Join(stored.Moves, " "), "abort "+c.moves)
				want(t, "the rating changes", len(stored.Changes), 0)
				want(t, "the lines kept", len(stored.Actions), 3)
				want(t, "the second line", stored.Actions[1].Text, c.logged)
				_, err = games.Replay(stored.Spec, stored.Actions...)
				w.check(err)
				ann.challenge(untimedGomoku, 1, "black") // refused during a rated game

				sound.first, sound.second = sound.first.connect(), sound.second.connect()
				sound.act("i9")
				want(t, "the other game", strings.Join(sound.state().Moves, " "), "h8 i9")
			})
		})
	}
}

func TestAnAbortedGameKeepsItsColours(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 5}})
		m.act("c3 d4 e5 choose:black")
		code := m.state().Code
		w.kill()
		w.exec(spoilFirstTable)
		w.start()
		stored, err := played.FindFinished(t.Context(), w.store, code)
		w.check(err)
		want(t, "Black", stored.Nicks[stored.Black], m.second.nick())
	})
}

func TestADamagedTablesStepsGoOnRising(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		m := w.play(ann, w.member("bob"), ratedGomoku)
		m.act("c3 d4 e5")
		last := m.state().Step
		w.kill()
		w.exec(spoilFirstTable)
		w.start()
		w.kill()
		w.start()
		ann = ann.connect()
		want(t, "the new table", ann.open(ratedGomoku), m.table)
		want(t, "whether its step is higher", ann.state(m.table).Step > last, true)
	})
}

func TestADamagedLeagueGameIsPlayedAgain(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		d := w.derby()
		d.begin(1)
		w.kill()
		w.exec(spoilFirstTable)
		w.start()
		want(t, "whether the fixture is unplayed", tourney.Unplayed(d.stored().Fixtures[0]), true)
		d.home, d.away = d.home.connect(), d.away.connect()
		d.away.must("resign", "table", d.begin(1))
		want(t, "the outcome", d.stored().Fixtures[0].Outcome, "1-0")
	})
}

func TestADamagedTournamentGameIsPlayedAgain(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 1)
		c.do(c.organiser, "hurry")
		c.pressStart()
		first := c.stored().Pairings[0].Game
		w.exec(spoilFirstTable)
		c.restart()
		c.playRound()
		pairing := c.stored().Pairings[0]
		want(t, "whether another game decided the board", pairing.Game != first && pairing.Outcome != "", true)
		voided, err := played.FindFinished(t.Context(), w.store, first)
		w.check(err)
		want(t, "the first game's end", voided.End, "abort")
	})
}
