package store

import (
	"context"
	"slices"
)

// noCaptain stands for the captain of a team that has no players left. Zero would be any visitor.
const noCaptain = -1

// leaveEvents takes a deleted account out of the events that are not over. What it has played stays.
// A live tournament is its referee's, which is told; waiting says that there is such a one.
func (t *tx) leaveEvents(ctx context.Context, account int64) (waiting bool, err error) {
	const entered = `account_id = ? AND state IN ('applied', 'entered')`
	events, err := queryValues[int64](ctx, t, `SELECT e.id FROM events e JOIN (SELECT event_id FROM event_entries WHERE `+entered+`
		UNION SELECT event_id FROM league_players WHERE account_id = ?) part ON part.event_id = e.id ORDER BY e.id`, account, account)
	if err != nil {
		return false, err
	}
	for _, id := range events {
		event, err := queryOne(ctx, t, func(e *Event) []any { return []any{&e.ID, &e.Format, &e.Status} },
			`SELECT id, format, status FROM events WHERE id = ?`+t.sql.forUpdate, id)
		switch {
		case err != nil, event.Status.Over():
		case event.Format == TeamLeague:
			t.notify(NoticeEvent, id, "")
			err = t.leaveLeague(ctx, id, account)
		case event.Status.Live():
			waiting = true
		default:
			err = t.exec(ctx, `UPDATE event_entries SET state = 'withdrawn' WHERE event_id = ? AND `+entered, id, account)
		}
		if err != nil {
			return false, err
		}
	}
	t.notify(NoticeDeleted, account, "")
	return waiting, nil
}

// leaveLeague hands the account's team to its first other player. Before the season, a team that has none goes too.
func (t *tx) leaveLeague(ctx context.Context, id, account int64) error {
	before, err := readLeague(ctx, t, id, 0)
	if err != nil {
		return err
	}
	l := *before
	l.Fixtures = slices.Clone(before.Fixtures)
	for i, f := range l.Fixtures {
		if side := slices.Index(f.Players[:], account); side >= 0 && f.Code == "" && f.Outcome == "" {
			l.Fixtures[i].Players[side] = 0
		}
	}
	l.Players = slices.DeleteFunc(l.Players, func(p TeamPlayer) bool { return p.Account == account })
	if led := slices.IndexFunc(l.Teams, func(team Team) bool { return team.Captain == account }); led >= 0 {
		team := &l.Teams[led]
		act := EventAct{Detail: team.Name, At: t.store.now()}
		switch next := slices.IndexFunc(l.Players, func(p TeamPlayer) bool { return p.Team == team.Number }); {
		case next >= 0:
			team.Captain = l.Players[next].Account
			act.Action, act.Account = "captain", team.Captain
		case l.Status == EventScheduled:
			l.Teams, act.Action = slices.Delete(l.Teams, led, led+1), "team-removed"
		default:
			team.Captain, act.Action, act.Account = noCaptain, "player-removed", account
		}
		l.Acts = append(l.Acts, act)
	}
	if err := t.replaceTeams(ctx, &l); err != nil {
		return err
	}
	return t.saveSeason(ctx, before, &l)
}
