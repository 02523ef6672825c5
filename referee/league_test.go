package referee

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// derby is a league of one match, of two games on one board.
type derby struct {
	w                   *world
	id                  int64
	home, away, reserve *tab
	arbiter             *tab
}

func (w *world) derby() *derby {
	d := &derby{w: w, home: w.member("home"), away: w.member("away"), reserve: w.member("reserve"), arbiter: w.member("umpire")}
	plan := contests.Plan{
		Name: "Derby", Format: contests.TeamLeague, Room: "main", Spec: game.Spec{Game: "renju", Opening: "rif"}, TimeControl: game.TimeControl{Minutes: 7}, Rated: true,
		Boards: 1, GamesPerBoard: 2, DaysPerRound: 7, Cycles: 1,
	}
	var err error
	d.id, err = contests.Create(w.t.Context(), w.store, contests.Event{Plan: plan, Organiser: d.arbiter.account.ID, Arbiter: d.arbiter.account.ID})
	w.check(err)
	d.change(func(l tourney.League, by tourney.Actor) error {
		return errors.Join(
			l.AddTeam(by, "Home", d.home.account), l.AddTeam(by, "Away", d.away.account), l.AddPlayer(by, 1, d.reserve.account), l.Start(by, time.UTC),
			l.LineUp(by, 1, 1, []int64{d.home.account.ID}), l.LineUp(by, 1, 2, []int64{d.away.account.ID}))
	})
	return d
}

func (d *derby) change(change func(tourney.League, tourney.Actor) error) {
	d.w.t.Helper()
	d.w.check(contests.ChangeLeague(d.w.t.Context(), d.w.store, d.id, func(l *contests.League) error {
		return change(tourney.League{League: l}, tourney.Actor{ID: d.arbiter.account.ID, Now: time.Now()})
	}))
	d.w.pass(time.Second)
}

func (d *derby) game(number int) []any {
	return []any{"event", d.id, "match", 1, "board", 1, "number", number}
}

func (d *derby) sit(t *tab, number int) int {
	d.w.t.Helper()
	return decode[wire.Table](t.must("fixture.play", d.game(number)...)).Table
}

// begin starts a game between the two who are lined up, and gives its table.
func (d *derby) begin(number int) int {
	d.w.t.Helper()
	table := d.sit(d.home, number)
	d.sit(d.away, number)
	d.home.must("start", "table", table)
	d.away.must("start", "table", table)
	return table
}

func (d *derby) stored() *contests.League {
	l, err := contests.FindLeague(d.w.t.Context(), d.w.store, d.id, 0)
	d.w.check(err)
	return l
}

func TestOnlyGamesBegunAtAFixturesTableCount(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		d := w.derby()
		casual := w.play(d.home, d.away, ratedGomoku)
		d.home.must("resign", "table", casual.table)
		want(t, "the fixture after a casual game", tourney.Unplayed(d.stored().Fixtures[0]), true)
		d.reserve.refused(tourney.NoSuchFixture, "fixture.play", d.game(1)...)
		d.home.refused(tourney.EarlierGame, "fixture.play", d.game(2)...)

		table := d.sit(d.home, 1)
		want(t, "the opponent's invitations", len(d.away.notices("event-fixture")), 1)
		want(t, "who waits", d.stored().Fixtures[0].Waiting, [2]bool{true, false})
		want(t, "the opponent's table", d.sit(d.away, 1), table)
		want(t, "the settings", d.away.state(table).Settings, wire.Settings{Spec: game.Spec{Game: "renju", Opening: "rif"}, TimeControl: game.TimeControl{Minutes: 7}, Rated: true, NoTakebacks: true})
		d.home.must("start", "table", table)
		d.away.must("start", "table", table)
		w.kill()
		w.start()
		d.home, d.away, d.arbiter = d.home.connect(), d.away.connect(), d.arbiter.connect()
		d.away.must("resign", "table", table)
		want(t, "the first outcome", d.stored().Fixtures[0].Outcome, "1-0")
		d.home.refused(wire.NotAllowed, "start", "table", table)

		table = d.begin(2)
		want(t, "who waits once it has begun", d.stored().Fixtures[1].Waiting, [2]bool{})
		want(t, "the second game's opener", d.home.state(table).Opener, "away")
		d.home.refused(tourney.NotArbiter, "arbiter.end", "table", table, "outcome", "1/2")
		d.arbiter.must("arbiter.end", "table", table, "outcome", "1-0")
		want(t, "the second outcome, from the home side", d.stored().Fixtures[1].Outcome, "0-1")
		want(t, "the season", d.stored().Status, contests.Finished)
	})
}

func TestWaitingTableClosesForASubstituteOrWhenDeserted(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		d := w.derby()
		table := d.sit(d.home, 1)
		d.home.must("leave", "table", table)
		d.away.refused(wire.NoSuchTable, "state", "table", table)
		want(t, "who waits after leaving", d.stored().Fixtures[0].Waiting, [2]bool{})

		table = d.sit(d.home, 1)
		d.change(func(l tourney.League, by tourney.Actor) error {
			return l.LineUp(by, 1, 1, []int64{d.reserve.account.ID})
		})
		d.away.refused(wire.NoSuchTable, "state", "table", table)

		table = d.sit(d.reserve, 1)
		d.reserve.close()
		w.pass(30*time.Second + 2*reviewEvery)
		d.away.refused(wire.NoSuchTable, "state", "table", table)
		want(t, "the fixture", tourney.Unplayed(d.stored().Fixtures[0]), true)
	}, func(w *world) { w.config.ReturnTime = 30 * time.Second })
}

func TestPlayerLeavesAWaitingTableAndTakesTheSeatAgain(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		d := w.derby()
		table := d.sit(d.home, 1)
		d.sit(d.away, 1)
		want(t, "the answer to leave", decode[wire.Notice](d.home.must("leave", "table", table)).Type, "left")
		d.home.must("join", "table", table)
		want(t, "the table", d.sit(d.home, 1), table)
		d.home.must("start", "table", table)
		d.away.must("start", "table", table)
		want(t, "the status", d.home.state(table).Status, wire.Playing)
	})
}

func TestArbiterCannotFavourATeamMateAtTheTable(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		d := w.derby()
		d.change(func(l tourney.League, by tourney.Actor) error {
			l.Status = contests.Scheduled // an official joins only before the season
			defer func() { l.Status = contests.Running }()
			return l.AddPlayer(by, 1, d.arbiter.account)
		})
		// Outcomes are the opener's, and the home player opens only the first game.
		for i, outcomes := range []struct{ homeWins, awayWins string }{{"1-0", "0-1"}, {"0-1", "1-0"}} {
			table := d.begin(i + 1)
			d.arbiter.refused(tourney.OwnGame, "arbiter.time", "table", table, "seconds", 60, "nick", "home")
			d.arbiter.must("arbiter.time", "table", table, "seconds", 60, "nick", "away")
			d.arbiter.refused(tourney.OwnGame, "arbiter.end", "table", table, "outcome", outcomes.homeWins)
			d.arbiter.must("arbiter.end", "table", table, "outcome", outcomes.awayWins)
			want(t, "the outcome, from the home side", d.stored().Fixtures[i].Outcome, "0-1")
			w.pass(10 * time.Second)
		}
	})
}
