package privacy

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// exports are the parts of a member's data. Each query takes the account and the
// last key read, and gives rows in the order of their first column, the key.
var exports = []struct{ name, query string }{
	{"account", `SELECT id, nick, role, email, language, country, prefs, created_at, seen_at,
		muted_until, mute_reason, banned_until, ban_reason FROM accounts WHERE id = ? AND id > ?`},
	{"profile", `SELECT p.account_id, full_name, born, withheld_country, city, link, about, mail_from, name_in_exports, jpeg
		FROM profiles p LEFT JOIN photos f ON f.account_id = p.account_id WHERE p.account_id = ? AND p.account_id > ?`},
	{"import", `SELECT account_id, rating, full_name, imported_at, mailed_at FROM imported_members WHERE account_id = ? AND account_id > ?`},
	{"terms_accepted", `SELECT version, version AS terms_version, accepted_at FROM terms_accepted WHERE account_id = ? AND version > ?`},
	{"pupil", `SELECT a.id, p.full_name, g.name AS school_group FROM pupils p JOIN accounts a ON a.id = p.account_id
		JOIN school_groups g ON g.id = a.school_group WHERE a.id = ? AND a.id > ?`},
	{"school_groups", `SELECT id, name FROM school_groups WHERE teacher_id = ? AND id > ?`},
	{"logins", `SELECT id, address, created_at FROM logins WHERE account_id = ? AND id > ?`},
	{"jabber", `SELECT account_id, jid, linked_at FROM jabber_links WHERE account_id = ? AND account_id > ?`},
	{"contacts", `SELECT id, nick FROM contacts JOIN accounts ON id = contact_id WHERE account_id = ? AND id > ?`},
	{"blocks", `SELECT id, nick FROM blocks JOIN accounts ON id = blocked_id WHERE account_id = ? AND id > ?`},
	{"marks", `SELECT id, nick, reason FROM marks JOIN accounts ON id = marked_id WHERE account_id = ? AND id > ?`},
	{"letters_received", `SELECT l.id, a.nick AS sender, subject, body, sent_at FROM deliveries d JOIN letters l ON l.id = d.letter_id
		JOIN accounts a ON a.id = l.sender_id WHERE d.recipient_id = ? AND d.discarded = 0 AND l.id > ?`},
	{"letters_sent", `SELECT l.id, (SELECT GROUP_CONCAT(a.nick) FROM deliveries d JOIN accounts a ON a.id = d.recipient_id
		WHERE d.letter_id = l.id) AS recipients, subject, body, sent_at FROM letters l WHERE sender_id = ? AND l.discarded = 0 AND l.id > ?`},
	{"notices", `SELECT n.id, n.kind, a.nick AS about, link, args, n.created_at, read_at FROM bell_notices n
		LEFT JOIN accounts a ON a.id = n.from_id WHERE n.account_id = ? AND n.id > ?`},
	{"notice_routes", `SELECT id, channel, address, (SELECT GROUP_CONCAT(kind_group) FROM bell_mutes m
		WHERE m.account_id = r.account_id AND m.channel = r.channel) AS switched_off FROM bell_routes r WHERE account_id = ? AND id > ?`},
	{"posts", `SELECT p.id, t.title AS topic, body, created_at FROM posts p JOIN topics t ON t.id = p.topic_id
		WHERE p.author_id = ? AND deleted = 0 AND p.id > ?`},
	{"analyses", `SELECT id, name, variant, link, created_at, changed_at, tree FROM analyses WHERE account_id = ? AND id > ?`},
	{"reports_made", `SELECT r.id, a.nick AS accused, reason, r.created_at FROM reports r JOIN accounts a ON a.id = r.accused_id
		WHERE r.reporter_id = ? AND r.id > ?`},
	{"bots", `SELECT id, nick FROM bots JOIN accounts ON id = account_id WHERE owner_id = ? AND id > ?`},
	{"tournaments", `SELECT e.id, e.name, n.state, n.half_points, n.place FROM event_entries n JOIN events e ON e.id = n.event_id
		WHERE n.account_id = ? AND e.id > ?`},
	{"events_organised", `SELECT id, name, description, starts_at FROM events WHERE organiser_id = ? AND id > ?`},
	{"invitations", `SELECT e.id, e.name FROM event_invitations i JOIN events e ON e.id = i.event_id WHERE i.account_id = ? AND e.id > ?`},
	{"calendar_address", `SELECT account_id, created_at FROM calendar_keys WHERE account_id = ? AND account_id > ?`},
	{"leagues", `SELECT e.id, e.name FROM league_players p JOIN events e ON e.id = p.event_id WHERE p.account_id = ? AND e.id > ?`},
	{"team_chat", `SELECT c.id, e.name AS league, body, created_at FROM league_chat c JOIN events e ON e.id = c.event_id
		WHERE c.account_id = ? AND c.id > ?`},
	{"challenges_made", exportChallenges + `c.to_id WHERE c.from_id = ? AND c.id > ?`},
	{"challenges_received", exportChallenges + `c.from_id WHERE c.to_id = ? AND c.id > ?`},
	{"correspondence_games", `SELECT g.id, code, variant, opening, days, rated, started_at, ended_at, o.nick AS opener, p.nick AS other,
		CASE WHEN opener_id = me.id THEN opener_notes ELSE other_notes END AS notes, actions
		FROM accounts me JOIN correspondence_games g ON opener_id = me.id OR other_id = me.id
		JOIN accounts o ON o.id = opener_id JOIN accounts p ON p.id = other_id WHERE me.id = ? AND g.id > ?`},
	{"correspondence_chat", `SELECT c.id, g.code, body, created_at FROM correspondence_chat c JOIN correspondence_games g ON g.id = c.game_id
		WHERE c.account_id = ? AND c.id > ?`},
	{"leave", `SELECT account_id, ends_at, leave_year, days_taken FROM correspondence_leave WHERE account_id = ? AND account_id > ?`},
	{"fair_play_studies", `SELECT s.id, code, unforced, agreed, moves, variation, hidden FROM studies s JOIN games g ON g.id = s.game_id
		WHERE s.done = 1 AND s.account_id = ? AND s.id > ?`},
	{"puzzle_rating", `SELECT account_id, rating, solved, failed FROM puzzle_solvers WHERE account_id = ? AND account_id > ?`},
	{"puzzle_attempts", `SELECT p.id, code, rated, outcome, gain, tries, dealt_at FROM puzzle_attempts a JOIN puzzles p ON p.id = a.puzzle_id
		WHERE a.account_id = ? AND p.id > ?`},
	{"puzzle_runs", `SELECT id, variant, solved AS best, set_at FROM puzzle_records WHERE account_id = ? AND id > ?`},
	{"disqualification", `SELECT account_id, since_at, created_at FROM disqualifications WHERE account_id = ? AND account_id > ?`},
	{"games_held", `SELECT g.id, code FROM short_games s JOIN games g ON g.id = s.game_id WHERE s.held = 1 AND ? IN (low_id, high_id) AND g.id > ?`},
	{"rating_changes", `SELECT id, ladder, ladder_month, rating_before, rating_after, created_at
		FROM rating_changes WHERE account_id = ? AND id > ?`},
	{"games_opened", exportGames + `g.opener_id = ? AND g.id > ?`},
	{"games_answered", exportGames + `g.other_id = ? AND g.id > ?`},
}

