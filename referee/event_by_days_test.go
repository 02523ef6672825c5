package referee

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/users"
)

// postal is an event by days, which starts in ten minutes.
type postal struct {
	*calendar
	id     int64
	umpire *user
}

func (c *calendar) postal(plan contests.Plan) *postal {
	p := &postal{calendar: c, umpire: c.signUp("Umpire")}
	plan.Name, plan.Room, plan.Spec, plan.TimeControl, plan.Rated = "Postal", "main", ratedGomoku.Spec, game.TimeControl{Days: 1}, true
	plan, err := tourney.Complete(plan)
	c.check(err)
	p.id, err = contests.Create(c.t.Context(), c.store, contests.Event{
		Plan: plan, Organiser: p.umpire.account.ID, Arbiter: p.umpire.account.ID, Starts: c.store.Now().Add(10 * time.Minute),
	})
	c.check(err)
	return p
}

func (c *calendar) roundRobin(players ...*user) *postal {
	p := c.postal(contests.Plan{Format: contests.RoundRobin, Rounds: 5})
	for _, u := range players {
		c.check(p.change(func(t tourney.Tournament, by tourney.Actor) error {
			return t.Enter(users.Person{ID: u.account.ID, Nick: u.nick(), Kind: users.Member}, by.Now)
		}))
	}
	return p
}

func (p *postal) actor() tourney.Actor {
	return tourney.Actor{ID: p.umpire.account.ID, Now: p.store.Now()}
}

func (p *postal) change(change func(tourney.Tournament, tourney.Actor) error) error {
	return contests.ChangeTournament(p.t.Context(), p.store, p.id, func(t *contests.Tournament) error {
		return change(tourney.Tournament{Tournament: t}, p.actor())
	})
}

func (p *postal) tournament() tourney.Tournament {
	t, err := contests.FindTournament(p.t.Context(), p.store, p.id)
	p.check(err)
	return tourney.Tournament{Tournament: t}
}

// between gives the pairing of two players, and them with the opener first.
func (p *postal) between(one, other *user) (contests.Pairing, *user, *user) {
	all := p.tournament().Pairings
	found := all[slices.IndexFunc(all, func(x contests.Pairing) bool {
		return slices.Contains(x.Players[:], one.account.ID) && slices.Contains(x.Players[:], other.account.ID)
	})]
	if found.Players[0] == one.account.ID {
		return found, one, other
	}
	return found, other, one
}

func (p *postal) rule(x contests.Pairing, outcome pairing.Outcome) error {
	return p.change(func(t tourney.Tournament, by tourney.Actor) error {
		return t.Rule(by, x.Round, x.Board, tourney.Decision{Outcome: outcome})
	})
}

// games counts the event's games: all, and those running.
func (p *postal) games() string {
	var all, running int
	p.check(p.store.Reader.QueryRowContext(p.t.Context(),
		`SELECT COUNT(*), COUNT(CASE WHEN ended_at = 0 THEN 1 END) FROM correspondence_games WHERE event_id = ?`, p.id).Scan(&all, &running))
	return fmt.Sprint(all, running)
}

// ended describes a pairing's outcome and its stored game.
func (p *postal) ended(x contests.Pairing) string {
	g := p.game(x.Game)
	return fmt.Sprint(p.tournament().Pairing(x.Round, x.Board).Outcome, " ", g.End, " ", g.Result, " rated:", len(g.Changes) > 0)
}

func TestRoundRobinByDaysIsPlayedWithNobodyPresentAcrossKills(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		lida := c.signUp("Lida")
		p := c.roundRobin(c.jana, c.karel, lida)
		c.live(8 * time.Minute)
		want(t, "before the start", fmt.Sprint(p.tournament().Status, " ", p.games()), "scheduled 0 0")
		c.ahead.Add(int64(3 * time.Minute))
		for ticks := range 6 {
			c.pass(time.Duration(ticks) * 100 * time.Millisecond)
			c.kill()
			c.start()
		}
		c.pass(2 * time.Second)
		want(t, "the games", p.games(), "3 3")

		resigned, opener, other := p.between(c.jana, c.karel)
		want(t, "the opener's notice", c.rung(opener, resigned.Game), "turn")
		c.dropIn(opener, resigned.Game, "h8")
		c.dropIn(other, resigned.Game, "h9")
		tab := other.connect()
		tab.must("resign", "table", tab.visit(resigned.Game).Table)
		c.kill()
		c.start()
		c.pass(2 * time.Second)
		want(t, "a resignation just before a kill", p.ended(resigned), "1-0 resign black rated:true")
		c.check(p.rule(resigned, pairing.SecondWins))
		want(t, "its correction", p.ended(resigned), "0-1 arbiter white rated:true")

		ruled, opener, _ := p.between(c.jana, lida)
		c.dropIn(opener, ruled.Game, "h8")
		c.check(p.rule(ruled, pairing.Draw))
		want(t, "a second ruling while the first is on its way", p.rule(ruled, pairing.FirstWins), contests.ErrDecided)
		c.pass(3 * time.Second)
		want(t, "a ruling on a running game", p.ended(ruled), "1/2 arbiter draw rated:true")

		late, opener, _ := p.between(c.karel, lida)
		c.dropIn(opener, late.Game, "h8")
		c.exec(`UPDATE correspondence_games SET due = due - ?, wake = 0`, aDay.Milliseconds())
		c.live(time.Minute)
		want(t, "a missed deadline", p.ended(late), "1-0 time black rated:true")

		over := p.tournament()
		want(t, "the end", fmt.Sprint(over.Status, " ", p.games()), "finished 3 0")
		var points float64
		for _, entry := range over.Entries {
			want(t, entry.Nick+" placed", entry.Place > 0, true)
			points += entry.Points
		}
		want(t, "the points of three games and three byes", points, 6)
	})
}

