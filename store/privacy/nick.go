package privacy

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/nickname"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/moderation"
)

// nickLike matches what could be a nickname.
var nickLike = regexp.MustCompile(`[\pL\pN\pM]+(?:[-_.][\pL\pN\pM]+)*`)

// strike replaces the account's nickname in a text, however it is capitalised.
func (d departure) strike(text string) string {
	return nickLike.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case col.NickHash(found) != d.nickHash:
			return found
		case d.unsure:
			return "Deleted"
		}
		return DeletedNick(d.account)
	})
}

// strikeNick takes a deleted account's nickname out of the reports and logs that concern it. It leaves
// all others alone, or anybody could censor a word there by taking it as a nickname.
func strikeNick(ctx context.Context, tx *store.Tx, gone departure) error {
	id, concerning := gone.account, `(reporter_id = ? OR accused_id = ?)`
	if gone.nickHash != "" && !gone.at.IsZero() { // the deletion itself has read the earlier ones
		concerning += fmt.Sprint(` AND created_at + 0 >= `, col.Millis(gone.at.Add(-time.Second)))
	}
	reports, err := query.All(ctx, tx, func(r *moderation.Report) []any {
		return []any{&r.ID, &r.Reporter, &r.Accused, &r.ReporterNick, &r.AccusedNick,
			col.Text(func(text string) error { return json.Unmarshal([]byte(text), &r.Chat) })}
	}, `SELECT id, reporter_id, accused_id, `+col.NickOf("reporter_id")+`, `+col.NickOf("accused_id")+`, chat
		FROM reports WHERE `+concerning, id, id)
	if err != nil {
		return err
	}
	if gone.nickHash == "" {
		return strikeForgottenNick(ctx, tx, gone, reports)
	}
	for _, report := range reports {
		if err := strikeChat(ctx, tx, gone, report); err != nil {
			return err
		}
	}
	for _, texts := range []struct {
		table, column, where string
		longest              int
	}{
		{"reports", "reason", concerning, 2000},
		{"audit_log", "detail", `account_id = ?
			OR account_id = 0 AND EXISTS (SELECT 1 FROM games WHERE code = subject AND ? IN (opener_id, other_id))`, 2000},
		{"event_log", "reason", `event_id IN (SELECT event_id FROM event_entries WHERE account_id = ?
			UNION SELECT event_id FROM league_players WHERE account_id = ?)`, 200},
	} {
		rows := map[int64]string{}
		if err := query.Into(ctx, tx, rows, `SELECT id, `+texts.column+` FROM `+texts.table+` WHERE `+texts.where, id, id); err != nil {
			return err
		}
		for row, text := range rows {
			struck := gone.strike(text)
			if struck == text {
				continue
			}
			if err := tx.Exec(ctx, `UPDATE `+texts.table+` SET `+texts.column+` = ? WHERE id = ?`, col.Clip(struck, texts.longest), row); err != nil {
				return err
			}
		}
	}
	return nil
}

func strikeChat(ctx context.Context, tx *store.Tx, gone departure, report moderation.Report) error {
	changed := false
	for i, line := range report.Chat {
		report.Chat[i].Nick, report.Chat[i].Text = gone.strike(line.Nick), gone.strike(line.Text)
		changed = changed || report.Chat[i] != line
	}
	if !changed {
		return nil
	}
	chat, _ := json.Marshal(report.Chat) // strings and times always encode
	return tx.Exec(ctx, `UPDATE reports SET chat = ? WHERE id = ?`, string(chat), report.ID)
}

// strikeForgottenNick is for an account that an earlier release deleted, which kept its nickname only in
// the chat of reports. Just the two parties speak there, so a name that is neither's was a deleted one's.
func strikeForgottenNick(ctx context.Context, tx *store.Tx, gone departure, reports []moderation.Report) error {
	struck := map[string]bool{}
	for _, report := range reports {
		bothDeleted := report.ReporterNick == DeletedNick(report.Reporter) && report.AccusedNick == DeletedNick(report.Accused)
		for _, line := range report.Chat {
			if line.Nick == report.ReporterNick || line.Nick == report.AccusedNick || nickname.Reserved(line.Nick) || struck[line.Nick] {
				continue
			}
			struck[line.Nick] = true
			named := departure{account: gone.account, nickHash: col.NickHash(line.Nick), unsure: bothDeleted}
			if err := strikeNick(ctx, tx, named); err != nil {
				return err
			}
			if err := tx.Exec(ctx, `UPDATE departures SET nick_hash = ?, held_until = ? WHERE account_id = ? AND ?`,
				named.nickHash, col.Millis(gone.at.Add(holdNick)), gone.account, !bothDeleted); err != nil {
				return err
			}
		}
	}
	return nil
}
