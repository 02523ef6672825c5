package referee

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
)

func (t *tab) wantNoTablesInLobby() {
	t.w.t.Helper()
	want(t.w.t, "tables in the list", decode[wire.Page[wire.TableRow]](t.must("tables")).Total, 0)
	want(t.w.t, "a table in the news", t.wasTold(`"settings"`), false)
	for _, row := range decode[wire.Page[wire.PlayerRow]](t.must("players")).Rows {
		want(t.w.t, "the table of "+row.Nick, row.Table, 0)
	}
}

func TestAnUnlistedEventsTablesAreNotOnShow(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		stranger := w.member("stranger")
		c := w.cup(2, 1, func(e *contests.Event) { e.Unlisted = true })
		c.do(c.organiser, "hurry")
		c.pressStart()
		w.pass(5 * time.Second)
		stranger.wantNoTablesInLobby()
		_, err := played.Strongest(t.Context(), w.store, []string{"main"})
		want(t, "no game for the front page", errors.Is(err, store.ErrNotFound), true)
		stranger.must("join", "table", c.you(c.players[0]).Table) // as from the event's page
	})
}

func TestAPrivateLeaguesTablesAreItsOwnPeoples(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		stranger, d := w.member("stranger"), w.derby()
		d.change(func(l tourney.League, _ tourney.Actor) error {
			l.Unlisted, l.Invitational = true, true
			return l.Invite([]int64{d.home.account.ID, d.away.account.ID, d.reserve.account.ID})
		})
		table := d.begin(1)
		w.pass(5 * time.Second)
		stranger.wantNoTablesInLobby()
		w.kill()
		w.start()
		stranger = stranger.connect()
		stranger.wantNoTablesInLobby()
		stranger.refused(wire.InvitationRequired, "join", "table", table)
		stranger.refused(wire.InvitationRequired, "state", "table", table)
		stranger.refused(tourney.NoSuchEvent, "event.table", "table", table)
		d.reserve.connect().must("join", "table", table)
		d.arbiter.connect().must("join", "table", table)
	})
}

func TestAClassPlaysItsTournamentUnseen(t *testing.T) {
	for _, format := range []contests.Format{contests.Swiss, contests.Knockout, contests.Arena} {
		t.Run(string(format), func(t *testing.T) { inWorld(t, func(t *testing.T, w *world) { playClassCup(t, w, format) }) })
	}
}

func playClassCup(t *testing.T, w *world, format contests.Format) {
	stranger := w.member("stranger")
	teacher, ann, bob := w.class()
	plan := contests.Plan{
		Name: "5B cup", Format: format, Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5},
		Rounds: 1, Capacity: 16, GamesPerBoard: 1, Unlisted: true, Invitational: true,
	}
	e := contests.Event{Plan: plan, Organiser: teacher.account.ID, Arbiter: teacher.account.ID, Starts: time.Now().Add(20 * time.Second), Zone: "UTC"}
	if format == contests.Arena {
		e.Duration = 1
	}
	id, err := contests.Create(t.Context(), w.store, e, ann.account.ID, bob.account.ID)
	w.check(err)
	w.pass(time.Second)
	c := &cup{w: w, id: id, organiser: teacher, players: []*tab{ann, bob}}
	c.do(ann, "enter")
	c.do(bob, "enter")
	c.do(teacher, "hurry")
	w.pass(time.Second)
	c.restart()
	stranger, teacher = stranger.connect(), teacher.connect()
	ann, bob = c.players[0], c.players[1]
	table := c.you(ann).Table
	teacher.must("join", "table", table)
	stranger.refused(tourney.NoSuchEvent, "event.watch", "event", id)
	stranger.refused(tourney.NoSuchEvent, "event.table", "table", table)
	stranger.refused(wire.InvitationRequired, "join", "table", table)
	stranger.wantNoTablesInLobby()
	w.pass(time.Minute)
	c.lose(bob)
	w.pass(5 * time.Second)
	want(t, "the status", c.stored().Status, contests.Finished)
	want(t, "the winner's place", c.you(ann).Place, 1)
	want(t, "the class known to a stranger", stranger.wasTold(`"ann"`) || stranger.wasTold(`"bob"`) || stranger.wasTold("5B"), false)
}

func TestAWatcherIsSentAwayWhenAFixtureSeatsAPupil(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		teacher, ann, _ := w.class()
		watcher := w.member("watcher")
		e := contests.Event{Organiser: teacher.account.ID, Arbiter: watcher.account.ID, Starts: time.Now().Add(20 * time.Second), Zone: "UTC", Plan: contests.Plan{
			Name: "5B cup", Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5},
			Rounds: 1, Capacity: 16, Unlisted: true, Invitational: true,
		}}
		asKnockout(1, 1)(&e)
		id, err := contests.Create(t.Context(), w.store, e, ann.account.ID)
		w.check(err)
		w.pass(time.Second)
		c := &cup{w: w, id: id}
		c.do(teacher, "enter")
		c.do(ann, "enter")
		c.do(teacher, "hurry")
		table := decode[wire.Table](teacher.must("event.play", "event", id)).Table
		watcher.must("join", "table", table)
		watcher.messages = nil
		ann.must("event.play", "event", id)
		w.pass(time.Second)
		want(t, "the watcher shown out", watcher.wasTold(`"reason":"closed"`), true)
		want(t, "the watcher's tables", len(watcher.connect().welcome.Tables), 0)
		watcher.refused(wire.InvitationRequired, "join", "table", table)
	})
}
