package moderation

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
)

// LastAddress returns where an account last logged in from, or "" if that is not kept.
func LastAddress(ctx context.Context, s *store.Store, account int64) (string, error) {
	address, err := query.Value[string](ctx, s.Reader, `SELECT address FROM logins WHERE account_id = ? ORDER BY id DESC LIMIT 1`, account)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return address, err
}

// Moderators are shown more than package played holds back: games of any length count.
const (
	instantTime   = 15 * time.Second // a game that ends so soon counts as quick
	repeatedGames = 50               // so many are suspicious however they ended
)

// Suspects are two players whose games with each other look like rating farming.
type Suspects struct {
	Nicks          [2]string
	Wins           [2]int
	Games, Instant int
	SharedAddress  bool // they have logged in from one address
}

// Farming returns up to 100 suspicious pairs of the last 30 days, the most blatant first;
// with an account, only its pairs.
func Farming(ctx context.Context, s *store.Store, account int64) ([]Suspects, error) {
	var where query.Conditions
	where.Add(`ended_day >= ? AND rated = 1 AND annulled = 0 AND event_id = 0 AND result <> ''`, s.Day(s.Now().AddDate(0, 0, -played.FarmingDays)))
	if account != 0 {
		where.Add(`(opener_id = ? OR other_id = ?)`, account, account)
	}
	args := append([]any{instantTime.Milliseconds()}, where.Args...)
	return query.All(ctx, s.Reader, func(p *Suspects) []any {
		return []any{&p.Wins[0], &p.Wins[1], &p.Games, &p.Instant, &p.Nicks[0], &p.Nicks[1], &p.SharedAddress}
	}, `SELECT low_wins, high_wins, played, instant_games, `+col.NickOf("low")+`, `+col.NickOf("high")+`,
		EXISTS (SELECT 1 FROM logins x JOIN logins y ON y.address = x.address WHERE x.account_id = low AND y.account_id = high)
		FROM (
			SELECT low, high, SUM(winner = low) AS low_wins, SUM(winner = high) AS high_wins, COUNT(*) AS played, SUM(brief) AS instant_games
			FROM (
				SELECT CASE WHEN opener_id < other_id THEN opener_id ELSE other_id END AS low,
					CASE WHEN opener_id < other_id THEN other_id ELSE opener_id END AS high,
					CASE WHEN result = 'draw' THEN 0 WHEN (result = 'black') = (black = 0) THEN opener_id ELSE other_id END AS winner,
					move_count <= quick_moves OR ended_at - started_at <= ? AS brief
				FROM games`+where.SQL()+`
			) recent GROUP BY low, high
		) pairs
		WHERE instant_games >= ? OR played >= ? OR played >= ? AND (100 * low_wins >= ? * played OR 100 * high_wins >= ? * played)
		ORDER BY instant_games DESC, ABS(low_wins - high_wins) DESC, low, high LIMIT 100`,
		append(args, played.QuickGames, repeatedGames, played.OneSidedGames, played.OneSidedPercent, played.OneSidedPercent)...)
}

// Login is a run of logins of one account from one address.
type Login struct {
	Nick, Address string
	Times         int
	Last          time.Time
}

// LoginsOf returns the addresses that an account has logged in from, the latest 100.
func LoginsOf(ctx context.Context, s *store.Store, account int64) ([]Login, error) {
	return logins(ctx, s, `account_id = ?`, account)
}

// LoginsFrom returns the accounts that have logged in from an address, the latest 100.
func LoginsFrom(ctx context.Context, s *store.Store, address string) ([]Login, error) {
	return logins(ctx, s, `address = ?`, col.Clip(address, 64))
}

func logins(ctx context.Context, s *store.Store, where string, arg any) ([]Login, error) {
	return query.All(ctx, s.Reader, func(l *Login) []any { return []any{&l.Nick, &l.Address, &l.Times, col.AsTime(&l.Last)} },
		`SELECT `+col.NickOf("l.account_id")+`, l.address, COUNT(*), MAX(l.created_at) FROM logins l WHERE `+where+`
		GROUP BY l.account_id, l.address ORDER BY MAX(l.id) DESC LIMIT 100`, arg)
}
