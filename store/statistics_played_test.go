package store

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

func wantAnswer(t *testing.T, s *Store, query, want string) {
	t.Helper()
	if got := answer(t, s.db, query); got != want {
		t.Errorf("%s\ngot  %s\nwant %s", query, got, want)
	}
}

func TestTheViewsCountOnlyWhatWasPlayed(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		noon := inPrague("2026-11-17 12:00:00")
		setClock(s, noon)
		ann, bob, absent := newMember(t, s, "Ann"), newMember(t, s, "Bob"), newMember(t, s, "Absent")
		won, early, noShow, flagged := wonGame(ann, bob, noon), wonGame(ann, bob, noon), wonGame(absent, bob, noon), wonGame(absent, ann, noon)
		won.Code = "a"
		early.Code, early.End, early.Moves, early.NoColours = "b", "resign", early.Moves[:3], true
		noShow.Code, noShow.End, noShow.Result, noShow.Moves, noShow.Event, noShow.Rated = "c", "forfeit", "white", nil, 7, false
		flagged.Code, flagged.End, flagged.Result, flagged.Moves, flagged.Event = "d", "time", "white", nil, 7
		commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: []Game{won, early, noShow, flagged}})

		wantAnswer(t, s, `SELECT rated, games, black_wins, white_wins, opener_wins, won_before_colours FROM stats_openings`, "1 2 1 0 2 1")
		wantAnswer(t, s, `SELECT games, event_games, active_players FROM stats_daily`, "2 0 2")
		wantAnswer(t, s, `SELECT games, event_games, active_players FROM stats_monthly`, "2 0 2")
		wantAnswer(t, s, `SELECT result, winner, played FROM stats_games ORDER BY code`, "black Ann 1; opener Ann 1; other Bob 0; other Ann 0")
		wantAnswer(t, s, `SELECT black, white FROM stats_games WHERE code = 'b'`, "<nil> <nil>")
		if game, err := s.Game(t.Context(), "b"); err != nil || !game.NoColours {
			t.Errorf("%+v, %v", game, err)
		}
	})
}

func TestTheViewsOpenNoFriendlyGame(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		game := wonGame(newMember(t, s, "Ann"), newMember(t, s, "Bob"), time.Now())
		game.Rated, game.Private = false, true
		commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: []Game{game}})
		wantAnswer(t, s, `SELECT code, moves, move_count FROM stats_games`, "<nil> <nil> 9")
	})
}

func TestTheUpgradeFindsWhichEarlierGamesWerePlayed(t *testing.T) {
	logs := []struct {
		opening, log string
		settled      bool
	}{
		{"none", "h8", true},
		{"swap", "h8 a1 i8", false},
		{"swap2", "h8 a1 i8", false},
		{"swap2", "h8 a1 i8 choose:black", true},
		{"swap2", "h8 a1 i8 choose:black takeback:1", false},
		{"swap2", "h8 a1 i8 choose:white a3", true},
		{"swap2", "h8 a1 i8 choose:add-two a3 j8", false},
		{"swap2", "h8 a1 i8 choose:add-two a3 j8 choose:white", true},
		{"yamaguchi", "h8 h9 j10 declare:2", false},
		{"soosorv-8", "h8 h9 j10 choose:white i9 declare:2", false},
		{"soosorv-8", "h8 h9 j10 choose:white i9 declare:2 choose:black", true},
		{"taraguchi-10", "h8 choose:white h9 choose:black j10 choose:white i9 choose:black g8", false},
		{"taraguchi-10", "h8 choose:white h9 choose:black j10 choose:white i9 choose:offer", true},
	}
	eachConfig(t, func(t *testing.T, config Config) {
		loadFixture(t, fixtures+"/schema-6", config)
		db, _, err := openBulk(config)
		check(t, err)
		run := func(statement string, args ...any) {
			_, err := db.ExecContext(t.Context(), statement, args...)
			check(t, err)
		}
		insert := func(id, opener int, opening, ending, log string) {
			var actions []game.Line
			stones := 0
			for text := range strings.FieldsSeq(log) {
				if actions = append(actions, game.Line{Text: text}); !strings.Contains(text, ":") {
					stones++
				}
			}
			run(`INSERT INTO games VALUES (?, ?, 'hall', 1, 'renju', ?, 0, 0, 0, 0, 7, ?, 1, 1, 1, ?, 'black', 0, ?, 0, '2026-12-05', 0, '2026-12', 0, 0)`,
				id, fmt.Sprint("old", id), opening, opener, ending, stones)
			run(`INSERT INTO game_records VALUES (?, '', ?)`, id, encodeActions(actions...))
		}
		for i, g := range logs {
			insert(100+i, 2, g.opening, "resign", g.log)
		}
		insert(200, 3, "none", "forfeit", "")
		for _, period := range []string{"2026-12-05", "2026-12"} {
			run(`INSERT INTO activity VALUES (?, 1), (?, 2), (?, 3)`, period, period, period)
		}
		check(t, db.Close())

		s := openStore(t, config)
		for i, g := range logs {
			if stored, err := s.Game(t.Context(), fmt.Sprint("old", 100+i)); err != nil || stored.NoColours == g.settled {
				t.Errorf("%+v: %v", g, err)
			}
		}
		wantAnswer(t, s, `SELECT month, active_players FROM stats_monthly WHERE month > '2026-10' ORDER BY month`, "2026-11 3; 2026-12 2")
		wantAnswer(t, s, `SELECT games, active_players FROM stats_daily WHERE day = '2026-12-05'`, "13 2")
	})
}
