package played

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/query"
)

// When two players' rated games outside events look like rating farming.
const (
	FarmingDays     = 30
	QuickGames      = 3  // this many quick ones
	OneSidedGames   = 8  // or this many,
	OneSidedPercent = 90 // of which one player won this share

	latestGames = 20 // of a pair's, of which the pattern must make up half
)

// givenUp are the endings that a loser can arrange at any move.
var givenUp = []string{"resign", "time", "abandon"}

// shortGame is a quick one, or one that was given up when at most twice as long. No other game is ever held.
type shortGame struct {
	id          int64
	code        string
	pair        [2]int64 // the lower account first
	winner      int64    // 0 for a draw
	quick, held bool
	annulled    bool
	fresh       *storedGame // if it is of the batch that is being finished
}

func shortGameOf(g *storedGame) *shortGame {
	if !g.counts() || g.Event != 0 || g.Quick == 0 || g.moveCount() > 2*g.Quick {
		return nil
	}
	short := &shortGame{id: g.id, code: g.Code, pair: pairOf(g.Players), quick: g.moveCount() <= g.Quick, fresh: g}
	if !short.quick && !slices.Contains(givenUp, g.End) {
		return nil
	}
	for player, id := range g.Players {
		if g.Score(player) == rating.Win {
			short.winner = id
		}
	}
	return short
}

func pairOf(players [2]int64) [2]int64 {
	return [2]int64{min(players[0], players[1]), max(players[0], players[1])}
}

// farmed picks, from a pair's short games, those that look arranged.
func farmed(games []*shortGame) (picked []*shortGame) {
	quick, wins := 0, map[int64]int{}
	for _, g := range games {
		if wins[g.winner]++; g.quick {
			quick++
		}
	}
	for _, g := range games {
		oneSided := g.winner != 0 && len(games) >= OneSidedGames && 100*wins[g.winner] >= OneSidedPercent*len(games)
		if g.quick && quick >= QuickGames || oneSided {
			picked = append(picked, g)
		}
	}
	return picked
}

// holdFarmed marks as Held the games that complete or continue a pattern of farming, and takes
// back the points of those that began it. A batch without a short game costs no statement.
func holdFarmed(ctx context.Context, tx *store.Tx, games []storedGame) error {
	var fresh []*shortGame
	for i := range games {
		if short := shortGameOf(&games[i]); short != nil {
			fresh = append(fresh, short)
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	if err := ledger.Lock(ctx, tx); err != nil { // against a release, and the pair's games in another room
		return err
	}
	byPair, err := withEarlierGames(ctx, tx, fresh)
	if err != nil {
		return err
	}
	var rows [][]any
	for _, g := range fresh {
		if err := holdAmong(ctx, tx, byPair[g.pair]); err != nil {
			return err
		}
		delete(byPair, g.pair)
		rows = append(rows, []any{g.id, g.pair[0], g.pair[1], g.winner, g.quick, g.held, col.Millis(g.fresh.Ended)})
	}
	return tx.InsertRows(ctx, "short_games (game_id, low_id, high_id, winner_id, quick, held, ended_at)", rows, "")
}

// withEarlierGames gives each pair's recent short games, the fresh ones last.
func withEarlierGames(ctx context.Context, tx *store.Tx, fresh []*shortGame) (map[[2]int64][]*shortGame, error) {
	byPair, lows := map[[2]int64][]*shortGame{}, []int64{}
	for _, g := range fresh {
		lows = append(lows, g.pair[0])
	}
	slices.Sort(lows)
	err := query.InChunks(slices.Compact(lows), func(list string, ids []any) error {
		return query.Each(ctx, tx, func(row query.Row) error {
			var g shortGame
			err := row.Scan(&g.id, &g.code, &g.pair[0], &g.pair[1], &g.winner, &g.quick, &g.held, &g.annulled)
			byPair[g.pair] = append(byPair[g.pair], &g)
			return err
		}, `SELECT g.id, g.code, s.low_id, s.high_id, s.winner_id, s.quick, s.held, g.annulled FROM short_games s JOIN games g ON g.id = s.game_id
			WHERE s.low_id IN `+list+` AND s.ended_at >= ?`, append(ids, farmingSince(tx.Store.Now()))...)
	})
	for _, g := range fresh {
		byPair[g.pair] = append(byPair[g.pair], g)
	}
	return byPair, err
}

func farmingSince(now time.Time) int64 { return col.Millis(now.AddDate(0, 0, -FarmingDays)) }

// prevail tells a pair's main business from the mishaps that friends have among many real games.
// It looks back no further than their first short game, which also bounds the query.
func prevail(ctx context.Context, tx *store.Tx, picked, games []*shortGame) (bool, error) {
	const between = `SELECT id FROM games WHERE opener_id = ? AND other_id = ? AND id >= ? AND rated + 0 = 1 AND event_id + 0 = 0 AND result <> ''`
	first := slices.MinFunc(games, func(a, b *shortGame) int { return cmp.Compare(a.id, b.id) })
	latest, err := query.Values[int64](ctx, tx, between+` UNION ALL `+between+` ORDER BY id DESC LIMIT ?`,
		first.pair[0], first.pair[1], first.id, first.pair[1], first.pair[0], first.id, latestGames)
	among := 0
	for _, g := range picked {
		if slices.Contains(latest, g.id) {
			among++
		}
	}
	return 2*among >= len(latest), err
}

func holdAmong(ctx context.Context, tx *store.Tx, games []*shortGame) error {
	picked := farmed(games)
	if len(picked) == 0 {
		return nil
	}
	if mostly, err := prevail(ctx, tx, picked, games); err != nil || !mostly {
		return err
	}
	var latest *storedGame
	known := slices.ContainsFunc(games, func(g *shortGame) bool { return g.held && !g.annulled })
	for _, g := range picked {
		switch {
		case g.fresh != nil:
			g.held, g.fresh.Held, latest = true, true, g.fresh
		case !g.held && !g.annulled:
			if err := Revise(ctx, tx, g.code, audit.Deed{Action: "hold"}, func(game *Game) { game.Held = true }); err != nil {
				return err
			}
		}
	}
	if latest == nil {
		return nil
	}
	if err := tellPlayers(ctx, tx, latest.Game, "game.held", 0); err != nil || known {
		return err
	}
	return tellModerators(ctx, tx)
}
