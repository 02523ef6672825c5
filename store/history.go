package store

import (
	"context"
	"math"

	"github.com/herna-hall/herna/rating"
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

func (q HistoryQuery) where() *conditions {
	var where conditions
	where.add(`account_id = ?`, q.Account)
	if clause, ok := outcomeClauses[q.Outcome]; ok {
		where.add(clause)
	}
	if q.Variant != "" {
		where.add(`variant = ?`, clip(q.Variant, 32))
	}
	if q.Opponent != 0 {
		where.add(`opponent_id = ?`, q.Opponent)
	}
	return &where
}

// PlayedGame is a game, with its moves but not its actions, as one of its players sees it.
type PlayedGame struct {
	Game
	Opponent string
	Outcome  Outcome
	Points   int // gained on the game's main ladder
}

// History returns rated games, newest first, and how many match in all.
func (s *Store) History(ctx context.Context, q HistoryQuery, span Span) (games []PlayedGame, total int, err error) {
	where := q.where()
	if total, err = queryValue[int](ctx, s.db, `SELECT COUNT(*) FROM results`+where.sql(), where.args...); err != nil {
		return nil, 0, err
	}
	games, err = queryAll(ctx, s.db, func(g *PlayedGame) []any { return append(gameFields(&g.Game), &g.Points) },
		`SELECT `+gameColumns+`, (SELECT COALESCE(SUM(c.rating_after - c.rating_before), 0) FROM rating_changes c
			WHERE c.game_id = g.id AND c.account_id + 0 = ? AND (c.ladder IN ('overall', 'tournament') OR g.family <> 'five'))
		FROM (SELECT game_id FROM results`+where.sql()+` ORDER BY game_id DESC`+span.sql()+`) page
		JOIN games g ON g.id = page.game_id ORDER BY g.id DESC`, append([]any{q.Account}, where.args...)...)
	for i := range games {
		game, player := &games[i], 0
		if game.Players[1] == q.Account {
			player = 1
		}
		game.Opponent = game.Nicks[1-player]
		game.Outcome = [...]Outcome{rating.Loss: Lost, rating.Draw: Drawn, rating.Win: Won}[game.Score(player)]
		if game.Outcome == Lost && game.End == "abandon" {
			game.Outcome = Unfinished
		}
	}
	return games, total, err
}

// EachRatedGame visits all the games that match, newest first, with their moves.
// It holds no connection while visit runs, so visit may write to a slow reader.
func (s *Store) EachRatedGame(ctx context.Context, q HistoryQuery, visit func(Game) error) error {
	where := q.where()
	for below := int64(math.MaxInt64); ; {
		games, err := queryAll(ctx, s.db, storedFields, `SELECT `+storedColumns+` FROM (
				SELECT game_id FROM results`+where.sql()+` AND game_id < ? ORDER BY game_id DESC LIMIT 500
			) page JOIN games g ON g.id = page.game_id ORDER BY g.id DESC`, append(where.args, below)...)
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

// LatestGames returns the rated games that ended last, with their moves, newest first.
// Before is the code of the last game of the page before, or empty.
func (s *Store) LatestGames(ctx context.Context, before string, limit int) (_ []Game, err error) {
	below := int64(math.MaxInt64)
	if before != "" {
		if below, err = queryValue[int64](ctx, s.db, `SELECT id FROM games WHERE code = ?`, clip(before, 64)); err != nil {
			return nil, err
		}
	}
	return queryAll(ctx, s.db, gameFields, `SELECT `+gameColumns+` FROM games g
		WHERE g.id < ? AND g.rated = 1 AND g.result <> '' AND g.annulled = 0 ORDER BY g.id DESC LIMIT ?`, below, limit)
}
