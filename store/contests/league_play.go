package contests

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/social"
)

// FixtureBegun ties a game to its fixture. If a line-up or a ruling changed
// while the two were pressing Start, the game that is really played prevails.
func FixtureBegun(key FixtureKey, players [2]int64, code string) store.Write {
	return changeFixture(key, `home_id = ?, away_id = ?, game_code = ?, home_waits = 0, away_waits = 0`, players[0], players[1], code)
}

// FixtureAwaited records who is waiting at a fixture's table, the home side first.
func FixtureAwaited(key FixtureKey, waiting [2]bool) store.Write {
	return changeFixture(key, `home_waits = ?, away_waits = ?`, waiting[0], waiting[1])
}

// FixturePlayed records the outcome of a fixture's game, from the home side.
func FixturePlayed(key FixtureKey, outcome string) store.Write {
	return changeFixture(key, `outcome = ?`, outcome)
}

func changeFixture(key FixtureKey, set string, values ...any) store.Write {
	return func(ctx context.Context, tx *store.Tx) error {
		if err := lockEvent(ctx, tx, key.League); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `UPDATE league_fixtures SET `+set+` WHERE event_id = ? AND match_no = ? AND board = ? AND game_no = ?`,
			slices.Concat(values, []any{key.League, key.Match, key.Board, key.Game})...); err != nil {
			return err
		}
		return settleLeague(ctx, tx, key.League)
	}
}

// keepTeamChat is how long after its league has ended a team's chat is kept.
const keepTeamChat = 90 * 24 * time.Hour

// PurgeTeamChat removes the lines of leagues long over, and of deleted accounts.
func PurgeTeamChat(ctx context.Context, s *store.Store, now time.Time) error {
	return s.Purge(ctx, "league_chat", "id", `event_id IN (SELECT id FROM events WHERE ended_at BETWEEN 1 AND ?)
		OR (SELECT deleted_at FROM accounts WHERE accounts.id = account_id) <> 0`, col.Millis(now.Add(-keepTeamChat)))
}

// SayToTeam adds a line to a team's chat, which lasts through the season.
func SayToTeam(ctx context.Context, s *store.Store, league int64, team int, account int64, text string) error {
	return s.Exec(ctx, `INSERT INTO league_chat (event_id, team_no, account_id, body, created_at) VALUES (?, ?, ?, ?, ?)`,
		league, team, account, col.Clip(text, 400), col.Millis(s.Now()))
}

// TeamChat returns a team's latest lines, oldest first, but for those of anybody whom the reader blocks.
func TeamChat(ctx context.Context, s *store.Store, league int64, team int, reader int64, limit int) ([]social.ChatLine, error) {
	lines, err := query.All(ctx, s.Reader, func(l *social.ChatLine) []any { return []any{&l.Nick, &l.Text, col.AsTime(&l.At)} },
		`SELECT a.nick, c.body, c.created_at FROM league_chat c JOIN accounts a ON a.id = c.account_id
		WHERE c.event_id = ? AND c.team_no = ? AND a.deleted_at = 0
		AND NOT EXISTS (SELECT 1 FROM blocks WHERE account_id = ? AND blocked_id = a.id) ORDER BY c.id DESC LIMIT ?`, league, team, reader, limit)
	slices.Reverse(lines)
	return lines, err
}
