package fairplay

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// settleAtOnce is three web processes.
func settleAtOnce(t *testing.T, s *store.Store) {
	var processes sync.WaitGroup
	for range 3 {
		processes.Go(func() {
			if err := Settle(t.Context(), s); err != nil {
				t.Error(err)
			}
		})
	}
	processes.Wait()
}

func disqualify(t *testing.T, s *store.Store, account users.Account, since time.Time) {
	t.Helper()
	testenv.Check(t, moderation.Disqualify(t.Context(), s, users.Account{}, account.ID, since, "An engine."))
	settleAtOnce(t, s)
}

func TestADisqualificationIsSettled(t *testing.T) {
	eachStore(t, func(t *testing.T, s *store.Store) {
		victimsAreRefundedOnce(t, s)
		standingsAreCorrected(t, s)
		ledgertest.Check(t, s.Reader)
	})
}

func victimsAreRefundedOnce(t *testing.T, s *store.Store) {
	cheat, ann, bob := storetest.Member(t, s, "Cheat"), storetest.Member(t, s, "Ann"), storetest.Member(t, s, "Bob")
	old, asWhite, friendly := storetest.Won("old", cheat, ann), storetest.Won("b-as-white", ann, cheat), storetest.Won("friendly", cheat, ann)
	costly, welcome := storetest.Won("c-costly-draw", cheat, bob), storetest.Won("welcome-draw", cheat, ann)
	old.Ended, asWhite.Result, friendly.Rated, costly.Result, welcome.Result = old.Ended.AddDate(0, 0, -40), "white", false, "draw", "draw"
	storetest.Finish(t, s, old, storetest.Won("lost", bob, cheat), storetest.Won("lost-too", bob, cheat), costly,
		storetest.Won("a-won", cheat, ann), asWhite, friendly, welcome)
	room, late := takeRoom(t, s, "one"), storetest.Won("d-late", cheat, bob)
	room.start(late, "")
	const annulled, lines = `SELECT code AS v FROM games WHERE annulled = 1 ORDER BY code`, `SELECT COUNT(*) AS v FROM rating_changes`
	const settled = `SELECT settled AS v FROM disqualifications`

	disqualify(t, s, cheat, s.Now().AddDate(0, 0, -30))
	same(t, "annulled", column(t, s, annulled), "a-won,b-as-white,c-costly-draw")
	same(t, "what Ann has lost by them", column(t, s, `SELECT SUM(rating_after - rating_before) AS v FROM rating_changes c
		JOIN games g ON g.id = c.game_id WHERE g.annulled = 1 AND account_id = ?`, ann.ID), "0")
	same(t, "Ann's notices", column(t, s, `SELECT kind AS v FROM bell_notices WHERE account_id = ?`, ann.ID), "game.refunded")
	same(t, "the cheat's notices", column(t, s, `SELECT kind AS v FROM bell_notices WHERE account_id = ?`, cheat.ID), "hall.ban-for-good")
	same(t, "settled while a game runs", column(t, s, settled), "0")

	before := column(t, s, lines)
	disqualify(t, s, cheat, s.Now().AddDate(0, 0, -30))
	same(t, "the ledger's lines after a repeat", column(t, s, lines), before)
	same(t, "the log", column(t, s, `SELECT action AS v FROM audit_log ORDER BY id`), "ban,disqualify,refund,refund,refund")

	testenv.Check(t, played.SetAnnulled(t.Context(), s, 0, "a-won", false, ""))
	room.commit(leases.Batch{Finished: []played.Game{late}})
	settleAtOnce(t, s)
	same(t, "annulled once the last has ended", column(t, s, annulled), "b-as-white,c-costly-draw,d-late")
	same(t, "settled", column(t, s, settled), "1")

	disqualify(t, s, cheat, time.Time{})
	same(t, "annulled all the way back", column(t, s, annulled), "a-won,b-as-white,c-costly-draw,d-late,old")
	testenv.Check(t, moderation.Ban(t.Context(), s, moderation.Sanction{Account: cheat.ID}))
	same(t, "after the ban is lifted", column(t, s, settled), "")
}

