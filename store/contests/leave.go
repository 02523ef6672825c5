package contests

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// noCaptain stands for the captain of a team that has no players left. Zero would be any visitor.
const noCaptain = -1

// Leave takes a deleted account out of the events that are not over. What it has played stays.
// A live tournament is its referee's, which is told; waiting says that there is such a one.
func Leave(ctx context.Context, tx *store.Tx, account int64) (waiting bool, err error) {
	const entered = `account_id = ? AND state IN ('applied', 'entered')`
	events, err := query.Values[int64](ctx, tx, `SELECT e.id FROM events e JOIN (SELECT event_id FROM event_entries WHERE `+entered+`
		UNION SELECT event_id FROM league_players WHERE account_id = ?) part ON part.event_id = e.id ORDER BY e.id`, account, account)
	if err != nil {
		return false, err
	}
	for _, id := range events {
		event, err := query.One(ctx, tx, func(e *Event) []any { return []any{&e.ID, &e.Format, &e.Status, &e.Days} },
			`SELECT id, format, status, days FROM events WHERE id = ?`+tx.SQL.ForUpdate, id)
		switch {
		case err != nil, event.Status.Over():
		case event.Format == TeamLeague:
			tx.Notify(store.NoticeEvent, id)
			err = leaveLeague(ctx, tx, id, account)
		case event.InRoom():
			waiting = true
		default:
			err = tx.Exec(ctx, `UPDATE event_entries SET state = 'withdrawn' WHERE event_id = ? AND `+entered, id, account)
		}
		if err != nil {
			return false, err
		}
	}
	for _, statement := range []string{
		`DELETE FROM event_invitations WHERE account_id = ?`,
		`DELETE FROM calendar_keys WHERE account_id = ?`,
		`DELETE FROM event_repeats WHERE event_id IN (SELECT id FROM events WHERE organiser_id = ?)`,
	} {
		if err := tx.Exec(ctx, statement, account); err != nil {
			return false, err
		}
	}
	tx.Notify(store.NoticeDeleted, account)
	return waiting, nil
}

// leaveLeague hands the account's team to its first other player. Before the season, a team that has none goes too.
func leaveLeague(ctx context.Context, tx *store.Tx, id, account int64) error {
	before, err := readLeague(ctx, tx, id, 0)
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
		act := Act{Detail: team.Name, At: tx.Store.Now()}
		switch next := slices.IndexFunc(l.Players, func(p TeamPlayer) bool { return p.Team == team.Number }); {
		case next >= 0:
			team.Captain = l.Players[next].Account
			act.Action, act.Account = "captain", team.Captain
		case l.Status == Scheduled:
			l.Teams, act.Action = slices.Delete(l.Teams, led, led+1), "team-removed"
		default:
			team.Captain, act.Action, act.Account = noCaptain, "player-removed", account
		}
		l.Acts = append(l.Acts, act)
	}
	if err := replaceTeams(ctx, tx, &l); err != nil {
		return err
	}
	return saveSeason(ctx, tx, before, &l)
}