const exportChallenges = `SELECT c.id, code, a.nick, variant, opening, minutes, increment_s, periods, period_s, days, rated, state, changed_at
	FROM challenges c LEFT JOIN accounts a ON a.id = `

const exportGames = `SELECT g.id, code, variant, opening, base_ms, increment_ms, periods, period_s, days, rated, annulled,
	CASE black WHEN 0 THEN a.nick ELSE b.nick END AS black, CASE black WHEN 0 THEN b.nick ELSE a.nick END AS white,
	started_at, ended_at, ending, result, moves FROM games g JOIN game_records r ON r.game_id = g.id
	JOIN accounts a ON a.id = g.opener_id JOIN accounts b ON b.id = g.other_id WHERE `

// Export writes what the hall holds of a member as one JSON object of lists.
// It reads in batches, so a slow reader holds neither a connection nor much memory.
func Export(ctx context.Context, s *store.Store, account int64, w io.Writer) error {
	opening := "{"
	for _, part := range exports {
		if _, err := fmt.Fprintf(w, "%s\n%q: [", opening, part.name); err != nil {
			return err
		}
		if err := exportPart(ctx, s, part.query+" ORDER BY 1 LIMIT "+strconv.Itoa(query.ListLimit), account, w); err != nil {
			return fmt.Errorf("exporting %s: %w", part.name, err)
		}
		opening = "\n],"
	}
	_, err := io.WriteString(w, "\n]}\n")
	return err
}

func exportPart(ctx context.Context, s *store.Store, statement string, account int64, w io.Writer) error {
	separator := ""
	for last := int64(0); ; {
		var batch []map[string]any
		err := query.Each(ctx, s.Reader, func(row query.Row) error {
			record, err := exportRecord(row.(*sql.Rows), &last) //nolint:forcetypeassert // what query.Each passes
			batch = append(batch, record)
			return err
		}, statement, account, last)
		if err != nil {
			return err
		}
		for _, record := range batch {
			line, err := json.Marshal(record)
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintf(w, "%s\n  %s", separator, line); err != nil {
				return err
			}
			separator = ","
		}
		if len(batch) < query.ListLimit {
			return nil
		}
	}
}

// exportRecord reads a row by its columns' names, but for the first, which goes to key.
func exportRecord(rows *sql.Rows, key *int64) (map[string]any, error) {
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values := make([]any, len(columns))
	places := []any{key}
	for i := range values[1:] {
		places = append(places, &values[i+1])
	}
	if err := rows.Scan(places...); err != nil {
		return nil, err
	}
	record := map[string]any{}
	for i := 1; i < len(columns); i++ {
		record[columns[i]] = exportValue(columns[i], values[i])
	}
	return record, nil
}

func exportValue(column string, value any) any {
	switch value := value.(type) {
	case []byte:
		if column != "jpeg" { // MySQL gives text as bytes, which JSON would put in base64
			return string(value)
		}
	case int64:
		if !strings.HasSuffix(column, "_at") && !strings.HasSuffix(column, "_until") {
			break
		}
		if value == 0 {
			return nil
		}
		return col.FromMillis(value)
	}
	return value
}