func standingsAreCorrected(t *testing.T, s *store.Store) {
	ctx := t.Context()
	cheat, eva, ida := storetest.Member(t, s, "Winner"), storetest.Member(t, s, "Eva"), storetest.Member(t, s, "Ida")
	create := func(format contests.Format) int64 {
		plan := contests.Plan{Name: "Cup", Format: format, Spec: gomoku, Rounds: 3, Boards: 1, GamesPerBoard: 3, DaysPerRound: 7, Cycles: 1}
		id, err := contests.Create(ctx, s, contests.Event{Plan: plan, Organiser: eva.ID, Starts: s.Now().Add(time.Hour), Zone: "UTC"})
		testenv.Check(t, err)
		return id
	}
	past, coming, league := create(contests.RoundRobin), create(contests.Swiss), create(contests.TeamLeague)
	for _, id := range []int64{past, coming} {
		testenv.Check(t, contests.ChangeTournament(ctx, s, id, func(c *contests.Tournament) error {
			for i, a := range []users.Account{cheat, eva, ida} {
				c.Entries = append(c.Entries, contests.Entry{Account: a.ID, State: contests.EntryEntered})
				if id == past {
					c.Entries[i].Place = i + 1
				}
			}
			if id == past {
				c.Status, c.Round, c.Ended, c.Pairings = contests.Finished, 3, s.Now(), []contests.Pairing{
					{Round: 1, Board: 1, Players: [2]int64{cheat.ID, ida.ID}, Outcome: "1-0"},
					{Round: 2, Board: 1, Players: [2]int64{eva.ID, cheat.ID}, Outcome: "1/2"},
					{Round: 3, Board: 1, Players: [2]int64{ida.ID, eva.ID}, Outcome: "0-1"},
				}
			}
			return nil
		}))
	}
	testenv.Check(t, contests.ChangeLeague(ctx, s, league, func(l *contests.League) error {
		season, by := tourney.League{League: l}, tourney.Actor{ID: eva.ID, Now: s.Now()}
		err := errors.Join(season.AddTeam(by, "Brno", ida), season.AddTeam(by, "Plzeň", cheat), season.Start(by, time.UTC))
		for i, outcome := range []string{"0-1", "1-0", ""} {
			l.Fixtures[i].Players, l.Fixtures[i].Outcome = [2]int64{ida.ID, cheat.ID}, outcome
		}
		return err
	}))

	disqualify(t, s, cheat, time.Time{})
	table, err := contests.FindTournament(ctx, s, past)
	testenv.Check(t, err)
	var places []any
	for _, e := range table.Entries {
		places = append(places, fmt.Sprint(e.Nick, " ", e.State, " ", e.Place, " ", e.Points))
	}
	same(t, "the table", fmt.Sprintf("%q", places), `["Winner disqualified 3 0" "Eva entered 1 2" "Ida entered 2 1"]`)
	same(t, "its log", column(t, s, `SELECT action AS v FROM event_log WHERE event_id = ? ORDER BY id`, past), "rule,rule,disqualified")
	same(t, "the coming event", column(t, s, `SELECT state AS v FROM event_entries WHERE event_id = ? ORDER BY entry_no`, coming), "disqualified,entered,entered")
	same(t, "the league", column(t, s, `SELECT outcome AS v FROM league_fixtures WHERE away_id <> 0 ORDER BY game_no`), "+/-,1-0")
	same(t, "Ida's notices", column(t, s, `SELECT link AS v FROM bell_notices WHERE account_id = ? AND kind = 'event.corrected' ORDER BY link`, ida.ID),
		fmt.Sprint("/events/", past, ",/leagues/", league))
	same(t, "settled", column(t, s, `SELECT settled AS v FROM disqualifications`), "1")
}
