package contests

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
)

// ChangeLeague changes a league. The function may run more than once, and must not use the store.
func ChangeLeague(ctx context.Context, s *store.Store, id int64, change func(*League) error) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := lockEvent(ctx, tx, id); err != nil {
			return err
		}
		before, err := readLeague(ctx, tx, id, 0)
		if err != nil {
			return err
		}
		after := &League{
			Event: before.Event, Teams: slices.Clone(before.Teams), Players: slices.Clone(before.Players),
			Matches: slices.Clone(before.Matches), Fixtures: slices.Clone(before.Fixtures),
			Invited: slices.Clone(before.Invited), Appointments: slices.Clone(before.Appointments),
		}
		if after.Shown, err = readShown(ctx, tx, id); err != nil {
			return err
		}
		if err := change(after); err != nil {
			return err
		}
		tx.Notify(store.NoticeEvent, id)
		if !slices.Equal(before.Teams, after.Teams) || !slices.Equal(before.Players, after.Players) {
			if err := replaceTeams(ctx, tx, after); err != nil {
				return err
			}
		}
		return saveSeason(ctx, tx, before, after)
	})
}

func replaceTeams(ctx context.Context, tx *store.Tx, l *League) error {
	for _, table := range []string{"league_teams", "league_players"} {
		if err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE event_id = ?`, l.ID); err != nil {
			return err
		}
	}
	teams := changedRows(nil, l.Teams, func(_ int, team Team) []any { return []any{l.ID, team.Number, team.Name, team.Captain} })
	if err := tx.InsertRows(ctx, "league_teams (event_id, team_no, name, captain_id)", teams, ""); err != nil {
		return err
	}
	// A new team may take the number of one that was removed, but not its chat.
	if err := tx.Exec(ctx, `DELETE FROM league_chat WHERE event_id = ?
		AND team_no NOT IN (SELECT team_no FROM league_teams WHERE event_id = ?)`, l.ID, l.ID); err != nil {
		return err
	}
	players := changedRows(nil, l.Players, func(i int, p TeamPlayer) []any { return []any{l.ID, p.Account, p.Team, i} })
	return tx.InsertRows(ctx, "league_players (event_id, account_id, team_no, roster_no)", players, "")
}

func saveSeason(ctx context.Context, tx *store.Tx, before, l *League) error {
	if err := updateEvent(ctx, tx, l.Event); err != nil {
		return err
	}
	if err := tellOfNewDeadlines(ctx, tx, before.Matches, l); err != nil {
		return err
	}
	matches := changedRows(before.Matches, l.Matches, func(_ int, m Match) []any {
		return []any{l.ID, m.Number, m.Round, m.Teams[0], m.Teams[1], col.Millis(m.Due), col.Millis(m.Proposed), m.ProposedBy}
	})
	if err := tx.InsertRows(ctx, "league_matches (event_id, match_no, round_no, home_no, away_no, due_at, proposed_at, proposed_by)", matches,
		tx.SQL.Upsert("event_id, match_no", "due_at", "proposed_at", "proposed_by")); err != nil {
		return err
	}
	fixtures := changedRows(before.Fixtures, l.Fixtures, func(_ int, f Fixture) []any {
		return []any{l.ID, f.Match, f.Board, f.Game, f.Players[0], f.Players[1], f.Code, f.Outcome}
	})
	if err := tx.InsertRows(ctx, "league_fixtures (event_id, match_no, board, game_no, home_id, away_id, game_code, outcome)", fixtures,
		tx.SQL.Upsert("event_id, match_no, board, game_no", "home_id", "away_id", "game_code", "outcome")); err != nil {
		return err
	}
	if err := saveInvited(ctx, tx, l.Event, before.Invited, l.Invited); err != nil {
		return err
	}
	if err := saveAppointments(ctx, tx, before.Appointments, l); err != nil {
		return err
	}
	if err := l.Write(l.ID)(ctx, tx); err != nil {
		return err
	}
	return settleLeague(ctx, tx, l.ID)
}

// settleLeague ends the season once every fixture is decided.
func settleLeague(ctx context.Context, tx *store.Tx, id int64) error {
	return tx.Exec(ctx, `UPDATE events SET status = 'finished', ended_at = ? WHERE id = ? AND status = 'running'
		AND NOT EXISTS (SELECT 1 FROM league_fixtures WHERE event_id = ? AND outcome = '')`, col.Millis(tx.Store.Now()), id, id)
}
