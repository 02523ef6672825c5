package played

import (
	"context"
	"math"
	"slices"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Outcome is how a game ended for one player.
type Outcome string

// The outcomes.
const (
	Won        Outcome = "won"
	Drawn      Outcome = "drawn"
	Lost       Outcome = "lost"
	Unfinished Outcome = "unfinished" // lost by staying away; a filter for Lost finds these too
)

var outcomeClauses = map[Outcome]string{
	Won: "half_points = 2", Drawn: "half_points = 1", Lost: "half_points = 0", Unfinished: "unfinished = 1",
}

// HistoryQuery picks among an account's rated games. Its other fields may be empty.
type HistoryQuery struct {
	Account  int64
	Outcome  Outcome
	Variant  string
	Opponent int64
}

func (q HistoryQuery) where() *query.Conditions {
	var where query.Conditions
	where.Add(`account_id = ?`, q.Account)
	if clause, ok := outcomeClauses[q.Outcome]; ok {
		where.Add(clause)
	}
	if q.Variant != "" {
		where.Add(`variant = ?`, col.Clip(q.Variant, 32))
	}
	if q.Opponent != 0 {
		where.Add(`opponent_id = ?`, q.Opponent)
	}
	return &where
}

// HistoryGame is a game, with its moves but not its actions, as one of its players sees it.
type HistoryGame struct {
	Game
	Opponent string
	Outcome  Outcome
	Points   int // gained on the game's main ladder
}

// History returns rated games, newest first, and how many match in all.
func History(ctx context.Context, s *store.Store, q HistoryQuery, span store.Span) (games []HistoryGame, total int, err error) {
	where := q.where()
	if total, err = query.Value[int](ctx, s.Reader, `SELECT COUNT(*) FROM results`+where.SQL(), where.Args...); err != nil {
		return nil, 0, err
	}
	stored, err := query.All(ctx, s.Reader, storedFields, `SELECT `+storedColumns+`
		FROM (SELECT game_id FROM results`+where.SQL()+` ORDER BY game_id DESC`+span.SQL()+`) page
		JOIN games g ON g.id = page.game_id ORDER BY g.id DESC`, where.Args...)
	if err != nil {
		return nil, 0, err
	}
	gains, err := gainsIn(ctx, s, q.Account, stored)
	for _, game := range stored {
		player := slices.Index(game.Players[:], q.Account)
		outcome := [...]Outcome{rating.Loss: Lost, rating.Draw: Drawn, rating.Win: Won}[game.Score(player)]
		if outcome == Lost && game.End == "abandon" {
			outcome = Unfinished
		}
		points := gains[gainKey{game.id, game.Class.Main(game.Official)}]
		games = append(games, HistoryGame{Game: game.Game, Opponent: game.Nicks[1-player], Outcome: outcome, Points: points})
	}
	return games, total, err
}

type gainKey struct {
	game   int64
	ladder string
}

// gainsIn returns what an account gained on each ladder in each game, corrections included.
func gainsIn(ctx context.Context, s *store.Store, account int64, games []storedGame) (map[gainKey]int, error) {
	ids := make([]int64, len(games))
	for i, game := range games {
		ids[i] = game.id
	}
	gains := map[gainKey]int{}
	return gains, query.InChunks(ids, func(list string, args []any) error {
		return query.Each(ctx, s.Reader, func(row query.Row) error {
			var key gainKey
			var points int
			err := row.Scan(&key.game, &key.ladder, &points)
			gains[key] += points
			return err
		}, `SELECT game_id, ladder, rating_after - rating_before FROM rating_changes
			WHERE game_id IN `+list+` AND account_id + 0 = ?`, append(args, account)...)
	})
}

// EachRated visits all the games that match, newest first, with their moves.
// It holds no connection while visit runs, so visit may write to a slow reader.
func EachRated(ctx context.Context, s *store.Store, q HistoryQuery, visit func(Game) error) error {
	where := q.where()
	for below := int64(math.MaxInt64); ; {
		games, err := query.All(ctx, s.Reader, storedFields, `SELECT `+storedColumns+` FROM (
				SELECT game_id FROM results`+where.SQL()+` AND game_id < ? ORDER BY game_id DESC LIMIT 500
			) page JOIN games g ON g.id = page.game_id ORDER BY g.id DESC`, append(where.Args, below)...)
		if err != nil || len(games) == 0 {
			return err
		}
		for _, game := range games {
			if err := visit(game.Game); err != nil {
				return err
			}
			below = game.id
		}
	}
}

// Latest returns the rated games that ended last, with their moves, newest first.
// Before is the code of the last game of the page before, or empty.
func Latest(ctx context.Context, s *store.Store, before string, limit int) (_ []Game, err error) {
	below := int64(math.MaxInt64)
	if before != "" {
		if below, err = query.Value[int64](ctx, s.Reader, `SELECT id FROM games WHERE code = ?`, col.Clip(before, 64)); err != nil {
			return nil, err
		}
	}
	return query.All(ctx, s.Reader, gameFields, `SELECT `+gameColumns+` FROM games g
		WHERE g.id < ? AND g.rated = 1 AND g.result <> '' AND g.annulled = 0 ORDER BY g.id DESC LIMIT ?`, below, limit)
}
