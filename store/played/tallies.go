package played

import (
	"cmp"
	"context"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Tally counts a player's rated games.
type Tally struct {
	Won, Drawn, Lost int
	Unfinished       int // those among Lost that the player stayed away from
}

// Played counts all the games.
func (t Tally) Played() int { return t.Won + t.Drawn + t.Lost }

// WinPercent is the share of wins, rounded.
func (t Tally) WinPercent() int { return (200*t.Won + t.Played()) / max(1, 2*t.Played()) }

// tallyColumns sum up rows of results, for tallyFields.
const tallyColumns = `COALESCE(SUM(half_points = 2), 0) AS won, COALESCE(SUM(half_points = 1), 0) AS drawn,
	COALESCE(SUM(half_points = 0), 0) AS lost, COALESCE(SUM(unfinished), 0) AS unfinished`

func tallyFields(t *Tally) []any { return []any{&t.Won, &t.Drawn, &t.Lost, &t.Unfinished} }

func (t *Tally) count(score rating.Score, unfinished bool) {
	*[...]*int{rating.Loss: &t.Lost, rating.Draw: &t.Drawn, rating.Win: &t.Won}[score]++
	if unfinished {
		t.Unfinished++
	}
}

// Career sums up a player's rated games.
type Career struct {
	All, Month, Events Tally // Month is the current ladder month; Events are tournaments and leagues
	Streak, BestStreak int   // wins in a row: up to now, and ever
}

// CareerOf returns the totals and streaks of an account.
func CareerOf(ctx context.Context, s *store.Store, account int64) (Career, error) {
	var career Career
	err := query.Each(ctx, s.Reader, func(row query.Row) error {
		var bits int64
		if err := row.Scan(&bits); err != nil {
			return err
		}
		score, unfinished := rating.Score(bits&3), bits&4 != 0
		career.All.count(score, unfinished)
		if bits&8 != 0 {
			career.Month.count(score, unfinished)
		}
		if bits&16 != 0 {
			career.Events.count(score, unfinished)
		}
		if career.Streak++; score != rating.Win {
			career.Streak = 0
		}
		career.BestStreak = max(career.BestStreak, career.Streak)
		return nil
		// One column, because a veteran has tens of thousands of rows.
	}, `SELECT half_points + 4 * unfinished + 8 * (ladder_month = ?) + 16 * in_event FROM results WHERE account_id = ? ORDER BY game_id`,
		s.Month().String(), account)
	return career, err
}

// HeadToHead returns an account's score against one opponent.
func HeadToHead(ctx context.Context, s *store.Store, account, opponent int64) (Tally, error) {
	return query.One(ctx, s.Reader, tallyFields, `SELECT `+tallyColumns+` FROM results WHERE account_id = ? AND opponent_id = ?`, account, opponent)
}

// Opponent is somebody whom a player has met in rated games.
type Opponent struct {
	Account       int64
	Nick, Country string
	Rating        int // overall; 0 if unearned
	Seen          time.Time
	Tally         // the player's score against them
}

// OpponentsQuery picks a page of an account's opponents.
type OpponentsQuery struct {
	Account int64
	Sort    string // games (the default), score, rating or seen, each highest first; or nick
	Reverse bool
	store.Span
}

// opponentOrder is a way to sort opponents. It joins only what it needs, since a veteran has thousands.
type opponentOrder struct{ key, join string }

const (
	joinAccount = ` JOIN accounts a ON a.id = met.opponent_id`
	joinRating  = ` LEFT JOIN ratings r ON r.account_id = met.opponent_id AND r.ladder = 'overall' AND r.ladder_month = ''`
)

var opponentOrders = map[string]opponentOrder{
	"games":  {key: "-(met.won + met.drawn + met.lost)"},
	"score":  {key: "met.lost - met.won"},
	"rating": {"-COALESCE(r.rating, 0)", joinRating},
	"seen":   {"-a.seen_at", joinAccount},
	"nick":   {"LOWER(a.nick)", joinAccount},
}

// Opponents returns a page of opponents, and how many there are in all.
func Opponents(ctx context.Context, s *store.Store, q OpponentsQuery) (opponents []Opponent, total int, err error) {
	order := cmp.Or(opponentOrders[q.Sort], opponentOrders["games"])
	if q.Reverse {
		order.key += " DESC"
	}
	orderBy := ` ORDER BY ` + order.key + `, met.opponent_id`
	total, err = query.Value[int](ctx, s.Reader, `SELECT COUNT(DISTINCT opponent_id) FROM results WHERE account_id = ?`, q.Account)
	if err != nil {
		return nil, 0, err
	}
	opponents, err = query.All(ctx, s.Reader, func(o *Opponent) []any {
		return append(tallyFields(&o.Tally), &o.Account, &o.Nick, &o.Country, &o.Rating, col.AsTime(&o.Seen))
	}, `SELECT met.won, met.drawn, met.lost, met.unfinished, a.id, a.nick, a.country, COALESCE(r.rating, 0), a.seen_at FROM (
			SELECT met.* FROM (SELECT opponent_id, `+tallyColumns+` FROM results WHERE account_id = ? GROUP BY opponent_id) met`+
		order.join+orderBy+q.SQL()+`
		) met`+joinAccount+joinRating+orderBy, q.Account)
	return opponents, total, err
}