func TestWithdrawalDeletionAndCallingOffReachGamesByDays(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		lida, milan, nora := c.signUp("Lida"), c.signUp("Milan"), c.signUp("Nora")
		p := c.roundRobin(c.jana, c.karel, lida, milan, nora)
		c.check(p.change(tourney.Tournament.StartByDays))
		c.pass(3 * time.Second)
		want(t, "the games", p.games(), "10 10")
		played, opener, other := p.between(c.jana, c.karel)
		c.dropIn(opener, played.Game, "h8")
		c.dropIn(other, played.Game, "h9")
		untouched, _, _ := p.between(c.jana, lida)

		c.check(p.change(func(t tourney.Tournament, by tourney.Actor) error { return t.Withdraw(c.jana.account.ID, by.Now) }))
		c.check(privacy.DeleteAccount(t.Context(), c.store, nora.account.ID))
		c.pass(8 * time.Second)
		byOpener := func(x contests.Pairing, janaOpens, otherOpens string) string {
			return map[bool]string{true: janaOpens, false: otherOpens}[x.Players[0] == c.jana.account.ID]
		}
		want(t, "the game that she had played in", p.ended(played), byOpener(played, "0-1 resign white", "1-0 resign black")+" rated:true")
		want(t, "one that she had not", p.ended(untouched), byOpener(untouched, "-/+ forfeit white", "+/- forfeit black")+" rated:false")
		want(t, "the games of the other three", p.games(), "10 3")
		want(t, "the pairings left", len(p.tournament().RunningOf(lida.account.ID)), 2)

		aborted, opener, _ := p.between(lida, milan)
		c.dropIn(opener, aborted.Game, "h8")
		c.kill()
		c.check(p.change(tourney.Tournament.Stop))
		c.start()
		c.pass(8 * time.Second)
		want(t, "once it is called off", fmt.Sprint(p.tournament().Status, " ", p.games(), p.ended(aborted)), "cancelled 10 0 abort  rated:false")
	})
}

func TestLeagueByDaysBeginsEachBoardWhenItIsDue(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		p := c.postal(contests.Plan{Format: contests.TeamLeague, Boards: 1, GamesPerBoard: 2, DaysPerRound: 7, Cycles: 2})
		change := func(change func(tourney.League, tourney.Actor) error) (l *contests.League) {
			c.check(contests.ChangeLeague(t.Context(), c.store, p.id, func(l *contests.League) error { return change(tourney.League{League: l}, p.actor()) }))
			c.pass(3 * time.Second)
			l, err := contests.FindLeague(t.Context(), c.store, p.id, 0)
			c.check(err)
			return l
		}
		jana, karel := []int64{c.jana.account.ID}, []int64{c.karel.account.ID}
		change(func(l tourney.League, by tourney.Actor) error {
			return errors.Join(l.AddTeam(by, "Home", c.jana.account), l.AddTeam(by, "Away", c.karel.account), l.Start(by, time.UTC),
				l.LineUp(by, 1, 1, jana), l.LineUp(by, 2, 1, jana), l.LineUp(by, 2, 2, karel))
		})
		c.live(12 * time.Minute)
		want(t, "with one side named, and the other match a week away", p.games(), "0 0")
		l := change(func(l tourney.League, by tourney.Actor) error { return l.LineUp(by, 1, 2, karel) })
		want(t, "once both are named", p.games(), "2 2")
		want(t, "the openers", fmt.Sprint(c.game(l.Fixtures[0].Code).Nicks[0], " ", c.game(l.Fixtures[1].Code).Nicks[0]), "Jana Karel")

		tab, umpire := c.karel.connect(), p.umpire.connect()
		tab.refused(tourney.NoSuchFixture, "fixture.play", "event", p.id, "match", 1, "board", 1, "number", 1)
		umpire.refused(wire.NotAllowed, "arbiter.pause", "table", umpire.visit(l.Fixtures[0].Code).Table, "paused", true)
		tab.must("resign", "table", tab.visit(l.Fixtures[1].Code).Table)
		l = change(func(l tourney.League, by tourney.Actor) error {
			return errors.Join(l.Rule(by, l.Fixtures[0].FixtureKey, tourney.Decision{Outcome: pairing.FirstAbsent}), l.ProposeTime(by, 2, 1, by.Now.Add(5*time.Minute)))
		})
		want(t, "the outcomes, from the home side", l.Fixtures[0].Outcome+" "+l.Fixtures[1].Outcome+" "+p.games(), "-/+ 1-0 2 0")

		c.kill()
		c.ahead.Add(int64(10 * time.Minute))
		c.start()
		c.pass(3 * time.Second)
		want(t, "after the agreed time", p.games(), "4 2")
		l = change(tourney.League.Cancel)
		want(t, "once it is called off", p.games()+" "+c.game(l.Fixtures[2].Code).End, "4 0 abort")
	})
}
