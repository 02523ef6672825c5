package stats

import (
	"context"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/played"
)

// Digest is what only a replay tells of a finished game.
type Digest struct {
	Replayed bool // some action of its log stands
	Foul     string
	Thinking [2]time.Duration // the opener's first
	Moves    []Move
	Choices  []Choice
}

// Move is a stone or a pass.
type Move struct {
	By           game.Player
	Name, Colour string
	Spent, Clock time.Duration
}

// Choice is a decision that an opening rule asks for.
type Choice struct {
	By          game.Player
	AfterMoves  int
	Kind, Value string
	Spent       time.Duration
}

const (
	// gamesAtOnce keeps a transaction short, since on SQLite a move waits for it.
	gamesAtOnce = 8
	// On MySQL a game may be committed after one with a higher number. Nearly all such
	// are among the last few, and a sweep from the start finds the rest.
	lookBack   = 200
	sweepEvery = 6 * time.Hour
)

// Digester fills in the digests of finished games, oldest first. What is done is known from
// the database alone, so it may be stopped anywhere, and several may run at once.
type Digester struct {
	Store *store.Store
	Read  func(game.Spec, []game.Line) Digest

	after int64
	swept time.Time
}

type undigested struct {
	id     int64
	spec   game.Spec
	public bool
	log    []game.Line
}

// Step digests a few games in one transaction, and tells whether there were any.
func (d *Digester) Step(ctx context.Context) (bool, error) {
	s := d.Store
	if now := s.Now(); now.Sub(d.swept) > sweepEvery {
		d.after, d.swept = 0, now
	}
	// Read first, so that a game that ends meanwhile is not passed over.
	latest, err := query.Value[int64](ctx, s.Reader, `SELECT COALESCE(MAX(id), 0) FROM games`)
	if err != nil {
		return false, err
	}
	games, err := query.All(ctx, s.Reader, func(g *undigested) []any {
		return []any{&g.id, &g.spec.Game, &g.spec.Opening, &g.spec.Options, &g.public, played.ScanActions(&g.log)}
	}, `SELECT g.id, g.variant, g.opening, g.options, g.rated = 1 OR g.event_id <> 0, COALESCE((SELECT actions FROM game_records WHERE game_id = g.id), '')
		FROM games g WHERE g.id > ? AND (SELECT game_id FROM game_digests WHERE game_id = g.id) IS NULL ORDER BY g.id LIMIT ?`, d.after, gamesAtOnce)
	if err != nil {
		return false, err
	}
	if len(games) == 0 {
		d.after = latest - lookBack
		return false, nil
	}
	if err := d.save(ctx, games); err != nil {
		return false, err
	}
	d.after = games[len(games)-1].id
	return true, nil
}

func (d *Digester) save(ctx context.Context, games []undigested) error {
	var digests, moves, choices [][]any
	for _, g := range games {
		digest := d.Read(g.spec, g.log)
		digests = append(digests, []any{g.id, digest.Replayed, col.Clip(digest.Foul, 32), digest.Thinking[0].Milliseconds(), digest.Thinking[1].Milliseconds()})
		if !g.public {
			continue
		}
		for i, m := range digest.Moves {
			moves = append(moves, []any{g.id, i + 1, int(m.By), col.Clip(m.Name, 32), m.Colour, m.Spent.Milliseconds(), m.Clock.Milliseconds()})
		}
		for i, c := range digest.Choices {
			choices = append(choices, []any{g.id, i + 1, c.AfterMoves, int(c.By), c.Kind, col.Clip(c.Value, 32), c.Spent.Milliseconds()})
		}
	}
	return d.Store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.InsertRows(ctx, "game_digests (game_id, replayed, foul, opener_ms, other_ms)", digests, tx.SQL.Upsert("game_id")); err != nil {
			return err
		}
		if err := tx.InsertRows(ctx, "game_moves (game_id, move_no, player, point, colour, spent_ms, clock_ms)", moves, tx.SQL.Upsert("game_id, move_no")); err != nil {
			return err
		}
		return tx.InsertRows(ctx, "game_choices (game_id, choice_no, after_moves, player, kind, choice, spent_ms)", choices, tx.SQL.Upsert("game_id, choice_no"))
	})
}
