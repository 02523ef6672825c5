// Package ranking reads the ladders, and lets idle players' ratings decay.
package ranking

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
)

// Standing is a player's line on a ladder.
type Standing struct {
	Place            int // shared by equal ratings; 0 for one whom the ladder does not show
	Account          int64
	Nick, Country    string
	Rating           int
	Won, Drawn, Lost int
}

// Played counts the games that made the rating.
func (s Standing) Played() int { return s.Won + s.Drawn + s.Lost }

const standingColumns = `a.id, a.nick, a.country, r.rating, r.won, r.drawn, r.lost`

func standingFields(s *Standing) []any {
	return []any{&s.Account, &s.Nick, &s.Country, &s.Rating, &s.Won, &s.Drawn, &s.Lost}
}

// Query picks lines of a ladder.
type Query struct {
	Ladder string       // one of rating.Ladders
	Month  rating.Month // of the monthly ladder; 0 for the current one
	Search string       // the beginning of a nickname; the first 500 matches in the alphabet are found
	store.Span
}

// rung is a rating that some listed players have.
type rung struct{ rating, players, above int }

// Ladder returns lines of a ladder, best first, and how many match in all.
func Ladder(ctx context.Context, s *store.Store, q Query) (lines []Standing, total int, err error) {
	if q.Month == 0 {
		q.Month = s.Month()
	}
	key := ledger.LadderIn(col.Clip(q.Ladder, 16), q.Month.String())
	rungs, err := query.All(ctx, s.Reader, func(r *rung) []any { return []any{&r.rating, &r.players} },
		`SELECT rating, players FROM ladder_counts WHERE ladder = ? AND ladder_month = ? AND players > 0 ORDER BY rating DESC`,
		key.Ladder, key.Month)
	if err != nil {
		return nil, 0, err
	}
	for i := range rungs {
		rungs[i].above, total = total, total+rungs[i].players
	}
	if q.Search != "" {
		lines, err = searchLadder(ctx, s, key, q.Search)
		total = len(lines)
		lines = lines[min(max(q.Offset, 0), total):]
		lines = lines[:min(max(q.Limit, 0), len(lines))]
	} else {
		lines, err = pageOfLadder(ctx, s, key, rungs, q.Span)
	}
	for i := range lines {
		at, _ := slices.BinarySearchFunc(rungs, lines[i].Rating, func(r rung, rating int) int { return rating - r.rating })
		lines[i].Place = 1
		if at > 0 {
			lines[i].Place += rungs[at-1].above + rungs[at-1].players
		}
	}
	return lines, total, err
}

// pageOfLadder starts at the rung where the page does, so the last page costs no more than the first.
func pageOfLadder(ctx context.Context, s *store.Store, key ledger.LadderKey, rungs []rung, span store.Span) ([]Standing, error) {
	first := slices.IndexFunc(rungs, func(r rung) bool { return r.above+r.players > span.Offset })
	if first < 0 {
		return nil, nil
	}
	span.Offset -= rungs[first].above
	return query.All(ctx, s.Reader, standingFields, `SELECT `+standingColumns+` FROM (
			SELECT account_id FROM ratings WHERE ladder = ? AND ladder_month = ? AND listed = 1 AND rating <= ?
			ORDER BY rating DESC, account_id`+span.SQL()+`
		) page`+s.SQL.ThenJoin+`ratings r ON r.account_id = page.account_id AND r.ladder = ? AND r.ladder_month = ?
		JOIN accounts a ON a.id = page.account_id ORDER BY r.rating DESC, a.id`,
		key.Ladder, key.Month, rungs[first].rating, key.Ladder, key.Month)
}

func searchLadder(ctx context.Context, s *store.Store, key ledger.LadderKey, search string) ([]Standing, error) {
	first, beyond := col.NickKeysFrom(search)
	return query.All(ctx, s.Reader, standingFields, `SELECT * FROM (
			SELECT `+standingColumns+` FROM accounts a`+s.SQL.ThenJoin+`ratings r ON r.account_id = a.id AND r.ladder = ? AND r.ladder_month = ?
			WHERE a.nick_key >= ? AND a.nick_key < ? AND r.listed + 0 = 1 ORDER BY a.nick_key LIMIT 500
		) found ORDER BY rating DESC, id`, key.Ladder, key.Month, first, beyond)
}

// Months returns the months that have a ladder, and the current one, newest first.
func Months(ctx context.Context, s *store.Store) ([]rating.Month, error) {
	past, err := query.Values[string](ctx, s.Reader, `SELECT DISTINCT ladder_month FROM ladder_counts
		WHERE ladder = 'monthly' AND ladder_month < ? ORDER BY ladder_month DESC`, s.Month().String())
	months := []rating.Month{s.Month()}
	for _, text := range past {
		month, err := rating.ParseMonth(text)
		if err != nil {
			return nil, err
		}
		months = append(months, month)
	}
	return months, err
}

// Standings returns an account's line on each ladder where it has earned a rating; the monthly one is this month's.
func Standings(ctx context.Context, s *store.Store, account int64) (map[string]Standing, error) {
	standings := map[string]Standing{}
	return standings, query.Each(ctx, s.Reader, func(row query.Row) error {
		var line Standing
		var ladder string
		err := row.Scan(append(standingFields(&line), &ladder, &line.Place)...)
		standings[ladder] = line
		return err
	}, `SELECT `+standingColumns+`, r.ladder, r.listed * (SELECT 1 + COALESCE(SUM(c.players), 0) FROM ladder_counts c
			WHERE c.ladder = r.ladder AND c.ladder_month = r.ladder_month AND c.rating > r.rating)
		FROM accounts a JOIN ratings r ON r.account_id = a.id
		WHERE a.id = ? AND r.ladder_month IN ('', ?) AND r.won + r.drawn + r.lost + r.imported > 0`, account, s.Month().String())
}

// Line returns on which line of a current ladder a standing is, counted from 1. Equal ratings share a place, but not a line.
func Line(ctx context.Context, s *store.Store, ladder string, of Standing) (int, error) {
	key := ledger.LadderIn(col.Clip(ladder, 16), s.Month().String())
	equals, err := query.Value[int](ctx, s.Reader, `SELECT COUNT(*) FROM ratings
		WHERE ladder = ? AND ladder_month = ? AND listed = 1 AND rating = ? AND account_id < ?`, key.Ladder, key.Month, of.Rating, of.Account)
	return of.Place + equals, err
}
